#include "names/dwarf/section_cache.h"

#include "util/input.h"

#include <libdeflate.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHECKED_TAIL = 4096,
    SMALLEST_KEPT = 64 << 10,
    LARGEST_KEPT = 32 << 20,
    SECONDS_KEPT = 30 * 24 * 60 * 60
};

/* A user's own programs are left out, since each build would add to the cache. */
char *section_cache_path(const ElfFile *elf, ByteStream packed, uint64_t size)
{
    g_autofree char *id = elf_file_build_id(elf);
    if (!id || !g_str_has_prefix(elf->path, "/usr/lib/debug/") || size < SMALLEST_KEPT ||
        size > LARGEST_KEPT)
        return NULL;
    /* The id tells the build, so the rest has only to tell its sections, and a run of dwz. */
    uint64_t packed_size = stream_left(&packed), tail = MIN(packed_size, CHECKED_TAIL);
    return g_strdup_printf("%s/rtldsig/sections/%s-%" G_GUINT64_FORMAT "-%08x",
                           g_get_user_cache_dir(), id, packed_size,
                           libdeflate_crc32(0, packed.end - tail, tail));
}

GBytes *section_cache_read(const char *path, uint64_t size)
{
    g_autoptr(GBytes) bytes = input_map(path, NULL);
    return bytes && g_bytes_get_size(bytes) == size ? g_steal_pointer(&bytes) : NULL;
}

static void remove_old_files(const char *directory)
{
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        struct stat status;
        if (lstat(path, &status) == 0 && status.st_mtime < time(NULL) - SECONDS_KEPT)
            unlink(path);
    }
}

void section_cache_write(const char *path, const void *bytes, uint64_t size)
{
    g_autofree char *directory = g_path_get_dirname(path);
    struct stat status;
    /* Under sudo -E the home is another user's, who could not remove what is made there. */
    if (stat(g_get_user_cache_dir(), &status) == 0 && status.st_uid != geteuid())
        return;
    /* A file past `ulimit -f` would end the process. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) < 0 || size > limit.rlim_cur)
        return;
    g_mkdir_with_parents(directory, 0700);
    remove_old_files(directory);
    g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
