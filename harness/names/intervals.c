#include "names/intervals.h"

#include "object/address_sort.h"

GArray *intervals_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Interval));
}

void intervals_add(GArray *intervals, uint64_t start, uint64_t end, uint32_t value)
{
    Interval interval = {.start = start, .end = end, .value = value};
    if (start < end)
        g_array_append_val(intervals, interval);
}

static int compare_values_downwards(const void *left, const void *right)
{
    const Interval *a = left, *b = right;
    return (a->value < b->value) - (a->value > b->value);
}

static void put_lowest_last(Interval *all, guint count)
{
    for (guint first = 0, next; first < count; first = next) {
        for (next = first + 1; next < count && all[next].start == all[first].start;)
            next++;
        if (next - first > 1)
            qsort(&all[first], next - first, sizeof *all, compare_values_downwards);
    }
}

/* The first that holds `address`, going outwards from the one whose index is `number` - 1. */
static const Interval *first_open(const GArray *intervals, uint32_t number, uint64_t address)
{
    while (number) {
        const Interval *interval = &g_array_index(intervals, Interval, number - 1);
        if (address < interval->end)
            return interval;
        number = interval->outer;
    }
    return NULL;
}

void intervals_sort(GArray *intervals, IntervalTie tie)
{
    address_sort(intervals);
    Interval *all = (Interval *)intervals->data;
    if (tie == LOWEST_WINS)
        put_lowest_last(all, intervals->len);
    for (guint i = 0; i < intervals->len; i++) {
        const Interval *outer = first_open(intervals, i, all[i].start);
        all[i].outer = outer ? (uint32_t)(outer - all) + 1 : 0;
    }
}

const Interval *intervals_find(const GArray *intervals, uint64_t address)
{
    guint low = 0, high = intervals->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(intervals, Interval, middle).start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return first_open(intervals, low, address);
}

const Interval *intervals_next(const GArray *intervals, const Interval *found, uint64_t address)
{
    return first_open(intervals, found->outer, address);
}
