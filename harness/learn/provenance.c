#include "learn/provenance.h"

enum {
    LONGEST_RELEASE = 16,
    LONGEST_NAME = 80
};

static char *release_after(const void *bytes, size_t size, const char *lead)
{
    const char *found = bytes ? memmem(bytes, size, lead, strlen(lead)) : NULL;
    if (!found)
        return NULL;
    const char *start = found + strlen(lead) - strlen("2.");
    size_t left = size - (size_t)(start - (const char *)bytes);
    char *release = g_strndup(start, MIN(left, LONGEST_RELEASE));
    size_t length = strspn(release, G_CSET_DIGITS ".");
    release[length - (release[length - 1] == '.')] = '\0';
    return release;
}

char *provenance_release(ElfFile *file)
{
    /* From glibc 2.33 the release is in the --version text. Until 2.33 it is in the file's name. */
    for (size_t i = 0; i < file->segment_count; i++) {
        size_t size;
        const uint8_t *bytes = elf_file_bytes(file, file->segments[i].p_vaddr, &size, NULL);
        char *release = release_after(bytes, size, "release version 2.");
        if (release)
            return release;
    }
    g_autofree char *real = realpath(file->path, NULL);
    g_autofree char *name = g_path_get_basename(real ? real : file->path);
    return release_after(name, strlen(name), "ld-2.");
}

char *provenance_source(const ElfFile *file)
{
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *id = elf_file_build_id(file);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+.() ", '_');
    return g_strdup_printf("file %.*s%s%.40s", LONGEST_NAME, name, id ? ", build id " : "",
                           id ? id : "");
}
