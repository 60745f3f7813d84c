/*
 * What one event has found so far. It is moved into the context last, so a failure changes nothing.
 */
#ifndef RTLDSIG_FINDINGS_H
#define RTLDSIG_FINDINGS_H

#include "arch.h"
#include "matcher/scan.h"
#include "spans.h"

struct findings {
    const struct rtldsig_options *host;
    const struct rtldsig_mapping *mapping;
    const struct arch *arch; /* NULL if it is unknown; the code is then not read */
    const struct scan *scan; /* has the code, and the patterns that were tried */
    struct spans routines;   /* of struct routine */
    struct spans warnings;   /* of struct warning */
};

static inline const struct rtldsig_routine *findings_routine(const struct findings *findings,
                                                             size_t index)
{
    return findings->routines.items[index].value;
}

#endif
