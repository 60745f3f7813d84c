#include "graph/map.h"

static size_t table_size(size_t slots)
{
    return sizeof(MapTable) + slots * sizeof(MapSlot);
}

static void put(MapTable *table, uint64_t key, void *value)
{
    size_t at = map_hash(key) & table->mask;
    while (table->slots[at].value && table->slots[at].key != key)
        at = (at + 1) & table->mask;
    if (!table->slots[at].value) {
        table->slots[at].key = key;
        table->count++;
    }
    __atomic_store_n(&table->slots[at].value, value, __ATOMIC_RELEASE);
}

static void grow(Map *map, const Memory *memory)
{
    MapTable *old = map->table;
    size_t slots = old ? 2 * (old->mask + 1) : 16;
    MapTable *table = memory->allocate(table_size(slots));
    table->outgrown = old;
    table->mask = slots - 1;
    for (size_t i = 0; old && i <= old->mask; i++)
        if (old->slots[i].value)
            put(table, old->slots[i].key, old->slots[i].value);
    __atomic_store_n(&map->table, table, __ATOMIC_RELEASE);
}

void map_put(Map *map, const Memory *memory, uint64_t key, void *value)
{
    if (!map->table || map->table->count > map->table->mask / 2)
        grow(map, memory);
    put(map->table, key, value);
}

void map_clear(Map *map, const Memory *memory, size_t value_size)
{
    for (size_t i = 0; value_size && map->table && i <= map->table->mask; i++)
        memory_release(memory, map->table->slots[i].value, value_size);
    while (map->table) {
        MapTable *table = map->table;
        map->table = table->outgrown;
        memory->release(table, table_size(table->mask + 1));
    }
}
