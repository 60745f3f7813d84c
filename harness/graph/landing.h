/*
 * Finds where control has landed when it did not come by a plain call or return: in a frame that a
 * longjmp or an exception goes back to, on a coroutine's stack, or on a stack that has been moved.
 * The stack that it leaves is parked, and charged nothing, until the program comes back to it.
 */
#ifndef GRAPH_LANDING_H
#define GRAPH_LANDING_H

#include "graph/parked.h"
#include "graph/tally.h"

enum {
    /* A stack pointer that is no further below its frame's start is on the same real stack. */
    LARGEST_PLAIN_FRAME = 2048,
    /* The return address, and perhaps the arguments that a return takes away with it. */
    LARGEST_RETURN = 16
};

/* What the threads of a process share. The graph's lock guards it. */
typedef struct {
    Site (*find_site)(uint64_t address);
    bool (*read_word)(uint64_t address, uint64_t *word); /* false if nothing is mapped there */
    /* Gives each thread's stack in turn, from a cursor of NULL, and then NULL. The thread may run.
     */
    const Stack *(*next_thread_stack)(const void **cursor);
    Place *parked;
} SpShared;

typedef struct {
    uint64_t address;
    Site site;
    uint64_t sp; /* after the jump or return */
    bool is_jump;
} Arrival;

/* Goes on in an open frame of `function`, on the tally's stack or a parked one. False if none. */
bool landing_in_frame(SpShared *shared, Tally *tally, uint32_t function, uint64_t sp, bool is_jump);

/* The same, and it also looks for a stack that has been moved, as Go and OCaml do to grow one. */
bool landing_anywhere(SpShared *shared, Tally *tally, Arrival arrival);

/* Leaves the tally's stack, for one that has not been seen before. */
void landing_on_new_stack(SpShared *shared, Tally *tally, Site site, uint64_t sp);

/* Leaves the tally's stack for a parked one. */
void landing_resume(SpShared *shared, Tally *tally, Parked *parked, bool is_jump);

/* Whether `sp` is as a return from the frame above `depth` leaves it. */
static inline bool is_just_returned(const Stack *stack, uint32_t depth, uint64_t sp)
{
    return depth < stack->depth && sp - stack->frames[depth].sp <= LARGEST_RETURN;
}

#endif
