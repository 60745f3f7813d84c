/*
 * A scan costs one pass over the code for each distinct anchor byte, and a stop at each occurrence.
 * So patterns should share their anchor, and it should be rare.
 */
#include "parser/anchor.h"

#include "arch.h"

/*
 * How good an anchor the byte makes. A rare byte is best. Next is a byte of the first exit, which
 * other patterns are likely to share, since a machine has few forms of exit.
 */
static unsigned byte_merit(const struct pattern *pattern, uint8_t byte, uint32_t offset)
{
    const char *rare = rtldsig_arches[pattern->arch].rare_bytes;
    for (; *rare; rare++)
        if ((uint8_t)*rare == byte)
            return 3 + (unsigned)strlen(rare);
    if (byte == 0 || byte == 0xff)
        return 1;
    return offset - pattern->exit_offsets[0] < 4 ? 3 : 2;
}

/* Fills in the probe around one byte of a piece, and returns how many bytes it compares. */
static unsigned fill_probe(const struct pattern *pattern, const struct piece *piece, size_t index,
                           struct anchor *anchor)
{
    unsigned compared = 0;
    for (size_t i = 0; i < PROBE_SIZE; i++) {
        size_t within = index + i - PROBE_LEAD;
        if (within >= piece->length)
            continue;
        anchor->values[i] = pattern->values[piece->data + within];
        anchor->masks[i] = pattern->masks[piece->data + within];
        compared += anchor->masks[i] == 0xff;
    }
    return compared;
}

static void choose_far_word(struct pattern *pattern)
{
    const struct piece *piece = pattern->pieces + has_prefix(pattern);
    for (uint32_t end = 0;
         piece < pattern->pieces + pattern->piece_count && piece->kind != PIECE_OPTIONAL; piece++) {
        end += piece->length;
        if (piece->kind != PIECE_REQUIRED || piece->length < PROBE_SIZE)
            continue;
        size_t data = piece->data + piece->length - PROBE_SIZE;
        pattern->anchor.far_offset = (uint16_t)(end - PROBE_SIZE);
        memcpy(pattern->anchor.far_values, pattern->values + data, PROBE_SIZE);
        memcpy(pattern->anchor.far_masks, pattern->masks + data, PROBE_SIZE);
    }
}

static void copy_head(struct pattern *pattern)
{
    const struct piece *piece = pattern->pieces + has_prefix(pattern);
    struct head head = {0};
    for (size_t i = 0; piece->kind == PIECE_REQUIRED && i < piece->length && i < HEAD_SIZE; i++) {
        head.values[i] = pattern->values[piece->data + i];
        head.masks[i] = pattern->masks[piece->data + i];
        head.compared += head.masks[i] != 0;
    }
    pattern->head = head;
}

void rtldsig_anchor_choose(struct pattern *pattern)
{
    unsigned best_merit = 0;
    uint32_t optional_bytes = 0;
    uint64_t extra_offsets = 1;
    for (struct piece_walk walk = {0}; rtldsig_pattern_walk(pattern, 0, &walk);) {
        const struct piece *piece = walk.piece;
        if (piece->kind == PIECE_OPTIONAL) {
            optional_bytes += piece->length;
            extra_offsets |= piece == pattern->pieces ? 0 : extra_offsets << piece->length;
        }
        for (uint32_t i = 0; piece->kind == PIECE_REQUIRED && i < piece->length; i++) {
            if (pattern->masks[piece->data + i] != 0xff)
                continue;
            uint32_t offset = walk.offset + i;
            struct anchor anchor = {.min_offset = (uint16_t)(offset - optional_bytes),
                                    .extra_offsets = extra_offsets};
            unsigned merit = 16 * byte_merit(pattern, pattern->values[piece->data + i], offset) +
                             fill_probe(pattern, piece, i, &anchor);
            if (merit > best_merit) {
                best_merit = merit;
                pattern->anchor = anchor;
            }
        }
    }
    choose_far_word(pattern);
    copy_head(pattern);
}
