/* Which function of a sum of profiles each of their functions is added to. */
#ifndef ANALYSIS_SUMMANDS_H
#define ANALYSIS_SUMMANDS_H

#include "profile/profile.h"

GHashTable *summands_new(void);

/*
 * The nodes of `sum`, by the index of those of `profile`; it adds any that are new. `number` counts
 * the profiles, from 1. Free the result with g_free.
 */
Node **summands_find(GHashTable *summands, Profile *sum, const Profile *profile, guint number);

#endif
