/* Tells of code that may be a trampoline, and is not reported as one. */
#ifndef LEARN_DOUBTS_H
#define LEARN_DOUBTS_H

#include "learn/listing.h"

typedef struct {
    uint64_t vaddr, size;
    uint64_t fixup_call; /* the address of that instruction, or 0 */
} KnownRoutine;

/*
 * Adds to `doubts` (uint64_t) any code that calls a known routine's lookup function and does not
 * return. Then warns once of each that lies outside the `known` routines.
 */
void doubts_tell(const Code *code, const GArray *known, GArray *doubts);

#endif
