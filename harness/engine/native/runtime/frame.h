/* The frame that Linux puts on a stack for a signal handler, and the program's alternate stack. */
#ifndef ENGINE_NATIVE_RUNTIME_FRAME_H
#define ENGINE_NATIVE_RUNTIME_FRAME_H

#include "engine/native/runtime/thread.h"

#include <ucontext.h>

/* Linux's struct ucontext. */
typedef struct {
    uint64_t flags, link;
    stack_t stack;
    uint64_t registers[NGREG];
    const uint8_t *vector_state;
    uint64_t reserved[8];
    uint64_t mask;
} Context;

/* Between a context and the thread's `registers` and `address`. */
void frame_load_registers(Thread *thread, const Context *context);
void frame_store_registers(const Thread *thread, Context *context);

/*
 * Writes the frame for a handler of the program's, and sets the thread's registers to enter it.
 * `ours` is the context that our own handler got. False if the stack has no room.
 */
bool frame_push(Thread *thread, const Context *ours, const siginfo_t *info, const Action *action);

/* Reads the context that the program's rt_sigreturn is to go back to, into the thread too. */
bool frame_pop(Thread *thread, Context *context);

long frame_serve_sigaltstack(Thread *thread, uint64_t wanted, uint64_t asked);

#endif
