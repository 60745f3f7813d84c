/* What came before the program's entry point, for a file that does not say. */
#ifndef ANALYSIS_ENTRY_POINT_H
#define ANALYSIS_ENTRY_POINT_H

#include "profile/profile.h"

/*
 * The linker's own entry point: nothing calls it, it makes a few calls within its object, and then
 * one to another. NULL if the profile does not start with the process, or has no linker.
 */
const Node *entry_point_find_root(const Profile *profile);

/*
 * A profile's `before_entry`, or NULL if it has no such root. The total is exact. The linker's
 * share is an estimate, since a function that ran both before and after has one cost for both.
 * `bind_cost` is as for linking_measure.
 */
Profile *entry_point_estimate(const Profile *profile, double bind_cost);

#endif
