#include "cli/commands.h"

#ifdef HAVE_TRACER
#include "report/messages.h"
#include "trace/tracer.h"
#include "util/child.h"
#include "util/output.h"

#include <stdio.h>

typedef struct {
    Output *file; /* NULL for standard error */
    bool json;
    Tally tally;
} Log;

static void emit(Output *file, const GString *text)
{
    if (file)
        output_append(file, text->str, text->len);
    else
        fputs(text->str, stderr);
}

static void on_bind(void *user, const Bind *bind)
{
    Log *log = user;
    g_autoptr(GString) text = g_string_new(NULL);
    (log->json ? bind_append_json : bind_append_text)(text, bind);
    emit(log->file, text);
    tally_add(&log->tally, bind);
}

/* Returns the status to exit with if the program itself succeeded. */
static int conclude(const Log *log, const Trace *trace)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    tally_append(summary, &log->tally);
    if (log->file && !log->json)
        emit(log->file, summary);
    /* Lines of JSON are not mixed with a table. */
    if (log->file || !log->json)
        emit(NULL, summary);
    if (trace->eager_because)
        message_print("%s", trace->eager_because);
    else if (!log->tally.count && !trace->missed)
        message_print(
            "no call went through the trampoline: all were bound at start, or bypass the PLT");
    g_autoptr(GError) error = NULL;
    return !log->file || output_commit(log->file, &error) ? EXIT_SUCCESS
                                                          : message_print_error(error);
}

static bool trace_program(const Options *options, int *status, int *own_status, GError **error)
{
    g_autofree char *path = child_find_program(options->operands[0], error);
    g_autoptr(Session) session = path ? session_new(&options->session, error) : NULL;
    if (!session || (options_text(options, OPTION_OUTPUT) &&
                     !output_check_not_binary(options_text(options, OPTION_OUTPUT), error)))
        return false;
    g_autoptr(Output) file = options_text(options, OPTION_OUTPUT)
                                 ? output_open(options_text(options, OPTION_OUTPUT), error)
                                 : NULL;
    if (*error)
        return false;
    Log log = {.file = file, .json = options_flag(options, OPTION_JSON)};
    tally_init(&log.tally);
    Trace trace = {.session = session, .on_bind = on_bind, .user = &log};
    bool ran = tracer_run(&trace, path, options->operands, error);
    *status = trace.status;
    *own_status = ran && trace.started ? conclude(&log, &trace) : EXIT_ERROR;
    g_free(trace.eager_because);
    tally_clear(&log.tally);
    return ran;
}

static int run(const Options *options, GError **error)
{
    int status, own_status;
    if (!trace_program(options, &status, &own_status, error))
        return EXIT_ERROR;
    child_exit_like(status, own_status);
}
#else
static int run(const Options *options G_GNUC_UNUSED, GError **error)
{
    return fail(error, "trace works only on an amd64 machine");
}
#endif

static const struct argp_option own_options[] = {
    {"output", OPTION_OUTPUT, "FILE", 0, "Write to FILE instead of standard error", 0},
    {"json", OPTION_JSON, NULL, 0, "Write a line of JSON for each bind", 0},
    {0}};

const Command trace_command = {
    .name = "trace",
    .summary = "show each lazy bind and the stack that caused it",
    .usage = "-- PROG [ARG...]",
    .help = "Run an amd64 or i386 program at native speed, and show each symbol that it binds "
            "lazily, with the stack that caused it.\v"
            "Examples:\n"
            "  rtldsig trace -- objdump -h /bin/true\n"
            "  rtldsig trace --json -o binds.json -- ./server",
    .options = own_options,
    .operands = TAKES_PROGRAM,
    .scans = true,
    .run = run,
};
