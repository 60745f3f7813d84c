#include "engine/questions.h"

#include "engine/code_questions.h"
#include "engine/family.h"
#include "engine/results.h"

/* A path by which the command reaches the file that the process is about to exec. */
static char *program_from_here(pid_t pid, const Question *question)
{
    static const char self[] = "/proc/self/", descriptors[] = "/dev/fd/";
    const char *path = question->text;
    if (question->descriptor >= 0)
        return g_strdup_printf("/proc/%d/fd/%d", pid, question->descriptor);
    if (g_str_has_prefix(path, self))
        return g_strdup_printf("/proc/%d/%s", pid, path + strlen(self));
    if (g_str_has_prefix(path, descriptors))
        return g_strdup_printf("/proc/%d/fd/%s", pid, path + strlen(descriptors));
    return *path == '/' ? g_strdup(path) : g_strdup_printf("/proc/%d/cwd/%s", pid, path);
}

static Extent follow_exec(Run *run, Task *task, Question *question)
{
    Process *process = task->process;
    family_cancel_exec(process);
    g_free(task->next_program);
    task->next_program = g_strdup(question->text);
    g_clear_pointer(&task->not_followed, g_free);
    if (!run->request.follows_exec)
        return (Extent){0, 0};
    g_autofree char *here = program_from_here(process->pid, question);
    g_autoptr(GError) error = NULL;
    g_auto(Target) target = {0};
    g_autofree char *how = target_open(&target, run->session, here, (char *[]){here, NULL}, &error)
                               ? task->engine->follow(&target, &error)
                               : NULL;
    process->next = how ? task_new(run->store, run->catalogue, task->engine) : NULL;
    if (!process->next) {
        task->not_followed =
            how ? g_strdup_printf("no memory was left for the counts (see %s)", run->store->limit)
                : g_strdup(error->message);
        return (Extent){0, 0};
    }
    process->next->process = process;
    process->next->exec_number = task->exec_number + 1;
    g_strlcpy(question->text, how, sizeof question->text);
    return lease_first_piece(process->next->lease);
}

static void dump(Run *run, Task *task, int tally, const char *label)
{
    g_autofree char *trigger = g_strconcat("Client Request", *label ? ": " : "", label, NULL);
    results_give_part(run, task, tally, trigger);
}

static void act(Run *run, Task *task, Question *question)
{
    int number = (int)(question->number & G_MAXINT);
    int tally = run->request.separates_threads ? number : ALL_TALLIES;
    switch ((Topic)question->topic) {
    case ASK_START:
        family_note_start(run, task, number, (pid_t)question->address);
        break;
    case ASK_MEMORY:
        question->answer = lease_extend(task->lease, question->number);
        break;
    case ASK_FORK:
        question->answer = family_expect_child(run, task);
        break;
    case ASK_FORKED:
        family_note_fork(run, task, question->address, number);
        break;
    case ASK_OBJECT:
        question->answer = code_questions_describe_object(run, task, question);
        break;
    case ASK_LANDING_PAD:
        question->answer.offset = code_questions_find_landing_pad(run, question);
        break;
    case ASK_LOG:
        event_add(&run->events, EVENT_LOG, g_strdup(question->text));
        break;
    case ASK_ENGINE_LOG:
        task_note_log(task, question->text);
        break;
    case ASK_WARN:
        task_warn(task, "engine", "%s", question->text);
        break;
    case ASK_ENTRY:
        task_note_entry(task);
        break;
    case ASK_DUMP:
        dump(run, task, tally, question->text);
        break;
    case ASK_ZERO: {
        Part forgotten = task_take_part(task, tally);
        part_clear(&forgotten);
        break;
    }
    case ASK_THREAD_END:
        results_give_part(run, task, tally, NULL);
        break;
    case ASK_STOP:
        results_stop(run, task, question->number, question->text);
        break;
    case ASK_EXEC:
        question->answer = follow_exec(run, task, question);
        break;
    case ASK_NOT_FOLLOWED:
        family_cancel_exec(task->process);
        g_free(task->not_followed);
        task->not_followed = g_strdup_printf("%s could not be started again: %s",
                                             task->engine->title, g_strerror(number));
        break;
    case ASK_EXEC_FAILED:
        family_cancel_exec(task->process);
        task->has_finished = false; /* if it was given up on meanwhile, the rest is a new part */
        break;
    }
}

/* The process can write to its header at any time, so the answer is made from a copy. */
void questions_answer(Run *run, Task *task)
{
    Question *shared = &task->lease->header->question, question = *shared;
    question.text[sizeof question.text - 1] = '\0';
    question.answer = (Extent){0, 0};
    if (task->has_started || question.topic == ASK_START)
        act(run, task, &question);
    *shared = question;
}
