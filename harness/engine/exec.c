#include "engine/exec.h"

#include "engine/family.h"
#include "engine/namespace.h"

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
    g_autofree char *by_process =
        g_strdup_printf(*path == '/' ? "/proc/%d/root%s" : "/proc/%d/cwd/%s", pid, path);
    /* An absolute link there would be followed from the command's own root, as the plain path is.
     */
    return g_strdup(*path == '/' && !g_file_test(by_process, G_FILE_TEST_EXISTS) ? path
                                                                                 : by_process);
}

void exec_note_not_followed(Process *process, char *cause)
{
    family_cancel_exec(process);
    g_free(process->task->not_followed);
    process->task->not_followed = cause;
}

/* The native engine hands an i386 program over to Valgrind. */
static const Engine *engine_for(const Task *task, const Target *target)
{
    return task->engine == &native_engine && g_strcmp0(target->arch, "x86") == 0 ? &valgrind_engine
                                                                                 : task->engine;
}

static bool seize(Run *run, Process *process, const Question *question, GError **error)
{
    const Engine *engine = process->task->engine;
    pid_t thread = process->is_in_namespace
                       ? namespace_find_thread(process->pid, (pid_t)question->address)
                       : (pid_t)question->address;
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d", process->pid, thread);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "its process cannot be found from outside its namespace");
    if (!engine->seize(thread, error))
        return false;
    ProcessHeader *header = process->next->lease->header;
    memcpy(header->inherited, question->carried, sizeof header->inherited);
    run->entered = process;
    run->entering = (Entering){process->pid,
                               thread,
                               false,
                               process->is_first,
                               process->next->engine,
                               run->session,
                               run->store->fd,
                               lease_first_piece(process->next->lease).offset,
                               header->inherited};
    return true;
}

static bool follow(Run *run, Process *process, Question *question, GError **error)
{
    const Task *task = process->task;
    g_autofree char *here = program_from_here(process->pid, question);
    g_auto(Target) target = {0};
    if (!target_open(&target, run->session, here, (char *[]){here, NULL}, error))
        return false;
    const Engine *engine = engine_for(task, &target);
    g_autofree char *how = engine->follow(&target, error);
    if (!how)
        return false;
    if (!(process->next = task_new(run->store, run->catalogue, engine)))
        return fail(error, "no memory was left for the counts (see %s)", run->store->limit);
    process->next->process = process;
    task_inherit_control(process->next, task);
    process->next->exec_number = task->exec_number + 1;
    g_strlcpy(question->text, how, sizeof question->text);
    return !task->engine->seize || seize(run, process, question, error);
}

Extent exec_prepare(Run *run, Task *task, Question *question)
{
    Process *process = question->number ? family_borrower(run, task, (pid_t)question->number, true)
                                        : task->process;
    if (!process)
        return (Extent){0, 0};
    exec_note_not_followed(process, NULL);
    g_free(process->task->next_program);
    process->task->next_program = g_strdup(question->text);
    g_autoptr(GError) error = NULL;
    if (request_follows(&run->request, question->text) && !follow(run, process, question, &error))
        exec_note_not_followed(process, g_strdup(error->message));
    return process->next ? lease_first_piece(process->next->lease) : (Extent){0, 0};
}

void exec_note_failure(Run *run, Task *task, const Question *question)
{
    Process *borrower =
        question->number ? family_borrower(run, task, (pid_t)question->number, false) : NULL;
    if (borrower) {
        borrower->task->has_finished = true;
        family_note_end(run, borrower, NULL);
    } else if (!question->number) {
        family_cancel_exec(task->process);
        task->has_finished = false; /* if it was given up on meanwhile, the rest is a new part */
    }
}

void exec_enter(Run *run)
{
    Process *process = g_steal_pointer(&run->entered);
    g_autoptr(GError) error = NULL;
    if (process && !process->task->engine->enter(&run->entering, &error))
        exec_note_not_followed(process, g_strdup(error->message));
}
