#include "cli/valgrind/stand_in.h"

#include "analysis/assess.h"
#include "cli/valgrind/client.h"
#include "cli/valgrind/roster.h"
#include "engine/native/handover.h"
#include "engine/run.h"
#include "util/child.h"

#include <unistd.h>

typedef struct {
    const Settings *settings;
    Run *run;
    Client *launcher;    /* this process before the run, whose log takes what is no client's */
    GHashTable *clients; /* by process id */
    GHashTable *warned;  /* the set of warnings that have been logged */
} StandIn;

static void log_error(const StandIn *self, const Client *client, GError **error)
{
    const Log *log = client->log.fd >= 0 ? &client->log : &self->launcher->log;
    log_line(log, '=', "Error: %s", (*error)->message);
    g_clear_error(error);
}

static Client *find_client(const StandIn *self, pid_t pid)
{
    return g_hash_table_lookup(self->clients, GINT_TO_POINTER(pid));
}

static void start_client(StandIn *self, const Event *event)
{
    const Settings *settings = self->settings;
    Client *client =
        client_new(settings, event->pid, event->is_fork ? find_client(self, event->parent) : NULL);
    g_hash_table_insert(self->clients, GINT_TO_POINTER(event->pid), client);
    if (!settings_text(settings, "vgdb"))
        client->roster_fd = roster_join(settings_text(settings, "vgdb-prefix"), event->pid);
    g_autoptr(GError) error = NULL;
    bool is_silent = event->is_fork && settings_flag(settings, "child-silent-after-fork");
    if (!is_silent && !client_open_log(client, false, &error))
        log_error(self, client, &error);
    if (!event->is_fork || settings_text(settings, "log-file"))
        log_start(&client->log, event->text, event->parent);
    if (!client_name_profile(client, !event->is_fork, &error))
        log_error(self, client, &error);
}

/* Advice on how to get source lines tells of no fault. */
static void log_troubles(StandIn *self, const Client *client, const Profile *profile)
{
    for (guint i = 0; i < profile->warnings->len; i++) {
        const Warning *warning = &g_array_index(profile->warnings, Warning, i);
        if (!g_str_equal(warning->kind, "no-debug-info") &&
            g_hash_table_add(self->warned, g_strdup(warning->message)))
            log_line(&client->log, '=', "Warning: %s", warning->message);
    }
    if (profile->partial && self->settings->verbosity > 0)
        log_line(&client->log, '=', "The profile is partial: %s", profile->partial);
}

/* Callgrind forgets the counts of a program that goes on to run another. */
static void take_profile(StandIn *self, const Event *event)
{
    Client *client = find_client(self, event->profile->pid);
    if (!client || !client->profile_path || (event->ends_in_exec && !event->is_dump))
        return;
    assess_profile(event->profile);
    event->profile->lineage = (Lineage){0}; /* it would tell of files that Callgrind never keeps */
    log_troubles(self, client, event->profile);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = client_save(client, event->profile, event->is_dump, &error);
    run_note_file(self->run, path, error);
    if (error)
        log_error(self, client, &error);
}

static void finish_client(StandIn *self, const Client *client)
{
    g_autoptr(GPtrArray) unmatched = run_unmatched_toggles(self->run);
    bool tells = client->log.pid == self->launcher->log.pid && self->settings->verbosity > 0;
    for (guint i = 0; tells && i < unmatched->len; i++)
        log_line(&client->log, '=', "Warning: no function matches %s",
                 (const char *)unmatched->pdata[i]);
    log_summary(&client->log, client->totals);
    g_hash_table_remove(self->clients, GINT_TO_POINTER(client->log.pid));
}

static void handle(StandIn *self, const Event *event)
{
    const Client *client = find_client(self, event->pid);
    if (event->kind == EVENT_STARTED)
        start_client(self, event);
    else if (event->kind == EVENT_PROFILE)
        take_profile(self, event);
    else if (event->kind == EVENT_FINISHED && client && !event->ends_in_exec)
        finish_client(self, client);
    else if (event->kind == EVENT_FINISHED)
        g_hash_table_remove(self->clients, GINT_TO_POINTER(event->pid));
    else if (event->kind == EVENT_LOG && client)
        log_line(&client->log, '*', "%s", event->text);
    else if (event->kind == EVENT_LOG || event->kind == EVENT_LOST)
        log_line(&self->launcher->log, '=', "%s", event->text);
}

static uint64_t syscall_unit(const char *name)
{
    return g_str_equal(name, "no") ? 0 : g_str_equal(name, "usec") ? 1000 : 1000000;
}

/* Libraries choose their code by cpuid, so counts equal Callgrind's only if its answers do. */
static RunRequest make_request(const Settings *settings, const SessionOptions *session)
{
    const char *skipped = settings_text(settings, "trace-children-skip");
    return (RunRequest){.session = *session,
                        .command = settings->command,
                        .environment = child_environment(),
                        .toggles = settings_list(settings, "toggle-collect"),
                        .zeroes_before = settings_list(settings, "zero-before"),
                        .dumps_before = settings_list(settings, "dump-before"),
                        .dumps_after = settings_list(settings, "dump-after"),
                        .unfollowed = skipped ? g_strsplit(skipped, ",", -1) : NULL,
                        .syscall_unit = syscall_unit(settings_text(settings, "collect-systime")),
                        .cpu_level = native_has_level(CPU_VALGRIND) ? CPU_VALGRIND : CPU_NATIVE,
                        .follows_exec = settings_flag(settings, "trace-children"),
                        .separates_threads = settings_flag(settings, "separate-threads"),
                        .has_addresses = settings_flag(settings, "dump-instr"),
                        .starts_uncollected = !settings_flag(settings, "collect-atstart"),
                        .starts_uninstrumented = !settings_flag(settings, "instr-atstart"),
                        .stands_in_for_valgrind = true};
}

static bool run_to_end(StandIn *self, GError **error)
{
    if (!client_open_log(self->launcher, true, error) ||
        !client_name_profile(self->launcher, true, error))
        return false;
    child_keep_output(self->launcher->profile_path);
    const Event *event = NULL;
    if (run_start(self->run, error))
        while ((event = run_next(self->run, error)) && event->kind != EVENT_IDLE)
            handle(self, event);
    return event != NULL;
}

bool stand_in(const Settings *settings, const SessionOptions *session, GError **why_not,
              GError **error)
{
    RunRequest request = make_request(settings, session);
    static StandIn self;
    self = (StandIn){settings, .run = run_new(&request, why_not)};
    if (!self.run)
        return false;
    self.launcher = client_new(settings, getpid(), NULL);
    self.clients = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)client_free);
    self.warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!run_to_end(&self, error))
        (*error)->code = EXIT_OF_VALGRIND;
    return true;
}
