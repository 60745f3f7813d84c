/* A radix sort. With comparisons, sorting was most of the time taken to name a large program. */
#include "object/address_sort.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t address;
    guint index;
} Key;

static void sort_by_byte(const Key *from, Key *to, guint count, unsigned shift)
{
    guint places[UINT8_MAX + 2] = {0};
    for (guint i = 0; i < count; i++)
        places[(uint8_t)(from[i].address >> shift) + 1]++;
    for (unsigned byte = 0; byte < UINT8_MAX; byte++)
        places[byte + 1] += places[byte];
    for (guint i = 0; i < count; i++)
        to[places[(uint8_t)(from[i].address >> shift)]++] = from[i];
}

void address_sort(GArray *array)
{
    size_t size = g_array_get_element_size(array);
    guint count = array->len;
    g_autofree Key *keys = g_new(Key, count);
    uint64_t varying = 0;
    bool is_sorted = true;
    for (guint i = 0; i < count; i++) {
        keys[i] = (Key){*(const uint64_t *)(array->data + i * size), i};
        varying |= keys[i].address ^ keys[0].address;
        is_sorted &= !i || keys[i - 1].address <= keys[i].address;
    }
    if (is_sorted)
        return;
    g_autofree Key *spare = g_new0(Key, count);
    for (unsigned shift = 0; shift < 64 && varying >> shift; shift += 8) {
        Key *sorted = spare;
        sort_by_byte(keys, sorted, count, shift);
        spare = keys;
        keys = sorted;
    }
    g_autofree char *unsorted = g_memdup2(array->data, count * size);
    for (guint i = 0; i < count; i++)
        memcpy(array->data + i * size, unsorted + keys[i].index * size, size);
}
