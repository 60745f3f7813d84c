#include "locate/library/mapped_file.h"

#include <sys/stat.h>

enum {
    MAX_FILE_SIZE = 256 << 20
};

/* Read, and not mapped: a file that shrank under a mapping would kill the host. */
static GBytes *read_file(const char *path)
{
    struct stat status;
    char *contents;
    size_t size;
    if (!path || stat(path, &status) < 0 || !S_ISREG(status.st_mode) || !status.st_size ||
        status.st_size > MAX_FILE_SIZE || !g_file_get_contents(path, &contents, &size, NULL))
        return NULL;
    return g_bytes_new_take(contents, size);
}

/* Compares only the bytes that are in a segment, since a host may round the range to pages. */
static bool has_same_code(ElfFile *file, const struct rtldsig_mapping *mapping,
                          const uint8_t *bytes)
{
    uint64_t start = mapping->address - mapping->bias;
    bool overlaps = false;
    for (size_t i = 0; i < file->segment_count; i++) {
        uint64_t first = MAX(start, file->segments[i].p_vaddr);
        if (!elf_file_is_code(file, &file->segments[i]) || first - start >= mapping->length ||
            elf_file_segment_at(file, first) != &file->segments[i])
            continue;
        size_t available;
        const uint8_t *own = elf_file_bytes(file, first, &available, NULL);
        if (memcmp(own, bytes + (first - start),
                   MIN(available, mapping->length - (first - start))) != 0)
            return false;
        overlaps = true;
    }
    return overlaps;
}

ElfFile *mapped_file_open(const struct rtldsig_mapping *mapping, const uint8_t *bytes)
{
    g_autoptr(GBytes) contents = read_file(mapping->path);
    g_autoptr(ElfFile) file = contents ? elf_file_from_bytes(mapping->path, contents, NULL) : NULL;
    return file && has_same_code(file, mapping, bytes) ? g_steal_pointer(&file) : NULL;
}

ElfFile *mapped_file_of_range(const struct rtldsig_mapping *mapping, const uint8_t *bytes)
{
    ElfFile *file = g_new0(ElfFile, 1);
    file->path = g_strdup(mapping->path ? mapping->path : "");
    file->header.e_type = ET_DYN;
    file->word_size = mapping->elf_class == ELFCLASS64 ? 8 : 4;
    file->big_endian = mapping->elf_data == ELFDATA2MSB;
    file->segment_count = 1;
    file->segments = g_new(GElf_Phdr, 1);
    *file->segments = (GElf_Phdr){PT_LOAD, PF_R | PF_X, .p_vaddr = mapping->address - mapping->bias,
                                  .p_filesz = mapping->length};
    file->segment_bytes = g_new(GBytes *, 1);
    *file->segment_bytes = g_bytes_new_static(bytes, mapping->length);
    return file;
}
