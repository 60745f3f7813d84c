#include "report/tool_setup.h"

#include "object/debug_file.h"

#include <elfutils/libdwelf.h>

static GBytes *build(const Scan *scan, GError **error)
{
    g_autoptr(GArray) symbols = scan_symbols(scan);
    return debug_file_build(scan->file, symbols, error);
}

bool tool_setup_write_file(const Scan *scan, const char *path, GError **error)
{
    g_autoptr(GBytes) contents = build(scan, error);
    return contents && debug_file_write(path, contents, error);
}

/*
 * Valgrind opens ROOT/DIRECTORY-OF-LINKER/DEBUGLINK, whatever the link holds. Each ".." in it gets
 * a level of our own to climb, so that the file stays inside the root.
 */
static char *place_for_callgrind(const Scan *scan, GBytes *contents, const char *root,
                                 GPtrArray *options, GError **error)
{
    g_autofree char *real = realpath(scan->file->path, NULL);
    if (!real) {
        (void)fail_errno(error, scan->file->path);
        return NULL;
    }
    GElf_Word crc;
    const char *link = dwelf_elf_gnu_debuglink(scan->file->elf, &crc);
    /* Runs with other patterns, or another linker at the same path, must not share the file. */
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
    g_autoptr(GString) directory = g_string_new(NULL);
    g_string_printf(directory, "%s/%.24s", root, digest);
    for (const char *at = link; at && (at = strstr(at, "..")); at += 2)
        g_string_append(directory, "/up");

    g_ptr_array_add(options, g_strconcat("--extra-debuginfo-path=", directory->str, NULL));
    if (!link)
        g_ptr_array_add(options, g_strdup("--allow-mismatched-debuginfo=yes"));
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_pattern *pattern =
            ((struct rtldsig_routine *)scan->routines->pdata[i])->pattern;
        if (!g_str_has_prefix(pattern->symbol, "_dl_runtime_resolve"))
            g_ptr_array_add(options, g_strconcat("--pop-on-jump=", pattern->symbol, NULL));
    }
    g_autofree char *home = g_path_get_dirname(real);
    return link ? g_strconcat(directory->str, home, "/", link, NULL)
                : g_strconcat(directory->str, real, NULL);
}

static char *place_by_build_id(const Scan *scan, Tool tool, const char *root, GPtrArray *options,
                               GError **error)
{
    g_autofree char *id = elf_file_build_id(scan->file);
    if (!id || strlen(id) <= 2) {
        (void)fail(error, "%s: has no build id, by which perf and gdb find a debug file",
                   scan->file->path);
        return NULL;
    }
    if (tool == TOOL_GDB && strchr(root, ':')) {
        (void)fail(error, "%s: gdb cannot search a directory with ':' in its path", root);
        return NULL;
    }
    g_ptr_array_add(options, g_strdup(tool == TOOL_PERF ? "--buildid-dir" : "-iex"));
    /* The system's directory comes first, so that real debug information still wins. */
    g_ptr_array_add(options,
                    tool == TOOL_PERF
                        ? g_strdup(root)
                        : g_strconcat("set debug-file-directory /usr/lib/debug:", root, NULL));
    return g_strdup_printf("%s/.build-id/%.2s/%s%s", root, id, id + 2,
                           tool == TOOL_PERF ? "/debug" : ".debug");
}

GPtrArray *tool_setup_install(const Scan *scan, Tool tool, const char *directory, char **written,
                              GError **error)
{
    static const char *const subdirectories[] = {
        [TOOL_CALLGRIND] = "callgrind", [TOOL_PERF] = "perf", [TOOL_GDB] = "gdb"};
    g_autofree char *cache =
        g_build_filename(g_get_user_cache_dir(), "rtldsig", subdirectories[tool], NULL);
    g_autofree char *root = g_canonicalize_filename(directory ? directory : cache, NULL);
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) contents = build(scan, error);
    if (!contents)
        return NULL;
    *written = tool == TOOL_CALLGRIND ? place_for_callgrind(scan, contents, root, options, error)
                                      : place_by_build_id(scan, tool, root, options, error);
    if (!*written)
        return NULL;
    g_autofree char *parent = g_path_get_dirname(*written);
    bool placed = (g_mkdir_with_parents(parent, 0777) == 0 ||
                   fail(error, "cannot create %s: %s", parent, g_strerror(errno))) &&
                  debug_file_write(*written, contents, error);
    return placed ? g_steal_pointer(&options) : NULL;
}
