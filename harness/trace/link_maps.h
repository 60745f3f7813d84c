/* The linker's own list of objects, which knows them by the paths that ldd and LD_DEBUG print. */
#ifndef TRACE_LINK_MAPS_H
#define TRACE_LINK_MAPS_H

#include "object/space.h"

/* The start of struct link_map. Debuggers rely on it, so glibc and uClibc share it. */
typedef struct {
    uint64_t bias, name, dynamic, next, previous;
} LinkMap;

/* All zero if it cannot be read. */
LinkMap link_map_read(const Space *space, uint64_t address);

/* The addresses (uint64_t) of the list that holds `member`, in the order of lookup. */
GArray *link_map_list(const Space *space, uint64_t member);

/* Remembers where each entry is, so that the list is not walked at each bind. */
typedef struct {
    GHashTable *by_dynamic; /* address of a dynamic section -> that of its link map */
    uint64_t last;          /* where the latest walk ended */
} LinkMapIndex;

void link_map_index_init(LinkMapIndex *index);
void link_map_index_clear(LinkMapIndex *index);

/* The link map of the object with that dynamic section, or 0. `member` is any in the same list. */
uint64_t link_map_find(LinkMapIndex *index, const Space *space, uint64_t member, uint64_t dynamic);

#endif
