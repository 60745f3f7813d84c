/* Code that calls a lookup function and does not return is a variant that was missed. */
#ifndef LEARN_CALLERS_H
#define LEARN_CALLERS_H

#include "learn/listing.h"

/*
 * `known` holds the addresses (uint64_t) of the known routines' lookup calls. Adds to `doubts`
 * where the code starts that holds any other direct call of their targets; without an unwind
 * record, the call's own address. Leaves `doubts` sorted, without repeats.
 */
void callers_add_doubts(const Code *code, GArray *known, GArray *doubts);

#endif
