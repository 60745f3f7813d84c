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

/*
 * The byte that a scan searches for, and two 8-byte probes that reject most wrong places before the
 * whole pattern is compared. Offsets count from the start of the body (see has_prefix).
 */
struct anchor {
    /* The near probe: the bytes around the anchor byte, which is at index PROBE_LEAD. */
    uint8_t values[PROBE_SIZE], masks[PROBE_SIZE];
    /*
     * The anchor byte is at `min_offset`, plus whatever optional bytes are present before it. Bit N
     * of `extra_offsets` is set if those can add up to N; the scan tries each such start.
     */
    uint64_t extra_offsets;
    uint16_t min_offset;
    /*
     * The far probe: the last 8 required bytes whose offset no optional piece can move. Variants of
     * a routine begin alike, so this tells them apart. Its masks are zero if there are none.
     */
    uint16_t far_offset;
    uint8_t far_values[PROBE_SIZE], far_masks[PROBE_SIZE];
};

enum {
    HEAD_SIZE = 2 * PIECE_BLOCK
};

/* The start of the body's first piece, padded with masks of zero. It speeds up fit.h. */
struct head {
    uint8_t values[HEAD_SIZE], masks[HEAD_SIZE];
    uint8_t compared; /* how many of the masks are not zero */
};

struct pattern {
    struct rtldsig_pattern info;
    const char *filename; /* it is tried only on files whose name holds this; "" for all */
    const struct piece *pieces;
    const uint8_t *values, *masks; /* values have no bits outside their masks */
    struct anchor anchor;
    struct head head;
    uint16_t piece_count, data_size;
    uint8_t arch;
    uint8_t exit_count;
    uint8_t exit_kinds[RTLDSIG_MAX_EXITS];
    uint16_t exit_offsets[RTLDSIG_MAX_EXITS];
    uint32_t fixup_call_offset;
};

_Static_assert(PATTERN_MAX_DATA <= UINT16_MAX, "offsets are 16 bits wide");
_Static_assert(RTLDSIG_MAX_OPTIONAL < 64, "`absent` and `extra_offsets` have a bit for each");

static inline bool is_dispatch(const struct pattern *pattern)
{
    return pattern->info.kind == RTLDSIG_KIND_DISPATCH;
}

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
