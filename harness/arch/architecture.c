#include "arch/architecture.h"

const Architecture *architecture_find(const char *name)
{
#define LIST_FAMILY(family) family##_architectures,
    static const Architecture *const families[] = {ARCHITECTURE_FAMILIES(LIST_FAMILY)};
    for (size_t i = 0; name && i < G_N_ELEMENTS(families); i++)
        for (const Architecture *architecture = families[i]; architecture->name; architecture++)
            if (g_str_equal(architecture->name, name))
                return architecture;
    return NULL;
}

size_t architecture_byte_position(const Architecture *architecture, size_t length, size_t index)
{
    if (architecture->order == ORDER_LITTLE)
        return index;
    return (length - 1 - index) ^ (architecture->order == ORDER_HALVES_SWAPPED);
}

uint64_t architecture_read_word(const Architecture *architecture, const uint8_t *bytes,
                                size_t length)
{
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++)
        word |= (uint64_t)bytes[architecture_byte_position(architecture, length, i)] << 8 * i;
    return word;
}
