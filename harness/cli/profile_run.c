#include "cli/profile_run.h"

#include "engine/qemu/collector.h"
#include "engine/qemu/emulator.h"
#include "engine/qemu/model.h"
#include "report/writers.h"
#include "util/child.h"
#include "util/install.h"
#include "util/output.h"
#include "util/text.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum {
    POLL_MS = 100,
    FIRST_SIGN_SECONDS = 2,
    MOST_SECONDS_BETWEEN_SIGNS = 30,
    STRAGGLER_POLLS = 10
};

typedef struct {
    const ProfileRequest *request;
    Collector *collector;
    Sources *sources;
    pid_t child;
    bool failed; /* some profile was lost */
} Run;

static char *output_path(const ProfileRequest *request, pid_t pid, bool is_first)
{
    GString *path = g_string_new(request->output ? request->output : "callgrind.out.%p");
    g_autofree char *number = g_strdup_printf("%d", pid);
    if (!g_string_replace(path, "%p", number, 0) && !is_first && !output_is_stream(path->str))
        g_string_append_printf(path, ".%s", number);
    return g_string_free(path, FALSE);
}

static bool save(Run *run, const char *path, GString *owned_text)
{
    g_autoptr(GString) text = owned_text;
    g_autoptr(GError) error = NULL;
    if (output_write_file(path, text->str, text->len, &error))
        return true;
    text_report(error);
    run->failed = true;
    return false;
}

static void write_profile(Run *run, const Record *record, bool is_first)
{
    const ProfileRequest *request = run->request;
    g_autoptr(Profile) profile = model_new(record, run->sources);
    g_autofree char *path = output_path(request, profile->pid, is_first);
    g_autofree char *command = g_strjoinv(" ", request->command);
    profile->command = profile_text(profile, command);
    profile->ignores_exits = !request->follow_exits;
    run->failed |= record->header.overflowed;
    if (is_first) {
        g_autoptr(GString) summary = write_summary(profile);
        fprintf(stderr, "%.*s%s", (int)sizeof record->header.stats, record->header.stats,
                summary->str);
    }
    if (save(run, path, write_callgrind(profile)))
        text_message("wrote %s%s%s", path, is_first ? "" : " for a child process",
                     record->header.in_exec ? ", up to its exec: the new program is not profiled"
                                            : "");
    if (is_first && request->dot && save(run, request->dot, write_dot(profile)))
        text_message("wrote %s", request->dot);
    collector_release(record);
}

static void write_finished_children(Run *run)
{
    for (const Record *record; (record = collector_take(run->collector, run->child, false));)
        write_profile(run, record, false);
}

/* Whole lines, and ever fewer, since the program shares the terminal. */
static void show_life(Run *run, gint64 started, gint64 *next_seconds)
{
    gint64 seconds = (g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    if (seconds < *next_seconds || !isatty(STDERR_FILENO))
        return;
    *next_seconds = seconds + MIN(seconds, MOST_SECONDS_BETWEEN_SIGNS);
    const Record *record = collector_peek(run->collector, run->child);
    if (record)
        text_message("profiling: %d s, %.0f million instructions so far", (int)seconds,
                     (double)model_instructions(record) / 1e6);
}

static int wait_for_program(Run *run)
{
    gint64 started = g_get_monotonic_time(), next_seconds = FIRST_SIGN_SECONDS;
    for (int status;;) {
        struct pollfd events[] = {{child_signal_fd(), POLLIN, 0},
                                  {run->collector->socket, POLLIN, 0}};
        poll(events, G_N_ELEMENTS(events), POLL_MS);
        if (events[0].revents && child_step(run->child, &status))
            return status;
        write_finished_children(run);
        show_life(run, started, &next_seconds);
    }
}

static bool wait_for_children(Run *run, guint64 polls)
{
    for (;; polls--) {
        write_finished_children(run);
        if (collector_is_idle(run->collector) || !polls)
            return collector_is_idle(run->collector);
        poll(&(struct pollfd){run->collector->socket, POLLIN, 0}, 1, POLL_MS);
    }
}

/* The command returns when the program does, so a daemon's profile is written from the background.
 */
static void leave_to_background(Run *run)
{
    text_message("child processes are still running; their profiles will be written as they end");
    if (fork() != 0)
        return;
    setsid();
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    sigset_t only_broken_pipe;
    sigemptyset(&only_broken_pipe);
    sigaddset(&only_broken_pipe, SIGPIPE);
    sigprocmask(SIG_SETMASK, &only_broken_pipe, NULL);
    wait_for_children(run, G_MAXUINT64);
    _exit(EXIT_SUCCESS);
}

static bool check_output(const char *path, GError **error)
{
    return !path || (output_check_not_binary(path, error) && output_check_writable(path, error));
}

static bool supervise(const ProfileRequest *request, Run *run, int *status, GError **error)
{
    if (request->dot && g_strcmp0(request->dot, request->output) == 0)
        return fail(error, "-o and --dot name the same file");
    g_autofree char *module = request->session.plugin_path ? g_strdup(request->session.plugin_path)
                                                           : install_find_module();
    Settings settings = {request->session, NULL, run->collector->name, request->follow_exits};
    settings.session.plugin_path = module;
    /* A mistake in the options should show now, not from inside the emulator or after the run. */
    SessionOptions quiet = request->session;
    quiet.show_counters = NULL;
    g_autoptr(Session) session = session_new(&quiet, error);
    g_autoptr(Emulator) emulator = session
                                       ? emulator_prepare(session, request->command, request->qemu,
                                                          request->sysroot, &settings, error)
                                       : NULL;
    g_autofree char *path = output_path(request, getpid(), true);
    if (!emulator || !check_output(path, error) || !check_output(request->dot, error))
        return false;

    run->child = child_start(emulator->path, (char **)emulator->argv->pdata, emulator->environment,
                             NULL, error);
    if (run->child < 0)
        return false;
    *status = wait_for_program(run);
    const Record *record = collector_take(run->collector, run->child, true);
    if (!record) {
        emulator_diagnose(emulator, error);
        return false;
    }
    if (!model_instructions(record))
        return fail(error, "%s could not start %s", emulator->path, request->command[0]);
    write_profile(run, record, true);
    if (!wait_for_children(run, STRAGGLER_POLLS))
        leave_to_background(run);
    return true;
}

void profile_run(const ProfileRequest *request, GError **error)
{
    int status;
    g_autoptr(Collector) collector = collector_new(error);
    g_autoptr(Sources) sources = sources_new();
    Run run = {request, collector, sources, 0, false};
    if (collector && supervise(request, &run, &status, error))
        child_exit_like(status, run.failed ? EXIT_ERROR : EXIT_SUCCESS);
}
