/* Compares a pattern with code that it does not match. */
#ifndef RTLDSIG_FIT_H
#define RTLDSIG_FIT_H

#include "matcher/match.h"

/* How well a pattern fits at one place. */
struct fit {
    const struct pattern *pattern;
    size_t start;
    unsigned equal, different; /* counts of compared bytes */
    unsigned leading;          /* the equal ones before the first difference */
    size_t first_difference;
    uint8_t expected;
};

/* Replaces `best`, which starts zeroed, if the pattern fits better at `start` but not exactly. */
void rtldsig_fit_consider(const struct code *code, const struct pattern *pattern, size_t start,
                          struct fit *best);

#endif
