/* One function: who calls it, what it calls, and where its own cost lies. */
#ifndef ANALYSIS_DETAILS_H
#define ANALYSIS_DETAILS_H

#include "analysis/edges.h"
#include "analysis/inlined_costs.h"
#include "analysis/subjects.h"

/* Each array has the dearest first. */
typedef struct {
    /* CallEdge. An inlined function's lead from its holders to themselves, and count no calls. */
    GArray *callers;
    /*
     * CallEdge, from the user's nearest line on each stack, through any library code between.
     * Empty if the profile has no stacks, or if the user's functions make all the calls themselves.
     */
    GArray *origins;
    GArray *callees; /* CallEdge */
    GArray *inlined; /* InlinedCost; empty for an inlined function */
    GArray *lines;   /* HotLine. Inlined library code counts for the line that called it */
} Details;

/* This reads the whole profile. For many functions, use edges.h and inlined_costs.h. */
Details details_of(OwnCode *own, const Profile *profile, const Subject *subject);
void details_clear(Details *details);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Details, details_clear)

#endif
