/* The sum of several profiles, with as much detail as a summary shows. */
#ifndef ANALYSIS_SUM_H
#define ANALYSIS_SUM_H

#include "analysis/hot_spots.h"

typedef struct {
    /* Has the leading event alone. Its nodes have their totals, and no costs. */
    Profile *profile;
    GHashTable *lines;    /* for line_sums_sorted */
    GArray *inlined;      /* InlinedCost, for inlined_costs_merge */
    GArray *other_events; /* EventTotal */
    bool mixes_events;    /* the profiles differ in their leading event */
    guint count;
    GHashTable *functions;
} ProfileSum;

ProfileSum sum_new(void);
void sum_clear(ProfileSum *sum);

/* Keeps the `most_lines` hottest source lines of the profile, which may be freed afterwards. */
void sum_add(ProfileSum *sum, const Profile *profile, guint most_lines);

/* False for an event that is a time, if the two profiles give times in different units. */
bool sum_has_one_unit(const Profile *a, const Profile *b, const char *event);

#endif
