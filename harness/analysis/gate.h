/* The verdicts of `diff --fail-above`. */
#ifndef ANALYSIS_GATE_H
#define ANALYSIS_GATE_H

#include "analysis/comparison.h"

/* Why the benchmark fails at `limit` percent, or NULL. A side that lacks it is NULL. */
char *gate_failure(const Profile *old, const Profile *new, double limit);

/* The gate is on one event, so this adds a warning for each other one that would have failed it. */
void gate_warn_of_other_events(Comparison *comparison, double limit);

#endif
