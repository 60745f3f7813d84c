/* The command's side of the Valgrind engine. */
#include "engine/engine.h"
#include "util/install.h"

/*
 * The environment and any .valgrindrc may be meant for another tool. The core fills its own stack
 * for each thread, and needs little of it when it reads no debug information.
 */
static const char *const options[] = {"--tool=rtldsig",
                                      "--command-line-only=yes",
                                      "--quiet",
                                      "--vgdb=no",
                                      "--fair-sched=yes",
                                      "--sanity-level=0",
                                      "--max-threads=7000",
                                      "--valgrind-stacksize=196608",
                                      "--sigill-diagnostics=no",
                                      NULL};

static char *find_tool(const Target *target, GError **error)
{
    static const char *const machines[] = {"amd64", "x86", NULL};
    if (!target->arch || !g_strv_contains(machines, target->arch)) {
        (void)fail(error, "Valgrind runs amd64 and x86 programs, and %s is for %s",
                   target->file->path, target->arch ? target->arch : "another machine");
        return NULL;
    }
    g_autofree char *name = g_strdup_printf("rtldsig-%s-linux", target->arch);
    g_autofree char *path = install_find_library(PACKAGE, name);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_canonicalize_filename(path, NULL);
    (void)fail(error,
               "this rtldsig was built without Valgrind's libraries for %s; install them (on "
               "Debian: valgrind) and build it again",
               target->arch);
    return NULL;
}

static char *tool_for(const Target *target, GError **error)
{
    g_autofree char *tool = find_tool(target, error);
    bool suits = tool &&
                 (!target_gains_rights(target) ||
                  fail(error, "Valgrind cannot run %s, which gains rights", target->file->path)) &&
                 target_check_own_linker(target, error);
    return suits ? g_steal_pointer(&tool) : NULL;
}

static bool can_run(const Target *target, GError **error)
{
    g_autofree char *tool = tool_for(target, error);
    return tool != NULL;
}

static bool prepare(Launch *launch, const Target *target, const char *executable G_GNUC_UNUSED,
                    GError **error)
{
    char *tool = tool_for(target, error);
    if (!tool)
        return false;
    g_ptr_array_add(launch->argv, tool);
    for (const char *const *option = options; *option; option++)
        launch_add(launch, *option);
    g_ptr_array_add(launch->argv, g_strdup_printf("--store=%d", launch->store_fd));
    g_ptr_array_add(launch->argv, g_strdup_printf("--lease=%" G_GUINT64_FORMAT, launch->lease));
    g_ptr_array_add(launch->argv, g_strconcat("--name=", target->words->pdata[0], NULL));
    g_ptr_array_add(launch->argv, g_strconcat("--called=", target->path, NULL));
    launch_add(launch, "--");
    const char *path = target->file->path; /* Valgrind would look for a bare name in PATH */
    g_ptr_array_add(launch->argv, g_strconcat(strchr(path, '/') ? "" : "./", path, NULL));
    for (guint i = 1; i < target->words->len; i++)
        launch_add(launch, target->words->pdata[i]);
    return true;
}

static const char *version(void)
{
    return VALGRIND_VERSION;
}

static void diagnose(bool was_loaded G_GNUC_UNUSED, GError **error)
{
    (void)fail(error,
               "Valgrind could not start the program, for the cause above; try --engine qemu");
}

const Engine valgrind_engine = {
    .name = "valgrind",
    .title = "Valgrind",
    .hears_requests = true,
    .can_run = can_run,
    .prepare = prepare,
    .follow = tool_for,
    .version = version,
    .diagnose = diagnose,
    .way_round_instruction =
        "try --engine qemu, or a newer Valgrind, or build the program for an older processor",
};
