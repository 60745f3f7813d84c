/* Where a routine starts and ends, when no symbol or unwind record says. */
#ifndef LOCATE_BOUNDARY_H
#define LOCATE_BOUNDARY_H

#include "locate/candidate.h"

/* Whether more padding starts there than any routine has within it. */
bool boundary_is_gap(const Code *code, uint64_t vaddr);

/* Whether an instruction could be a routine's first. It is in `area`, which no record covers. */
bool boundary_can_start(const Code *code, Range area, uint64_t vaddr);

/*
 * Of the addresses (uint64_t, descending) from which some code would work as a trampoline, finds
 * the one where it starts. False if that cannot be told.
 */
bool boundary_choose_start(const Code *code, Range area, const GArray *starts, uint64_t *start);

/* Whether following its branches has kept to the routine, and not run on into a neighbour. */
bool boundary_is_one_routine(const Candidate *routine);

#endif
