#include "cli/profile_run.h"

#include "analysis/assess.h"
#include "profile/write_callgrind.h"
#include "report/counters.h"
#include "report/messages.h"
#include "report/overview.h"
#include "report/scan.h"
#include "report/write_dot.h"
#include "util/child.h"
#include "util/output.h"

#include <stdio.h>
#include <unistd.h>

enum {
    FIRST_SIGN_SECONDS = 2,
    MOST_SECONDS_BETWEEN_SIGNS = 30,
    STRAGGLER_SECONDS = 1,
    MOST_LISTED = 8
};

typedef struct {
    const ProfileOutputs *outputs;
    Run *run;
    Overview *overview;      /* NULL once the summary is out */
    GPtrArray *paths;        /* those written, until the summary is out */
    GHashTable *taken;       /* all that were written */
    GPtrArray *not_followed; /* each program once */
    GString *dot;            /* of the first process's latest program */
    pid_t first_pid;
    uint64_t instructions; /* in the profiles so far */
    gint64 started, next_sign;
    bool has_lost;
} Results;

/* As Callgrind names them: a dump adds .PART, and a thread -NN. */
static char *output_path(Results *results, const Event *event)
{
    const Profile *profile = event->profile;
    bool has_pid;
    g_autofree char *stem =
        output_expand_name(results->outputs->output, profile->pid, &has_pid, NULL);
    if (output_is_stream(stem))
        return g_steal_pointer(&stem);
    GString *path = g_string_new(stem);
    if (!has_pid && (!event->is_first || event->exec_number))
        g_string_append_printf(path, ".%d", profile->pid);
    if (event->exec_number)
        g_string_append_printf(path, ".exec%u", event->exec_number);
    if (event->is_dump)
        g_string_append_printf(path, ".%u", profile->part);
    if (profile->thread)
        g_string_append_printf(path, "-%02u", profile->thread);
    /* A process id can come round again, or equal the number of a dump. */
    while (!g_hash_table_add(results->taken, g_strdup(path->str)))
        g_string_append_c(path, '+');
    return g_string_free(path, FALSE);
}

static void save(Results *results, const char *path, const GString *text)
{
    g_autoptr(GError) error = NULL;
    if (!output_write_file(path, text->str, text->len, &error))
        results->has_lost = message_print_error(error) != EXIT_SUCCESS;
    else if (results->overview)
        g_ptr_array_add(results->paths, g_strdup(path));
    else if (!results->outputs->is_quiet)
        message_print("wrote %s", path);
}

/* Advice on how to get source lines tells of no fault, so it is left to the summary. */
static void print_troubles(const Profile *profile, const char *path)
{
    for (guint i = 0; i < profile->warnings->len; i++) {
        const Warning *warning = &g_array_index(profile->warnings, Warning, i);
        if (!g_str_equal(warning->kind, "no-debug-info"))
            message_print("warning: %s", warning->message);
    }
    if (profile->partial)
        message_print("%s is partial: %s", path, profile->partial);
}

static void take_profile(Results *results, const Event *event)
{
    Profile *profile = event->profile;
    assess_profile(profile);
    g_autofree char *path = output_path(results, event);
    g_autoptr(GString) text = write_callgrind(profile);
    save(results, path, text);
    results->instructions += profile->total;
    if (results->overview && !results->outputs->is_quiet)
        overview_add(results->overview, profile, path);
    else
        print_troubles(profile, path);
    if (results->outputs->dot && event->is_first && !event->is_dump && profile->thread <= 1) {
        if (results->dot)
            g_string_free(results->dot, TRUE);
        results->dot = write_dot(profile);
        results->first_pid = profile->pid;
    }
}

/* Whole lines, and ever fewer, since the program shares the terminal. */
static void show_life(Results *results)
{
    gint64 seconds = (g_get_monotonic_time() - results->started) / G_USEC_PER_SEC;
    if (seconds < results->next_sign || results->outputs->is_quiet || !isatty(STDERR_FILENO))
        return;
    results->next_sign = seconds + MIN(seconds, MOST_SECONDS_BETWEEN_SIGNS);
    message_print("profiling: %d s, %.0f million instructions so far", (int)seconds,
                  (double)(results->instructions + run_instructions(results->run)) / 1e6);
}

static char *list_of(const GPtrArray *words)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(words->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)words->pdata[i]);
    if (words->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", words->len - MOST_LISTED);
    return g_string_free(list, FALSE);
}

static void tell_of_unfollowed(Results *results)
{
    g_autofree char *programs = list_of(results->not_followed);
    if (*programs)
        message_print("not profiled: %s; add --trace-children=yes to follow an exec", programs);
    g_ptr_array_set_size(results->not_followed, 0);
}

static void tell_of_unmatched(const Run *run, const char *glob)
{
    const char *inlined = run_find_inlined(run, glob);
    if (inlined)
        message_print(
            "warning: no function matches --toggle-collect=%s; %s exists only inlined, so "
            "name a function that calls it, or mark it noinline",
            glob, inlined);
    else
        message_print("warning: no function matches --toggle-collect=%s; a C++ name has its "
                      "parameters, so end it with '(*'",
                      glob);
}

static void print_summary(Results *results)
{
    const ProfileOutputs *outputs = results->outputs;
    g_autofree char *dot =
        outputs->dot ? output_expand_name(outputs->dot, results->first_pid, NULL, NULL) : NULL;
    if (results->dot)
        save(results, dot, results->dot);
    g_autofree char *paths = list_of(results->paths);
    if (!outputs->is_quiet) {
        g_autoptr(GString) summary = overview_text(results->overview);
        fputs(summary->str, stderr);
    }
    if (!outputs->is_quiet && *paths)
        message_print("wrote %s", paths);
    g_clear_pointer(&results->overview, overview_free);
    g_autoptr(GPtrArray) unmatched = run_unmatched_toggles(results->run);
    for (guint i = 0; i < unmatched->len; i++)
        tell_of_unmatched(results->run, unmatched->pdata[i]);
    if (!results->instructions && !results->has_lost && !unmatched->len)
        message_print("warning: nothing was counted: the program never came to a --toggle-collect "
                      "function, CALLGRIND_TOGGLE_COLLECT or CALLGRIND_START_INSTRUMENTATION");
    tell_of_unfollowed(results);
}

static void handle(Results *results, const Event *event)
{
    if (event->kind == EVENT_PROFILE)
        take_profile(results, event);
    else if (event->kind == EVENT_SCAN)
        report_scan_messages(event->scan);
    else if (event->kind == EVENT_COUNTERS)
        counters_print_list((struct rtldsig_counter *)event->counters->data, event->counters->len);
    else if (event->kind == EVENT_LOG || event->kind == EVENT_LOST)
        message_print("%s", event->text);
    else if (event->kind == EVENT_NOT_FOLLOWED &&
             !g_ptr_array_find_with_equal_func(results->not_followed, event->text, g_str_equal,
                                               NULL))
        g_ptr_array_add(results->not_followed, g_strdup(event->text));
    results->has_lost |= event->kind == EVENT_LOST;
}

/* Returns EVENT_IDLE, EVENT_INTERRUPTED, or the first event after the deadline. */
static const Event *wait_for_children(Results *results, gint64 deadline)
{
    for (;;) {
        const Event *event = run_next(results->run, NULL);
        handle(results, event);
        if (event->kind == EVENT_IDLE || event->kind == EVENT_INTERRUPTED ||
            (event->kind == EVENT_TICK && g_get_monotonic_time() > deadline))
            return event;
    }
}

/* The command returns with the program, so a daemon's profile is written from the background. */
static void leave_to_background(Results *results)
{
    message_print("child processes are still running; their profiles will be written as they end");
    pid_t pid = run_detach(results->run);
    if (pid < 0)
        message_print("they are lost: cannot fork: %s", g_strerror(errno));
    results->has_lost |= pid < 0;
    if (pid != 0)
        return;
    setsid();
    sigset_t only_broken_pipe;
    sigemptyset(&only_broken_pipe);
    sigaddset(&only_broken_pipe, SIGPIPE);
    sigprocmask(SIG_SETMASK, &only_broken_pipe, NULL);
    wait_for_children(results, G_MAXINT64);
    tell_of_unfollowed(results);
    _exit(EXIT_SUCCESS);
}

static bool check_output(const char *format, GError **error)
{
    g_autofree char *path = format ? output_expand_name(format, getpid(), NULL, error) : NULL;
    if (path)
        child_keep_output(path);
    return !format ||
           (path && output_check_not_binary(path, error) && output_check_writable(path, error));
}

void profile_run(const RunRequest *request, const ProfileOutputs *outputs, GError **error)
{
    Run *run = run_new(request, error);
    if (!run || !check_output(outputs->output, error) || !check_output(outputs->dot, error) ||
        !run_start(run, error))
        return;
    static Results results;
    results = (Results){.outputs = outputs,
                        .run = run,
                        .overview = overview_new(outputs->top),
                        .paths = g_ptr_array_new_with_free_func(g_free),
                        .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .not_followed = g_ptr_array_new_with_free_func(g_free),
                        .started = g_get_monotonic_time(),
                        .next_sign = FIRST_SIGN_SECONDS};
    const Event *event;
    while ((event = run_next(run, error)) && event->kind != EVENT_ENDED) {
        handle(&results, event);
        show_life(&results);
    }
    if (!event)
        return;
    int status = event->status;
    event =
        wait_for_children(&results, g_get_monotonic_time() + STRAGGLER_SECONDS * G_USEC_PER_SEC);
    status = event->kind == EVENT_INTERRUPTED ? event->status : status;
    print_summary(&results);
    if (event->kind != EVENT_IDLE)
        leave_to_background(&results);
    child_exit_like(status, results.has_lost ? EXIT_ERROR : EXIT_SUCCESS);
}
