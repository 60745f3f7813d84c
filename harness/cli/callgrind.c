#include "cli/commands.h"
#include "object/program.h"
#include "report/callgrind_check.h"
#include "report/messages.h"
#include "report/scan.h"
#include "report/tool_setup.h"
#include "util/child.h"

/* The last one counts, and the command line comes after VALGRIND_OPTS. */
static char *profile_name_format(const Options *options)
{
    static const char option[] = "--callgrind-out-file=";
    const char *defaults = g_getenv("VALGRIND_OPTS"), *format = "callgrind.out.%p";
    g_auto(GStrv) words = g_strsplit_set(defaults ? defaults : "", " \t\n", -1);
    for (char **word = words; *word; word++)
        if (g_str_has_prefix(*word, option))
            format = *word + strlen(option);
    for (guint i = 0; i < options->passed_on->len; i++)
        if (g_str_has_prefix(options->passed_on->pdata[i], option))
            format = (char *)options->passed_on->pdata[i] + strlen(option);
    return g_strdup(format);
}

/* Without the fix the run is still worth having, so this only warns. */
static GPtrArray *prepare_fix(const Scan *scan)
{
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    GPtrArray *fix = scan_require_found(scan, &error)
                         ? tool_setup_install(scan, TOOL_CALLGRIND, NULL, &path, &error)
                         : NULL;
    if (fix && scan->session->options.verbosity)
        message_print("debug file: %s", path);
    if (!fix && (scan->status == RTLDSIG_FOUND || scan->status == RTLDSIG_UNRECOGNISED))
        message_print("warning: the fix did not take effect, so first calls may be wrong: %s",
                      error->message);
    else if (!fix)
        message_print("%s; there is nothing to fix", error->message);
    return fix;
}

static bool run_valgrind(const char *valgrind, const Options *options, const Scan *scan,
                         int *status, GError **error)
{
    g_autoptr(GPtrArray) fix = prepare_fix(scan);
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, "valgrind");
    g_ptr_array_add(argv, "--tool=callgrind");
    if (fix)
        g_ptr_array_extend(argv, fix, NULL, NULL);
    g_ptr_array_extend(argv, options->passed_on, NULL, NULL);
    g_ptr_array_add(argv, "--");
    for (int i = 0; i <= options->operand_count; i++)
        g_ptr_array_add(argv, options->operands[i]);

    time_t started = time(NULL);
    pid_t child = child_start(valgrind, (char **)argv->pdata, NULL, NULL, error);
    if (child < 0)
        return false;
    while (!child_step(child, status))
        continue;
    g_autofree char *name_format = profile_name_format(options);
    if (fix)
        callgrind_check_profile(scan, name_format, child, started);
    return true;
}

static bool profile(const Options *options, int *status, GError **error)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind)
        return fail(
            error,
            "valgrind was not found in PATH; install it (on Debian: apt-get install valgrind)");
    g_autofree char *program = child_find_program(options->operands[0], error);
    g_autoptr(Session) session = program ? session_new(&options->session, error) : NULL;
    g_autoptr(ElfFile) linker = session ? program_open_linker(program, error) : NULL;
    g_autoptr(Scan) scan = linker ? scan_object(session, linker, error) : NULL;
    if (scan)
        report_scan_messages(scan);
    return scan && run_valgrind(valgrind, options, scan, status, error);
}

static int run(const Options *options, GError **error)
{
    int status;
    if (!profile(options, &status, error))
        return EXIT_ERROR;
    child_exit_like(status, EXIT_SUCCESS);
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
