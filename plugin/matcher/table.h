/* The patterns of a context: those built in, then those added. */
#ifndef RTLDSIG_TABLE_H
#define RTLDSIG_TABLE_H

#include "host.h"
#include "matcher/pattern.h"

struct table {
    const struct pattern *builtin;
    size_t builtin_count;
    struct pattern **added;
    size_t added_count, added_capacity;
};

/*
 * The build writes these from the files in patterns/, in order of architecture. The dispatch stubs
 * of all architectures come last, so that they can be hidden from a host as one run.
 */
extern const struct pattern rtldsig_builtin_patterns[];
extern const size_t rtldsig_builtin_pattern_count;
extern const uint32_t rtldsig_builtin_starts[]; /* by architecture, and then of the stubs */

static inline size_t table_count(const struct table *table)
{
    return table->builtin_count + table->added_count;
}

static inline const struct pattern *table_at(const struct table *table, size_t index)
{
    return index < table->builtin_count ? &table->builtin[index]
                                        : table->added[index - table->builtin_count];
}

/* Takes the pattern, even if it fails. */
int rtldsig_table_append(struct table *table, const struct rtldsig_options *host,
                         struct pattern *pattern);

/* Frees the added patterns past the first `count`. */
void rtldsig_table_truncate(struct table *table, const struct rtldsig_options *host, size_t count);

/* Of the added patterns past the first `count`, frees those of a kind the host did not ask for. */
void rtldsig_table_drop_unseen(struct table *table, const struct rtldsig_options *host,
                               size_t count);

void rtldsig_table_free(struct table *table, const struct rtldsig_options *host);

#endif
