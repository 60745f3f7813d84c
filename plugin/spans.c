#include "spans.h"

#include "libc.h"

size_t rtldsig_spans_first_reaching(const struct spans *spans, uint64_t address)
{
    size_t low = 0, high = spans->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (spans->items[middle].last < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *rtldsig_spans_find(const struct spans *spans, uint64_t address)
{
    size_t index = rtldsig_spans_first_reaching(spans, address);
    if (index == spans->count || spans->items[index].first > address)
        return NULL;
    return spans->items[index].value;
}

int rtldsig_spans_reserve(struct spans *spans, const struct rtldsig_options *host, size_t extra)
{
    if (!extra)
        return 0;
    struct span *items = rtldsig_host_grow(host, spans->items, sizeof *items, spans->count,
                                           spans->count + extra, &spans->capacity);
    if (!items)
        return RTLDSIG_ERROR_MEMORY;
    spans->items = items;
    return 0;
}

static void place(struct spans *spans, const struct span *items, size_t count)
{
    size_t index = rtldsig_spans_first_reaching(spans, items->first);
    while (index < spans->count && spans->items[index].first == items->first)
        index++;
    memmove(spans->items + index + count, spans->items + index,
            (spans->count - index) * sizeof *items);
    memcpy(spans->items + index, items, count * sizeof *items);
    spans->count += count;
}

int rtldsig_spans_insert(struct spans *spans, const struct rtldsig_options *host, uint64_t address,
                         uint64_t length, void *value)
{
    if (!value || rtldsig_spans_reserve(spans, host, 1) < 0) {
        rtldsig_host_release(host, value);
        return RTLDSIG_ERROR_MEMORY;
    }
    place(spans, &(struct span){address, address + (length - 1), value}, 1);
    return 0;
}

void rtldsig_spans_take(struct spans *spans, struct spans *from)
{
    if (from->count)
        place(spans, from->items, from->count);
    from->count = 0;
}

void rtldsig_spans_forget(struct spans *spans, const struct rtldsig_options *host, uint64_t address,
                          uint64_t length)
{
    if (!length)
        return;
    size_t first = rtldsig_spans_first_reaching(spans, address), end = first;
    while (end < spans->count && spans->items[end].first <= address + (length - 1))
        rtldsig_host_release(host, spans->items[end++].value);
    if (end == first)
        return;
    memmove(spans->items + first, spans->items + end, (spans->count - end) * sizeof *spans->items);
    spans->count -= end - first;
}

void rtldsig_spans_free(struct spans *spans, const struct rtldsig_options *host)
{
    for (size_t i = 0; i < spans->count; i++)
        rtldsig_host_release(host, spans->items[i].value);
    rtldsig_host_release(host, spans->items);
}
