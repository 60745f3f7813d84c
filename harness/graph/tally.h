/*
 * A tally counts what one thread at a time runs: blocks, calls, and a clock of instructions. Its
 * shadow stack holds the calls that are open. Only the outermost call of a function is timed, so
 * recursion never takes an inclusive cost past the whole.
 */
#ifndef GRAPH_TALLY_H
#define GRAPH_TALLY_H

#include "graph/ledger.h"
#include "graph/stack.h"

/* Over how many words this engine spreads the clock. */
#ifndef CLOCK_WORDS
#define CLOCK_WORDS 1
#endif

typedef struct {
    uint64_t *counts;    /* `collected`, or `discarded` while collection is off */
    uint64_t *collected; /* in the record */
    EdgeCounts *edges;   /* in the record, by number */
    uint64_t collecting; /* 1 or 0 */
    uint32_t *newest;    /* by function: the depth of its newest frame, or 0 */
    Graph *graph;
    bool has_toggles, has_watches; /* as in the graph */
    Stack stack;
    uint64_t *discarded;
    uint32_t room;
    uint32_t number; /* in the record */
    TallyRecord *record;
    Ledger ledger;
} Tally;

/* This and tally_restart need the graph's lock. */
void tally_init(Tally *tally, Graph *graph);
void tally_clear(Tally *tally);

/* After graph_restart: counts from zero. The open frames stay, as if no call had led to them. */
void tally_restart(Tally *tally);

/* Catches up with a graph that has grown. It may move `counts` and `edges`. */
void tally_make_room(Tally *tally);

/* This, and any push or pop of a function that toggles collection, changes `counts`. */
void tally_collect(Tally *tally, bool collecting);

/* The program has asked to turn collection on or off. */
void tally_toggle(Tally *tally);

/* Toggles collection once for each toggling function that is open on the stack. */
void tally_toggle_for_stack(Tally *tally);

/* Takes the stack out, and leaves an empty one. No frame in it is charged until it is resumed. */
Stack tally_suspend(Tally *tally);

/* The tally's own stack must be empty. Leaves collection as it is. */
void tally_resume(Tally *tally, Stack stack);

/* Ends every open call, and leaves an empty stack. */
void tally_drop_stack(Tally *tally);

/* The follower cannot tell which calls are open, so inclusive costs may be wrong from here on. */
void tally_note_guess(Tally *tally, uint32_t function);

/* Opens a frame, with no call counted. */
void tally_push(Tally *tally, Transfer transfer, uint32_t function, uint32_t edge);
void tally_pop_to(Tally *tally, uint32_t depth);

/* The same, for a call that is counted. */
void tally_call_along(Tally *tally, Transfer transfer, uint32_t function, uint32_t edge);

/* For the first function of a stack, which no call opens and no return closes. */
void tally_mark_entry(Tally *tally, uint32_t function);
void tally_mark_end_of_root(Tally *tally);

/* Waits while the command holds the tally. It comes before any change to the open calls. */
void tally_wait_if_held(Tally *tally);

/* Must follow a short cut if the graph `has_contexts`. */
void tally_follow_contexts(Tally *tally);

/* Charges a system call to `block`, and to the open calls. */
void tally_count_syscall(Tally *tally, uint32_t block, uint64_t time);

uint32_t tally_add_edge(Tally *tally, uint32_t site, uint32_t callee);

static inline uint64_t tally_clock(const Tally *tally)
{
    uint64_t clock = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < CLOCK_WORDS; i++)
        clock += tally->collected[COUNT_CLOCK + i];
    return clock;
}

static inline Attention *tally_attention(const Tally *tally)
{
    return (Attention *)&tally->collected[COUNT_ATTENTION];
}

static inline bool tally_needs_attention(const Tally *tally)
{
    return RARELY(*(volatile uint64_t *)&tally->collected[COUNT_ATTENTION]);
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

/* Makes the edge if it is new, which may move `counts` and `edges`. */
ALWAYS_INLINE uint32_t tally_edge(Tally *tally, uint32_t site, uint32_t callee)
{
    uint32_t edge = graph_find_edge(tally->graph, site, callee);
    return USUALLY(edge) ? edge : tally_add_edge(tally, site, callee);
}

static inline uint32_t tally_call(Tally *tally, Transfer transfer, uint32_t function)
{
    uint32_t edge = tally_edge(tally, token_block(transfer.site->token), function);
    tally_call_along(tally, transfer, function, edge);
    return edge;
}

/*
 * The rest call no function, and are what the followers' short cuts are made of. They leave out
 * three things: making room for a frame, what watched functions ask for, and contexts.
 */

static inline bool tally_is_full(const Tally *tally)
{
    return tally->stack.depth == tally->stack.capacity;
}

ALWAYS_INLINE void tally_open_frame(Tally *tally, Transfer transfer, uint32_t function,
                                    uint32_t edge)
{
    Stack *stack = &tally->stack;
    uint32_t depth = stack->depth, previous = tally->newest[function];
    Frame *frame = &stack->frames[depth];
    if (transfer.is_tail) {
        /* Tail calls can loop without end, so a chain holds each function once. */
        if (previous > frame[-1].base) {
            stack->looped = edge;
            return;
        }
        frame->return_address = frame[-1].return_address;
        frame->sp = frame[-1].sp;
        frame->base = frame[-1].base;
        frame->landing = frame[-1].landing;
    } else {
        frame->return_address = transfer.site ? transfer.site->end : 0;
        frame->sp = transfer.sp;
        frame->base = depth;
        frame->landing = transfer.site ? transfer.site->landing : NULL;
    }
    frame->site = transfer.site ? token_block(transfer.site->token) : NO_SITE;
    frame->needs_care = transfer.is_tail && frame[-1].needs_care;
    frame->function = function;
    frame->previous = previous;
    frame->timed_below = 0;
    frame->timed = previous ? NO_EDGE : edge;
    tally->newest[function] = stack->depth = depth + 1;
    if (!previous)
        tally->edges[edge].inclusive -= tally_clock(tally) + EDGE_OPEN;
}

ALWAYS_INLINE void tally_close_frame(Tally *tally)
{
    const Frame *frame = &tally->stack.frames[--tally->stack.depth];
    tally->newest[frame->function] = frame->previous;
    if (frame->timed)
        tally->edges[frame->timed].inclusive += tally_clock(tally) + EDGE_OPEN;
}

ALWAYS_INLINE void tally_call_quickly(Tally *tally, Transfer transfer, uint32_t function,
                                      uint32_t edge)
{
    tally->edges[edge].calls += tally->collecting;
    tally_open_frame(tally, transfer, function, edge);
}

/* Closes the newest call and its tail calls, if that returns to `address` and needs no care. */
ALWAYS_INLINE bool tally_return_quickly(Tally *tally, uint64_t address)
{
    const Frame *top = tally_top(tally);
    uint32_t base = top->base;
    if (RARELY(top->return_address != address || top->needs_care))
        return false;
    do
        tally_close_frame(tally);
    while (RARELY(tally->stack.depth > base));
    return true;
}

#endif
