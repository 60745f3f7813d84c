#include "engine/results.h"

#include "engine/assemble.h"
#include "engine/ending.h"
#include "engine/load_log.h"

static bool will_give_profile(const Task *task)
{
    return task && task->has_started && !task->has_finished && !task->has_stopped &&
           !task->is_borrower;
}

static bool is_last_to_give(const Run *run, const Task *task)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, run->processes);
    for (Process *process; g_hash_table_iter_next(&all, (void **)&process, NULL);)
        if ((process->task != task && will_give_profile(process->task)) ||
            will_give_profile(process->next))
            return false;
    return true;
}

static void give_profiles(Run *run, Task *task, int tally, Occasion occasion)
{
    if (task->has_stopped || task->is_borrower)
        return;
    task_note_thread_names(task, tally);
    g_auto(Part) part = task_take_part(task, tally);
    g_autoptr(GPtrArray) profiles = assemble_profiles(&run->request, task, &part, occasion);
    run->profile_count += profiles->len;
    bool is_last = !occasion.trigger && is_last_to_give(run, task);
    for (guint i = 0; i < profiles->len; i++) {
        Event *event = event_add(&run->events, EVENT_PROFILE, NULL);
        event->profile = profiles->pdata[i];
        event->profile->lineage =
            (Lineage){run->id,
                      task->process->number,
                      task->process->parent,
                      task->exec_number,
                      task->children,
                      !occasion.trigger && task->lease->header->ending == ENDING_EXEC,
                      is_last ? run->profile_count : 0};
        event->is_first = task->process->is_first;
        event->exec_number = task->exec_number;
        event->is_dump = occasion.trigger != NULL;
        event->ends_in_exec = task->lease->header->ending == ENDING_EXEC;
    }
}

void results_give_part(Run *run, Task *task, int tally, const char *trigger)
{
    give_profiles(run, task, tally, (Occasion){.trigger = trigger});
    task->dumps += trigger != NULL;
    if (trigger)
        activity_begin_part(&task->activity);
}

void results_forget_part(Task *task, int tally)
{
    Part forgotten = task_take_part(task, tally);
    part_clear(&forgotten);
    load_log_zero(task->loads);
    if (tally == ALL_TALLIES)
        task_forget_syscall_time(task);
    activity_begin_part(&task->activity);
}

static void give_last_profiles(Run *run, Task *task, Verdict verdict)
{
    give_profiles(run, task, ALL_TALLIES, (Occasion){.partial = verdict.partial});
    if (verdict.is_our_fault && !task->has_stopped)
        event_add(&run->events, EVENT_LOST,
                  g_strdup_printf("the profile of process %d is cut short: %s",
                                  process_id(task->process), verdict.partial));
    g_free(verdict.partial);
}

void results_stop(Run *run, Task *task, uint64_t limit, const char *cause)
{
    give_last_profiles(run, task,
                       *cause ? (Verdict){g_strdup(cause), .is_our_fault = true}
                              : ending_at_limit(run->store, limit));
    task->has_stopped = true;
}

static const char *interned(const char *text, size_t size)
{
    g_autofree char *copy = g_strndup(text, size);
    return g_intern_string(copy);
}

static void give_counters(Run *run, const ProcessHeader *process)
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
    event_add(&run->events, EVENT_COUNTERS, NULL)->counters = counters;
}

static void tell_of_next_program(Run *run, Task *task)
{
    const char *program = task->next_program;
    const Task *next = task->process->next;
    if (!program || task->lease->header->ending != ENDING_EXEC)
        return;
    task_warn(task, "not-followed", "the process went on to run %s, which is not in this profile",
              program);
    if (!request_follows(&run->request, program))
        event_add(&run->events, EVENT_NOT_FOLLOWED, g_strdup(program));
    else if (next && next->engine->enter)
        event_add(&run->events, EVENT_LOG, /* nothing is lost */
                  g_strdup_printf("%s was ended before its first instruction", program));
    else
        event_add(&run->events, EVENT_LOST,
                  g_strdup_printf("%s has no profile: %s", program,
                                  task->not_followed ? task->not_followed
                                                     : "it ended before the engine started it"));
}

void results_finish(Run *run, Task *task, const int *status)
{
    if (task->has_finished || !task->has_started)
        return;
    Verdict verdict =
        ending_judge(task, status, task_is_counting(task, !run->request.starts_uncollected));
    for (const GList *line = task->log.head;
         line && (verdict.shows_log || run->request.session.verbosity); line = line->next)
        event_add(&run->events, EVENT_LOG,
                  g_strdup_printf("%s: %s", task->engine->name, (char *)line->data));
    if (task->process->is_first && !task->exec_number && run->request.session.show_counters)
        give_counters(run, task->lease->header);
    tell_of_next_program(run, task);
    give_last_profiles(run, task, verdict);
    task->has_finished = true;
    Event *event = event_add(&run->events, EVENT_FINISHED, NULL);
    event->pid = process_id(task->process);
    event->ends_in_exec = task->lease->header->ending == ENDING_EXEC;
}
