/* Tells of code that may be a trampoline, and is not reported as one. */
#ifndef LOCATE_STRAY_CALLERS_H
#define LOCATE_STRAY_CALLERS_H

#include "locate/listing.h"

typedef struct {
    uint64_t vaddr, size;
    uint64_t fixup_call; /* the address of that instruction, or 0 */
} KnownRoutine;

/*
 * Adds to `suspects` (uint64_t) any code that calls a known routine's lookup function and does not
 * return. Then warns once of each that lies outside the `known` routines.
 */
void stray_callers_warn(const Code *code, const GArray *known, GArray *suspects, GArray *warnings);

#endif
