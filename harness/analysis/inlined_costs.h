/* What the functions that are inlined into another cost there. */
#ifndef ANALYSIS_INLINED_COSTS_H
#define ANALYSIS_INLINED_COSTS_H

#include "analysis/own_code.h"

/* All the places where one function is inlined into `holder`. */
typedef struct {
    const Node *holder;
    const char *name;
    uint64_t self;
    uint64_t inclusive; /* with what is inlined into it, and what it calls */
    /*
     * Like `self`, but library code counts for the user's function that it is inlined into. If that
     * is `holder` itself, it counts for the library's function that `holder` called.
     */
    uint64_t charged;
    bool is_called_directly; /* false if only library code, inlined into the user's, calls it */
} InlinedCost;

/* An array of InlinedCost, by inclusive cost. */
GArray *inlined_costs_of(OwnCode *own, const Node *holder);

/* Those of all functions that are `charged` at least 0.05% of the total, the most first. */
GArray *inlined_costs_dearest(const Profile *profile);

/* Adds up the entries that have one holder and name, and sorts them as inlined_costs_dearest does.
 */
void inlined_costs_merge(GArray *costs);

#endif
