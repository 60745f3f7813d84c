/* Copies the program's code into a cache, a run of blocks at a time. It needs the lock. */
#ifndef ENGINE_NATIVE_RUNTIME_TRANSLATE_H
#define ENGINE_NATIVE_RUNTIME_TRANSLATE_H

#include "engine/native/runtime/cache.h"

/* Makes a new copy, even if there is one, and returns its entry. The cache must have room. */
uint8_t *translate(Cache *cache, uint64_t address);

/* For the follower. */
Site translate_find_site(uint64_t address);

#endif
