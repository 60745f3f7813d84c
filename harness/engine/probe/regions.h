/* Ranges of a process's addresses that hold code. Within a set they are in order, and apart. */
#ifndef ENGINE_PROBE_REGIONS_H
#define ENGINE_PROBE_REGIONS_H

#include "graph/graph.h"

typedef struct {
    uint64_t start, end;
    uint64_t bias; /* what the process adds to the addresses of a file */
    void *content;
} Region;

typedef struct {
    Region *items;
    size_t count, capacity;
} Regions;

/* The index of the first region that ends after `address`. */
size_t regions_index_after(const Regions *regions, uint64_t address);

/* NULL if there is none. The pointer lasts until the set changes. */
Region *regions_at(const Regions *regions, uint64_t address);

/* The range around `address`, which must be in no region, that is free of them. */
Region regions_gap_at(const Regions *regions, uint64_t address);

/* Takes the place of whatever was there. */
void regions_put(Regions *regions, Region region);

/* Returns whether there was anything in the range. That goes to `removed`, which may be NULL. */
bool regions_remove(Regions *regions, uint64_t start, uint64_t end, Regions *removed);

static inline Region region_within(Region region, uint64_t start, uint64_t end)
{
    region.start = region.start > start ? region.start : start;
    region.end = region.end < end ? region.end : end;
    return region;
}

#endif
