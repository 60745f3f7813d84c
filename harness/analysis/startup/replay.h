/* Goes through each object's relocations as the linker did, and counts the steps. */
#ifndef ANALYSIS_STARTUP_REPLAY_H
#define ANALYSIS_STARTUP_REPLAY_H

#include "analysis/startup/members.h"

/* Sets each member's `replay`, `uses` and scales. */
void replay_all(Members *members);

#endif
