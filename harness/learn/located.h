/* A routine that was found without a pattern. */
#ifndef LEARN_LOCATED_H
#define LEARN_LOCATED_H

#include "learn/listing.h"

typedef struct {
    char *symbol;
    bool is_profile;
    const char *means; /* how it was located, to follow "by" */
    uint64_t vaddr, size;
    uint64_t fixup_call; /* the address of that instruction, or 0 */
    GArray *lines;
} Located;

/* Reads the routine, and names it as glibc would if `symbol` is NULL. Fails if it has no exit. */
Located *located_new(const Code *code, const char *symbol, uint64_t vaddr, uint64_t size,
                     const char *means, GError **error);
void located_free(Located *routine);

GPtrArray *located_array_new(void);

/* The name of the function that a routine calls to look a symbol up. */
const char *located_fixup_name(const char *arch, const char *symbol, bool is_profile);

#endif
