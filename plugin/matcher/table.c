#include "matcher/table.h"

int rtldsig_table_append(struct table *table, const struct rtldsig_options *host,
                         struct pattern *pattern)
{
    struct pattern **added =
        rtldsig_host_grow(host, table->added, sizeof(struct pattern *), table->added_count,
                          table->added_count + 1, &table->added_capacity);
    if (!added) {
        rtldsig_host_release(host, pattern);
        return RTLDSIG_ERROR_MEMORY;
    }
    table->added = added;
    added[table->added_count++] = pattern;
    return 0;
}

void rtldsig_table_truncate(struct table *table, const struct rtldsig_options *host, size_t count)
{
    while (table->added_count > count)
        rtldsig_host_release(host, table->added[--table->added_count]);
}

void rtldsig_table_drop_unseen(struct table *table, const struct rtldsig_options *host,
                               size_t count)
{
    for (size_t i = count; i < table->added_count; i++) {
        if (host_sees_kind(host, table->added[i]->info.kind))
            table->added[count++] = table->added[i];
        else
            rtldsig_host_release(host, table->added[i]);
    }
    table->added_count = count;
}

void rtldsig_table_free(struct table *table, const struct rtldsig_options *host)
{
    rtldsig_table_truncate(table, host, 0);
    rtldsig_host_release(host, table->added);
}
