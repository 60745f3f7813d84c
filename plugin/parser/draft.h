/* A pattern being put together by the parser. */
#ifndef RTLDSIG_DRAFT_H
#define RTLDSIG_DRAFT_H

#include "host.h"
#include "matcher/pattern.h"
#include "slice.h"

enum field {
    FIELD_NAME,
    FIELD_ARCH,
    FIELD_SYMBOL,
    FIELD_KIND,
    FIELD_GLIBC,
    FIELD_SOURCE,
    FIELD_FILENAME,
    FIELDS
};

struct draft {
    struct pattern pattern; /* its arrays are those below, and its strings are in `fields` */
    struct slice fields[FIELDS];
    struct piece pieces[RTLDSIG_MAX_PIECES];
    uint8_t values[PATTERN_MAX_DATA], masks[PATTERN_MAX_DATA];
};

void rtldsig_draft_start(struct draft *draft, uint32_t line);

/* These return NULL, or the limit that would be passed. */
const char *rtldsig_draft_add_byte(struct draft *draft, enum piece_kind kind, bool starts_piece,
                                   uint8_t value, uint8_t mask);
const char *rtldsig_draft_add_gap(struct draft *draft, uint32_t length);
const char *rtldsig_draft_add_exit(struct draft *draft, uint32_t offset, uint8_t kind);

/* Copies the draft, strings and all, into one allocation. NULL if there is no memory. */
struct pattern *rtldsig_draft_finish(const struct draft *draft, const struct rtldsig_options *host,
                                     const char *origin);

#endif
