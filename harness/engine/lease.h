/*
 * The pieces of the store that one program may write to. A wild write in the program can reach
 * them, so nothing in them is trusted, and every offset found there goes through lease_at.
 */
#ifndef ENGINE_LEASE_H
#define ENGINE_LEASE_H

#include "engine/store.h"

typedef struct {
    Store *store;
    GArray *pieces; /* Extent; the first starts with the header */
    ProcessHeader *header;
} Lease;

/* NULL if the store is full. */
Lease *lease_new(Store *store);

/* The program must be unable to write any longer, since its pieces go to others. */
void lease_free(Lease *lease);

Extent lease_first_piece(const Lease *lease);

/* Its size is 0 if the store is full. */
Extent lease_extend(Lease *lease, uint64_t size);

/* NULL unless it lies within one piece. Reading a page that was never written makes it cost memory.
 */
const void *lease_at(const Lease *lease, uint64_t offset, uint64_t size);

#endif
