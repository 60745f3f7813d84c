/* Tests a pattern at one place. Inline, since this is most of a scan's time after the search. */
#ifndef RTLDSIG_MATCH_H
#define RTLDSIG_MATCH_H

#include "code.h"
#include "libc.h"
#include "pattern.h"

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
    if (length < 8) {
        for (size_t i = 0; i < length; i++)
            if ((bytes[i] & masks[i]) != values[i])
                return false;
        return true;
    }
    /* Two words at a time, with one branch: most pieces that get this far do match. */
    size_t i = 0;
    for (; i + 16 < length; i += 16)
        if (word_difference(bytes + i, values + i, masks + i) |
            word_difference(bytes + i + 8, values + i + 8, masks + i + 8))
            return false;
    size_t last = length - 8;
    i = i < last ? i : last;
    return !(word_difference(bytes + i, values + i, masks + i) |
             word_difference(bytes + last, values + last, masks + last));
}

/* An optional first piece, such as endbr. What follows it is the pattern's body. */
static inline bool has_prefix(const struct pattern *pattern)
{
    return pattern->pieces[0].kind == PIECE_OPTIONAL;
}

/* Tests the body of match->pattern at match->start, and fills in the match as if it had no prefix.
 */
static inline bool body_matches(const struct code *code, struct match *match)
{
    const struct pattern *pattern = match->pattern;
    size_t offset = match->start;
    size_t first = has_prefix(pattern);
    uint64_t absent = first, optional_bit = 1 + first;
    for (size_t i = first; i < pattern->piece_count; i++) {
        const struct piece *piece = &pattern->pieces[i];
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
