/*
 * A compiled pattern: a sequence of pieces.
 *
 *     [f3 0f 1e fa] 53 48 89 e3 skip 40 [f2] 41 ff e3
 *     optional      required    gap     optional, required
 *
 * An optional piece is taken whenever its bytes are there, so matching never backtracks. Offsets
 * are counted with every optional piece present; a match's `absent` bits, one for each optional
 * piece, turn them into real ones.
 */
#ifndef RTLDSIG_PATTERN_H
#define RTLDSIG_PATTERN_H

#include "rtldsig.h"

#include <stdbool.h>

enum piece_kind {
    PIECE_REQUIRED,
    PIECE_OPTIONAL,
    PIECE_GAP
};

struct piece {
    uint16_t kind;
    uint16_t length;
    uint16_t data; /* index of its first byte in `values` and `masks` */
};

/* Each piece's data is padded to whole blocks with masks of zero, so a comparison has no tail. */
enum {
    PIECE_BLOCK = 16,
    PATTERN_MAX_DATA = RTLDSIG_MAX_SPAN + RTLDSIG_MAX_PIECES * PIECE_BLOCK
};

enum {
    PROBE_SIZE = 8,
    PROBE_LEAD = 4
};

/* The byte that a scan looks for, and its surroundings for a quick first test. */
struct anchor {
    uint8_t values[PROBE_SIZE]; /* the byte itself is at PROBE_LEAD */
    uint8_t masks[PROBE_SIZE];
    uint64_t leads;      /* bit N: there may be N optional bytes before it, besides a first piece */
    uint16_t min_offset; /* with none */
    /* The last word at a fixed offset in the body, which tells related routines apart. */
    uint16_t far_offset;
    uint8_t far_values[PROBE_SIZE], far_masks[PROBE_SIZE]; /* zero if there is none */
};

struct pattern {
    struct rtldsig_pattern info;
    const struct piece *pieces;
    const uint8_t *values, *masks; /* values have no bits outside their masks */
    struct anchor anchor;
    uint16_t piece_count, data_size;
    uint8_t arch;
    uint8_t exit_count;
    uint8_t exit_kinds[RTLDSIG_MAX_EXITS];
    uint16_t exit_offsets[RTLDSIG_MAX_EXITS];
    uint32_t fixup_call_offset;
};

_Static_assert(PATTERN_MAX_DATA <= UINT16_MAX, "offsets are 16 bits wide");
_Static_assert(RTLDSIG_MAX_OPTIONAL < 64, "`absent` and `leads` have a bit for each");

/* An optional first piece, such as endbr. What follows it is the pattern's body. */
static inline bool has_prefix(const struct pattern *pattern)
{
    return pattern->pieces[0].kind == PIECE_OPTIONAL;
}

/* Steps through the pieces that are present in one form of a pattern. Start it zeroed. */
struct piece_walk {
    const struct piece *piece;
    uint32_t offset; /* the real one, of `piece` */
    uint16_t next, optionals;
};

bool rtldsig_pattern_walk(const struct pattern *pattern, uint64_t absent, struct piece_walk *walk);

uint32_t rtldsig_pattern_real_offset(const struct pattern *pattern, uint64_t absent,
                                     uint32_t offset);

/* As routine_mask in rtldsig.h. */
int rtldsig_pattern_mask_at(const struct pattern *pattern, uint64_t absent, uint32_t real_offset);

#endif
