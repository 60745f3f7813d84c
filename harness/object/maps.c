#include "object/maps.h"

#include "util/bytes.h"

#include <stdio.h>

enum {
    FEWEST_MAPPINGS_READ = 64
};

static const char unnamed[] = "[unnamed object]";

static void mapping_clear(void *mapping)
{
    g_free(((Mapping *)mapping)->path);
}

static GArray *maps_new(void)
{
    GArray *maps = g_array_new(FALSE, FALSE, sizeof(Mapping));
    g_array_set_clear_func(maps, mapping_clear);
    return maps;
}

/* "START-END r-xp OFFSET DEVICE INODE PATH", in which only a newline is escaped. */
static Mapping parse_line(char *line)
{
    Mapping mapping = {.start = g_ascii_strtoull(line, &line, 16)};
    mapping.end = g_ascii_strtoull(line + 1, &line, 16);
    mapping.executable = line[3] == 'x';
    mapping.may_change = line[2] == 'w' || line[4] == 's';
    mapping.file_offset = g_ascii_strtoull(line + strlen(" r-xp"), &line, 16);
    mapping.inode = g_ascii_strtoull(strchrnul(line + 1, ' '), &line, 10);
    line += strcspn(line, "/[");
    GString *path = g_string_new_len(line, (gssize)strcspn(line, "\n"));
    g_string_replace(path, "\\012", "\n", 0);
    mapping.path = g_string_free(path, FALSE);
    return mapping;
}

GArray *maps_of_thread_past(pid_t thread, uint64_t address)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/maps", thread);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    GArray *maps = maps_new();
    g_autofree char *line = NULL;
    guint wanted = FEWEST_MAPPINGS_READ;
    for (size_t capacity = 0; maps->len < wanted && getline(&line, &capacity, file) > 0;) {
        Mapping mapping = parse_line(line);
        g_array_append_val(maps, mapping);
        if (mapping.start <= address)
            wanted = MAX(wanted, 2 * maps->len);
    }
    fclose(file);
    return maps;
}

GArray *maps_of_thread(pid_t thread)
{
    return maps_of_thread_past(thread, UINT64_MAX);
}

bool mapping_may_be_elf(const Mapping *mapping)
{
    return mapping->path[0] == '/' || g_str_equal(mapping->path, "[vdso]") ||
           g_str_equal(mapping->path, unnamed);
}

const uint8_t *core_note(const ElfFile *core, uint32_t type, size_t *size)
{
    const GElf_Phdr *segment = elf_file_segment(core, PT_NOTE);
    Elf_Data *notes = segment ? elf_getdata_rawchunk(core->elf, (int64_t)segment->p_offset,
                                                     segment->p_filesz, ELF_T_NHDR)
                              : NULL;
    GElf_Nhdr note;
    for (size_t at = 0, name, data; notes && (at = gelf_getnote(notes, at, &note, &name, &data));) {
        *size = note.n_descsz;
        if (note.n_type == type)
            return (const uint8_t *)notes->d_buf + data;
    }
    *size = 0;
    return NULL;
}

static int compare_starts(const void *left, const void *right)
{
    const Mapping *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* A count and a page size; then start, end and page of each mapping; then their paths. */
static GArray *files_of_core(const ElfFile *core)
{
    GArray *maps = maps_new();
    size_t size, word = core->word_size;
    const uint8_t *note = core_note(core, NT_FILE, &size);
    uint64_t count = size >= 2 * word ? bytes_read(note, word, core->big_endian) : 0;
    size_t name = count < size ? (2 + 3 * count) * word : size;
    for (size_t i = 0; i < count && name < size; i++) {
        const uint8_t *entry = note + (2 + 3 * i) * word;
        Mapping mapping = {
            bytes_read(entry, word, core->big_endian),
            bytes_read(entry + word, word, core->big_endian),
            bytes_read(entry + 2 * word, word, core->big_endian) *
                bytes_read(note + word, word, core->big_endian),
            false,
            false,
            g_strndup((const char *)note + name, strnlen((const char *)note + name, size - name)),
            0};
        g_array_append_val(maps, mapping);
        name += strlen(mapping.path) + 1;
    }
    g_array_sort(maps, compare_starts);
    return maps;
}

static bool starts_with_elf_header(const ElfFile *core, const GElf_Phdr *segment)
{
    const char *contents = g_bytes_get_data(core->contents, NULL);
    return segment->p_filesz >= SELFMAG &&
           memcmp(contents + segment->p_offset, ELFMAG, SELFMAG) == 0;
}

/* Linux can write the segments in order of size. */
GArray *maps_of_core(const ElfFile *core)
{
    g_autoptr(GArray) files = files_of_core(core);
    GArray *maps = maps_new();
    for (size_t i = 0; i < core->segment_count; i++) {
        const GElf_Phdr *segment = &core->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        const Mapping *file = maps_find(files, segment->p_vaddr);
        const char *unlisted = !starts_with_elf_header(core, segment) ? ""
                               : files->len                           ? "[vdso]"
                                                                      : unnamed;
        Mapping mapping = {.start = segment->p_vaddr,
                           .end = segment->p_vaddr + segment->p_memsz,
                           .file_offset =
                               file ? file->file_offset + (segment->p_vaddr - file->start) : 0,
                           .executable = segment->p_flags & PF_X,
                           .path = g_strdup(file ? file->path : unlisted)};
        g_array_append_val(maps, mapping);
    }
    g_array_sort(maps, compare_starts);
    return maps;
}

static int compare_with_mapping(const void *key, const void *member)
{
    const uint64_t *address = key;
    const Mapping *mapping = member;
    return (*address >= mapping->end) - (*address < mapping->start);
}

const Mapping *maps_find(const GArray *maps, uint64_t address)
{
    if (!maps || !maps->len)
        return NULL;
    return bsearch(&address, maps->data, maps->len, sizeof(Mapping), compare_with_mapping);
}
