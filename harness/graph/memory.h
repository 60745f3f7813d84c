/* There is no libc here, so whoever uses a graph provides its memory. */
#ifndef GRAPH_MEMORY_H
#define GRAPH_MEMORY_H

#include "graph/record.h"

#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* None of these fails, and all memory starts as zeros. A piece of 64 KB or more is of whole pages,
 * which cost nothing until they are written. */
typedef struct {
    void *(*allocate)(size_t size);
    void (*release)(void *memory, size_t size); /* never gets NULL */
    /* Memory that the reader of the record finds at *offset. It lasts as long as the record. */
    void *(*share)(size_t size, uint64_t *offset);
    /* The record is good up to here, and must not be read after this returns. */
    void (*stop)(Limit limit);
    /* Keep other threads from changing the graph. The holder may take the lock again. */
    void (*lock)(void);
    void (*unlock)(void);
} Memory;

static inline void memory_release(const Memory *memory, void *piece, size_t size)
{
    if (piece)
        memory->release(piece, size);
}

/* `piece` may be NULL if `size` is 0. */
static inline void *memory_grow(const Memory *memory, void *piece, size_t size, size_t new_size)
{
    void *larger = memory->allocate(new_size);
    if (piece)
        __builtin_memcpy(larger, piece, size);
    memory_release(memory, piece, size);
    return larger;
}

#endif
