#include "engine/control.h"

#include "engine/attention.h"
#include "engine/control_message.h"
#include "engine/listener.h"
#include "engine/results.h"
#include "util/text.h"

#include <sys/epoll.h>
#include <unistd.h>

enum {
    ORDER_PATIENCE_US = 5 * G_USEC_PER_SEC
};

typedef struct {
    int fd;
    ControlAction action;
    unsigned process; /* its number, or 0 for all */
    gint64 deadline;
    GString *text;
    bool has_failed;
} Reply;

void control_start(Run *run)
{
    run->control.listener = listener_open(run->control.poll_fd, getpid(), NULL);
    if (run->control.listener < 0)
        event_add(&run->events, EVENT_LOG,
                  g_strdup_printf("warning: 'rtldsig control' cannot reach this run: %s",
                                  g_strerror(errno)));
}

static int by_number(const void *a, const void *b)
{
    return COMPARE(((const Process *)a)->number, ((const Process *)b)->number);
}

static GList *processes_of(const Run *run, const Reply *reply)
{
    GList *chosen = NULL;
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if (!reply->process || reply->process == process->number)
            chosen = g_list_prepend(chosen, process);
    return g_list_sort(chosen, by_number);
}

static void append_status(GString *out, const Run *run, Task *task)
{
    const char *state = !task_is_counting(task, true) ? "off"
                        : task_is_counting(task, !run->request.starts_uncollected)
                            ? "on"
                            : "on, outside its regions";
    text_append_line(
        out, "process %d: counting is %s; %" G_GUINT64_FORMAT " instructions in part %u: %s",
        process_id(task->process), state, task_instructions(task), task->dumps + 1, task->command);
}

/* A program that began with instrumenting on keeps it, so that its open calls stay known. */
static void turn(const Run *run, Task *task, bool is_on)
{
    (is_on ? task_resume : task_pause)(task);
    if (task->engine->hears_requests && (is_on || run->request.starts_uninstrumented))
        attention_order(task->lease, is_on ? ORDER_START_INSTRUMENTING : ORDER_STOP_INSTRUMENTING);
}

/* Returns whether the process is still counted. */
static bool act(Run *run, Process *process, const ControlRequest *request, Reply *reply)
{
    Task *task = process->task;
    if (reply->action == CONTROL_ON || reply->action == CONTROL_OFF) {
        turn(run, task, reply->action == CONTROL_ON);
        if (process->next)
            turn(run, process->next, reply->action == CONTROL_ON);
    }
    if (!task->has_started || task->has_finished || task->has_stopped || task->is_borrower ||
        (task->lease->header->ending == ENDING_EXEC && !process->next))
        return process->next || !task->has_started;
    g_autofree char *trigger =
        g_strconcat("Control", *request->label ? ": " : "", request->label, NULL);
    if (reply->action == CONTROL_STATUS)
        append_status(reply->text, run, task);
    else if (reply->action == CONTROL_DUMP)
        results_give_part(run, task, ALL_TALLIES, trigger);
    else if (reply->action == CONTROL_ZERO)
        results_forget_part(task, ALL_TALLIES);
    return true;
}

static void refuse(Reply *reply, const char *reason)
{
    text_append_line(reply->text, "%s", reason);
    reply->has_failed = true;
}

static void carry_out(Run *run, const ControlRequest *request, Reply *reply)
{
    if (request->action >= CONTROL_ACTIONS)
        return refuse(reply, "that run is of a release which does not know this request");
    bool has_any = false, has_paused = false;
    g_autoptr(GList) processes = processes_of(run, reply);
    for (const GList *item = processes; item; item = item->next)
        has_paused |= !task_is_counting(((const Process *)item->data)->task, true);
    if (request->action == CONTROL_ON && !has_paused && run->request.starts_uncollected &&
        !run->request.toggles)
        return refuse(reply, "with --collect-atstart=no only the program can turn counting on; "
                             "start it with --instr-atstart=no instead");
    for (const GList *item = processes; item; item = item->next)
        has_any |= act(run, item->data, request, reply);
    if (!has_any)
        refuse(reply, "it is no longer counted: it has ended, reached a limit, or run another "
                      "program with no --trace-children=yes");
}

void control_serve(Run *run)
{
    struct epoll_event ready;
    if (epoll_wait(run->control.poll_fd, &ready, 1, 0) != 1)
        return;
    const Process *process = ready.data.ptr;
    int fd = listener_accept(process ? process->listener : run->control.listener);
    ControlRequest request;
    if (fd < 0 || recv(fd, &request, sizeof request, MSG_WAITALL) != sizeof request) {
        close(fd);
        return;
    }
    request.label[CONTROL_MOST_LABEL] = '\0';
    Reply *reply = g_new(Reply, 1);
    *reply = (Reply){fd,
                     request.action,
                     process ? process->number : 0,
                     g_get_monotonic_time() + ORDER_PATIENCE_US,
                     g_string_new(NULL),
                     false};
    g_queue_push_tail(&run->control.replies, reply);
    carry_out(run, &request, reply);
}

void run_note_file(Run *run, const char *path, const GError *failure)
{
    Reply *reply = g_queue_peek_tail(&run->control.replies);
    if (!reply || reply->action != CONTROL_DUMP)
        return;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (failure)
        refuse(reply, failure->message);
    else
        text_append_line(reply->text, "%s", absolute);
}

/* A thread in a system call obeys before it runs another instruction. */
static const Process *find_disobedient(const Run *run, const Reply *reply)
{
    g_autoptr(GList) processes = reply->action == CONTROL_ON ? processes_of(run, reply) : NULL;
    for (const GList *item = processes; item; item = item->next) {
        const Task *task = ((const Process *)item->data)->task;
        if (task->lease->header->order == ORDER_START_INSTRUMENTING && !task->has_stopped &&
            task->lease->header->is_uninstrumented && !task->lease->header->ending &&
            attention_census(task->lease).running)
            return item->data;
    }
    return NULL;
}

void control_reply(Run *run)
{
    for (guint left = run->control.replies.length; left; left--) {
        Reply *reply = g_queue_pop_head(&run->control.replies);
        const Process *late = reply->has_failed ? NULL : find_disobedient(run, reply);
        if (late && g_get_monotonic_time() < reply->deadline) {
            g_queue_push_tail(&run->control.replies, reply);
            continue;
        }
        if (late)
            text_append_line(reply->text,
                             "process %d is stopped, or in a loop with no call; it will be counted "
                             "from its next return or system call",
                             process_id(late));
        g_string_append_c(reply->text, reply->has_failed || late ? CONTROL_FAILED : CONTROL_DONE);
        send(reply->fd, reply->text->str, reply->text->len, MSG_NOSIGNAL);
        close(reply->fd);
        g_string_free(reply->text, TRUE);
        g_free(reply);
    }
}
