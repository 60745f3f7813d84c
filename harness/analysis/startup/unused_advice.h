/* Finds the libraries that are loaded although nothing uses them. */
#ifndef ANALYSIS_STARTUP_UNUSED_ADVICE_H
#define ANALYSIS_STARTUP_UNUSED_ADVICE_H

#include "analysis/startup/advice.h"

/* `totals` has the cost of each member. Adds the profile's calls to the members' `uses`. */
void unused_advice_find(GArray *list, Members *members, const uint64_t *totals);

#endif
