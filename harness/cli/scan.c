#include "report/scan.h"
#include "cli/commands.h"
#include "object/program.h"
#include "object/space.h"
#include "report/messages.h"

enum {
    OPTION_CORE = FIRST_OWN_OPTION,
    OPTION_STRICT
};

static int report(const Scan *scan, const Options *options, const char *input, GString *out)
{
    if (!scan)
        return EXIT_ERROR;
    report_scan_messages(scan);
    if (options_flag(options, OPTION_JSON))
        report_append_json(out, input ? input : scan->file->path, scan);
    else
        report_append_table(out, scan);
    bool is_refused = scan->warnings->len && options_flag(options, OPTION_STRICT);
    return scan->status == RTLDSIG_FOUND && !is_refused ? EXIT_SUCCESS : EXIT_NOT_FOUND;
}

static int report_file(Session *session, const Options *options, const char *path, GString *out,
                       GError **error)
{
    g_autoptr(ElfFile) linker = program_open_linker(path, error);
    if (!linker)
        return EXIT_ERROR;
    g_autoptr(Scan) scan = scan_object(session, linker, error);
    int status = report(scan, options, path, out);
    session_unmap(session, linker);
    return status;
}

static int report_space(Session *session, const Options *options, const char *input, GString *out,
                        GError **error)
{
    g_autoptr(Space) space = options_text(options, OPTION_CORE)
                                 ? space_open_core(options_text(options, OPTION_CORE), error)
                                 : space_open_process(options->pid, error);
    g_autoptr(Scan) scan = space ? scan_space(session, space, error) : NULL;
    return report(scan, options, input, out);
}

/* A bad input is reported and does not stop the others; only failing to print does. */
static int scan_input(Session *session, const Options *options, const char *input, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) problem = NULL;
    int status = options->pid || options_text(options, OPTION_CORE)
                     ? report_space(session, options, input, out, &problem)
                     : report_file(session, options, input, out, &problem);
    if (problem)
        message_print_error(problem);
    if (problem && options_flag(options, OPTION_JSON))
        report_append_json_error(out, input, problem);
    print_result(out, error);
    return status;
}

static int run(const Options *options, GError **error)
{
    if ((options->pid != 0) + (options_text(options, OPTION_CORE) != NULL) +
            (options->operand_count > 0) >
        1)
        return fail(error, "scan takes files, --pid or --core, and only one of those");
    g_autoptr(Session) session = session_new(&options->session, error);
    if (!session)
        return EXIT_ERROR;
    g_autofree char *pid = options->pid ? g_strdup_printf("%d", options->pid) : NULL;
    if (!options->operand_count)
        return scan_input(session, options, pid ? pid : options_text(options, OPTION_CORE), error);
    int worst = EXIT_SUCCESS;
    for (int i = 0; i < options->operand_count && !*error; i++) {
        int status = scan_input(session, options, options->operands[i], error);
        worst = MAX(worst, status);
    }
    return worst;
}

static const struct argp_option own_options[] = {
    {"pid", OPTION_PID, "PID", 0, "Scan the linker of a running process", 0},
    {"core", OPTION_CORE, "FILE", 0, "Scan the linker of a core dump", 0},
    {"json", OPTION_JSON, NULL, 0, "Print a line of JSON for each input", 0},
    {"strict", OPTION_STRICT, NULL, 0, "Exit with status 1 if there is a warning", 0},
    {0}};

const Command scan_command = {
    .name = "scan",
    .summary = "report the trampolines of a linker, program, process or core",
    .usage = "[FILE...]\n--pid PID\n--core FILE",
    .help = "Report the trampolines of each FILE; for a program or script, of its linker; with no "
            "FILE, of this system's linker.\v"
            "Exit status: 0 if every input gave 'found', 1 if one did not or if --strict met a "
            "warning, 2 on an error.\n\n"
            "Examples:\n"
            "  rtldsig scan\n"
            "  rtldsig scan --json /usr/bin/python3 /lib/ld-linux.so.2\n"
            "  rtldsig scan -vv --pid $$",
    .options = own_options,
    .operands = TAKES_FILES,
    .scans = true,
    .run = run,
};
