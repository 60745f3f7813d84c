/* The sum of several profiles, with as much detail as a summary shows. */
#ifndef ANALYSIS_SUM_H
#define ANALYSIS_SUM_H

#include "profile/profile.h"

typedef struct {
    /* Has the leading event alone. Its nodes have no calls, and only the costs of hot lines. */
    Profile *profile;
    GArray *other_events; /* EventTotal */
    bool mixes_events;    /* the profiles differ in their leading event */
    guint count;
    GHashTable *functions;
} ProfileSum;

ProfileSum sum_new(void);
void sum_clear(ProfileSum *sum);

/* Keeps the `most_lines` hottest source lines of the profile, which may be freed afterwards. */
void sum_add(ProfileSum *sum, const Profile *profile, guint most_lines);

#endif
