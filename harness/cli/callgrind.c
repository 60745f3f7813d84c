#include "cli/commands.h"
#include "cli/native.h"
#include "external/callgrind_check.h"
#include "external/tool_setup.h"
#include "external/valgrind_program.h"
#include "object/debug_search.h"
#include "object/program.h"
#include "report/messages.h"
#include "report/scan.h"
#include "util/child.h"

/* The program and the libraries that it starts with, from lines such as ldd prints. */
static GPtrArray *list_objects(const Native *native, const ElfFile *linker)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(native->program));
    char *in_tree[] = {linker->path, "--library-path", native->library_path,
                       "--list",     native->program,  NULL};
    char *plain[] = {linker->path, "--list", native->program, NULL};
    g_autofree char *output = NULL;
    if (!linker->is_interpreter ||
        !g_spawn_sync(NULL, native->library_path ? in_tree : plain, NULL,
                      G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL))
        return paths;
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *arrow = strstr(*line, " => "), *end = g_strrstr(*line, " (0x");
        const char *start = arrow ? arrow + strlen(" => ") : *line + strspn(*line, "\t");
        if (end && end > start)
            g_ptr_array_add(paths, g_strndup(start, (size_t)(end - start)));
    }
    return paths;
}

/* Returns Valgrind's options for our debug file, or NULL. The run goes ahead in either case. */
static GPtrArray *prepare_fix(const Options *options, const Native *native, const Scan *scan)
{
    g_autoptr(GPtrArray) debug_directories = debug_search_chosen_directories();
    g_autoptr(GPtrArray) objects = debug_directories->len ? list_objects(native, scan->file) : NULL;
    ToolRequest request = {TOOL_CALLGRIND, NULL, options->passed_on, objects};
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    GPtrArray *fix =
        scan_require_found(scan, &error) ? tool_setup_install(scan, &request, &path, &error) : NULL;
    if (fix && options->session.verbosity)
        message_print("debug file: %s", path);
    if (!fix && (scan->status == RTLDSIG_FOUND || scan->status == RTLDSIG_UNRECOGNISED))
        message_print("warning: the fix did not take effect, so first calls may be wrong: %s",
                      error->message);
    else if (!fix)
        message_print("%s; there is nothing to fix", error->message);
    if (!fix && objects)
        message_print("warning: so Valgrind is not shown the files of --debug-dir or --sysroot; "
                      "use its --extra-debuginfo-path");
    return fix;
}

/* Our options come after the user's, since the last one counts. */
static pid_t start_valgrind(const char *valgrind, const Options *options, GPtrArray *fix,
                            const Native *native, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, "valgrind");
    g_ptr_array_add(argv, "--tool=callgrind");
    g_ptr_array_extend(argv, options->passed_on, NULL, NULL);
    if (fix)
        g_ptr_array_extend(argv, fix, NULL, NULL);
    g_ptr_array_add(argv, "--");
    for (char **word = native->argv; *word; word++)
        g_ptr_array_add(argv, *word);
    g_ptr_array_add(argv, NULL);
    return child_start(valgrind, (char **)argv->pdata, NULL, NULL, error);
}

static bool profile(const Options *options, int *status, bool *has_profile, GError **error)
{
    g_autoptr(Session) session = session_new(&options->session, error);
    g_autoptr(Native) native = session ? native_find(session, options, "callgrind", error) : NULL;
    if (!native)
        return false;
    g_autofree char *valgrind = valgrind_find_program("valgrind");
    if (!valgrind)
        return fail(
            error,
            "valgrind was not found in PATH; install it (on Debian: apt-get install valgrind)");
    g_autoptr(ElfFile) linker =
        program_open_linker(native->program ? native->program : native->path, error);
    g_autoptr(Scan) scan = linker ? scan_object(session, linker, error) : NULL;
    if (!scan)
        return false;
    report_scan_messages(scan);
    g_autoptr(GPtrArray) fix = prepare_fix(options, native, scan);
    CallgrindRun run = {fix ? scan : NULL, options->passed_on, .started = time(NULL)};
    run.pid = start_valgrind(valgrind, options, fix, native, error);
    if (run.pid < 0)
        return false;
    while (!child_step(run.pid, status))
        continue;
    g_autoptr(GArray) warnings = warnings_new();
    *has_profile = callgrind_check(&run, warnings);
    for (guint i = 0; i < warnings->len; i++)
        message_print("warning: %s", g_array_index(warnings, Warning, i).message);
    return true;
}

static int run(const Options *options, GError **error)
{
    int status = 0;
    bool has_profile = false;
    if (!profile(options, &status, &has_profile, error))
        return EXIT_ERROR;
    child_exit_like(status, has_profile ? EXIT_SUCCESS : EXIT_ERROR);
}

const Command callgrind_command = {
    .name = "callgrind",
    .summary = "run stock Callgrind, with a right call graph",
    .usage = "[VALGRIND-OPTION...] -- PROG [ARG...]",
    .help = "Run PROG under Valgrind's Callgrind, with a debug file that names the trampolines of "
            "its linker. Options that are not listed here go to Valgrind.\v"
            "Examples:\n"
            "  rtldsig callgrind -- objdump -d /bin/true\n"
            "  rtldsig callgrind -v --callgrind-out-file=app.out -- ./app",
    .operands = TAKES_FOREIGN_OPTIONS_AND_PROGRAM,
    .scans = true,
    .run = run,
};
