#include "object/symbols.h"

#include <elfutils/libdwfl.h>

char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status); // NOLINT

struct Symbols {
    ElfFile *file;
    Dwfl *dwfl;
    Dwfl_Module *module;
    GHashTable *source_paths; /* libdw's name of a source file -> its full path */
};

/* Hands libdw the bytes that we have, since the path may have changed or never have existed. */
static int find_elf(Dwfl_Module *module G_GNUC_UNUSED, void **user, const char *name G_GNUC_UNUSED,
                    Dwarf_Addr base G_GNUC_UNUSED, char **path, Elf **elf)
{
    const ElfFile *file = *user;
    size_t size;
    const char *bytes = g_bytes_get_data(file->contents, &size);
    *path = realpath(file->path, NULL);
    *elf = elf_memory((char *)bytes, size);
    return -1;
}

static bool has_linked_file(const char *path, const char *link)
{
    g_autofree char *home = g_path_get_dirname(path);
    g_autofree char *beside = g_canonicalize_filename(link, home);
    g_autofree char *hidden = g_build_filename(home, ".debug", link, NULL);
    g_autofree char *system = g_build_filename("/usr/lib/debug", home, link, NULL);
    return g_file_test(beside, G_FILE_TEST_EXISTS) || g_file_test(hidden, G_FILE_TEST_EXISTS) ||
           g_file_test(system, G_FILE_TEST_EXISTS);
}

/* When the standard search fails it loads a network client, which takes longer than all our work.
 */
static int find_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                           const char *path, const char *link, GElf_Word crc, char **found)
{
    if (path && link && has_linked_file(path, link))
        return dwfl_standard_find_debuginfo(module, user, name, base, path, link, crc, found);
    return dwfl_build_id_find_debuginfo(module, user, name, base, path, link, crc, found);
}

Symbols *symbols_open(ElfFile *file)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = find_elf,
                                             .find_debuginfo = find_debug_file};
    Symbols *symbols = g_new0(Symbols, 1);
    symbols->file = file;
    symbols->source_paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const GElf_Phdr *first = elf_file_segment(file, PT_LOAD);
    if (!first || file->fetch || file->header.e_type == ET_REL)
        return symbols;
    /* Placed where its addresses are those of the file. */
    symbols->dwfl = dwfl_begin(&callbacks);
    symbols->module =
        dwfl_report_module(symbols->dwfl, file->path, first->p_vaddr & -first->p_align, INT64_MAX);
    void **user;
    if (dwfl_module_info(symbols->module, &user, NULL, NULL, NULL, NULL, NULL, NULL))
        *user = file;
    dwfl_report_end(symbols->dwfl, NULL, NULL);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    dwfl_end(symbols->dwfl);
    g_hash_table_unref(symbols->source_paths);
    g_free(symbols);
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

GArray *symbols_list(Symbols *symbols)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Symbol));
    if (symbols->file->header.e_type == ET_REL)
        list_relocatable(symbols->file, list);
    int count = symbols->module ? dwfl_module_getsymtab(symbols->module) : 0;
    for (int i = 1; i < count; i++) {
        GElf_Sym entry;
        GElf_Addr vaddr;
        const char *name =
            dwfl_module_getsym_info(symbols->module, i, &entry, &vaddr, NULL, NULL, NULL);
        if (name)
            add_symbol(list, name, &entry, vaddr);
    }
    return list;
}

const char *symbols_debug_file(Symbols *symbols)
{
    const char *path = NULL;
    dwfl_module_info(symbols->module, NULL, NULL, NULL, NULL, NULL, NULL, &path);
    return path;
}

const char *symbols_source(Symbols *symbols, uint64_t vaddr, int *line)
{
    Dwfl_Line *entry = symbols->module ? dwfl_module_getsrc(symbols->module, vaddr) : NULL;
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

char *symbols_readable_name(const char *name)
{
    g_autofree char *plain = g_strndup(name, strcspn(name, "@"));
    char *demangled =
        g_str_has_prefix(plain, "_Z") ? __cxa_demangle(plain, NULL, NULL, NULL) : NULL;
    return demangled ? demangled : g_steal_pointer(&plain);
}
