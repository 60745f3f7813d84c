#include "report/counters.h"

#include <inttypes.h>
#include <stdio.h>

static int largest_first(const void *left, const void *right)
{
    const struct rtldsig_counter *a = left, *b = right;
    return (a->value < b->value) - (a->value > b->value);
}

static void append_group(GString *out, GArray *group)
{
    g_array_sort(group, largest_first);
    const struct rtldsig_counter *counters = &g_array_index(group, struct rtldsig_counter, 0);
    uint64_t total = 0;
    for (guint i = 0; i < group->len; i++)
        total += counters[i].value;
    g_string_append_printf(out, "%s:%s\n", counters->group, total ? "" : " all zero");
    for (guint i = 0; total && i < group->len; i++)
        g_string_append_printf(out, "  %12" PRIu64 "  %5.1f%%  %s\n", counters[i].value,
                               100.0 * (double)counters[i].value / (double)total, counters[i].name);
    g_array_set_size(group, 0);
}

void counters_print_list(const struct rtldsig_counter *counters, size_t count)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) group = g_array_new(FALSE, FALSE, sizeof(struct rtldsig_counter));
    for (size_t i = 0; i < count; i++) {
        g_array_append_val(group, counters[i]);
        if (i + 1 == count || !g_str_equal(counters[i].group, counters[i + 1].group))
            append_group(out, group);
    }
    fputs(out->str, stderr);
}

void counters_print(const struct rtldsig_api *api, const struct rtldsig_context *context)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct rtldsig_counter));
    struct rtldsig_counter counter = {.size = sizeof counter};
    while (api->counter_get(context, all->len, &counter) == 0)
        g_array_append_val(all, counter);
    counters_print_list((const struct rtldsig_counter *)all->data, all->len);
}
