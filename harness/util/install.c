#include "util/install.h"

#include <glib.h>

char *install_find_library(const char *subdirectory, const char *name)
{
    g_autofree char *command = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(command ? command : "/");
    g_autofree char *built = g_build_filename(home, ".libs", name, NULL);
    g_autofree char *moved = g_build_filename(home, LIBDIR_FROM_BINDIR, subdirectory, name, NULL);
    if (g_file_test(built, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&built);
    if (g_file_test(moved, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&moved);
    return g_build_filename(LIBDIR, subdirectory, name, NULL);
}

char *install_find_module(void)
{
    return install_find_library("", "librtldsig.so.1");
}
