#include "object/symbols.h"

#include "object/debug_search.h"
#include "object/go_table.h"

#include <libiberty/demangle.h>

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

static void symbols_free(void *data)
{
    Symbols *symbols = data;
    if (symbols->debug_info)
        symbols->free_debug_info(symbols->debug_info);
    dwfl_end(symbols->dwfl);
    g_clear_pointer(&symbols->debug_file, elf_file_free);
    g_free(symbols->refused_debug_file);
    g_free(symbols);
}

Symbols *symbols_of(ElfFile *file)
{
    if (!file->symbols) {
        file->symbols = g_new0(Symbols, 1);
        file->symbols->file = file;
        file->free_symbols = symbols_free;
    }
    return file->symbols;
}

ElfFile *symbols_open_debug_file(Symbols *symbols)
{
    if (!symbols->was_debug_file_sought)
        symbols->debug_file =
            debug_search_open_telling(symbols->file, &symbols->refused_debug_file);
    symbols->was_debug_file_sought = true;
    return symbols->debug_file;
}

static bool has_full_table(const ElfFile *file)
{
    GElf_Shdr header;
    return file && elf_file_section(file, ".symtab", &header) && header.sh_type != SHT_NOBITS &&
           elf_file_segment(file, PT_LOAD);
}

static void open_table(Symbols *symbols)
{
    ElfFile *file = symbols->file;
    if (symbols->dwfl || file->fetch || file->header.e_type == ET_REL ||
        !elf_file_segment(file, PT_LOAD))
        return;
    if (!has_full_table(file) && has_full_table(symbols_open_debug_file(symbols)))
        file = symbols->debug_file;
    symbols->is_stripped = !has_full_table(file);
    /* Placed where its addresses are those of the file. */
    const GElf_Phdr *first = elf_file_segment(file, PT_LOAD);
    symbols->dwfl = symbols_new_dwfl();
    symbols->module = symbols_report_image(symbols->dwfl, file->path, file->contents,
                                           first->p_vaddr & -first->p_align, INT64_MAX);
    dwfl_report_end(symbols->dwfl, NULL, NULL);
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

static void list_go_functions(ElfFile *file, GArray *list)
{
    GoTable table;
    if (!go_table_open(file, &table))
        return;
    for (uint64_t i = 0; i < table.function_count; i++) {
        GoFunction function = go_table_function(&table, i);
        Symbol symbol = {function.name, function.start, function.end - function.start, STT_FUNC,
                         STB_LOCAL};
        if (function.name && *function.name && function.start < function.end)
            g_array_append_val(list, symbol);
    }
}

GArray *symbols_list(Symbols *symbols)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Symbol));
    ElfFile *file = symbols->file;
    if (file->header.e_type == ET_REL)
        list_relocatable(file, list);
    open_table(symbols);
    if (symbols->is_stripped)
        list_go_functions(file, list);
    Dwfl_Module *module = symbols->module;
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
    return symbols->debug_file ? symbols->debug_file->path : NULL;
}

/* libiberty puts a name that is not GNAT's in angle brackets. */
char *symbols_ada_name(const char *name)
{
    g_autofree char *decoded = ada_demangle(name, 0);
    return *decoded == '<' ? g_strdup(name) : g_steal_pointer(&decoded);
}
