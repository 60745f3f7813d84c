#include "object/elf_file.h"

#include "util/bytes.h"
#include "util/input.h"

#include <elfutils/libdwelf.h>

/* Real objects have about a dozen, and each executable one costs a scan. Cores are exempt. */
enum {
    MAX_SEGMENTS = 1024
};

static bool check_magic(const char *path, const uint8_t *bytes, size_t size, GError **error)
{
    uint64_t magic = size >= 4 ? bytes_read(bytes, 4, true) : 0;
    if (magic == 0x7f454c46)
        return size >= (size > EI_CLASS && bytes[EI_CLASS] == ELFCLASS64 ? sizeof(Elf64_Ehdr)
                                                                         : sizeof(Elf32_Ehdr)) ||
               fail(error, "%s: truncated ELF file: it ends within its header", path);
    if ((magic | 1) == 0xfeedfacf || (magic | 0x01000000) == 0xcffaedfe || magic == 0xcafebabe)
        return fail(error, "%s: not an ELF file, but Mach-O, which is not supported", path);
    if (magic >> 16 == 0x4d5a)
        return fail(error, "%s: not an ELF file, but PE, which is not supported", path);
    return fail(error, "%s: not an ELF file", path);
}

static bool check_extent(const ElfFile *file, uint64_t offset, uint64_t size, const char *part,
                         GError **error)
{
    if (!size || bytes_hold(g_bytes_get_size(file->contents), offset, size))
        return true;
    return fail(error, "%s: truncated or damaged ELF file: %s goes past its end", file->path, part);
}

static bool read_program_headers(ElfFile *file, GArray *segments, GError **error)
{
    const GElf_Ehdr *header = &file->header;
    size_t count = header->e_phnum, entry_size = gelf_fsize(file->elf, ELF_T_PHDR, 1, EV_CURRENT);
    if (count && header->e_phentsize != entry_size)
        return fail(error, "%s: damaged ELF file: wrong program header size", file->path);
    if (!check_extent(file, header->e_phoff, count * entry_size, "the program header table", error))
        return false;
    if (elf_getphdrnum(file->elf, &count) != 0)
        return fail(error, "%s: damaged ELF file: %s", file->path, elf_errmsg(-1));
    for (size_t i = 0; i < count; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(file->elf, (int)i, &segment))
            return fail(error, "%s: damaged ELF file: %s", file->path, elf_errmsg(-1));
        g_array_append_val(segments, segment);
    }
    return true;
}

static void read_code_sections(const ElfFile *file, GArray *segments)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_PROGBITS ||
            !(header.sh_flags & SHF_EXECINSTR))
            continue;
        GElf_Phdr segment = {.p_type = PT_LOAD,
                             .p_flags = PF_R | PF_X,
                             .p_offset = header.sh_offset,
                             .p_vaddr = header.sh_offset,
                             .p_filesz = header.sh_size,
                             .p_memsz = header.sh_size};
        g_array_append_val(segments, segment);
    }
}

static bool check_segments(const ElfFile *file, GError **error)
{
    const GElf_Ehdr *header = &file->header;
    if (file->segment_count > MAX_SEGMENTS && header->e_type != ET_CORE)
        return fail(error, "%s: past the limit of %d segments", file->path, MAX_SEGMENTS);
    for (size_t i = 0; i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        if (segment->p_vaddr + segment->p_filesz < segment->p_vaddr)
            return fail(error, "%s: damaged ELF file: a segment wraps around", file->path);
        if (!file->fetch &&
            !check_extent(file, segment->p_offset, segment->p_filesz, "a segment", error))
            return false;
    }
    uint64_t table_size = header->e_shoff ? (uint64_t)header->e_shnum * header->e_shentsize : 0;
    return file->fetch ||
           check_extent(file, header->e_shoff, table_size, "the section header table", error);
}

static bool read_headers(ElfFile *file, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file->contents, &size);
    if (!check_magic(file->path, bytes, size, error))
        return false;
    elf_version(EV_CURRENT);
    file->elf = elf_memory((char *)bytes, size);
    if (!file->elf || !gelf_getehdr(file->elf, &file->header))
        return fail(error, "%s: damaged ELF file: invalid header", file->path);
    file->word_size = file->header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
    file->big_endian = file->header.e_ident[EI_DATA] == ELFDATA2MSB;

    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(GElf_Phdr));
    if (file->header.e_type == ET_REL)
        read_code_sections(file, segments);
    else if (!read_program_headers(file, segments, error))
        return false;
    file->segments = g_array_steal(segments, &file->segment_count);
    file->segment_bytes = g_new0(GBytes *, file->segment_count);
    return true;
}

ElfFile *elf_file_from_memory(const char *path, GBytes *first_page, uint64_t address,
                              ElfFetch *fetch, void *user, GError **error)
{
    g_autoptr(ElfFile) file = g_new0(ElfFile, 1);
    file->path = g_strdup(path);
    file->contents = g_bytes_ref(first_page);
    file->address = address;
    file->fetch = fetch;
    file->fetch_user = user;
    if (!read_headers(file, error) || !check_segments(file, error))
        return NULL;
    const GElf_Phdr *first = elf_file_segment(file, PT_LOAD);
    if (fetch && first)
        file->bias = address - (first->p_vaddr - first->p_offset);
    return g_steal_pointer(&file);
}

ElfFile *elf_file_from_bytes(const char *path, GBytes *contents, GError **error)
{
    return elf_file_from_memory(path, contents, 0, NULL, NULL, error);
}

ElfFile *elf_file_open(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = input_map(path, error);
    return contents ? elf_file_from_bytes(path, contents, error) : NULL;
}

ElfFile *elf_file_open_debug(const char *path)
{
    g_autoptr(ElfFile) file = g_new0(ElfFile, 1);
    file->path = g_strdup(path);
    file->contents = input_map(path, NULL);
    if (!file->contents || !read_headers(file, NULL))
        return NULL;
    for (size_t i = 0; i < file->segment_count; i++)
        file->segments[i].p_filesz = 0;
    return g_steal_pointer(&file);
}

void elf_file_free(ElfFile *file)
{
    if (file->symbols)
        file->free_symbols(file->symbols);
    g_clear_pointer(&file->dynamic_entries, g_array_unref);
    g_clear_pointer(&file->unwind_records, g_array_unref);
    for (size_t i = 0; i < file->segment_count; i++)
        g_bytes_unref(file->segment_bytes[i]);
    elf_end(file->elf);
    g_bytes_unref(file->contents);
    g_free(file->segment_bytes);
    g_free(file->segments);
    g_free(file->path);
    g_free(file);
}

const GElf_Phdr *elf_file_segment(const ElfFile *file, uint32_t type)
{
    for (size_t i = 0; i < file->segment_count; i++)
        if (file->segments[i].p_type == type)
            return &file->segments[i];
    return NULL;
}

const GElf_Phdr *elf_file_segment_at(const ElfFile *file, uint64_t vaddr)
{
    for (size_t i = 0; i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        if (segment->p_type == PT_LOAD && vaddr - segment->p_vaddr < segment->p_filesz)
            return segment;
    }
    return NULL;
}

static bool is_executable(const GElf_Phdr *segment)
{
    return segment->p_type == PT_LOAD && segment->p_flags & PF_X && segment->p_filesz;
}

bool elf_file_is_code(const ElfFile *file, const GElf_Phdr *segment)
{
    if (!is_executable(segment))
        return false;
    /* Some machines make their data executable, for the sake of the PLT. */
    for (size_t i = 0; segment->p_flags & PF_W && i < file->segment_count; i++)
        if (is_executable(&file->segments[i]) && !(file->segments[i].p_flags & PF_W))
            return false;
    return true;
}

bool elf_file_check_has_code(const ElfFile *file, GError **error)
{
    if (file->header.e_type == ET_CORE)
        return fail(error, "%s: is a core file; use scan --core", file->path);
    for (size_t i = 0; i < file->segment_count; i++)
        if (elf_file_is_code(file, &file->segments[i]))
            return true;
    GElf_Shdr text;
    if (elf_file_section(file, ".text", &text) && text.sh_type == SHT_NOBITS)
        return fail(error, "%s: is a separate debug file, which holds no code", file->path);
    return file->segment_count ||
           fail(error, "%s: damaged ELF file: it has no segments", file->path);
}

const uint8_t *elf_file_bytes(ElfFile *file, uint64_t vaddr, size_t *available, GError **error)
{
    const GElf_Phdr *segment = elf_file_segment_at(file, vaddr);
    *available = 0;
    if (!segment) {
        (void)fail(error, "%s: nothing is loaded at 0x%" G_GINT64_MODIFIER "x", file->path, vaddr);
        return NULL;
    }
    GBytes **bytes = &file->segment_bytes[segment - file->segments];
    if (!*bytes)
        *bytes = file->fetch
                     ? file->fetch(file->fetch_user, file, segment, error)
                     : g_bytes_new_from_bytes(file->contents, segment->p_offset, segment->p_filesz);
    if (!*bytes)
        return NULL;
    *available = segment->p_filesz - (vaddr - segment->p_vaddr);
    return (const uint8_t *)g_bytes_get_data(*bytes, NULL) + (vaddr - segment->p_vaddr);
}

bool elf_file_word(ElfFile *file, uint64_t vaddr, uint64_t *word)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    if (!bytes || available < file->word_size)
        return false;
    *word = bytes_read(bytes, file->word_size, file->big_endian);
    return true;
}

const char *elf_file_section_name(const ElfFile *file, Elf_Scn *section, GElf_Shdr *header)
{
    size_t names;
    *header = (GElf_Shdr){0};
    if (!gelf_getshdr(section, header) || elf_getshdrstrndx(file->elf, &names) != 0)
        return "";
    const char *name = elf_strptr(file->elf, names, header->sh_name);
    return name ? name : "";
}

Elf_Scn *elf_file_section(const ElfFile *file, const char *name, GElf_Shdr *header)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
        if (g_str_equal(elf_file_section_name(file, section, header), name))
            return section;
    return NULL;
}

char *elf_build_id_text(const void *id, size_t size)
{
    GString *hex = g_string_new(NULL);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(hex, "%02x", ((const uint8_t *)id)[i]);
    return g_string_free(hex, FALSE);
}

char *elf_file_build_id(const ElfFile *file)
{
    const void *id;
    ssize_t size = dwelf_elf_gnu_build_id(file->elf, &id);
    return size > 0 ? elf_build_id_text(id, (size_t)size) : NULL;
}

bool elf_file_same_build(const ElfFile *file, const ElfFile *mapped)
{
    g_autofree char *file_id = elf_file_build_id(file);
    g_autofree char *mapped_id = elf_file_build_id(mapped);
    return (!mapped_id || g_strcmp0(file_id, mapped_id) == 0) && file->segment_count &&
           file->segment_count == mapped->segment_count &&
           memcmp(file->segments, mapped->segments, file->segment_count * sizeof(GElf_Phdr)) == 0;
}

GBytes *elf_file_reassemble(ElfFile *mapped)
{
    g_autoptr(GByteArray) image = g_byte_array_new();
    g_byte_array_append(image, g_bytes_get_data(mapped->contents, NULL),
                        g_bytes_get_size(mapped->contents));
    for (size_t i = 0; i < mapped->segment_count; i++) {
        const GElf_Phdr *segment = &mapped->segments[i];
        size_t size;
        if (segment->p_type != PT_LOAD || segment->p_flags & PF_W ||
            !bytes_hold(G_MAXINT, segment->p_offset, segment->p_filesz))
            continue;
        const uint8_t *bytes = elf_file_bytes(mapped, segment->p_vaddr, &size, NULL);
        guint old_size = image->len;
        g_byte_array_set_size(image, MAX(old_size, segment->p_offset + segment->p_filesz));
        memset(image->data + old_size, 0, image->len - old_size);
        if (bytes)
            memcpy(image->data + segment->p_offset, bytes, MIN(size, segment->p_filesz));
    }
    size_t count_at =
        mapped->word_size == 8 ? offsetof(Elf64_Ehdr, e_shnum) : offsetof(Elf32_Ehdr, e_shnum);
    size_t table_at =
        mapped->word_size == 8 ? offsetof(Elf64_Ehdr, e_shoff) : offsetof(Elf32_Ehdr, e_shoff);
    memset(image->data + count_at, 0, 2 * sizeof(GElf_Half));
    memset(image->data + table_at, 0, mapped->word_size);
    return g_byte_array_free_to_bytes(g_steal_pointer(&image));
}
