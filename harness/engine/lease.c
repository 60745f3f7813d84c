#include "engine/lease.h"

#include "util/bytes.h"

Lease *lease_new(Store *store)
{
    Extent first = store_claim(store, FIRST_PIECE_SIZE);
    if (!first.size)
        return NULL;
    Lease *lease = g_new(Lease, 1);
    *lease = (Lease){store, g_array_new(FALSE, FALSE, sizeof(Extent)),
                     (ProcessHeader *)(store->memory + first.offset)};
    g_array_append_val(lease->pieces, first);
    return lease;
}

void lease_free(Lease *lease)
{
    for (guint i = 0; i < lease->pieces->len; i++)
        store_release(lease->store, g_array_index(lease->pieces, Extent, i));
    g_array_unref(lease->pieces);
    g_free(lease);
}

Extent lease_first_piece(const Lease *lease)
{
    return g_array_index(lease->pieces, Extent, 0);
}

Extent lease_extend(Lease *lease, uint64_t size)
{
    Extent piece = store_claim(lease->store, size);
    if (piece.size)
        g_array_append_val(lease->pieces, piece);
    return piece;
}

const void *lease_at(const Lease *lease, uint64_t offset, uint64_t size)
{
    for (guint i = 0; offset % sizeof(uint64_t) == 0 && i < lease->pieces->len; i++) {
        Extent piece = g_array_index(lease->pieces, Extent, i);
        if (offset >= piece.offset && bytes_hold(piece.size, offset - piece.offset, size))
            return lease->store->memory + offset;
    }
    return NULL;
}
