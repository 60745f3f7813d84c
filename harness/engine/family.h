/*
 * The processes of a run, from fork to end. A task is made before its program starts: by the parent
 * ahead of a fork, and by the program before it ahead of an exec. So none can be missed.
 */
#ifndef ENGINE_FAMILY_H
#define ENGINE_FAMILY_H

#include "engine/run_state.h"

/* Takes over the task. */
Process *family_add(Run *run, Task *task);

/* Polls for the end of a process whose id is known, and which is not the command's child. */
void family_watch(Run *run, Process *process);

/* Gives the first piece of the child's lease. */
Extent family_expect_child(Run *run, Task *parent);

/* `pid` is as the parent sees it, and 0 if the fork failed. */
void family_note_fork(Run *run, Task *parent, uint64_t lease, pid_t pid);

/* The task has asked its first question. Both ids are as its process sees them. */
void family_note_start(Run *run, Task *task, pid_t own_pid, pid_t parent_pid);

/*
 * The process of that id which runs in the parent's memory, and is about to exec. It is made if
 * `may_add`; otherwise, or if there is no room, it may be NULL.
 */
Process *family_borrower(Run *run, Task *parent, pid_t own_pid, bool may_add);

/* The process will not go on to the program that was expected of it. */
void family_cancel_exec(Process *process);

/* Gives the last profiles of a process that has ended, and frees it. `status` may be NULL. */
void family_note_end(Run *run, Process *process, const int *status);

/* Finishes the tasks that will count no more, though no end of theirs has been reported. */
void family_sweep(Run *run);

/* Brings each task's Activity up to date. */
void family_look(Run *run);

bool family_is_done(const Run *run);

/* Appends each task that has a question. */
void family_list_askers(const Run *run, GQueue *askers);

#endif
