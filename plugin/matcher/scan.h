/* Finds every match of an architecture's patterns in a range of code. */
#ifndef RTLDSIG_SCAN_H
#define RTLDSIG_SCAN_H

#include "matcher/match.h"
#include "matcher/search.h"
#include "matcher/table.h"
#include "slice.h"

struct scan {
    const struct rtldsig_options *host;
    const struct table *table;
    uint64_t *counters;
    enum vectors *vectors;
    struct code code;
    int arch;
    struct slice file_name;
    /* The result, by address and without overlaps. The caller releases it, after an error too. */
    struct match *matches;
    size_t match_count, match_capacity;
};

static inline bool scan_tries(const struct scan *scan, const struct pattern *pattern)
{
    return pattern->arch == scan->arch &&
           (!*pattern->filename || slice_holds(scan->file_name, pattern->filename));
}

/* Returns 0, RTLDSIG_ERROR_MEMORY or RTLDSIG_ERROR_LIMIT. */
int rtldsig_scan_run(struct scan *scan);

#endif
