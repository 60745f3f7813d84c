/* A routine that was found without a pattern. */
#ifndef LOCATE_CANDIDATE_H
#define LOCATE_CANDIDATE_H

#include "locate/routine_names.h"

typedef struct {
    char *symbol;
    enum rtldsig_routine_kind kind;
    const char *evidence; /* completes the words "located by", as "its symbol" does */
    Range range;
    uint64_t fixup_call; /* the address of its call of the lookup function, or 0 */
    GArray *lines;
} Candidate;

/*
 * Decodes the routine in `range`; with a size of 0, up to where its code ends. If `symbol` is NULL,
 * guesses the name that its linker would give it. Fails if it has no exit and is no dispatch stub.
 */
Candidate *candidate_new(const Code *code, const char *symbol, Range range, const char *evidence,
                         GError **error);
void candidate_free(Candidate *routine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

GPtrArray *candidate_array_new(void);

/* Sorts by address. */
void candidate_array_sort(GPtrArray *routines);

#endif
