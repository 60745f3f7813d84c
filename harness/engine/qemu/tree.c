#include "engine/qemu/tree.h"

#include "engine/qemu/tree_notes.h"
#include "object/sysroot.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    const char *root, *libraries;
    TreeNotes *notes;
    char *home;
    bool is_toolchains;         /* a cross compiler's sysroot, which gets no new files */
    bool is_in_first_directory; /* the program is still where the user ran the command */
} tree;

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool matches_any(const char *path, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, path, FNM_PATHNAME) != 0)
        patterns++;
    return *patterns;
}

static bool is_kernels(const char *inner)
{
    return sysroot_below("/proc", inner) || sysroot_below("/sys", inner) ||
           sysroot_below("/dev", inner);
}

static const char *inner_of(const char *path)
{
    const char *inner = sysroot_below(tree.root, path);
    return inner && !*inner ? "/" : inner;
}

static bool has_directory_of(const char *path)
{
    g_autofree char *directory = g_path_get_dirname(path);
    return g_file_test(directory, G_FILE_TEST_IS_DIR);
}

/*
 * Where the inner path `*named` leads in the tree. Each time its last name is a link that must be
 * followed, `*named` becomes that link's target. NULL if the links are refused or make a loop.
 */
static char *resolve(char **named, Links links)
{
    for (int followed = 0; followed <= SYSROOT_MAX_LINKS; followed++) {
        g_autofree char *plain = g_canonicalize_filename(*named, "/");
        if (is_kernels(plain) && is_kernels(*named))
            return g_strconcat(tree.root, plain, NULL);
        const char *last = strrchr(*named, '/');
        g_autofree char *above = g_strndup(*named, (size_t)(last - *named));
        g_autofree char *directory = sysroot_resolve(tree.root, above);
        if (g_str_has_suffix(directory, SYSROOT_LOOP))
            break;
        g_autofree char *inner = g_canonicalize_filename(last + 1, inner_of(directory));
        g_autofree char *found = g_strconcat(tree.root, inner[1] ? inner : "", NULL);
        g_autofree char *target =
            links == LINKS_FOLLOW || links == LINKS_REFUSE ? g_file_read_link(found, NULL) : NULL;
        if (links == LINKS_REFUSE && (target || !g_str_equal(inner, plain)))
            break;
        if (!target)
            return g_steal_pointer(&found);
        g_free(*named);
        *named = g_build_filename(*target == '/' ? "/" : inner_of(directory), target, NULL);
    }
    return NULL;
}

/*
 * A cross sysroot keeps its libraries beside its linker. The linker looks in the usual directories
 * first, and would find this machine's libraries there.
 */
static char *find_library(const char *inner)
{
    static const char *const usual[] = {"/lib*/*.so*", "/lib*/*-linux-*/*.so*", "/usr/lib*/*.so*",
                                        "/usr/lib*/*-linux-*/*.so*", NULL};
    if (!tree.libraries || !inner_of(tree.libraries) || !matches_any(inner, usual))
        return NULL;
    const char *const homes[] = {inner_of(tree.libraries), "/lib", "/usr/lib"};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autofree char *beside = g_strconcat(homes[i], strrchr(inner, '/'), NULL);
        g_autofree char *found = sysroot_resolve(tree.root, beside);
        if (exists(found))
            return g_steal_pointer(&found);
    }
    return NULL;
}

/* People send a program's output to these directories, and then look for it on this machine. */
static bool is_in_scratch_directory(const char *named)
{
    g_autofree char *plain = g_canonicalize_filename(named, "/");
    g_autofree char *directory = g_path_get_dirname(plain);
    return g_strv_contains((const char *[]){"/tmp", "/var/tmp", tree.home, NULL}, directory);
}

/* Chooses between `found`, which is in the tree, and this machine's file of the same name. */
static char *choose_side(const char *named, const char *found, bool is_only_trees)
{
    static const char *const linkers_own[] = {"/etc/ld.so.cache", "/etc/ld.so.preload", NULL};
    const char *inner = inner_of(found);
    if (is_kernels(inner))
        return g_strdup(is_kernels(named) ? named : inner);
    if (exists(found) || errno == EACCES || g_strv_contains(linkers_own, named) ||
        (tree.notes && tree_notes_is_removed(tree.notes, inner)))
        return g_strdup(found);
    bool is_below_file = errno == ENOTDIR;
    char *library = is_only_trees ? NULL : find_library(named);
    if (library)
        return library;
    /* The two differ if the tree has a link on the way, as from /tmp to /var/volatile/tmp. */
    const char *ours = has_directory_of(named) ? named : inner;
    bool is_trees =
        is_only_trees || (!exists(ours) && !tree.is_toolchains && !is_in_scratch_directory(named) &&
                          (is_below_file || has_directory_of(found)));
    return g_strdup(is_trees ? found : ours);
}

static char *locate_inner(const char *inner, Links links, bool is_only_trees)
{
    /* "name/" and "name/." ask for a directory. The kernel checks that, so they go back on. */
    g_autofree char *named = g_strdup(inner);
    char *end = strchr(named, '\0');
    while (end > named + 1 && end[-1] == '/')
        *--end = '\0';
    bool ends_with_dots = g_str_has_suffix(named, "/.") || g_str_has_suffix(named, "/..");
    const char *ending = ends_with_dots ? "/." : inner[end - named] ? "/" : "";
    g_autofree char *found =
        resolve(&named, *ending && links == LINKS_KEEP_LAST ? LINKS_FOLLOW : links);
    g_autofree char *chosen = found ? choose_side(named, found, is_only_trees) : NULL;
    errno = ELOOP;
    return chosen ? g_strconcat(chosen, ending, NULL) : NULL;
}

/* NULL if the directory has no path. */
static char *join_to_directory(int directory, const char *path)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", directory);
    g_autofree char *base = directory == AT_FDCWD ? getcwd(NULL, 0) : g_file_read_link(link, NULL);
    return base && *base == '/' ? g_build_filename(base, path, NULL) : NULL;
}

/* An absolute path that starts with the tree's own, as /proc/self/exe does, means the tree's. */
static char *locate_absolute(const char *path, Links links)
{
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    if (!inner_of(path))
        return locate_inner(path, links, false);
    return inner_of(plain) ? locate_inner(inner_of(path), links, true) : g_strdup(path);
}

static char *locate_relative(int directory, const char *path, Links links)
{
    g_autofree char *base = join_to_directory(directory, "");
    g_autofree char *whole = base ? g_build_filename(base, path, NULL) : NULL;
    if (!whole || !inner_of(whole))
        return g_strdup(path);
    /* The user's own "../input" must not stop at the top of the tree, as the board's would. */
    bool is_users = !inner_of(base) || (directory == AT_FDCWD && tree.is_in_first_directory);
    char *located =
        is_users ? locate_absolute(whole, links) : locate_inner(inner_of(whole), links, false);
    if (g_strcmp0(located, whole) != 0)
        return located;
    g_free(located);
    return g_strdup(path);
}

char *tree_locate(int directory, const char *path, Links links)
{
    if (!tree.root || !*path || strlen(path) >= PATH_MAX)
        return g_strdup(path);
    return *path == '/' ? locate_absolute(path, links) : locate_relative(directory, path, links);
}

bool tree_can_note_removal(void)
{
    return !tree.notes || tree_notes_have_room(tree.notes);
}

/* Without the note, a program that removes /etc/x and writes it anew would overwrite ours. */
void tree_note_removal(int directory, const char *path, const char *located)
{
    g_autofree char *whole =
        *located == '/' ? g_strdup(located) : join_to_directory(directory, located);
    g_autofree char *plain = whole ? g_canonicalize_filename(whole, "/") : NULL;
    const char *inner = plain ? inner_of(plain) : NULL;
    if (inner && tree.notes && (exists(inner) || (*path == '/' && exists(path))))
        tree_notes_add_removal(tree.notes, inner);
}

void tree_note_directory_change(void)
{
    tree.is_in_first_directory = false;
}

const char *tree_name_directory(const char *real)
{
    return !tree.is_in_first_directory && inner_of(real) ? inner_of(real) : real;
}

bool tree_start(const char *root, const char *libraries, int notes)
{
    g_autofree char *here = getcwd(NULL, 0);
    sysroot_choose(root, NULL);
    tree.root = sysroot_chosen();
    tree.libraries = libraries;
    tree.notes = tree_notes_attach(notes);
    tree.home = g_getenv("HOME") ? g_canonicalize_filename(g_getenv("HOME"), "/") : NULL;
    tree.is_toolchains = fnmatch("/usr/*-linux-gnu*", root, FNM_PATHNAME) == 0;
    tree.is_in_first_directory = tree.notes && g_strcmp0(here, tree.notes->first_directory) == 0;
    return tree.notes;
}
