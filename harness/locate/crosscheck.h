/* Warns where a file itself contradicts what the module reported of it. Any architecture. */
#ifndef LOCATE_CROSSCHECK_H
#define LOCATE_CROSSCHECK_H

#include "locate/listing.h"

/* In each, `routines` holds struct rtldsig_routine. */
void crosscheck_exits(const Code *code, const GPtrArray *routines, GArray *warnings);
void crosscheck_ranges(const Code *code, const GPtrArray *routines, GArray *warnings);

/* Tells of the `suspects` that no routine settles, and of other callers of the lookup functions. */
void crosscheck_misses(const Code *code, const GPtrArray *routines, GArray *suspects,
                       GArray *warnings);

#endif
