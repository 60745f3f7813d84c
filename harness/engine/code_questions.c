#include "engine/code_questions.h"

#include "engine/mapped_file.h"
#include "engine/results.h"

Extent code_questions_describe_object(Run *run, Task *task, Question *question)
{
    g_autoptr(GError) error = NULL;
    const Scan *scan = NULL;
    if (!*question->text)
        mapped_file_find_path(task->process->pid, question);
    KnownObject *object =
        catalogue_add(run->catalogue, task->process->pid, question, &scan, &error);
    if (scan)
        event_add(&run->events, EVENT_SCAN, NULL)->scan = scan;
    if (!object) {
        task_warn(task, "unreadable",
                  "cannot read %s; code there counts as one function, (anonymous code)",
                  *question->text ? question->text : "a file that the program has mapped");
        return (Extent){0, 0};
    }
    task_hold(task, object);
    if (question->number)
        task->linker = object;
    if (!object->in_store.size)
        results_stop(run, task, LIMIT_SHARED_MEMORY, "");
    return object->in_store;
}

uint64_t code_questions_find_landing_pad(const Run *run, const Question *question)
{
    const KnownObject *object = catalogue_get(run->catalogue, question->number);
    return object && catalogue_can_read(run->catalogue, object)
               ? functions_landing_pad(object->functions, question->address)
               : 0;
}

Extent code_questions_find_copy(const Task *task, Question *question)
{
    const KnownObject *object = catalogue_get(task->catalogue, question->number);
    if (!object || !catalogue_can_read(task->catalogue, object))
        return (Extent){0, 0};
    g_strlcpy(question->text, object->file->path, sizeof question->text);
    return mapped_file_find_copy(object->file, task->process->pid, question->mapped,
                                 question->address);
}

Extent code_questions_find_generated(const Task *task, Question *question)
{
    task_read_map_file(task);
    uint32_t number;
    const PerfMapEntry *entry = generated_code_find(task->generated, question->address, &number);
    if (entry) {
        question->generated =
            (GeneratedAnswer){number, .traits = catalogue_traits(task->catalogue, entry->name)};
        return (Extent){entry->start, entry->size};
    }
    if (question->number)
        question->generated.number = generated_code_add_piece(task->generated, question->address);
    return (Extent){0, 0};
}
