#include "object/sysroot.h"

static const char *chosen;

bool sysroot_choose(const char *directory, GError **error)
{
    g_autofree char *real = realpath(directory, NULL);
    if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR))
        return fail(error, "--sysroot %s: %s", directory, g_strerror(real ? ENOTDIR : errno));
    chosen = g_intern_string(real);
    return true;
}

const char *sysroot_chosen(void)
{
    return chosen;
}

/* Removes the first name from a path, and returns it. */
static char *take_name(GString *path)
{
    size_t length = strcspn(path->str, "/");
    char *name = g_strndup(path->str, length);
    g_string_erase(path, 0, (gssize)MIN(length + 1, path->len));
    return name;
}

char *sysroot_resolve(const char *root, const char *path)
{
    g_autoptr(GString) rest = g_string_new(path);
    GString *found = g_string_new(g_str_equal(root, "/") ? "" : root);
    const size_t top = found->len;
    for (int links = 0; rest->len && links <= SYSROOT_MAX_LINKS;) {
        g_autofree char *name = take_name(rest);
        size_t parent = found->len;
        if (g_str_equal(name, "..") && parent > top)
            g_string_truncate(found, (size_t)(strrchr(found->str, '/') - found->str));
        if (!*name || g_str_equal(name, ".") || g_str_equal(name, ".."))
            continue;
        g_string_append_printf(found, "/%s", name);
        g_autofree char *target = g_file_read_link(found->str, NULL);
        if (!target)
            continue;
        if (++links > SYSROOT_MAX_LINKS) {
            /* Left as it is, an absolute link would be followed on this machine. */
            g_string_append(found, SYSROOT_LOOP);
            break;
        }
        g_string_truncate(found, *target == '/' ? top : parent);
        g_string_prepend(g_string_prepend_c(rest, '/'), target);
    }
    if (!found->len)
        g_string_append_c(found, '/');
    return g_string_free(found, FALSE);
}

const char *sysroot_below(const char *directory, const char *path)
{
    size_t length = g_str_equal(directory, "/") ? 0 : strlen(directory);
    bool inside = strncmp(directory, path, length) == 0 && (!path[length] || path[length] == '/');
    return inside ? path + length : NULL;
}

/* This machine's links are followed until the path enters the tree. The rest is kept as it is. */
char *sysroot_inner_path(const char *root, const char *path)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *whole = g_build_filename(*path == '/' ? "/" : here, path, NULL);
    g_autofree char *real_root = root ? realpath(root, NULL) : NULL;
    for (const char *end = whole; real_root && *end;) {
        end = strchrnul(end + 1, '/');
        g_autofree char *start = g_strndup(whole, (size_t)(end - whole));
        g_autofree char *real = realpath(start, NULL);
        const char *inner = real ? sysroot_below(real_root, real) : NULL;
        /* A relative path may start in the tree and climb out of it. */
        if (inner && !g_str_has_prefix(end, "/../") &&
            (*path == '/' || (size_t)(end - whole) >= strlen(here)))
            return g_build_filename("/", inner, end, NULL);
    }
    return NULL;
}

char *sysroot_locate(const char *path)
{
    g_autofree char *inner = sysroot_inner_path(chosen, path);
    if (inner)
        return sysroot_resolve(chosen, inner);
    g_autofree char *in_tree = chosen && *path == '/' ? sysroot_resolve(chosen, path) : NULL;
    return in_tree && g_file_test(in_tree, G_FILE_TEST_EXISTS) ? g_steal_pointer(&in_tree)
                                                               : g_strdup(path);
}

char *sysroot_locate_program(const char *name)
{
    if (strchr(name, '/'))
        return sysroot_locate(name);
    const char *search = g_getenv("PATH");
    if (!chosen || !search)
        return g_strdup(name);
    g_auto(GStrv) directories = g_strsplit(search, ":", -1);
    for (char **directory = directories; *directory; directory++) {
        g_autofree char *path = g_build_filename(*directory, name, NULL);
        g_autofree char *found = *path == '/' ? sysroot_resolve(chosen, path) : NULL;
        if (found && g_file_test(found, G_FILE_TEST_IS_REGULAR) &&
            g_file_test(found, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&found);
    }
    return g_strdup(name);
}
