/* What a profile's graph says about linking, and about its own soundness. */
#ifndef ANALYSIS_ASSESS_H
#define ANALYSIS_ASSESS_H

#include "profile/profile.h"

/*
 * Fills in `linking`, and warns of damage. Call it once, on a finished profile, before any writer.
 * For a run it opens the profile's objects, to count their PLT slots. For a file it uses the graph
 * alone, and does not repeat what the file already states.
 */
void assess_profile(Profile *profile);

/* Whether it has the warning that a trampoline has damaged the graph. */
bool assess_is_damaged(const Profile *profile);

#define WARNING_EMPTY "empty"

/* The part of assess_profile that gives that warning, for a profile made of others. */
void assess_emptiness(Profile *profile);

/* Whether it has the warning that its file holds no costs. */
bool assess_is_empty(const Profile *profile);

#endif
