/* The writer's end of a SeriesRecord. */
#ifndef GRAPH_SERIES_H
#define GRAPH_SERIES_H

#include "graph/memory.h"

typedef struct {
    SeriesRecord *record;
    char *next;
    size_t left; /* items that still fit in the newest chunk */
    unsigned chunk_count;
} Series;

/* Returns the shared copy of `item`. */
void *series_append(Series *series, const Memory *memory, const void *item, size_t size);

#endif
