#include "graph/series.h"

void *series_append(Series *series, const Memory *memory, const void *item, size_t size)
{
    if (!series->left) {
        series->left = (size_t)SERIES_FIRST_CHUNK << series->chunk_count;
        series->next =
            memory->share(series->left * size, &series->record->chunks[series->chunk_count++]);
    }
    void *copy = __builtin_memcpy(series->next, item, size);
    series->next += size;
    series->left--;
    /* The command may be reading, so the item is whole before it counts. */
    __atomic_thread_fence(__ATOMIC_RELEASE);
    series->record->count++;
    return copy;
}
