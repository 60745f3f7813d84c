/*
 * A tally counts what one thread at a time runs: blocks, calls, and a clock of instructions. Its
 * shadow stack holds the calls that are open. Only the outermost call of a function is timed, so
 * recursion never takes an inclusive cost past the whole.
 */
#ifndef GRAPH_TALLY_H
#define GRAPH_TALLY_H

#include "graph/graph.h"

typedef struct {
    /* These two are of the call that began its chain of tail calls. */
    uint64_t return_address;
    uint64_t sp; /* just after that call; 0 under an engine that has no registers */
    Block *site; /* NULL if no call led to it */
    Edge *timed; /* the edge to charge when it ends, or NULL */
    uint32_t function;
    uint32_t base; /* the index of the frame that began the chain */
    /*
     * The depth of the next frame of the same function below. A timed frame has none, and while its
     * stack is suspended it keeps the depth of the newest one here.
     */
    uint32_t previous;
    uint32_t previous_timed; /* in a timed frame: the depth of the next timed one below */
} Frame;

/* A call or tail call on its way through stubs. */
typedef struct {
    Block *site;
    bool is_tail;
    uint64_t sp;
    uint64_t since; /* the clock when it entered the stubs */
} Transfer;

enum {
    STACK_MOST_LEAPS = 7
};

/* A frame's depth is its index plus one. Zeroed, a stack is empty. */
typedef struct {
    Frame *frames;
    uint32_t depth, capacity;
    uint32_t newest_timed;
    Transfer pending;
    /* The depths from which a call was made on a real stack that lies higher. Some may be stale. */
    uint32_t leaps[STACK_MOST_LEAPS], leap_count;
    bool is_coroutine; /* it began when another was parked */
    /* As they were when it was suspended. */
    uint32_t generation;
    bool was_collecting;
} Stack;

typedef struct {
    uint64_t *counts;    /* `collected`, or `discarded` while collection is off */
    uint64_t *collected; /* in the record */
    uint64_t collecting; /* 1 or 0 */
    uint32_t *newest;    /* by function: the depth of its newest frame, or 0 */
    bool has_toggles;
    Stack stack;
    Map edges;
    Graph *graph;
    uint64_t *discarded;
    uint32_t block_room, function_room;
    uint32_t generation; /* differs for each tally and record, and so tells stale edges */
    uint32_t number;     /* in the record */
    TallyRecord *record;
    Series edge_series;
} Tally;

/* This and tally_restart must not overlap with any other change to the graph. */
void tally_init(Tally *tally, Graph *graph);
void tally_clear(Tally *tally);

/* After graph_restart: counts from zero. The open frames stay, as if no call had led to them. */
void tally_restart(Tally *tally);

/* Catches up with a graph that has grown. It may move `counts`. */
void tally_make_room(Tally *tally);

/* This, and any push or pop of a function that toggles collection, changes `counts`. */
void tally_collect(Tally *tally, bool collecting);

/* Toggles collection once for each toggling function that is open on the stack. */
void tally_toggle_for_stack(Tally *tally);

/* Takes the stack out, and leaves an empty one. No frame in it is charged until it is resumed. */
Stack tally_suspend(Tally *tally);

/* The tally's own stack must be empty. Leaves collection as it is. */
void tally_resume(Tally *tally, Stack stack);

/* Ends every open call, and leaves an empty stack. */
void tally_drop_stack(Tally *tally);

/* For one that is suspended, and will not be resumed. */
void stack_clear(Stack *stack, const Memory *memory);

/* In a suspended stack: the depth of the newest frame of a function, or 0. */
uint32_t stack_find_suspended(const Stack *stack, uint32_t function);

void tally_grow_stack(Tally *tally);
void tally_toggle_at_entry(Tally *tally, Edge *edge);
void tally_toggle_at_return(Tally *tally, uint32_t function);
Edge *tally_add_edge(Tally *tally, uint32_t site, uint32_t callee);

static inline uint64_t tally_clock(const Tally *tally)
{
    return tally->collected[COUNT_CLOCK];
}

static inline Frame *tally_top(const Tally *tally)
{
    return &tally->stack.frames[tally->stack.depth - 1];
}

/* An engine may as well do this in the code that it generates. */
static inline void tally_count(Tally *tally, Token block)
{
    uint64_t *counts = tally->counts;
    counts[COUNT_CLOCK] += token_instructions(block);
    counts[token_block(block)]++;
}

/* Makes the edge if it is new. */
ALWAYS_INLINE Edge *tally_edge(Tally *tally, uint32_t site, uint32_t callee)
{
    Edge *edge = map_get(&tally->edges, (uint64_t)callee << 32 | site);
    return USUALLY(edge) ? edge : tally_add_edge(tally, site, callee);
}

ALWAYS_INLINE void tally_push(Tally *tally, Transfer transfer, uint32_t function, Edge *edge)
{
    Stack *stack = &tally->stack;
    if (RARELY(stack->depth == stack->capacity))
        tally_grow_stack(tally);
    uint32_t depth = stack->depth, previous = tally->newest[function];
    Frame *frame = &stack->frames[depth];
    if (transfer.is_tail) {
        /* Tail calls can loop without end, so a chain holds each function once. */
        if (previous > frame[-1].base)
            return;
        frame->return_address = frame[-1].return_address;
        frame->sp = frame[-1].sp;
        frame->base = frame[-1].base;
    } else {
        frame->return_address = transfer.site ? transfer.site->end : 0;
        frame->sp = transfer.sp;
        frame->base = depth;
    }
    frame->site = transfer.site;
    frame->function = function;
    frame->previous = previous;
    frame->timed = previous ? NULL : edge;
    tally->newest[function] = stack->depth = depth + 1;
    if (previous)
        return;
    frame->previous_timed = stack->newest_timed;
    stack->newest_timed = depth + 1;
    edge->inclusive -= tally_clock(tally);
    edge->open++;
    if (RARELY(tally->has_toggles))
        tally_toggle_at_entry(tally, edge);
}

ALWAYS_INLINE void tally_call_along(Tally *tally, Transfer transfer, uint32_t function, Edge *edge)
{
    edge->calls += tally->collecting;
    tally_push(tally, transfer, function, edge);
}

ALWAYS_INLINE Edge *tally_call(Tally *tally, Transfer transfer, uint32_t function)
{
    Edge *edge = tally_edge(tally, token_block(transfer.site->token), function);
    tally_call_along(tally, transfer, function, edge);
    return edge;
}

ALWAYS_INLINE void tally_pop(Tally *tally)
{
    Stack *stack = &tally->stack;
    const Frame *frame = &stack->frames[--stack->depth];
    tally->newest[frame->function] = frame->previous;
    if (!frame->timed)
        return;
    stack->newest_timed = frame->previous_timed;
    frame->timed->inclusive += tally_clock(tally);
    frame->timed->open--;
    if (RARELY(tally->has_toggles))
        tally_toggle_at_return(tally, frame->function);
}

ALWAYS_INLINE void tally_pop_to(Tally *tally, uint32_t depth)
{
    while (tally->stack.depth > depth)
        tally_pop(tally);
}

#endif
