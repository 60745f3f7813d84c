/* The difference between two profiles. */
#ifndef ANALYSIS_COMPARISON_H
#define ANALYSIS_COMPARISON_H

#include "analysis/causes.h"

/* The self cost and calls of one function, with its clones, in both profiles. */
typedef struct {
    const Node *node; /* the dearest of them, from the new profile if it is there */
    uint64_t old_cost, new_cost;
    uint64_t old_calls, new_calls;
} Change;

/* The totals of an event that both profiles have. */
typedef struct {
    const char *name;
    uint64_t old_total, new_total;
} EventChange;

/* It points into both profiles. */
typedef struct {
    const Profile *old, *new;
    Matching matching;
    GArray *causes;   /* Cause, the largest first */
    GArray *changes;  /* Change, the largest first; they add up to the change in the self costs */
    GArray *events;   /* EventChange, the leading event first */
    GArray *warnings; /* Warning: why the two may not be comparable */
} Comparison;

Comparison comparison_make(const Profile *old, const Profile *new);
void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)

/* Adds the warnings of the two profiles, of which one may be NULL. */
void comparison_warn_of_flaws(GArray *warnings, const Profile *const profiles[SIDES]);

/* The change from one cost to another, in percent of the old total; infinite if that is 0. */
double comparison_percent(const Comparison *comparison, uint64_t old_cost, uint64_t new_cost);

/* The same for what a cause brought. */
double comparison_cause_percent(const Comparison *comparison, const Cause *cause);

/* The change in a total, in percent of the old one; infinite if that is 0. */
double comparison_growth(uint64_t old_total, uint64_t new_total);

/* The distance between two costs. */
static inline uint64_t comparison_distance(uint64_t a, uint64_t b)
{
    return a > b ? a - b : b - a;
}

#endif
