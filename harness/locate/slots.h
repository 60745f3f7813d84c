/* The GOT slots in which a running linker names the trampoline that it chose. */
#ifndef LOCATE_SLOTS_H
#define LOCATE_SLOTS_H

#include "object/space.h"

/* The distinct addresses (uint64_t) within the space's linker. None if `arch` has no table. */
GArray *slots_active_resolvers(const Space *space, const char *arch);

#endif
