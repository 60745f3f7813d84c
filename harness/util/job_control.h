/* Stops this process along with the program, so that a shell sees the job stop. */
#ifndef UTIL_JOB_CONTROL_H
#define UTIL_JOB_CONTROL_H

#include <stdbool.h>
#include <sys/types.h>

bool job_is_stop_signal(int number);

/* One that has come and not yet been taken, or 0. */
int job_pending_stop_signal(void);

/* Returns once continued; or at once, and false, if the signal did not stop us. */
bool job_stop_self(int number);

/*
 * Valgrind drops a stop signal whose action is the default. If the program runs under it, and does
 * not ignore the signal, this stops it and us; and if the signal went to the group, the group's
 * other such processes. Returns whether it was such a program.
 */
bool job_stop_under_valgrind(pid_t program, int number, bool to_group);

#endif
