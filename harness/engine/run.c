/* A run from start to end: waits for questions and for processes to end, and gives the events. */
#include "engine/control.h"
#include "engine/exec.h"
#include "engine/family.h"
#include "engine/native/handover.h"
#include "engine/questions.h"
#include "engine/watches.h"
#include "util/child.h"

#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MS = 100,
    LOOK_MS = 20,
    MOST_READY = 64,
    STABLE_STACK = 8 << 20
};

/* What a polled descriptor stands for, if that is no Process. */
static char bell_source, signal_source, control_source;

static void poll_for(const Run *run, int fd, void *source)
{
    epoll_ctl(run->poll_fd, EPOLL_CTL_ADD, fd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = source});
}

static bool start_process(Run *run, const char *path, char **argv, GError **error)
{
    Process *process = run->first;
    bool is_in_place = run->request.stands_in_for_valgrind;
    process->pid = (is_in_place ? child_start_in_place : child_start)(
        path, argv, run->launch.environment, process->task->engine->seize, error);
    run->store->header->command = getpid();
    if (process->pid > 0 && is_in_place)
        family_watch(run, process);
    else if (process->pid > 0)
        poll_for(run, child_signal_fd(), &signal_source);
    return process->pid > 0;
}

/* Counts repeat only if addresses do, so the program is laid out with no randomness. */
static bool start_and_enter(Run *run, const char *path, char **argv, GError **error)
{
    Process *process = run->first;
    const Engine *engine = process->task->engine;
    uint64_t *carried = process->task->lease->header->inherited;
    int own = personality(0xffffffff);
    carried[CARRIED_WANTS_FIXED_LAYOUT] = own & ADDR_NO_RANDOMIZE;
    if (personality((unsigned)own | ADDR_NO_RANDOMIZE) < 0)
        task_warn(process->task, "engine",
                  "addresses cannot be fixed here, so counts may differ a little from run to run");
    /* The stack's limit moves the other mappings. */
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    if (run->request.is_stable)
        setrlimit(RLIMIT_STACK,
                  &(struct rlimit){MIN(STABLE_STACK, stack.rlim_max), stack.rlim_max});
    start_process(run, path, argv, error);
    pid_t pid = process->pid;
    personality((unsigned)own);
    if (pid < 0)
        return false;
    if (engine->enter(&(Entering){pid, pid, true, !run->request.stands_in_for_valgrind, engine,
                                  run->session, run->store->fd, run->launch.lease, carried},
                      error))
        return child_check_exec(path, error);
    kill(pid, SIGKILL);
    return false;
}

static bool start_first(Run *run, GError **error)
{
    char **argv = (char **)run->launch.argv->pdata;
    child_keep_descriptor(run->store->fd);
    if (run->first->task->engine->enter)
        return start_and_enter(run, run->launch.path, argv, error);
    fcntl(run->store->fd, F_SETFD, 0);
    return start_process(run, argv[0], argv, error);
}

bool run_start(Run *run, GError **error)
{
    if ((run->poll_fd = epoll_create1(EPOLL_CLOEXEC)) < 0 ||
        (run->control.poll_fd = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return fail_errno(error, "epoll");
    if (!start_first(run, error))
        return false;
    /* There is a descriptor for each process that is running, and for each object. */
    struct rlimit descriptors;
    getrlimit(RLIMIT_NOFILE, &descriptors);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
    poll_for(run, run->store->bell, &bell_source);
    poll_for(run, run->control.poll_fd, &control_source);
    control_start(run);
    store_listen(run->store);
    return true;
}

static bool has_run_nothing(const Task *task)
{
    const ProcessHeader *header = task->lease->header;
    return !task->exec_number && !task->linker && !task->has_stopped &&
           header->record.blocks.count <= FIRST_BLOCK && header->ending == ENDING_UNKNOWN;
}

/* `status` is NULL if the process was not the command's child. */
static bool end_first(Run *run, const int *status, GError **error)
{
    const Task *task = run->first->task;
    if (has_run_nothing(task)) {
        task->engine->diagnose(task->has_started, error);
        return false;
    }
    family_note_end(run, run->first, status);
    family_sweep(run);
    if (status)
        event_add(&run->events, EVENT_ENDED, NULL)->status = *status;
    return true;
}

/* While the program runs, signals are for it. After that, they are for the command. */
static bool take_signal(Run *run, GError **error)
{
    int status;
    if (run->first)
        return !child_step(run->first->pid, &status) || end_first(run, &status, error);
    int number = child_next_signal().number;
    if (number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT)
        event_add(&run->events, EVENT_INTERRUPTED, NULL)->status = W_EXITCODE(0, number);
    return true;
}

static bool see_to(Run *run, void *source, GError **error)
{
    if (source == &signal_source)
        return take_signal(run, error);
    if (source == run->first)
        return end_first(run, NULL, error);
    if (source == &control_source)
        control_serve(run);
    else
        family_note_end(run, source, NULL);
    return true;
}

static void give_last_events(Run *run)
{
    for (guint i = 0; i < run->watches->len; i++) {
        const Watch *watch = &g_array_index(run->watches, Watch, i);
        if (watch->has_matched || watch->trait == TRAIT_TOGGLES)
            continue;
        const char *inlined = catalogue_find_inlined(run->catalogue, watch->glob);
        event_add(&run->events, EVENT_LOG,
                  g_strdup_printf("warning: no function matches %s=%s; %s",
                                  watch_option(watch->trait), watch->glob,
                                  inlined ? "it exists only inlined"
                                          : "a glob must match the whole name"));
    }
    if (run->lost)
        event_add(&run->events, EVENT_LOST,
                  g_strdup_printf(
                      "%u processes have no profile: no memory was left for the counts (see %s)",
                      run->lost, run->store->limit));
    event_add(&run->events, EVENT_IDLE, NULL);
}

/* Each round takes all that is there, so that busy processes cannot keep a signal waiting. */
static void wait_for_news(Run *run)
{
    struct epoll_event ready[MOST_READY];
    int count =
        epoll_wait(run->poll_fd, ready, MOST_READY, run->control.replies.length ? 1 : LOOK_MS);
    for (int i = 0; i < count; i++) {
        eventfd_t rings;
        if (ready[i].data.ptr == &bell_source)
            eventfd_read(run->store->bell, &rings);
        else
            g_queue_push_tail(&run->ready, ready[i].data.ptr);
    }
    family_list_askers(run, &run->askers);
    if (g_get_monotonic_time() >= run->next_look) {
        run->next_look = g_get_monotonic_time() + LOOK_MS * 1000 / 2;
        family_look(run);
    }
    if (count == 0)
        catalogue_prepare_lines(run->catalogue);
    if (g_get_monotonic_time() >= run->next_tick) {
        run->next_tick = g_get_monotonic_time() + TICK_MS * 1000;
        family_sweep(run);
        event_add(&run->events, EVENT_TICK, NULL);
    }
}

const Event *run_next(Run *run, GError **error)
{
    g_clear_pointer(&run->current, event_free);
    while (g_queue_is_empty(&run->events)) {
        control_reply(run);
        if (run->waiting) {
            store_answer(run->waiting->lease->header);
            run->waiting = NULL;
            exec_enter(run);
        } else if ((run->waiting = g_queue_pop_head(&run->askers))) {
            questions_answer(run, run->waiting);
        } else if (!g_queue_is_empty(&run->ready)) {
            if (!see_to(run, g_queue_pop_head(&run->ready), error))
                return NULL;
        } else if (!run->first && family_is_done(run)) {
            give_last_events(run);
        } else {
            wait_for_news(run);
        }
    }
    return run->current = g_queue_pop_head(&run->events);
}

uint64_t run_instructions(const Run *run)
{
    GHashTableIter all;
    uint64_t total = 0;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        total += process->task->has_finished ? 0 : counts_peek_instructions(process->task->lease);
    return total;
}

pid_t run_detach(Run *run)
{
    epoll_ctl(run->poll_fd, EPOLL_CTL_DEL, child_signal_fd(), NULL);
    g_queue_remove(&run->ready, &signal_source);
    pid_t pid = fork();
    if (pid > 0)
        run->store->header->command = pid;
    else if (pid == 0)
        store_listen(run->store);
    return pid;
}
