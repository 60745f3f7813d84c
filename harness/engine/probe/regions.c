#include "engine/probe/regions.h"

#include "engine/probe/channel.h"

size_t regions_index_after(const Regions *regions, uint64_t address)
{
    size_t low = 0, high = regions->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (regions->items[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Region *regions_at(const Regions *regions, uint64_t address)
{
    size_t index = regions_index_after(regions, address);
    return index < regions->count && regions->items[index].start <= address ? &regions->items[index]
                                                                            : NULL;
}

Region regions_gap_at(const Regions *regions, uint64_t address)
{
    size_t index = regions_index_after(regions, address);
    return (Region){.start = index ? regions->items[index - 1].end : 0,
                    .end = index < regions->count ? regions->items[index].start : UINT64_MAX};
}

static void insert(Regions *regions, Region region)
{
    if (regions->count == regions->capacity) {
        regions->capacity = 2 * regions->count + 16;
        regions->items =
            memory_grow(&channel_memory, regions->items, regions->count * sizeof(Region),
                        regions->capacity * sizeof(Region));
    }
    size_t index = regions_index_after(regions, region.start);
    __builtin_memmove(&regions->items[index + 1], &regions->items[index],
                      (regions->count++ - index) * sizeof(Region));
    regions->items[index] = region;
}

void regions_put(Regions *regions, Region region)
{
    regions_remove(regions, region.start, region.end, NULL);
    insert(regions, region);
}

bool regions_remove(Regions *regions, uint64_t start, uint64_t end, Regions *removed)
{
    size_t first = regions_index_after(regions, start), next = first;
    for (; start < end && next < regions->count && regions->items[next].start < end; next++)
        if (removed)
            regions_put(removed, region_within(regions->items[next], start, end));
    if (next == first)
        return false;
    Region lowest = regions->items[first], highest = regions->items[next - 1];
    __builtin_memmove(&regions->items[first], &regions->items[next],
                      (regions->count - next) * sizeof(Region));
    regions->count -= next - first;
    if (lowest.start < start)
        insert(regions, region_within(lowest, 0, start));
    if (highest.end > end)
        insert(regions, region_within(highest, end, UINT64_MAX));
    return true;
}
