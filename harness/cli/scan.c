#include "report/scan.h"
#include "cli/commands.h"
#include "object/program.h"
#include "object/space.h"
#include "util/output.h"
#include "util/text.h"

enum {
    OPTION_CORE = FIRST_OWN_OPTION
};

static int report(Session *session, const Options *options, const char *input, ElfFile *linker,
                  const GArray *active, GString *out, GError **error)
{
    g_autoptr(Scan) scan = scan_object(session, linker, error);
    if (scan)
        report_scan_messages(scan);
    if (!scan)
        return EXIT_ERROR;
    if (options_flag(options, OPTION_JSON))
        report_append_json(out, input ? input : linker->path, scan, active);
    else
        report_append_table(out, scan, active);
    return scan->status == RTLDSIG_FOUND ? EXIT_SUCCESS : EXIT_NOT_FOUND;
}

static int scan_file(Session *session, const Options *options, const char *path, GString *out,
                     GError **error)
{
    g_autoptr(ElfFile) linker = program_open_linker(path, error);
    if (!linker)
        return EXIT_ERROR;
    int status = report(session, options, path, linker, NULL, out, error);
    session_unmap(session, linker);
    return status;
}

static int scan_space(Session *session, const Options *options, const char *input, GString *out,
                      GError **error)
{
    g_autoptr(Space) space = options_text(options, OPTION_CORE)
                                 ? space_open_core(options_text(options, OPTION_CORE), error)
                                 : space_open_process(options->pid, error);
    if (!space)
        return EXIT_ERROR;
    g_autoptr(GArray) active = space_active_resolvers(space);
    /* Had the process gone by now, its slots would look empty and no routine active. */
    if (!space_check_alive(space, error))
        return EXIT_ERROR;
    for (guint i = 0; i < space->objects->len; i++)
        if (space->objects->pdata[i] != space->linker)
            session_map(session, space->objects->pdata[i], RTLDSIG_INTERPRETER_NO, 0, NULL);
    return report(session, options, input, space->linker, active, out, error);
}

/* A bad input is reported and does not stop the others; only failing to print does. */
static int scan_input(Session *session, const Options *options, const char *input, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) problem = NULL;
    int status = options->pid || options_text(options, OPTION_CORE)
                     ? scan_space(session, options, input, out, &problem)
                     : scan_file(session, options, input, out, &problem);
    if (problem)
        text_report(problem);
    if (problem && options_flag(options, OPTION_JSON))
        report_append_json_error(out, input, problem);
    output_print(out, error);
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
    {0}};

const Command scan_command = {
    .name = "scan",
    .summary = "report the trampolines of a linker, program, process or core",
    .usage = "[FILE...]\n--pid PID\n--core FILE",
    .help = "Report the trampolines of each FILE; for a program or script, of its linker; with no "
            "FILE, of this system's linker.\v"
            "Exit status: 0 if every input gave 'found', 1 if one did not, 2 on an error.\n\n"
            "Examples:\n"
            "  rtldsig scan\n"
            "  rtldsig scan --json /usr/bin/python3 /lib/ld-linux.so.2\n"
            "  rtldsig scan -vv --pid $$",
    .options = own_options,
    .operands = TAKES_FILES,
    .scans = true,
    .run = run,
};
