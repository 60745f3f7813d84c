/*
 * Finds the frame that a longjmp or an exception lands in. With no registers to go by, the address
 * alone gives the function; in a recursion, the jump buffer or the exception table gives the frame.
 */
#ifndef ENGINE_QEMU_JUMPS_H
#define ENGINE_QEMU_JUMPS_H

#include "engine/qemu/stack.h"

typedef struct {
    Stack *stack; /* the current one, or one that it interrupted; NULL if there is no such frame */
    uint32_t depth;
} Landing;

/* The running function is setjmp, filling this buffer. */
void jumps_note_setjmp(Stack *stack, uint64_t buffer);

/* The running function is longjmp, and this may be its buffer. */
void jumps_note_longjmp(Stack *stack, uint64_t buffer);

Landing jumps_find_landing(Stack *stack, const Block *to);

void jumps_forget(Stack *stack);

#endif
