/* Adds the counting, and the events for calls, returns and jumps, to Valgrind's translations. */
#ifndef ENGINE_VALGRIND_INSTRUMENT_H
#define ENGINE_VALGRIND_INSTRUMENT_H

#include "engine/valgrind/core.h"
#include "graph/graph.h"

IRSB *instrument(VgCallbackClosure *closure, IRSB *original, const VexGuestLayout *layout,
                 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                 IRType host_word);

Site instrument_find_site(uint64_t address);

#endif
