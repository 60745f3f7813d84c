/* Short lists of addresses: each a GArray of uint64_t. */
#ifndef LOCATE_ADDRESSES_H
#define LOCATE_ADDRESSES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

static inline GArray *addresses_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint64_t));
}

static inline uint64_t addresses_at(const GArray *addresses, guint index)
{
    return g_array_index(addresses, uint64_t, index);
}

static inline bool addresses_hold(const GArray *addresses, uint64_t address)
{
    for (guint i = 0; i < addresses->len; i++)
        if (addresses_at(addresses, i) == address)
            return true;
    return false;
}

#endif
