/* Tests a pattern at one place. Inline, since this is most of a scan's time after the search. */
#ifndef RTLDSIG_MATCH_H
#define RTLDSIG_MATCH_H

#include "code.h"
#include "libc.h"
#include "matcher/pattern.h"

struct match {
    const struct pattern *pattern;
    size_t start;
    uint64_t absent;
    uint32_t length;
    uint32_t rank; /* the pattern's place in its table */
};

static inline uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t word_difference(const uint8_t *bytes, const uint8_t *values,
                                       const uint8_t *masks)
{
    return (word_at(bytes) & word_at(masks)) ^ word_at(values);
}

/* The compiler makes words of these where the machine has no vectors. */
typedef uint64_t block __attribute__((vector_size(PIECE_BLOCK), aligned(1), may_alias));

__attribute__((always_inline)) static inline bool piece_matches(const struct pattern *pattern,
                                                                const struct piece *piece,
                                                                const struct code *code,
                                                                size_t offset)
{
    size_t length = piece->length;
    if (!code_holds(code, offset, length))
        return false;
    if (piece->kind == PIECE_GAP)
        return true;
    const uint8_t *bytes = code->bytes + offset;
    const uint8_t *values = pattern->values + piece->data;
    const uint8_t *masks = pattern->masks + piece->data;
    if (__builtin_expect(code->size - offset - length < PIECE_BLOCK, 0)) {
        for (size_t i = 0; i < length; i++)
            if ((bytes[i] & masks[i]) != values[i])
                return false;
        return true;
    }
    size_t i = 0;
    do {
        block difference = (*(const block *)(bytes + i) & *(const block *)(masks + i)) ^
                           *(const block *)(values + i);
        if (difference[0] | difference[1])
            return false;
    } while ((i += PIECE_BLOCK) < length);
    return true;
}

/* Tests the pattern's body at match->start. Fills in the match as if its prefix were absent. */
static inline bool body_matches(const struct code *code, struct match *match)
{
    const struct pattern *pattern = match->pattern;
    size_t offset = match->start, first = has_prefix(pattern);
    uint64_t absent = first, optional_bit = 1 + first;
    const struct piece *end = pattern->pieces + pattern->piece_count;
    for (const struct piece *piece = pattern->pieces + first; piece < end; piece++) {
        if (piece_matches(pattern, piece, code, offset))
            offset += piece->length;
        else if (piece->kind == PIECE_OPTIONAL)
            absent |= optional_bit;
        else
            return false;
        optional_bit <<= piece->kind == PIECE_OPTIONAL;
    }
    match->length = (uint32_t)(offset - match->start);
    match->absent = absent;
    return true;
}

#endif
