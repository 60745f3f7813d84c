#include "engine/family.h"

#include "engine/listener.h"
#include "engine/namespace.h"
#include "engine/native/handover.h"
#include "engine/results.h"

#include <sys/epoll.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    START_PATIENCE_US = 2 * G_USEC_PER_SEC
};

Process *family_add(Run *run, Task *task)
{
    Process *process = task->process = g_new(Process, 1);
    *process = (Process){.pidfd = -1,
                         .listener = -1,
                         .number = ++run->process_count,
                         .born = g_get_monotonic_time(),
                         .task = task};
    g_hash_table_add(run->processes, process);
    return process;
}

static Process *add_child(Run *run, Task *parent, Task *task)
{
    Process *process = family_add(run, task);
    process->parent = parent->process->number;
    process->is_in_namespace = parent->process->is_in_namespace;
    parent->children++;
    return process;
}

Extent family_expect_child(Run *run, Task *parent)
{
    Task *task = task_new_for_fork(parent);
    run->lost += !task;
    if (!task)
        return (Extent){0, 0};
    add_child(run, parent, task);
    return lease_first_piece(task->lease);
}

void family_watch(Run *run, Process *process)
{
    process->pidfd = (int)syscall(SYS_pidfd_open, process->pid, 0);
    epoll_ctl(run->poll_fd, EPOLL_CTL_ADD, process->pidfd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = process});
}

static void watch(Run *run, Process *process, pid_t pid)
{
    if (process->pid || pid <= 0)
        return;
    process->pid = pid;
    family_watch(run, process);
}

static Process *find_unstarted(const Run *run, uint64_t lease)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if (!process->task->has_started && lease_first_piece(process->task->lease).offset == lease)
            return process;
    return NULL;
}

/* The child may be killed before it has asked anything, and its end must be seen even so. */
void family_note_fork(Run *run, Task *parent, uint64_t lease, pid_t pid)
{
    Process *child = find_unstarted(run, lease);
    parent->children -= child && !pid;
    if (child && !pid)
        family_note_end(run, child, NULL);
    else if (child && !parent->process->is_in_namespace)
        watch(run, child, pid);
}

Process *family_borrower(Run *run, Task *parent, pid_t own_pid, bool may_add)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if (process->task->is_borrower && process->own_pid == own_pid &&
            process->lender == parent->process->pid)
            return process;
    Task *task = may_add ? task_new_for_fork(parent) : NULL;
    run->lost += may_add && !task;
    if (!task)
        return NULL;
    task->is_borrower = task->has_started = true;
    task->lease->header->ending = ENDING_EXEC;
    Process *process = add_child(run, parent, task);
    process->own_pid = own_pid;
    process->lender = parent->process->pid;
    process->is_in_namespace |= own_pid == 1;
    watch(run, process,
          process->is_in_namespace ? namespace_find_process(own_pid, parent->lease) : own_pid);
    return process;
}

static char *copy_field(const char *text, size_t size)
{
    return g_strndup(text, size - 1);
}

/* Descriptors are given out lowest first, and the profiles need them more. */
static void listen_for_control(Run *run, Process *process)
{
    if (!process->pid || process->listener >= 0)
        return;
    if (process->pidfd < sysconf(_SC_OPEN_MAX) / 4)
        process->listener = listener_open(run->control.poll_fd, process->pid, process);
}

void family_note_start(Run *run, Task *task, pid_t own_pid, pid_t parent_pid)
{
    Process *process = task->process;
    static const char *const cpu_levels[] = CPU_LEVEL_NAMES;
    const ProcessHeader *header = task->lease->header;
    if (task->has_started)
        return;
    task->has_started = true;
    if (!task->is_fork) {
        task->command = copy_field(header->command, sizeof header->command);
        task->cpu = *header->cpu ? copy_field(header->cpu, sizeof header->cpu)
                                 : g_strdup(cpu_levels[run->request.cpu_level]);
    }
    if (task == process->next) {
        g_clear_pointer(&process->task->next_program, g_free); /* it has arrived */
        results_finish(run, process->task, NULL);
        task_free(process->task);
        process->task = g_steal_pointer(&process->next);
    }
    process->own_pid = own_pid;
    /* A process whose parent lives outside its namespace sees none. */
    process->is_in_namespace |= !parent_pid && !process->is_first;
    if (!process->pid)
        watch(run, process,
              process->is_in_namespace ? namespace_find_process(own_pid, task->lease) : own_pid);
    listen_for_control(run, process);
    Event *event = event_add(&run->events, EVENT_STARTED, g_strdup(task->command));
    event->pid = process_id(process);
    event->parent = parent_pid;
    event->is_fork = task->is_fork;
}

void family_cancel_exec(Process *process)
{
    g_clear_pointer(&process->next, task_free);
}

void family_note_end(Run *run, Process *process, const int *status)
{
    results_finish(run, process->task, status);
    if (process == run->first)
        run->first = NULL;
    g_queue_remove(&run->ready, process);
    /* The background process shares the poll set, so closing alone might not take it out. */
    epoll_ctl(run->poll_fd, EPOLL_CTL_DEL, process->pidfd, NULL);
    close(process->pidfd);
    listener_close(run->control.poll_fd, process->listener);
    family_cancel_exec(process);
    /* A child of vfork still counts and asks there. Its end is not seen, so the lease is kept. */
    if (process->task->lease->header->borrowers) {
        *process = (Process){.pidfd = -1, .listener = -1, .task = process->task};
        return;
    }
    g_queue_remove(&run->askers, process->task);
    g_hash_table_remove(run->processes, process);
    task_free(process->task);
    g_free(process);
}

static bool is_any_watched(const Run *run)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if (process->pid && !process->task->has_finished)
            return true;
    return false;
}

static bool counts_no_more(const Run *run, const Process *process)
{
    Ending ending = process->task->lease->header->ending;
    /* The run need not wait for a program that it does not follow. */
    if (ending == ENDING_EXEC && !process->next)
        return !run->first;
    if (process->pid)
        return false;
    /* Its end cannot be seen. But a namespace ends with its first process, and that is watched. */
    return (ending != ENDING_UNKNOWN && ending != ENDING_EXEC) ||
           (!is_any_watched(run) && g_get_monotonic_time() - process->born > START_PATIENCE_US);
}

void family_sweep(Run *run)
{
    g_autoptr(GList) processes = g_hash_table_get_keys(run->processes);
    for (const GList *item = processes; item; item = item->next) {
        Process *process = item->data;
        if (process->is_first && !run->request.stands_in_for_valgrind)
            continue;
        if (process->pid && process->pidfd < 0 && kill(process->pid, 0) < 0 && errno == ESRCH) {
            family_note_end(run, process, NULL);
        } else if (!process->task->has_finished && counts_no_more(run, process)) {
            results_finish(run, process->task, NULL);
            process->task->has_finished = true;
        }
    }
}

void family_look(Run *run)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);) {
        Task *task = process->task;
        if (task->has_started && !task->has_finished && !task->lease->header->ending)
            activity_look(&task->activity, task->lease, process->pid,
                          task_is_counting(task, !run->request.starts_uncollected));
    }
}

bool family_is_done(const Run *run)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if (!process->task->has_finished)
            return false;
    return true;
}

static bool is_asking(const Task *task)
{
    return task && __atomic_load_n(&task->lease->header->is_asking, __ATOMIC_ACQUIRE);
}

void family_list_askers(const Run *run, GQueue *askers)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);) {
        if (is_asking(process->next))
            g_queue_push_tail(askers, process->next);
        else if (is_asking(process->task))
            g_queue_push_tail(askers, process->task);
    }
}
