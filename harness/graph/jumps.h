/*
 * Finds the frame that a longjmp or an exception lands in. With no registers to go by, the address
 * alone gives the function; in a recursion, the jump buffer or the exception table gives the frame.
 */
#ifndef GRAPH_JUMPS_H
#define GRAPH_JUMPS_H

#include "graph/tally.h"

/* A stack that waits for a signal handler to end. */
typedef struct Interrupted Interrupted;
struct Interrupted {
    Stack stack;
    Token last;
    uint64_t clock; /* when the handler began */
    uint64_t away;  /* the time that other handlers have taken from it since */
    Interrupted *outer;
};

/* Where an exception thrown through a call lands, or 0. Both are ELF addresses. */
typedef uint64_t LandingPad(const Function *function, uint64_t return_vaddr);

typedef struct {
    const Interrupted *interrupted; /* names its stack, by the one suspended below it */
    uint32_t depth;                 /* 0 if there is no such frame */
    bool is_guess;                  /* it may be another frame, or on another real stack */
} Landing;

/* One thread's. Zeroed, it knows of no buffer. */
typedef struct {
    Map marks; /* by the address of the jump buffer */
    const struct Mark *in_flight;
} Jumps;

/* The running function is setjmp, filling this buffer. */
void jumps_note_setjmp(Jumps *jumps, const Tally *tally, const Interrupted *interrupted,
                       uint64_t buffer);

/* The running function is longjmp, and this may be its buffer. */
void jumps_note_longjmp(Jumps *jumps, uint64_t buffer);

/* Looks in the tally's stack, and then in those that it has interrupted. */
Landing jumps_find_landing(Jumps *jumps, const Tally *tally, const Interrupted *interrupted,
                           const Block *to, LandingPad *landing_pad);

void jumps_clear(Jumps *jumps, const Memory *memory);

#endif
