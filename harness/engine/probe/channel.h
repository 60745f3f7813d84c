/* A profiled process's end of the store: its own memory there, and its questions. */
#ifndef ENGINE_PROBE_CHANNEL_H
#define ENGINE_PROBE_CHANNEL_H

#include "engine/probe/protocol.h"
#include "graph/memory.h"

#include <stdarg.h>

/* For a graph whose record is in the store. */
extern const Memory channel_memory;

/* `lease` is the offset of its first piece. False if there is no store of this version. */
bool channel_open(uint64_t lease, const char *const *argv, const char *cpu);

/* In the child of a fork: leaves the parent's lease for its own, whose record is empty. */
void channel_reopen(Extent lease);

const StoreHeader *channel_store(void);
ProcessHeader *channel_process(void);

/* Ends the profile here, for a cause other than a Limit. The program runs on. */
void channel_stop(const char *cause);
bool channel_has_stopped(void);

static inline bool channel_has(Setting setting)
{
    return channel_store()->settings & setting;
}

typedef struct {
    Topic topic;
    uint64_t number, address;
    const char *text; /* may be NULL */
    int descriptor;
    const uint64_t *carried; /* may be NULL */
} Asked;

/*
 * Waits for the answer, which is zeros if the command has gone. Any text that comes with it stays
 * in the process's header for as long as the caller holds the lock.
 */
Extent channel_ask(Asked asked);

/* How long the thread that asked last has waited, over all its questions since another's. */
typedef struct {
    int thread;
    uint64_t time;
} Delay;

/* It is kept only if system calls are timed. */
Delay channel_delay(void);

/* For a graph's `hold`. */
void channel_hold(Attention *attention);

/* For ASK_LOG and ASK_WARN. */
__attribute__((format(printf, 2, 3))) void channel_say(Topic topic, const char *format, ...);
__attribute__((format(printf, 2, 0))) void channel_say_list(Topic topic, const char *format,
                                                            va_list arguments);

/* Puts as much of `text` as fits after the first `length` bytes, and returns the new length. */
static inline size_t copy_text(char *buffer, size_t size, size_t length, const char *text)
{
    while (text && *text && length + 1 < size)
        buffer[length++] = *text++;
    buffer[length] = '\0';
    return length;
}

#endif
