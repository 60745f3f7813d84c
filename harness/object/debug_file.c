#include "object/debug_file.h"

#include "object/symbols.h"
#include "util/bytes.h"
#include "util/output.h"

#include <elfutils/libdwelf.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MAX_NOTES_END = 1 << 20
};

/* An empty section by which we know our own files. */
static const char marker_section[] = ".rtldsig";

typedef struct {
    const ElfFile *linker;
    Elf *elf;
    GString *strings; /* of sections and symbols alike */
    GArray *sections; /* GElf_Shdr, from index 1 */
    GArray *symbols;  /* GElf_Sym */
    void *symbol_bytes;
    uint64_t end; /* of what has been placed in the file */
} Builder;

static GElf_Word add_string(Builder *builder, const char *text)
{
    GElf_Word offset = (GElf_Word)builder->strings->len;
    g_string_append_len(builder->strings, text, (gssize)strlen(text) + 1);
    return offset;
}

static uint64_t place(Builder *builder, uint64_t size)
{
    uint64_t offset = (builder->end + 7) & ~(uint64_t)7;
    builder->end = offset + size;
    return offset;
}

/* `contents` is NULL for a section that takes no room in the file. */
static Elf_Data *add_section(Builder *builder, const char *name, GElf_Shdr header,
                             const void *contents)
{
    Elf_Scn *section = elf_newscn(builder->elf);
    Elf_Data *data = elf_newdata(section);
    if (!data)
        return NULL;
    if (name)
        header.sh_name = add_string(builder, name);
    /* libelf pads the file up to any offset, even that of an empty section. */
    header.sh_offset = place(builder, contents ? header.sh_size : 0);
    *data = (Elf_Data){.d_buf = (void *)contents,
                       .d_type = ELF_T_BYTE,
                       .d_version = EV_CURRENT,
                       .d_size = header.sh_size,
                       .d_align = 1};
    g_array_append_val(builder->sections, header);
    return gelf_update_shdr(section, &header) ? data : NULL;
}

/* A damaged linker may list the same bytes as a note any number of times. */
static bool has_room(const Builder *builder, uint64_t size)
{
    return bytes_hold(MAX_NOTES_END, builder->end, size);
}

static bool copy_sections(Builder *builder)
{
    const ElfFile *linker = builder->linker;
    bool copied = true;
    for (Elf_Scn *section = NULL; copied && (section = elf_nextscn(linker->elf, section));) {
        GElf_Shdr header;
        const char *name = elf_file_section_name(linker, section, &header);
        if (!(header.sh_flags & SHF_ALLOC))
            continue;
        Elf_Data *note = header.sh_type == SHT_NOTE && has_room(builder, header.sh_size)
                             ? elf_rawdata(section, NULL)
                             : NULL;
        header.sh_type = note ? SHT_NOTE : SHT_NOBITS;
        header.sh_flags &= ~(GElf_Xword)(SHF_INFO_LINK | SHF_LINK_ORDER);
        header.sh_link = header.sh_info = 0;
        copied = add_section(builder, name, header, note ? note->d_buf : NULL);
    }
    return copied;
}

/* For a linker with no section headers. */
static bool make_up_sections(Builder *builder)
{
    const ElfFile *linker = builder->linker;
    bool made = true;
    for (size_t i = 0; made && i < linker->segment_count; i++) {
        const GElf_Phdr *segment = &linker->segments[i];
        GElf_Shdr header = {.sh_type = SHT_NOTE,
                            .sh_flags = SHF_ALLOC,
                            .sh_addr = segment->p_vaddr,
                            .sh_size = segment->p_filesz,
                            .sh_addralign = segment->p_align == 8 ? 8 : 4};
        if (segment->p_type == PT_NOTE && has_room(builder, segment->p_filesz)) {
            Elf_Data *note = elf_getdata_rawchunk(linker->elf, (int64_t)segment->p_offset,
                                                  segment->p_filesz, ELF_T_BYTE);
            made = !note || add_section(builder, ".note", header, note->d_buf);
        } else if (elf_file_is_code(linker, segment)) {
            header.sh_type = SHT_NOBITS;
            header.sh_flags |= SHF_EXECINSTR;
            made = add_section(builder, ".text", header, NULL);
        }
    }
    return made;
}

static void add_symbol(Builder *builder, const char *name, uint64_t vaddr, uint64_t size)
{
    for (guint i = 0; name && i < builder->sections->len; i++) {
        const GElf_Shdr *section = &g_array_index(builder->sections, GElf_Shdr, i);
        if (!(section->sh_flags & SHF_EXECINSTR) || vaddr - section->sh_addr >= section->sh_size)
            continue;
        GElf_Sym symbol = {.st_name = add_string(builder, name),
                           .st_info = GELF_ST_INFO(STB_LOCAL, STT_FUNC),
                           .st_shndx = (GElf_Section)(i + 1),
                           .st_value = vaddr,
                           .st_size = size};
        g_array_append_val(builder->symbols, symbol);
        return;
    }
}

/* perf reads only one symbol table, so the names that it had before must be here too. */
static void add_exported_functions(Builder *builder)
{
    GElf_Shdr table;
    GElf_Sym symbol;
    Elf_Data *data = elf_getdata(elf_file_section(builder->linker, ".dynsym", &table), NULL);
    for (int i = 0; data && gelf_getsym(data, i, &symbol); i++)
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
            add_symbol(builder, elf_strptr(builder->linker->elf, table.sh_link, symbol.st_name),
                       symbol.st_value, symbol.st_size);
}

static bool add_tables(Builder *builder)
{
    size_t entry_size = gelf_fsize(builder->elf, ELF_T_SYM, 1, EV_CURRENT);
    GElf_Shdr symbols = {.sh_type = SHT_SYMTAB,
                         .sh_size = builder->symbols->len * entry_size,
                         .sh_link = builder->sections->len + 2,
                         .sh_info = builder->symbols->len,
                         .sh_addralign = builder->linker->word_size,
                         .sh_entsize = entry_size};
    builder->symbol_bytes = g_malloc0(symbols.sh_size);
    Elf_Data *data = add_section(builder, ".symtab", symbols, builder->symbol_bytes);
    if (!data)
        return false;
    data->d_type = ELF_T_SYM;
    for (guint i = 0; i < builder->symbols->len; i++)
        if (!gelf_update_sym(data, (int)i, &g_array_index(builder->symbols, GElf_Sym, i)))
            return false;
    GElf_Shdr strings = {.sh_name = add_string(builder, ".strtab"), .sh_type = SHT_STRTAB};
    strings.sh_size = builder->strings->len;
    return add_section(builder, NULL, strings, builder->strings->str);
}

static bool fill(Builder *builder, const GArray *names)
{
    const ElfFile *linker = builder->linker;
    /* Sizes and counts are ours: libelf would trust whatever a damaged linker says. */
    GElf_Ehdr header = {.e_type = linker->header.e_type,
                        .e_machine = linker->header.e_machine,
                        .e_version = EV_CURRENT,
                        .e_entry = linker->header.e_entry,
                        .e_flags = linker->header.e_flags,
                        .e_phnum = (GElf_Half)linker->segment_count};
    memcpy(header.e_ident, linker->header.e_ident, EI_NIDENT);
    if (!gelf_newehdr(builder->elf, header.e_ident[EI_CLASS]) ||
        !gelf_newphdr(builder->elf, linker->segment_count))
        return false;
    for (size_t i = 0; i < linker->segment_count; i++)
        if (!gelf_update_phdr(builder->elf, (int)i, &linker->segments[i]))
            return false;
    header.e_phoff = place(builder, gelf_fsize(builder->elf, ELF_T_EHDR, 1, EV_CURRENT));
    header.e_phoff =
        place(builder, gelf_fsize(builder->elf, ELF_T_PHDR, linker->segment_count, EV_CURRENT));

    add_string(builder, "");
    g_array_set_size(builder->symbols, 1);
    if (!copy_sections(builder) || (!builder->sections->len && !make_up_sections(builder)) ||
        !add_section(builder, marker_section, (GElf_Shdr){.sh_type = SHT_PROGBITS}, ""))
        return false;
    for (guint i = 0; i < names->len; i++) {
        const Symbol *symbol = &g_array_index(names, Symbol, i);
        add_symbol(builder, symbol->name, symbol->vaddr, symbol->size);
    }
    add_exported_functions(builder);
    if (!add_tables(builder))
        return false;

    header.e_shoff = place(builder, 0);
    header.e_shstrndx = (GElf_Half)builder->sections->len;
    elf_flagelf(builder->elf, ELF_C_SET, ELF_F_LAYOUT | ELF_F_PERMISSIVE);
    return gelf_update_ehdr(builder->elf, &header) && elf_update(builder->elf, ELF_C_WRITE) > 0;
}

/* Runs the CRC backwards from the value wanted, to find the four bytes that lead to it. */
static void force_crc(GString *contents, uint32_t wanted)
{
    uint32_t state = ~wanted;
    for (int bit = 0; bit < 32; bit++)
        state = state >> 31 ? (state ^ 0xedb88320) << 1 | 1 : state << 1;
    uint32_t so_far = (uint32_t)crc32_z(0, (const Bytef *)contents->str, contents->len);
    uint32_t tail = GUINT32_TO_LE(state ^ ~so_far);
    g_string_append_len(contents, (const char *)&tail, sizeof tail);
}

GBytes *debug_file_build(const ElfFile *linker, const GArray *names, GError **error)
{
    if (linker->header.e_type == ET_REL) {
        (void)fail(error, "%s: an object file is never loaded, so it can have no debug file",
                   linker->path);
        return NULL;
    }
    int fd = memfd_create("debug file", MFD_CLOEXEC);
    g_autoptr(GString) strings = g_string_new(NULL);
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(GElf_Shdr));
    g_autoptr(GArray) symbols = g_array_new(FALSE, TRUE, sizeof(GElf_Sym));
    Builder builder = {linker, elf_begin(fd, ELF_C_WRITE, NULL), strings, sections, symbols, NULL,
                       0};
    errno = 0;
    bool built =
        fill(&builder, names) || fail(error, "%s: cannot make a debug file: %s", linker->path,
                                      errno ? g_strerror(errno) : elf_errmsg(-1));
    elf_end(builder.elf);
    g_free(builder.symbol_bytes);
    GString *contents = g_string_new(NULL);
    if (built) {
        g_string_set_size(contents, (gsize)lseek(fd, 0, SEEK_END));
        built = pread(fd, contents->str, contents->len, 0) > 0 || fail_errno(error, "debug file");
    }
    close(fd);
    GElf_Word crc;
    if (dwelf_elf_gnu_debuglink(linker->elf, &crc))
        force_crc(contents, crc);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(contents);
    return built ? g_steal_pointer(&bytes) : NULL;
}

static bool has_marker(const ElfFile *file)
{
    GElf_Shdr header;
    return elf_file_section(file, marker_section, &header);
}

bool debug_file_is_ours(const char *path)
{
    g_autoptr(ElfFile) file = elf_file_open_debug(path);
    return file && has_marker(file);
}

bool debug_file_write(const char *path, GBytes *contents, GError **error)
{
    g_autoptr(ElfFile) existing = output_is_stream(path) ? NULL : elf_file_open_debug(path);
    if (existing && g_bytes_equal(existing->contents, contents))
        return true;
    if (existing && !has_marker(existing))
        return fail(error, "%s: will not overwrite real debug information, or any other ELF file",
                    path);
    return output_write_file(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents),
                             error);
}
