/* Narrows a cause down from a real function to one that is inlined into it. */
#ifndef ANALYSIS_INLINED_CAUSE_H
#define ANALYSIS_INLINED_CAUSE_H

#include "analysis/matching.h"
#include "analysis/own_code.h"

/* What one entry of calls adds to the blame of its function, if it is new, or else takes away. */
typedef double CallWorth(const Cost *call, Side side, const void *user);

/* The inlined function that is to blame for most of the `blame` of `holder`, or NULL. */
const char *inlined_cause_find(OwnCode *own, const Match *holder, double blame, CallWorth *worth,
                               const void *user);

#endif
