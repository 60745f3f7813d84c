#include "object/symbols.h"

#include "object/debug_search.h"

#include <elfutils/libdwelf.h>

/* One file, as libdw reads it. */
typedef struct {
    ElfFile *file;
    Dwfl *dwfl;
    Dwfl_Module *module;
} Reader;

struct Symbols {
    Reader own, debug; /* the second may have no file */
    bool searched;     /* for the debug file */
    const Reader *lines;
    ElfFile *shared_file;
    Dwarf *shared;
    GHashTable *source_paths; /* libdw's name of a source file -> its full path */
};

/* Hands libdw the bytes that we have, since the path may have changed or never have existed. */
static int find_elf(Dwfl_Module *module G_GNUC_UNUSED, void **user, const char *name G_GNUC_UNUSED,
                    Dwarf_Addr base G_GNUC_UNUSED, char **path G_GNUC_UNUSED, Elf **elf)
{
    size_t size;
    const char *bytes = g_bytes_get_data(*user, &size);
    *elf = elf_memory((char *)bytes, size);
    return -1;
}

static int find_no_debug_file(Dwfl_Module *module G_GNUC_UNUSED, void **user G_GNUC_UNUSED,
                              const char *name G_GNUC_UNUSED, Dwarf_Addr base G_GNUC_UNUSED,
                              const char *path G_GNUC_UNUSED, const char *link G_GNUC_UNUSED,
                              GElf_Word crc G_GNUC_UNUSED, char **found G_GNUC_UNUSED)
{
    return -1;
}

Dwfl *symbols_new_dwfl(void)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = find_elf,
                                             .find_debuginfo = find_no_debug_file};
    return dwfl_begin(&callbacks);
}

Dwfl_Module *symbols_report_image(Dwfl *dwfl, const char *name, GBytes *image, uint64_t start,
                                  uint64_t end)
{
    Dwfl_Module *module = dwfl_report_module(dwfl, name, start, end);
    void **user;
    if (dwfl_module_info(module, &user, NULL, NULL, NULL, NULL, NULL, NULL))
        *user = image;
    return module;
}

static Reader reader_open(ElfFile *file)
{
    Reader reader = {.file = file};
    const GElf_Phdr *first = file ? elf_file_segment(file, PT_LOAD) : NULL;
    if (!first || file->fetch || file->header.e_type == ET_REL)
        return reader;
    /* Placed where its addresses are those of the file. */
    reader.dwfl = symbols_new_dwfl();
    reader.module = symbols_report_image(reader.dwfl, file->path, file->contents,
                                         first->p_vaddr & -first->p_align, INT64_MAX);
    dwfl_report_end(reader.dwfl, NULL, NULL);
    return reader;
}

static bool reader_has(const Reader *reader, const char *section)
{
    GElf_Shdr header;
    return reader->module && elf_file_section(reader->file, section, &header) &&
           header.sh_type != SHT_NOBITS;
}

/* The object itself, unless it lacks the section and there is a debug file. */
static const Reader *debug_reader_for(Symbols *symbols, const char *section)
{
    if (!symbols->own.module || reader_has(&symbols->own, section))
        return &symbols->own;
    if (!symbols->searched)
        symbols->debug = reader_open(debug_search_open(symbols->own.file));
    symbols->searched = true;
    return symbols->debug.module ? &symbols->debug : &symbols->own;
}

static void symbols_free(void *data)
{
    Symbols *symbols = data;
    dwfl_end(symbols->own.dwfl);
    dwfl_end(symbols->debug.dwfl);
    dwarf_end(symbols->shared);
    g_clear_pointer(&symbols->debug.file, elf_file_free);
    g_clear_pointer(&symbols->shared_file, elf_file_free);
    g_hash_table_unref(symbols->source_paths);
    g_free(symbols);
}

Symbols *symbols_of(ElfFile *file)
{
    if (!file->symbols) {
        file->symbols = g_new0(Symbols, 1);
        file->symbols->own = reader_open(file);
        file->symbols->source_paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        file->free_symbols = symbols_free;
    }
    return file->symbols;
}

static void add_symbol(GArray *list, const char *name, const GElf_Sym *entry, uint64_t vaddr)
{
    Symbol symbol = {name, vaddr, entry->st_size, GELF_ST_TYPE(entry->st_info),
                     GELF_ST_BIND(entry->st_info)};
    if (name && *name && entry->st_shndx != SHN_UNDEF && entry->st_shndx != SHN_ABS &&
        symbol.type != STT_TLS)
        g_array_append_val(list, symbol);
}

/* ElfFile places the code of a relocatable file at its file offset, and so does this. */
static void list_relocatable(const ElfFile *file, GArray *list)
{
    GElf_Shdr table, home;
    GElf_Sym entry;
    Elf_Data *data = elf_getdata(elf_file_section(file, ".symtab", &table), NULL);
    for (int i = 0; data && gelf_getsym(data, i, &entry); i++)
        if (gelf_getshdr(elf_getscn(file->elf, entry.st_shndx), &home))
            add_symbol(list, elf_strptr(file->elf, table.sh_link, entry.st_name), &entry,
                       home.sh_offset + entry.st_value);
}

/* A function of ppc64's first ABI is named by a descriptor, which a debug file does not hold. */
static uint64_t entry_point(ElfFile *file, const GElf_Sym *entry, uint64_t vaddr)
{
    const GElf_Phdr *segment = elf_file_segment_at(file, vaddr);
    if (file->header.e_machine == EM_PPC64 && GELF_ST_TYPE(entry->st_info) == STT_FUNC && segment &&
        !(segment->p_flags & PF_X))
        elf_file_word(file, vaddr, &vaddr);
    return vaddr;
}

GArray *symbols_list(Symbols *symbols)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Symbol));
    ElfFile *file = symbols->own.file;
    if (file->header.e_type == ET_REL)
        list_relocatable(file, list);
    const Reader *reader = debug_reader_for(symbols, ".symtab");
    Dwfl_Module *module = reader_has(reader, ".symtab") ? reader->module : symbols->own.module;
    int count = module ? dwfl_module_getsymtab(module) : 0;
    for (int i = 1; i < count; i++) {
        GElf_Sym entry;
        GElf_Addr vaddr;
        const char *name = dwfl_module_getsym_info(module, i, &entry, &vaddr, NULL, NULL, NULL);
        if (name)
            add_symbol(list, name, &entry, entry_point(file, &entry, vaddr));
    }
    return list;
}

const char *symbols_debug_file(Symbols *symbols)
{
    return symbols->debug.file ? symbols->debug.file->path : NULL;
}

static void open_lines(Symbols *symbols)
{
    symbols->lines = debug_reader_for(symbols, ".debug_info");
    if (!reader_has(symbols->lines, ".gnu_debugaltlink"))
        return;
    Dwarf_Addr bias;
    Dwarf *dwarf = dwfl_module_getdwarf(symbols->lines->module, &bias);
    const char *link;
    const void *id;
    ssize_t id_size = dwarf ? dwelf_dwarf_gnu_debugaltlink(dwarf, &link, &id) : 0;
    if (id_size > 0)
        symbols->shared_file =
            debug_search_open_shared(symbols->lines->file, link, id, (size_t)id_size);
    if (symbols->shared_file)
        symbols->shared = dwarf_begin_elf(symbols->shared_file->elf, DWARF_C_READ, NULL);
    if (symbols->shared)
        dwarf_setalt(dwarf, symbols->shared);
}

const char *symbols_source(Symbols *symbols, uint64_t vaddr, int *line)
{
    if (!symbols->lines)
        open_lines(symbols);
    Dwfl_Module *module = symbols->lines->module;
    Dwfl_Line *entry = module ? dwfl_module_getsrc(module, vaddr) : NULL;
    const char *name = entry ? dwfl_lineinfo(entry, NULL, line, NULL, NULL, NULL) : NULL;
    if (!name) {
        *line = 0;
        return NULL;
    }
    char *path = g_hash_table_lookup(symbols->source_paths, name);
    if (!path) {
        const char *directory = dwfl_line_comp_dir(entry);
        bool joined = directory && g_path_is_absolute(directory);
        path = joined ? g_canonicalize_filename(name, directory) : g_strdup(name);
        g_hash_table_insert(symbols->source_paths, (char *)name, path);
    }
    return path;
}
