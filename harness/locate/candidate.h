/* A routine that was found without a pattern. */
#ifndef LOCATE_CANDIDATE_H
#define LOCATE_CANDIDATE_H

#include "locate/listing.h"

typedef struct {
    char *symbol;
    bool is_profile;
    const char *means; /* how it was located, to follow "by" */
    uint64_t vaddr, size;
    uint64_t fixup_call; /* the address of that instruction, or 0 */
    GArray *lines;
} Candidate;

/* Reads the routine, and names it as glibc would if `symbol` is NULL. Fails if it has no exit. */
Candidate *candidate_new(const Code *code, const char *symbol, uint64_t vaddr, uint64_t size,
                         const char *means, GError **error);
void candidate_free(Candidate *routine);

GPtrArray *candidate_array_new(void);

/* The name of the function that a routine calls to look a symbol up. */
const char *candidate_fixup_name(const char *arch, const char *symbol, bool is_profile);

#endif
