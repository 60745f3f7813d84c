/* Puts into words how a program ended, where that leaves its profile short. */
#ifndef ENGINE_ENDING_H
#define ENGINE_ENDING_H

#include "engine/engine.h"
#include "engine/task.h"

typedef struct {
    char *partial;     /* to follow "partial: ", or NULL */
    bool is_our_fault; /* of a limit or the engine, not of the program */
    bool shows_log;    /* the engine's own last words explain it */
} Verdict;

/* `status` is its wait status, or NULL if it was not our child. May add to its warnings. */
Verdict ending_judge(Task *task, const int *status, bool was_counting);

Verdict ending_at_limit(const Store *store, uint64_t limit);

#endif
