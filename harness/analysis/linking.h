/* Adds up the cost of start-up, constructors and lazy binding. */
#ifndef ANALYSIS_LINKING_H
#define ANALYSIS_LINKING_H

#include "profile/profile.h"

/*
 * Sets `linking` from the trampolines and from `before_entry`, all but the estimate for -z now.
 * `bind_cost` is the mean cost of a bind, for a damaged graph; 0 takes the costs of the calls.
 */
void linking_measure(Profile *profile, double bind_cost);

/* Adds another run's figures to the profile's, whose `has_` flags must start as true. */
void linking_add(Profile *profile, const Linking *linking);

#endif
