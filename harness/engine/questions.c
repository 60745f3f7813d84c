#include "engine/questions.h"

#include "engine/code_questions.h"
#include "engine/exec.h"
#include "engine/family.h"
#include "engine/load_log.h"
#include "engine/results.h"
#include "engine/watches.h"
#include "object/maps.h"

static Extent describe_mapping(const Task *task, Question *question)
{
    g_autoptr(GArray) maps = maps_of_thread_past(task->process->pid, question->address);
    if (!maps || !maps->len)
        return (Extent){0, 0};
    const Mapping *mapping = maps_find(maps, question->address);
    question->number = 0;
    if (!mapping)
        return (Extent){question->address, 1};
    bool is_file = mapping->path[0] == '/', is_vdso = g_str_equal(mapping->path, "[vdso]");
    bool may_change =
        !is_vdso && (mapping->may_change || !is_file || g_str_has_prefix(mapping->path, "/memfd:"));
    question->number = (mapping->executable ? MAPPING_EXECUTABLE : 0) |
                       (may_change ? MAPPING_MAY_CHANGE : 0) | (is_file ? MAPPING_FILE : 0) |
                       (is_vdso ? MAPPING_VDSO : 0);
    question->address = mapping->file_offset;
    question->carried[0] = mapping->inode;
    g_strlcpy(question->text, mapping->path, sizeof question->text);
    return (Extent){mapping->start, mapping->end - mapping->start};
}

static void mark(Run *run, Task *task, int tally, uint64_t function, Trait trait)
{
    if (task->owed) /* counting is off */
        return;
    if (trait == TRAIT_ZERO_BEFORE) {
        results_forget_part(task, tally);
        return;
    }
    counts_update_graph(task->lease, &task->graph);
    if (function >= task->graph.functions->len)
        return;
    g_autofree char *trigger =
        g_strconcat(watch_option(trait), "=", task_function_name(task, (uint32_t)function), NULL);
    results_give_part(run, task, tally, trigger);
}

static void note_end(Run *run, Task *task)
{
    Ending ending = task->lease->header->ending;
    task_note_thread_names(task, ALL_TALLIES);
    if (run->request.stands_in_for_valgrind && (ending == ENDING_EXIT || ending == ENDING_SIGNAL))
        results_finish(run, task, NULL);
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
    case ASK_COPY:
        question->answer = code_questions_find_copy(task, question);
        break;
    case ASK_GENERATED:
        question->answer = code_questions_find_generated(task, question);
        break;
    case ASK_LANDING_PAD:
        question->answer.offset = code_questions_find_landing_pad(run, question);
        break;
    case ASK_LOG:
        event_add(&run->events, EVENT_LOG, g_strdup(question->text))->pid =
            process_id(task->process);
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
    case ASK_LINKER:
        load_log_answer(task, question);
        break;
    case ASK_DUMP:
        results_give_part(run, task, tally, question->text);
        break;
    case ASK_ZERO:
        results_forget_part(task, tally);
        break;
    case ASK_MARK:
        mark(run, task, tally, question->address, (Trait)question->carried[0]);
        break;
    case ASK_THREAD_END:
        results_give_part(run, task, tally, NULL);
        task_note_thread_end(task, (guint)number);
        break;
    case ASK_END:
        note_end(run, task);
        break;
    case ASK_STOP:
        results_stop(run, task, question->number, question->text);
        break;
    case ASK_MAPPING:
        question->answer = describe_mapping(task, question);
        break;
    case ASK_EXEC:
        task_note_thread_names(task, ALL_TALLIES);
        question->answer = exec_prepare(run, task, question);
        break;
    case ASK_NOT_FOLLOWED:
        exec_note_not_followed(task->process,
                               g_strdup_printf("%s could not be started again: %s",
                                               task->engine->title, g_strerror(number)));
        break;
    case ASK_EXEC_FAILED:
        exec_note_failure(run, task, question);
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
