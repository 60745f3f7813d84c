/* A run from start to end: waits for questions and for processes to end, and gives the events. */
#include "engine/run_state.h"
#include "util/child.h"

#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    TICK_MS = 100,
    /* What a polled descriptor stands for, beside the process ids. */
    SOURCE_BELL = -1,
    SOURCE_SIGNAL = -2
};

static void poll_for(const Run *run, int fd, int source)
{
    epoll_ctl(run->poll_fd, EPOLL_CTL_ADD, fd,
              &(struct epoll_event){.events = EPOLLIN, .data.fd = source});
}

int run_watch(Run *run, pid_t pid)
{
    int pidfd = (int)syscall(SYS_pidfd_open, pid, 0);
    if (pidfd >= 0)
        poll_for(run, pidfd, pid);
    return pidfd;
}

static void close_pidfd(void *pidfd)
{
    close(GPOINTER_TO_INT(pidfd));
}

bool run_start(Run *run, GError **error)
{
    run->tasks = g_hash_table_new(NULL, NULL);
    run->by_pid = g_hash_table_new(NULL, NULL);
    run->expected = g_hash_table_new_full(NULL, NULL, NULL, close_pidfd);
    run->reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    run->questions = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if ((run->poll_fd = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return fail_errno(error, "epoll");
    char **argv = (char **)run->launch.argv->pdata;
    if ((run->child = child_start(argv[0], argv, run->launch.environment, NULL, error)) < 0)
        return false;
    /* There is a descriptor for each process that is running. */
    struct rlimit descriptors;
    getrlimit(RLIMIT_NOFILE, &descriptors);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
    poll_for(run, run->study.store->bell, SOURCE_BELL);
    poll_for(run, child_signal_fd(), SOURCE_SIGNAL);
    store_listen(run->study.store);
    return true;
}

Event *run_emit(Run *run, EventKind kind, char *text)
{
    Event *event = g_new(Event, 1);
    *event = (Event){.kind = kind, .text = text};
    g_queue_push_tail(&run->events, event);
    return event;
}

static void event_free(Event *event)
{
    g_clear_pointer(&event->profile, profile_free);
    g_clear_pointer(&event->counters, g_array_unref);
    g_free(event->text);
    g_free(event);
}

void run_emit_profiles(Run *run, Task *task, int tally, const char *trigger, const Verdict *verdict)
{
    if (task->has_stopped)
        return;
    g_autoptr(GPtrArray) profiles = task_take_profiles(task, tally);
    for (guint i = 0; i < profiles->len; i++) {
        Profile *profile = profiles->pdata[i];
        profile->part = task->dumps + 1;
        profile->trigger = profile_text(profile, trigger ? trigger : "Program termination");
        profile->engine = run->engine->name;
        profile->engine_version = run->launch.version;
        profile->partial = profile_text(profile, verdict ? verdict->partial : NULL);
        Event *event = run_emit(run, EVENT_PROFILE, NULL);
        event->profile = profile;
        event->is_first = task->is_first;
        event->exec_number = task->exec_number;
        event->is_dump = trigger != NULL;
    }
    if (verdict && verdict->is_our_fault)
        run_emit(run, EVENT_LOST,
                 g_strdup_printf("the profile of process %d is cut short: %s", task->pid,
                                 verdict->partial));
}

static const char *interned(const char *text, size_t size)
{
    g_autofree char *copy = g_strndup(text, size);
    return g_intern_string(copy);
}

static void emit_counters(Run *run, const ProcessHeader *process)
{
    const Session *session = run->session;
    GArray *counters = g_array_new(FALSE, FALSE, sizeof(struct rtldsig_counter));
    struct rtldsig_counter counter = {.size = sizeof counter};
    while (session->options.plugin_path &&
           session->api->counter_get(session->context, counters->len, &counter) == 0)
        g_array_append_val(counters, counter);
    for (uint32_t i = 0; i < MIN(process->counter_count, PROCESS_MAX_COUNTERS); i++) {
        const CounterRecord *record = &process->counters[i];
        counter.value = record->value;
        counter.group = interned(record->group, sizeof record->group);
        counter.name = interned(record->name, sizeof record->name);
        g_array_append_val(counters, counter);
    }
    run_emit(run, EVENT_COUNTERS, NULL)->counters = counters;
}

static void tell_of_next_program(Run *run, Task *task)
{
    const char *program = task->next_program;
    if (!program || task->header->ending != ENDING_EXEC)
        return;
    warnings_add(task->warnings, "not-followed", 0,
                 "the process went on to run %s, which is not in this profile", program);
    if (!run->request.follows_exec)
        run_emit(run, EVENT_NOT_FOLLOWED, g_strdup(program));
    else
        run_emit(run, EVENT_LOST,
                 g_strdup_printf("%s has no profile: %s", program,
                                 task->not_followed ? task->not_followed
                                                    : "it ended before the engine started it"));
}

void run_finish(Run *run, Task *task, const int *status)
{
    Verdict verdict = ending_judge(task, run->engine, status);
    if (verdict.shows_log || run->request.session.verbosity) {
        g_auto(GStrv) lines = ending_log_lines(task);
        for (char **line = lines; *line; line++)
            run_emit(run, EVENT_LOG, g_strdup_printf("%s: %s", run->engine->name, *line));
    }
    if (task->is_first && !task->exec_number && run->request.session.show_counters)
        emit_counters(run, task->header);
    tell_of_next_program(run, task);
    run_emit_profiles(run, task, ALL_TALLIES, NULL, &verdict);
    g_free(verdict.partial);
    if (g_hash_table_lookup(run->by_pid, GINT_TO_POINTER(task->pid)) == task)
        g_hash_table_remove(run->by_pid, GINT_TO_POINTER(task->pid));
    g_hash_table_remove(run->tasks, task->header);
    store_release(run->study.store, task->header);
    task_free(task);
}

/* Whether it is known to write no more, though its process may live on, or be out of our sight. */
static bool is_over(const Run *run, const Task *task)
{
    Ending ending = task->header->ending;
    if (task->is_first ||
        (ending == ENDING_EXEC && task->is_followed && !task->header->identity.has_other_pid))
        return false;
    if (task->pidfd >= 0 || ending == ENDING_EXEC)
        return run->has_ended && ending == ENDING_EXEC;
    if (ending != ENDING_UNKNOWN)
        return true;
    if (!task->header->identity.has_other_pid)
        return kill(task->pid, 0) < 0 && errno == ESRCH;
    /* A namespace of process ids ends with its first process, which was expected. */
    return run->has_ended && !g_hash_table_size(run->expected);
}

static void finish_those_over(Run *run)
{
    g_autoptr(GList) tasks = g_hash_table_get_values(run->tasks);
    for (const GList *item = tasks; item; item = item->next)
        if (is_over(run, item->data))
            run_finish(run, item->data, NULL);
}

static bool end_first(Run *run, int status, GError **error)
{
    Task *task = g_hash_table_lookup(run->by_pid, GINT_TO_POINTER(run->child));
    if (!run->has_started && run->study.store->header->lost)
        return fail(error, "%s leaves no room for the counts; raise it", run->study.store->limit);
    if (!task || (!task->exec_number && !task->header->identity.linker && !task->has_stopped &&
                  task->header->record.blocks.count <= FIRST_BLOCK &&
                  task->header->ending == ENDING_UNKNOWN)) {
        run->engine->diagnose(&run->launch, task != NULL, error);
        return false;
    }
    run_finish(run, task, &status);
    run->has_ended = true;
    finish_those_over(run);
    run_emit(run, EVENT_ENDED, NULL)->status = status;
    return true;
}

static void end_other(Run *run, pid_t pid)
{
    g_hash_table_remove(run->expected, GINT_TO_POINTER(pid));
    Task *task = g_hash_table_lookup(run->by_pid, GINT_TO_POINTER(pid));
    if (task)
        run_finish(run, task, NULL);
}

static bool is_idle(const Run *run)
{
    return run->has_ended && !g_hash_table_size(run->tasks) && !g_hash_table_size(run->expected);
}

static void emit_idle(Run *run)
{
    const Store *store = run->study.store;
    if (store->header->lost)
        run_emit(run, EVENT_LOST,
                 g_strdup_printf("%u processes have no profile: no memory was left for the counts "
                                 "(see %s)",
                                 store->header->lost, store->limit ? store->limit : "ulimit -v"));
    run_emit(run, EVENT_IDLE, NULL);
}

static bool wait_for_news(Run *run, GError **error)
{
    struct epoll_event ready = {.data.fd = SOURCE_BELL};
    int count = epoll_wait(run->poll_fd, &ready, 1, TICK_MS), status;
    /* A process may have asked and then been killed, so questions come before its end. */
    store_take_questions(run->study.store, run->questions);
    if (run->questions->len)
        return true;
    if (ready.data.fd == SOURCE_SIGNAL && run->has_ended)
        child_next_signal();
    else if (ready.data.fd == SOURCE_SIGNAL && child_step(run->child, &status))
        return end_first(run, status, error);
    else if (ready.data.fd > 0)
        end_other(run, ready.data.fd);
    if (count == 0) {
        finish_those_over(run);
        catalogue_prepare_lines(run->study.catalogue);
        run_emit(run, EVENT_TICK, NULL);
    }
    return true;
}

const Event *run_next(Run *run, GError **error)
{
    g_clear_pointer(&run->current, event_free);
    while (g_queue_is_empty(&run->events)) {
        GArray *questions = run->questions;
        if (run->waiting) {
            store_answer(g_steal_pointer(&run->waiting));
        } else if (questions->len) {
            uint64_t offset = g_array_index(questions, uint64_t, questions->len - 1);
            g_array_set_size(questions, questions->len - 1);
            run_answer(run, store_at(run->study.store, offset, sizeof(ProcessHeader)));
        } else if (is_idle(run)) {
            emit_idle(run);
        } else if (!wait_for_news(run, error)) {
            return NULL;
        }
    }
    return run->current = g_queue_pop_head(&run->events);
}

uint64_t run_instructions(const Run *run)
{
    GHashTableIter all;
    uint64_t total = 0;
    g_hash_table_iter_init(&all, run->tasks);
    for (void *process; g_hash_table_iter_next(&all, &process, NULL);)
        total += counts_peek_instructions(run->study.store, &((ProcessHeader *)process)->record);
    return total;
}

pid_t run_detach(Run *run)
{
    epoll_ctl(run->poll_fd, EPOLL_CTL_DEL, child_signal_fd(), NULL);
    pid_t pid = fork();
    if (pid > 0)
        run->study.store->header->command = pid;
    else if (pid == 0)
        store_listen(run->study.store);
    return pid;
}
