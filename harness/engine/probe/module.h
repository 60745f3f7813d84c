/* The module, embedded in a profiled process. Calls must not overlap. */
#ifndef ENGINE_PROBE_MODULE_H
#define ENGINE_PROBE_MODULE_H

#include "engine/probe/protocol.h"

/* Makes the context, with the user's options and patterns. The channel must be open. */
void module_start(void);

/* `code` is where the bytes at `address` can be read in this process. */
void module_mapped(const ObjectTable *object, const char *path, uint64_t address, uint64_t length,
                   uint64_t bias, const void *code);
void module_unmapped(uint64_t address, uint64_t length);

/* Whether the instruction there leaves a trampoline for the function that it looked up. */
bool module_is_exit(uint64_t address);

#endif
