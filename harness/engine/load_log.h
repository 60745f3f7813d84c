/* What a program's runtime linker has loaded, and what each step cost, from the probe's reports. */
#ifndef ENGINE_LOAD_LOG_H
#define ENGINE_LOAD_LOG_H

#include "engine/task.h"
#include "profile/profile.h"

LoadLog *load_log_new(void);
void load_log_free(LoadLog *log);

/* The child of a fork has its parent's objects, and none of their costs. */
void load_log_inherit(LoadLog *log, const LoadLog *parent);

/* For ASK_LINKER. */
void load_log_answer(Task *task, Question *question);

/* Forgets the costs so far. */
void load_log_zero(LoadLog *log);

/*
 * Moves the costs of the profile's thread into its `loading`. `all` and `early` have the `count`
 * tallies that the profile was made of.
 */
void load_log_give(const Task *task, Profile *profile, Counts *const *all, Counts *const *early,
                   guint count);

#endif
