/*
 * What calls and jumps mean, under any engine. A first call, from main to puts, looks like this:
 *
 *     main: call   ->   PLT stubs   ->   trampoline ... exit   ->   puts
 *
 * The call stays pending through the stubs, and opens a frame for the trampoline. Its exit closes
 * that frame and makes the same call again, so main has an edge to each.
 */
#ifndef GRAPH_TRANSFER_H
#define GRAPH_TRANSFER_H

#include "graph/tally.h"

/* Makes the call, or leaves it pending if `function` is a stub. Returns its edge, or NO_EDGE. */
ALWAYS_INLINE uint32_t transfer_begin(Tally *tally, Transfer transfer, uint32_t function)
{
    if (function != FUNCTION_STUB)
        return tally_call(tally, transfer, function);
    transfer.since = tally_clock(tally);
    tally->stack.pending = transfer;
    return NO_EDGE;
}

/* The pending call has got through its stubs, which `edge` is charged with. Returns that call. */
ALWAYS_INLINE Transfer transfer_end_stubs(Tally *tally, uint32_t edge)
{
    Transfer transfer = tally->stack.pending;
    tally->stack.pending.site = NULL;
    tally->edges[edge].stub_cost += tally_clock(tally) - transfer.since;
    return transfer;
}

/* The pending call has got through its stubs to `function`. Returns its edge. */
uint32_t transfer_complete(Tally *tally, uint32_t function);

/* Stubs that led to no call, such as a PC thunk, still belong to the function that ran them. */
void transfer_drop_pending(Tally *tally);

/* Where the pending call would return to. */
uint64_t transfer_way_back(const Tally *tally);

/* Opens a frame that no call leads to: the first of a stack, or else in the newest one's chain. */
void transfer_enter_uncalled(Tally *tally, uint32_t function, uint64_t sp);

/* On an empty stack: opens the frame of "(signal)", and calls the handler from it. */
void transfer_enter_handler(Tally *tally, uint32_t handler, uint64_t sp);

/* A jump that keeps the stack: a tail call, or the way back from a function's cold part. Returns
 * the edge that it counted, or NO_EDGE. */
uint32_t transfer_jump(Tally *tally, Block *from, Site to);

/* False if `from` is no exit, or its trampoline has no call to make again. */
bool transfer_leave_trampoline(Tally *tally, const Block *from, uint32_t function);

#endif
