/* A routine that was found without a pattern. */
#ifndef LOCATE_CANDIDATE_H
#define LOCATE_CANDIDATE_H

#include "locate/routine_names.h"

typedef struct {
    char *symbol;
    enum rtldsig_routine_kind kind;
    const char *evidence; /* how it was located, to follow "by" */
    Range range;
    uint64_t fixup_call; /* the address of that instruction, or 0 */
    GArray *lines;
} Candidate;

/*
 * Reads the routine, to wherever its code ends if the range has no size, and names it as its linker
 * would if `symbol` is NULL. Fails if it has no exit and is no dispatch stub.
 */
Candidate *candidate_new(const Code *code, const char *symbol, Range range, const char *evidence,
                         GError **error);
void candidate_free(Candidate *routine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

GPtrArray *candidate_array_new(void);

/* By address. */
void candidate_array_sort(GPtrArray *routines);

#endif
