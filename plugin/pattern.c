#include "pattern.h"

#include "libc.h"

static bool word_differs(const uint8_t *bytes, const uint8_t *values, const uint8_t *masks)
{
    uint64_t word, value, mask;
    memcpy(&word, bytes, sizeof word);
    memcpy(&value, values, sizeof value);
    memcpy(&mask, masks, sizeof mask);
    return (word & mask) != value;
}

bool rtldsig_pattern_piece_matches(const struct pattern *pattern, const struct piece *piece,
                                   const struct code *code, size_t offset)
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
    size_t last = length - 8;
    for (size_t i = 0; i < last; i += 8)
        if (word_differs(bytes + i, values + i, masks + i))
            return false;
    return !word_differs(bytes + last, values + last, masks + last);
}

bool rtldsig_pattern_match(const struct code *code, struct match *match)
{
    const struct pattern *pattern = match->pattern;
    size_t offset = match->start;
    uint64_t absent = 0, optional_bit = 1;
    for (size_t i = 0; i < pattern->piece_count; i++) {
        const struct piece *piece = &pattern->pieces[i];
        if (rtldsig_pattern_piece_matches(pattern, piece, code, offset))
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

bool rtldsig_pattern_walk(const struct pattern *pattern, uint64_t absent, struct piece_walk *walk)
{
    if (walk->piece)
        walk->offset += walk->piece->length;
    while (walk->next < pattern->piece_count) {
        walk->piece = &pattern->pieces[walk->next++];
        if (walk->piece->kind != PIECE_OPTIONAL || !(absent >> walk->optionals++ & 1))
            return true;
    }
    walk->piece = NULL;
    return false;
}

uint32_t rtldsig_pattern_real_offset(const struct pattern *pattern, uint64_t absent,
                                     uint32_t offset)
{
    uint32_t real_offset = offset, position = 0;
    for (const struct piece *piece = pattern->pieces; absent && position < offset; piece++) {
        position += piece->length;
        if (piece->kind != PIECE_OPTIONAL)
            continue;
        if (absent & 1)
            real_offset -= piece->length;
        absent >>= 1;
    }
    return real_offset;
}

int rtldsig_pattern_mask_at(const struct pattern *pattern, uint64_t absent, uint32_t real_offset)
{
    for (struct piece_walk walk = {0}; rtldsig_pattern_walk(pattern, absent, &walk);) {
        uint32_t within = real_offset - walk.offset;
        if (within >= walk.piece->length)
            continue;
        return walk.piece->kind == PIECE_GAP ? RTLDSIG_MASK_GAP
                                             : pattern->masks[walk.piece->data + within];
    }
    return RTLDSIG_ERROR_INDEX;
}
