/* The answers to what a profiled process asks. */
#include "engine/run_state.h"

#include <unistd.h>

static void stop_expecting(Run *run, pid_t pid)
{
    g_hash_table_remove(run->expected, GINT_TO_POINTER(pid));
}

static void start_task(Run *run, ProcessHeader *process)
{
    Task *task = task_new(&run->study, process);
    task->is_fork = process->question.number;
    g_hash_table_insert(run->tasks, process, task);
    if (process->identity.has_other_pid)
        return;
    task->is_first = task->pid == run->child && !run->has_ended;
    run->has_started |= task->is_first;
    Task *before = g_hash_table_lookup(run->by_pid, GINT_TO_POINTER(task->pid));
    if (before && !task->is_fork) {
        task->exec_number = before->exec_number + 1;
        g_clear_pointer(&before->next_program, g_free); /* it has arrived */
    }
    if (before)
        run_finish(run, before, NULL);
    stop_expecting(run, task->pid);
    g_hash_table_insert(run->by_pid, GINT_TO_POINTER(task->pid), task);
    if (!task->is_first)
        task->pidfd = run_watch(run, task->pid);
}

/* The parent may end before its child has asked anything, and the run must not end with it. */
static void expect_child(Run *run, const Task *parent, pid_t pid)
{
    void *key = GINT_TO_POINTER(pid);
    if (parent->header->identity.has_other_pid || g_hash_table_contains(run->by_pid, key))
        return;
    int pidfd = run_watch(run, pid);
    if (pidfd >= 0)
        g_hash_table_insert(run->expected, key, GINT_TO_POINTER(pidfd));
}

static void stop_counting(Run *run, Task *task, uint64_t limit)
{
    if (task->has_stopped)
        return;
    Verdict verdict = ending_at_limit(run->study.store, limit);
    run_emit_profiles(run, task, ALL_TALLIES, NULL, &verdict);
    g_free(verdict.partial);
    task->has_stopped = true;
}

static Extent describe_object(Run *run, Task *task, const Question *question, const char *path)
{
    g_autoptr(GError) error = NULL;
    const Scan *scan = NULL;
    const Catalogued *object =
        catalogue_add(run->study.catalogue, task->pid, question, &scan, &error);
    if (scan)
        run_emit(run, EVENT_SCAN, NULL)->scan = scan;
    g_autofree char *key = g_strdup_printf("%p %s", (void *)task->header, path);
    if (!object && g_hash_table_add(run->reported, g_steal_pointer(&key)))
        warnings_add(task->warnings, "unreadable", 0,
                     "cannot read %s; code there counts as one function, (anonymous code)", path);
    if (object && !object->table.size)
        stop_counting(run, task, LIMIT_SHARED_MEMORY);
    return object ? object->table : (Extent){0, 0};
}

static uint64_t find_landing_pad(const Run *run, const Question *question)
{
    const Catalogued *object = catalogue_get(run->study.catalogue, question->number);
    return object && catalogue_can_read(run->study.catalogue, object)
               ? functions_landing_pad(object->functions, question->address)
               : 0;
}

/* The path is as that process sees it. */
static char *path_from_here(const Task *task, const char *path)
{
    static const char self[] = "/proc/self/";
    if (g_str_has_prefix(path, self))
        return g_strdup_printf("/proc/%d/%s", task->pid, path + strlen(self));
    return *path == '/' ? g_strdup(path) : g_strdup_printf("/proc/%d/cwd/%s", task->pid, path);
}

static bool follow_exec(Run *run, Task *task, Question *question, const char *path)
{
    g_free(task->next_program);
    task->next_program = g_strdup(path);
    g_clear_pointer(&task->not_followed, g_free);
    task->is_followed = false;
    if (!run->request.follows_exec)
        return false;
    g_autofree char *here = question->number
                                ? g_strdup_printf("/proc/%d/fd/%d", task->pid, question->descriptor)
                                : path_from_here(task, path);
    g_autoptr(GError) error = NULL;
    g_auto(Target) target = {0};
    g_autofree char *engine =
        target_open(&target, run->session, here, (char *[]){here, NULL}, &error)
            ? run->engine->follow(&run->launch, &target, &error)
            : NULL;
    if (engine)
        g_strlcpy(question->text, engine, sizeof question->text);
    else
        task->not_followed = g_strdup(error->message);
    return task->is_followed = engine != NULL;
}

static void dump(Run *run, Task *task, int tally, const char *label)
{
    g_autofree char *trigger = g_strconcat("Client Request", *label ? ": " : "", label, NULL);
    run_emit_profiles(run, task, tally, trigger, NULL);
    task->dumps++;
}

static void act(Run *run, Task *task, Question *question, const char *text)
{
    int tally = (int)(question->number & G_MAXINT);
    switch ((Topic)question->topic) {
    case ASK_START:
        break;
    case ASK_FORKED:
        expect_child(run, task, (pid_t)question->number);
        break;
    case ASK_OBJECT:
        question->answer = describe_object(run, task, question, text);
        break;
    case ASK_LANDING_PAD:
        question->answer.offset = find_landing_pad(run, question);
        break;
    case ASK_LOG:
        run_emit(run, EVENT_LOG, g_strdup(text));
        break;
    case ASK_WARN:
        warnings_add(task->warnings, "engine", 0, "%s", text);
        break;
    case ASK_ENTRY:
        task_note_entry(task);
        break;
    case ASK_DUMP:
        dump(run, task, tally, text);
        break;
    case ASK_ZERO:
        task_zero(task, tally);
        break;
    case ASK_THREAD_END:
        run_emit_profiles(run, task, tally, NULL, NULL);
        break;
    case ASK_STOP:
        stop_counting(run, task, question->number);
        break;
    case ASK_EXEC:
        question->answer.offset = follow_exec(run, task, question, text);
        break;
    case ASK_NOT_FOLLOWED:
        task->is_followed = false;
        task->not_followed = g_strdup_printf("%s could not be started again: %s",
                                             run->engine->title, g_strerror(tally));
        break;
    }
}

void run_answer(Run *run, ProcessHeader *process)
{
    Question *question = &process->question;
    if (process->is_asking && question->topic == ASK_START &&
        !g_hash_table_contains(run->tasks, process))
        start_task(run, process);
    Task *task = g_hash_table_lookup(run->tasks, process);
    g_autofree char *text = g_strndup(question->text, sizeof question->text);
    if (task)
        act(run, task, question, text);
    run->waiting = process;
}
