/* What the probe needs of the engine that it is linked into, since it cannot count on a libc. */
#ifndef ENGINE_PROBE_PLATFORM_H
#define ENGINE_PROBE_PLATFORM_H

#include "engine/probe/protocol.h"

#include <stdarg.h>

/* As in a graph's Memory. */
void *platform_allocate(size_t size);
void platform_release(void *memory, size_t size);

/* A piece of the store, or NULL. */
void *platform_map(Extent extent, bool is_writable);
void platform_unmap(void *memory, Extent extent);

/* Waits while a shared futex holds `value`, or less long. False once a second has gone by. */
bool platform_wait(uint32_t *futex, uint32_t value);
void platform_wake(uint32_t *futex);

int platform_pid(void);
int platform_parent_pid(void);
int platform_thread_id(void);

/* In nanoseconds, on a clock that never goes back. */
uint64_t platform_time(void);

/* Over the channel and the graph. The thread that holds it may take it again. */
void platform_lock(void);
void platform_unlock(void);

__attribute__((format(printf, 3, 0))) void platform_format(char *buffer, size_t size,
                                                           const char *format, va_list arguments);

#endif
