/* Finds every match of an architecture's patterns in a range of code. */
#ifndef RTLDSIG_SCAN_H
#define RTLDSIG_SCAN_H

#include "arch.h"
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

/* The next pattern that the scan tries, from table index *next on, or NULL. Start *next at 0. */
static inline const struct pattern *scan_next_pattern(const struct scan *scan, size_t *next)
{
    const struct table *table = scan->table;
    const uint32_t *starts = rtldsig_builtin_starts;
    for (size_t i = *next;; i++) {
        /* Jump over the built-in patterns of other architectures. */
        if (table->builtin_count && i < starts[scan->arch])
            i = starts[scan->arch];
        if (table->builtin_count && i == starts[scan->arch + 1])
            i = starts[ARCH_COUNT];
        if (i >= table_count(table))
            return NULL;
        if (scan_tries(scan, table_at(table, i))) {
            *next = i + 1;
            return table_at(table, i);
        }
    }
}

/* Returns 0, RTLDSIG_ERROR_MEMORY or RTLDSIG_ERROR_LIMIT. */
int rtldsig_scan_run(struct scan *scan);

#endif
