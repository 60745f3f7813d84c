#include "object/maps.h"

#include "util/bytes.h"

#include <stdio.h>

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
    mapping.file_offset = g_ascii_strtoull(line + strlen(" r-xp"), &line, 16);
    line += strcspn(line, "/[");
    GString *path = g_string_new_len(line, (gssize)strcspn(line, "\n"));
    g_string_replace(path, "\\012", "\n", 0);
    mapping.path = g_string_free(path, FALSE);
    return mapping;
}

GArray *maps_of_thread(pid_t thread)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/maps", thread);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    GArray *maps = maps_new();
    g_autofree char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        Mapping mapping = parse_line(line);
        g_array_append_val(maps, mapping);
    }
    fclose(file);
    return maps;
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

/* A count and a page size; then start, end and page of each mapping; then their paths. */
GArray *maps_of_core(const ElfFile *core)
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
            g_strndup((const char *)note + name, strnlen((const char *)note + name, size - name))};
        g_array_append_val(maps, mapping);
        name += strlen(mapping.path) + 1;
    }
    return maps;
}

const Mapping *maps_find(const GArray *maps, uint64_t address)
{
    for (guint i = 0; maps && i < maps->len; i++) {
        const Mapping *mapping = &g_array_index(maps, Mapping, i);
        if (address >= mapping->start && address < mapping->end)
            return mapping;
    }
    return NULL;
}
