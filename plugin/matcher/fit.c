#include "matcher/fit.h"

static void compare_piece(const struct code *code, const struct piece *piece, size_t offset,
                          struct fit *fit)
{
    for (size_t i = 0; i < piece->length && fit->different <= fit->equal + FIT_PATIENCE; i++) {
        uint8_t value = fit->pattern->values[piece->data + i];
        uint8_t mask = fit->pattern->masks[piece->data + i];
        if (code_holds(code, offset + i, 1) && (code->bytes[offset + i] & mask) == value) {
            fit->equal += mask != 0;
        } else if (fit->different++ == 0) {
            fit->first_difference = offset + i;
            fit->leading = fit->equal;
            fit->expected = value;
        }
    }
}

/*
 * Equal bytes count in favour, so a long pattern with a few changes beats a short one with fewer.
 */
static int merit(const struct fit *fit)
{
    return 2 * (int)fit->equal - (int)fit->different;
}

void rtldsig_fit_consider(const struct code *code, const struct pattern *pattern, size_t start,
                          struct fit *best)
{
    struct fit fit = {.pattern = pattern, .start = start};
    size_t offset = start;
    for (size_t i = 0; i < pattern->piece_count && fit.different <= fit.equal + FIT_PATIENCE; i++) {
        const struct piece *piece = &pattern->pieces[i];
        if (piece->kind == PIECE_REQUIRED)
            compare_piece(code, piece, offset, &fit);
        else if (piece->kind == PIECE_OPTIONAL && !piece_matches(pattern, piece, code, offset))
            continue;
        offset += piece->length;
    }
    if (fit.different && merit(&fit) > merit(best))
        *best = fit;
}
