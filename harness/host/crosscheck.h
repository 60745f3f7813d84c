/* Warns where a file itself contradicts what the module reported of it. Any architecture. */
#ifndef HOST_CROSSCHECK_H
#define HOST_CROSSCHECK_H

#include "learn/listing.h"

/* In each, `routines` holds struct rtldsig_routine. */
void crosscheck_exits(const Code *code, const GPtrArray *routines);
void crosscheck_ranges(const Code *code, const GPtrArray *routines);

/* Tells of the `doubts` that no routine settles, and of other callers of the lookup functions. */
void crosscheck_misses(const Code *code, const GPtrArray *routines, GArray *doubts);

#endif
