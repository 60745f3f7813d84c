/* Compares a pattern with code that it does not match. */
#ifndef RTLDSIG_FIT_H
#define RTLDSIG_FIT_H

#include "matcher/match.h"

/* A place is given up once this many more bytes differ than are equal. */
enum {
    FIT_PATIENCE = 12
};

/* How well a pattern fits at one place. */
struct fit {
    const struct pattern *pattern;
    size_t start;
    unsigned equal, different; /* counts of compared bytes */
    unsigned leading;          /* the equal ones before the first difference */
    size_t first_difference;
    uint8_t expected;
};

/* Replaces `best`, which starts zeroed, if the pattern fits better at `start` but not exactly. */
void rtldsig_fit_consider(const struct code *code, const struct pattern *pattern, size_t start,
                          struct fit *best);

/*
 * A quick test of whether rtldsig_fit_consider would give up within the pattern's head, as it does
 * at nearly every place. Such a place never becomes the best.
 */
static inline bool fit_is_hopeless(const struct code *code, const struct pattern *pattern,
                                   size_t start)
{
    typedef uint8_t bytes __attribute__((vector_size(PIECE_BLOCK), aligned(1), may_alias));
    if (!code_holds(code, start, HEAD_SIZE))
        return false;
    const struct head *head = &pattern->head;
    const uint8_t *at = code->bytes + start;
    /* If the prefix may be there, the head may start later. */
    if (has_prefix(pattern) && (*at & *pattern->masks) == *pattern->values)
        return false;
    bytes same = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < HEAD_SIZE; i += PIECE_BLOCK)
        same -= (bytes)((*(const bytes *)(at + i) & *(const bytes *)(head->masks + i)) ==
                        *(const bytes *)(head->values + i));
    /* The multiplication adds up all the bytes in the top one. */
    unsigned different =
        HEAD_SIZE - (unsigned)((((block)same)[0] + ((block)same)[1]) * 0x0101010101010101 >> 56);
    return different > head->compared - different + FIT_PATIENCE;
}

/* Considers each offset from `first` to `last` whose address is a multiple of `alignment`. */
static inline void fit_between(const struct code *code, const struct pattern *pattern, size_t first,
                               size_t last, size_t alignment, struct fit *best)
{
    first += (size_t) - (code->address + first) & (alignment - 1);
    for (size_t start = first; start <= last; start += alignment)
        if (!fit_is_hopeless(code, pattern, start))
            rtldsig_fit_consider(code, pattern, start, best);
}

#endif
