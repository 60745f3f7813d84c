#include "object/archive.h"

#include <ar.h>

bool archive_detect(GBytes *contents)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    return size >= SARMAG && memcmp(bytes, ARMAG, SARMAG) == 0;
}

ElfFile *archive_open_member(const char *path, GBytes *contents, const char *prefix, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    elf_version(EV_CURRENT);
    Elf *archive = elf_memory((char *)bytes, size), *member;
    g_autofree char *name = NULL;
    g_autoptr(GBytes) copy = NULL;
    for (Elf_Cmd next = ELF_C_READ_MMAP; !name && (member = elf_begin(-1, next, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        const char *raw = elf_rawfile(member, &size);
        if (header && raw && g_str_has_prefix(header->ar_name, prefix)) {
            name = g_strdup_printf("%s(%s)", path, header->ar_name);
            copy = g_bytes_new(raw, size); /* members are not aligned */
        }
        next = elf_next(member);
        elf_end(member);
    }
    elf_end(archive);
    if (name)
        return elf_file_from_bytes(name, copy, error);
    (void)fail(error, "%s: the archive has no member %s*", path, prefix);
    return NULL;
}
