/* For --stable: the stack and the addresses that a program starts with. */
#ifndef ENGINE_NATIVE_RUNTIME_STABLE_START_H
#define ENGINE_NATIVE_RUNTIME_STABLE_START_H

#include "engine/native/runtime/mappings.h"
#include "engine/native/runtime/thread.h"

/* The thread's registers and address are those that the kernel gave. `area` is the runtime's. */
void stable_start(Thread *thread, uint64_t area, uint64_t area_size);

bool stable_start_is_linker(CodeRange range);

/* Whether a mapping that starts there is the runtime's, or only fills a gap. */
bool stable_start_is_ours(uint64_t address);

#endif
