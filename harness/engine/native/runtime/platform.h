/* The probe's platform inside a program that runs on the processor itself. */
#ifndef ENGINE_NATIVE_RUNTIME_PLATFORM_H
#define ENGINE_NATIVE_RUNTIME_PLATFORM_H

#include "engine/probe/platform.h"

/* Takes hold of the store and closes `fd`, so that the program can neither see nor take it. */
bool platform_start(int fd);

/* Whether the address lies where the runtime keeps its data. */
bool platform_owns(uint64_t address);

__attribute__((format(printf, 3, 4))) void format_text(char *buffer, size_t size,
                                                       const char *format, ...);

/* For a fault of the runtime's own: ends the process, and leaves a profile that says so. */
_Noreturn void platform_fail(const char *cause);

#endif
