#include "cli/profile_run.h"

#include "analysis/assess.h"
#include "cli/progress.h"
#include "report/counters.h"
#include "report/messages.h"
#include "report/overview.h"
#include "report/scan.h"
#include "util/child.h"

#include <stdio.h>
#include <unistd.h>

enum {
    STRAGGLER_SECONDS = 1,
    MOST_LISTED = 8
};

typedef struct {
    const ProfileOutputs *outputs;
    Run *run;
    RunFiles *files;
    Overview *overview;      /* NULL once the summary is out */
    GPtrArray *not_followed; /* each program once */
    uint64_t instructions;   /* in the profiles so far */
    bool has_lost;
} Results;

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

static char *list_of(const GPtrArray *words)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(words->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)words->pdata[i]);
    if (words->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", words->len - MOST_LISTED);
    return g_string_free(list, FALSE);
}

static void tell_of_written(Results *results)
{
    g_autoptr(GPtrArray) written = run_files_take_written(results->files);
    g_autofree char *paths = list_of(written);
    if (!results->outputs->is_quiet && *paths)
        message_print("wrote %s", paths);
}

static void take_profile(Results *results, const Event *event)
{
    Profile *profile = event->profile;
    assess_profile(profile);
    g_autofree char *path = run_files_add(results->files, event);
    results->instructions += profile->total;
    if (!results->overview)
        tell_of_written(results);
    if (results->overview && !results->outputs->is_quiet)
        overview_add(results->overview, profile, path);
    else
        print_troubles(profile, path);
}

static bool has_lost(const Results *results)
{
    return results->has_lost || run_files_have_lost(results->files);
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
    run_files_write_views(results->files);
    if (!results->outputs->is_quiet) {
        g_autoptr(GString) summary = overview_text(results->overview);
        fputs(summary->str, stderr);
    }
    tell_of_written(results);
    g_clear_pointer(&results->overview, overview_free);
    g_autoptr(GPtrArray) unmatched = run_unmatched_toggles(results->run);
    for (guint i = 0; i < unmatched->len; i++)
        tell_of_unmatched(results->run, unmatched->pdata[i]);
    if (!results->instructions && !has_lost(results) && !unmatched->len)
        message_print("warning: nothing was counted: the program never came to a --toggle-collect "
                      "function, CALLGRIND_TOGGLE_COLLECT or CALLGRIND_START_INSTRUMENTATION, and "
                      "got no 'rtldsig control PID on'");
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
    run_files_write_views(results->files);
    tell_of_written(results);
    tell_of_unfollowed(results);
    _exit(EXIT_SUCCESS);
}

void profile_run(const RunRequest *request, const ProfileOutputs *outputs, GError **error)
{
    Run *run = run_new(request, error);
    RunFiles *files = run ? run_files_new(run, outputs, error) : NULL;
    if (!files || !run_start(run, error))
        return;
    static Results results;
    results = (Results){.outputs = outputs,
                        .run = run,
                        .files = files,
                        .overview = overview_new(outputs->top),
                        .not_followed = g_ptr_array_new_with_free_func(g_free)};
    Progress progress = progress_start();
    const Event *event;
    while ((event = run_next(run, error)) && event->kind != EVENT_ENDED) {
        handle(&results, event);
        if (!outputs->is_quiet && progress_is_due(&progress))
            progress_show(&progress, results.instructions + run_instructions(run));
    }
    progress_end(&progress);
    if (!event)
        return;
    int status = event->status;
    event =
        wait_for_children(&results, g_get_monotonic_time() + STRAGGLER_SECONDS * G_USEC_PER_SEC);
    status = event->kind == EVENT_INTERRUPTED ? event->status : status;
    print_summary(&results);
    if (event->kind != EVENT_IDLE)
        leave_to_background(&results);
    child_exit_like(status, has_lost(&results) ? EXIT_ERROR : EXIT_SUCCESS);
}
