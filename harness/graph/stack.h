/* A shadow stack: the calls that are open in one thread or coroutine. */
#ifndef GRAPH_STACK_H
#define GRAPH_STACK_H

#include "graph/graph.h"

typedef struct {
    /* The first four are of the call that began this frame's chain of tail calls. */
    uint64_t return_address;
    uint64_t sp;   /* just after that call; 0 under an engine that has no registers */
    void *landing; /* of its site; NULL if a return needs care */
    uint32_t base; /* the index of that call's frame */
    uint32_t function;
    uint32_t site : 31; /* the number of the block that made the call, or NO_SITE */
    /* Its chain is the root, or holds a watched function. No short cut may close it. */
    uint32_t needs_care : 1;
    uint32_t timed; /* the edge to charge when it ends; NO_EDGE unless it is the outermost call */
    /*
     * The depth of the next frame of the same function below. A timed frame has none, and while its
     * stack is suspended it keeps the depth of that function's newest frame here.
     */
    uint32_t previous;
    uint32_t timed_below; /* the depth of the next timed frame below; 0 until it is needed */
} Frame;

/* A call or tail call on its way through stubs. */
typedef struct {
    Block *site;
    bool is_tail;
    uint64_t sp;
    uint64_t since; /* the clock when it entered the stubs */
} Transfer;

/* A call that was made on another real stack than its caller's. It starts a segment of frames. */
typedef struct {
    uint32_t index; /* of its frame */
    uint64_t sp;    /* of that frame, which tells whether it is still the same call */
} StackSwitch;

/* A frame's depth is its index plus one. Zeroed, a stack is empty. */
typedef struct {
    Frame *frames;
    uint32_t depth, capacity;
    Transfer pending;
    StackSwitch *switches; /* in order; a return leaves them, so some are stale */
    uint32_t switch_count, switch_capacity;
    uint32_t epoch;          /* the engine's: of the code that its frames' landings lie in */
    uint64_t interrupted_sp; /* in a signal handler's stack: where the thread stood; else 0 */
    bool is_coroutine;       /* it began when another was parked */
    bool is_ending;          /* it began when the root of the one before it returned */
    bool may_lack_callers;   /* it began in the middle of a function, for no known reason */
    /* As they were when it was suspended. */
    bool was_collecting;
    uint32_t generation;
    uint32_t tally; /* its number */
    /* For contexts.h. */
    uint32_t known_contexts; /* how many frames have theirs */
    uint32_t looped;         /* the edge of a tail call that has just opened no frame, or 0 */
} Stack;

/* One for each frame. They are apart, so that a frame stays small. */
static inline uint32_t *stack_contexts(const Stack *stack)
{
    return (uint32_t *)(stack->frames + stack->capacity);
}

void stack_grow(Stack *stack, const Memory *memory);
void stack_clear(Stack *stack, const Memory *memory);

/* The next timed frame below `frame`, or from the top if that is NULL. NULL after the last. */
Frame *stack_next_timed(const Stack *stack, const Frame *frame);

/* In a suspended stack: the depth of the newest frame of a function, or 0. */
uint32_t stack_find_suspended(const Stack *stack, uint32_t function);

/* The frame that is pushed next, at `sp`, lies on another real stack. */
void stack_note_switch(Stack *stack, const Memory *memory, uint64_t sp);

/* The frames from index `start` up to `end` lie on one real stack, each below the one before. */
typedef struct {
    uint32_t start, end;
    uint32_t switches_left;
} Segment;

/* Steps to the next older segment, or to the newest if `segment` is zeroed. False after the last.
 */
bool stack_next_segment(const Stack *stack, Segment *segment);

/* How many frames are still open when the stack pointer is `sp`: up to the nearest above it. */
uint32_t stack_depth_at(const Stack *stack, uint64_t sp);

/* The program has copied the segment's real stack to a place that is `distance` higher. */
void stack_move_segment(Stack *stack, Segment segment, uint64_t distance);

#endif
