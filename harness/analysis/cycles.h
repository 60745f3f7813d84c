/* Functions that call each other, or themselves. */
#ifndef ANALYSIS_CYCLES_H
#define ANALYSIS_CYCLES_H

#include "profile/profile.h"

typedef struct {
    const Node *head; /* the member with the largest inclusive cost */
    guint size;
} Cycle;

/* The cycle with the dearest head. That is NULL if none reaches 1% of the total. */
Cycle cycles_find_dearest(const Profile *profile);

/* The nodes, with callers before their callees except within a cycle. */
GPtrArray *cycles_callers_first(const Profile *profile);

/*
 * For a file that gives a cost for every round of a cycle, so that inclusive costs can pass 100%.
 * Lowers each member's to that of its whole cycle: what the members ran, and called outside it.
 */
void cycles_limit_inclusive(Profile *profile);

#endif
