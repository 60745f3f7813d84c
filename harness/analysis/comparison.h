/* The difference between two profiles. */
#ifndef ANALYSIS_COMPARISON_H
#define ANALYSIS_COMPARISON_H

#include "profile/profile.h"

/* The self cost of one function, with its clones, in both profiles. */
typedef struct {
    const Node *node; /* the dearest of them, from the new profile if it is there */
    uint64_t old_cost, new_cost;
} Change;

/* It points into both profiles. */
typedef struct {
    const Profile *old, *new;
    GArray *changes;  /* Change, the largest first; they add up to the change in the self costs */
    GArray *warnings; /* Warning: why the two may not be comparable */
} Comparison;

Comparison comparison_make(const Profile *old, const Profile *new);
void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)

/* The change from one cost to another, in percent of the old total; infinite if that is 0. */
double comparison_percent(const Comparison *comparison, uint64_t old_cost, uint64_t new_cost);

#endif
