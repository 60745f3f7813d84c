#include "matcher/pattern.h"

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
