/* Where a routine starts and ends, when no symbol or unwind record says. */
#ifndef LOCATE_BOUNDARY_H
#define LOCATE_BOUNDARY_H

#include "locate/candidate.h"

/* Whether so much padding starts at `vaddr` that it cannot be inside a routine. */
bool boundary_is_gap(const Code *code, uint64_t vaddr);

/* Whether a routine could start at `vaddr`. `area` is the code around it with no unwind record. */
bool boundary_can_start(const Code *code, Range area, uint64_t vaddr);

/*
 * `starts` holds the addresses (uint64_t, descending) from which some code would work as a
 * trampoline. Sets *start to the true one, or returns false if that cannot be told.
 */
bool boundary_choose_start(const Code *code, Range area, const GArray *starts, uint64_t *start);

/* False if the routine, whose end was found by following branches, has run on into a neighbour. */
bool boundary_is_one_routine(const Candidate *routine);

#endif
