/*
 * A hash table from numbers to pointers. Nothing is ever taken out, and an outgrown table stays
 * until the end, so one thread may add while others look.
 */
#ifndef GRAPH_MAP_H
#define GRAPH_MAP_H

#include "graph/memory.h"

typedef struct {
    uint64_t key;
    void *value; /* NULL in a free slot */
} MapSlot;

typedef struct MapTable {
    struct MapTable *outgrown;
    size_t mask, count;
    MapSlot slots[];
} MapTable;

/* Zeroed, it is empty. */
typedef struct {
    MapTable *table;
} Map;

/* `value` must not be NULL. It replaces any that the key had. */
void map_put(Map *map, const Memory *memory, uint64_t key, void *value);

/* Leaves it empty. Also releases the values, unless `value_size` is 0. */
void map_clear(Map *map, const Memory *memory, size_t value_size);

static inline size_t map_hash(uint64_t key)
{
    return (size_t)((key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

ALWAYS_INLINE void *map_get(const Map *map, uint64_t key)
{
    const MapTable *table = __atomic_load_n(&map->table, __ATOMIC_ACQUIRE);
    for (size_t at = map_hash(key); USUALLY(table); at++) {
        const MapSlot *slot = &table->slots[at & table->mask];
        void *value = __atomic_load_n(&slot->value, __ATOMIC_ACQUIRE);
        if (USUALLY(!value || slot->key == key))
            return value;
    }
    return NULL;
}

#endif
