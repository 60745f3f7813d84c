/* What a profile's graph says about linking, and about its own soundness. */
#ifndef REPORT_ASSESS_H
#define REPORT_ASSESS_H

#include "engine/profile.h"

/* The kind of the warning on a graph that a trampoline has damaged. */
#define WARNING_UNKNOWN_RESOLVER "unknown-resolver"

/*
 * Fills in `linking`, and warns of damage. For a profile that an engine has just finished: call it
 * once, before any writer. It opens the profile's objects, to count their PLT slots.
 */
void assess_profile(Profile *profile);

#endif
