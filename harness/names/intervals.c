#include "names/intervals.h"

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

static int compare(const void *left, const void *right, void *tie)
{
    const Interval *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    int order = (a->value > b->value) - (a->value < b->value);
    return *(IntervalTie *)tie == HIGHEST_WINS ? order : -order;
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
    g_array_sort_with_data(intervals, compare, &tie);
    Interval *all = (Interval *)intervals->data;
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
