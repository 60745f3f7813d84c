#include "util/overlay.h"

#include <sys/stat.h>
#include <unistd.h>

static bool link_entries(const char *ours, const char *theirs, const char *except, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(theirs, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *link = g_build_filename(ours, name, NULL);
        g_autofree char *target = g_build_filename(theirs, name, NULL);
        if (!g_str_equal(name, except) && symlink(target, link) < 0 && errno != EEXIST)
            return fail(error, "cannot create %s: %s", link, g_strerror(errno));
    }
    return true;
}

/* An earlier call, for another path, may have linked it; what we write must not go through. */
static void remove_own_link(const char *ours, const char *theirs)
{
    g_autofree char *target = g_file_read_link(ours, NULL);
    if (g_strcmp0(target, theirs) == 0)
        unlink(ours);
}

char *overlay_make_way(const char *top, const char *base, const char *path, GError **error)
{
    g_autoptr(GString) ours = g_string_new(top);
    g_autoptr(GString) theirs = g_string_new(base);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        if (g_mkdir_with_parents(ours->str, 0777) < 0) {
            (void)fail(error, "cannot create %s: %s", ours->str, g_strerror(errno));
            return NULL;
        }
        if (base && !link_entries(ours->str, theirs->str, *name, error))
            return NULL;
        g_string_append_printf(ours, "/%s", *name);
        g_string_append_printf(theirs, "/%s", *name);
        if (base)
            remove_own_link(ours->str, theirs->str);
    }
    return g_strdup(ours->str);
}
