#include "engine/namespace.h"

#include "object/maps.h"

#include <sys/stat.h>

/* Its status has a line such as "NSpid: 4012 7", with the innermost id last. */
static pid_t own_id_of(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, "status", NULL);
    g_autofree char *status = NULL;
    char *line = g_ascii_isdigit(*name) && g_file_get_contents(path, &status, NULL, NULL)
                     ? strstr(status, "\nNSpid:\t")
                     : NULL;
    if (!line)
        return 0;
    *strchrnul(line + 1, '\n') = '\0';
    return (pid_t)g_ascii_strtoll(strrchr(line, '\t'), NULL, 10);
}

static bool has_mapped(pid_t pid, const Lease *lease)
{
    struct stat store;
    uint64_t offset = lease_first_piece(lease).offset;
    g_autoptr(GArray) maps = fstat(lease->store->fd, &store) == 0 ? maps_of_thread(pid) : NULL;
    for (guint i = 0; maps && i < maps->len; i++) {
        const Mapping *mapping = &g_array_index(maps, Mapping, i);
        /* Only the command maps all of the store. */
        if (mapping->inode == store.st_ino &&
            offset - mapping->file_offset < mapping->end - mapping->start &&
            mapping->end - mapping->start < lease->store->size)
            return true;
    }
    return false;
}

static pid_t find_in(const char *directory, pid_t own_id, const Lease *lease)
{
    g_autoptr(GDir) entries = g_dir_open(directory, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        pid_t id = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (own_id_of(directory, name) == own_id && (!lease || has_mapped(id, lease)))
            return id;
    }
    return 0;
}

pid_t namespace_find_process(pid_t own_pid, const Lease *lease)
{
    return find_in("/proc", own_pid, lease);
}

pid_t namespace_find_thread(pid_t pid, pid_t own_tid)
{
    g_autofree char *directory = g_strdup_printf("/proc/%d/task", pid);
    return find_in(directory, own_tid, NULL);
}
