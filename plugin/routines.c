#include "routines.h"

#include "call.h"

static void locate_fixup(struct routine *routine, const struct scan *scan,
                         const struct match *match)
{
    const struct pattern *pattern = match->pattern;
    if (pattern->fixup_call_offset == RTLDSIG_NO_OFFSET)
        return;
    uint32_t call = rtldsig_pattern_real_offset(pattern, match->absent, pattern->fixup_call_offset);
    routine->info.fixup_call_offset = call;
    size_t target;
    /* A call into the routine itself has not been relocated. */
    if (rtldsig_call_target(&rtldsig_arches[scan->arch], &scan->code, match->start + call,
                            &target) &&
        target - match->start >= match->length)
        routine->info.fixup = scan->code.address + target;
}

static struct routine *routine_new(const struct scan *scan, const struct match *match,
                                   uint64_t bias)
{
    const struct pattern *pattern = match->pattern;
    struct routine *routine = rtldsig_host_allocate(
        scan->host, sizeof *routine + pattern->exit_count * sizeof *routine->exit_offsets);
    if (!routine)
        return NULL;
    routine->pattern = pattern;
    routine->absent = match->absent;
    routine->info = (struct rtldsig_routine){
        .size = sizeof routine->info,
        .length = match->length,
        .address = scan->code.address + match->start,
        .vaddr = scan->code.address + match->start - bias,
        .fixup_call_offset = RTLDSIG_NO_OFFSET,
        .exit_count = pattern->exit_count,
        .exit_offsets = routine->exit_offsets,
        .exit_kinds = pattern->exit_kinds,
        .pattern = &pattern->info,
    };
    for (size_t i = 0; i < pattern->exit_count; i++)
        routine->exit_offsets[i] =
            rtldsig_pattern_real_offset(pattern, match->absent, pattern->exit_offsets[i]);
    locate_fixup(routine, scan, match);
    return routine;
}

/* The index of the first routine that has a byte at or past `address`. */
static size_t first_reaching(const struct routines *routines, uint64_t address)
{
    size_t low = 0, high = routines->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct rtldsig_routine *info = &routines->items[middle]->info;
        if (info->address + (info->length - 1) < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void rtldsig_routines_forget(struct routines *routines, const struct rtldsig_options *host,
                             uint64_t address, uint64_t length)
{
    if (!length)
        return;
    size_t first = first_reaching(routines, address), end = first;
    while (end < routines->count && routines->items[end]->info.address <= address + (length - 1))
        rtldsig_host_release(host, routines->items[end++]);
    if (end == first)
        return;
    memmove(routines->items + first, routines->items + end,
            (routines->count - end) * sizeof(struct routine *));
    routines->count -= end - first;
}

int rtldsig_routines_replace(struct routines *routines, const struct scan *scan, uint64_t bias)
{
    /* The new routines wait at the far end of the array until nothing more can fail. */
    size_t added = scan->match_count, waiting = routines->count + added;
    struct routine **items =
        rtldsig_host_grow(scan->host, routines->items, sizeof(struct routine *), routines->count,
                          waiting + added, &routines->capacity);
    if (!items)
        return RTLDSIG_ERROR_MEMORY;
    routines->items = items;
    for (size_t i = 0; i < added; i++) {
        items[waiting + i] = routine_new(scan, &scan->matches[i], bias);
        if (items[waiting + i])
            continue;
        while (i > 0)
            rtldsig_host_release(scan->host, items[waiting + --i]);
        return RTLDSIG_ERROR_MEMORY;
    }

    rtldsig_routines_forget(routines, scan->host, scan->code.address, scan->code.size);
    size_t place = first_reaching(routines, scan->code.address);
    memmove(items + place + added, items + place,
            (routines->count - place) * sizeof(struct routine *));
    memcpy(items + place, items + waiting, added * sizeof(struct routine *));
    routines->count += added;
    return 0;
}

const struct rtldsig_routine *rtldsig_routines_find(const struct routines *routines,
                                                    uint64_t address)
{
    size_t index = first_reaching(routines, address);
    if (index == routines->count || routines->items[index]->info.address > address)
        return NULL;
    return &routines->items[index]->info;
}

void rtldsig_routines_free(struct routines *routines, const struct rtldsig_options *host)
{
    for (size_t i = 0; i < routines->count; i++)
        rtldsig_host_release(host, routines->items[i]);
    rtldsig_host_release(host, routines->items);
}
