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

#endif
