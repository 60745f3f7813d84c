#include "cli/commands.h"

enum {
    OPTION_TOP = FIRST_OWN_OPTION
};

#ifdef HAVE_TRACER
#include "cli/native.h"
#include "report/binds.h"
#include "report/messages.h"
#include "report/scan.h"
#include "trace/tracer.h"
#include "util/child.h"
#include "util/output.h"
#include "util/text.h"

#include <stdio.h>
#include <unistd.h>

enum {
    DEFAULT_TOP = 10
};

typedef struct {
    Output *file; /* NULL for standard error */
    bool json;
    guint top;
    BindSummary binds;
    unsigned missed; /* processes whose binds could not be seen */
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
    bind_summary_add(&log->binds, bind);
}

static void on_scan(void *user G_GNUC_UNUSED, const Scan *scan)
{
    report_scan_messages(scan);
}

static void on_miss(void *user, pid_t pid, const GError *cause)
{
    ((Log *)user)->missed++;
    message_print("warning: the binds of process %d are not traced: %s", pid, cause->message);
}

static void on_outlived(void *user G_GNUC_UNUSED)
{
    message_print("the program has ended; still tracing the processes that it started");
}

static void summarise(const Log *log, const Trace *trace, bool to_standard_output)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    bind_summary_append(summary, &log->binds, log->top);
    if (log->missed)
        text_append_line(summary, "partial: the binds of %u process%s are missing", log->missed,
                         log->missed == 1 ? "" : "es");
    /* Lines of JSON are not mixed with a table, and a terminal does not show it twice. */
    if (!log->json)
        emit(log->file, summary);
    if (log->file && (log->json || !to_standard_output))
        emit(NULL, summary);
    if (trace->eager_because)
        message_print("%s", trace->eager_because);
    else if (!log->binds.count && !log->missed)
        message_print(
            "no call went through the trampoline: all were bound at start, or bypass the PLT");
}

/* Returns the status to exit with if the program itself succeeded. */
static int save(const Log *log, const char *name_format, pid_t pid)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = log->file ? output_expand_name(name_format, pid, NULL, &error) : NULL;
    if (path)
        output_commit_as(log->file, path, &error);
    else if (!log->file && ferror(stderr))
        (void)fail(&error, "cannot write the trace to standard error");
    if (error)
        return message_print_error(error);
    return log->missed ? EXIT_ERROR : EXIT_SUCCESS;
}

/* The program's id is not known yet, so ours stands in for it. */
static Output *open_log(const char *name_format, GError **error)
{
    g_autofree char *path = output_expand_name(name_format, getpid(), NULL, error);
    return path && output_check_not_binary(path, error) ? output_open(path, error) : NULL;
}

static bool trace_program(const Options *options, int *status, int *own_status, GError **error)
{
    Log log = {.json = options_flag(options, OPTION_JSON)};
    if (!options_count(options, OPTION_TOP, "--top", DEFAULT_TOP, &log.top, error))
        return false;
    g_autoptr(Session) session = session_new(&options->session, error);
    g_autoptr(Native) native = session ? native_find(session, options, "trace", error) : NULL;
    const char *output = options_text(options, OPTION_OUTPUT);
    g_autoptr(Output) file = native && output ? open_log(output, error) : NULL;
    if (!native || (output && !file))
        return false;
    log.file = file;
    bind_summary_init(&log.binds);
    Trace trace = {.session = session,
                   .on_bind = on_bind,
                   .on_scan = on_scan,
                   .on_miss = on_miss,
                   .on_outlived = on_outlived,
                   .user = &log};
    bool ran = tracer_run(&trace, native->path, native->argv, error);
    if (trace.started)
        summarise(&log, &trace, g_strcmp0(output, "-") == 0);
    *status = trace.status;
    *own_status = trace.started ? save(&log, output, trace.pid) : EXIT_ERROR;
    g_free(trace.eager_because);
    bind_summary_clear(&log.binds);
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
    {"output", OPTION_OUTPUT, "FILE", 0,
     "Write to FILE instead of standard error; - is standard output, and %p the process id", 0},
    {"top", OPTION_TOP, "N", 0, "List N callers and N libraries in the summary (default: 10)", 0},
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
