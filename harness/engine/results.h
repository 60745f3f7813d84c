/* Turns a task's counts into the run's events: profiles, and word of what is missing from them. */
#ifndef ENGINE_RESULTS_H
#define ENGINE_RESULTS_H

#include "engine/run_state.h"

/* Gives what is new as a dump, or if `trigger` is NULL as the end of the thread that has `tally`.
 */
void results_give_part(Run *run, Task *task, int tally, const char *trigger);

void results_forget_part(Task *task, int tally);

/* Gives the profiles so far, as the last. `cause` is "" for a Limit. */
void results_stop(Run *run, Task *task, uint64_t limit, const char *cause);

/* Gives its last profiles, unless it has already. `status` is as for ending_judge. */
void results_finish(Run *run, Task *task, const int *status);

#endif
