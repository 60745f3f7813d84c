/*
 * Turns the blocks that a thread executes into calls and returns. It needs only their order, the
 * addresses of signal handlers and word of each sigreturn, so any host can drive it.
 */
#ifndef PROFILE_FOLLOW_H
#define PROFILE_FOLLOW_H

#include "profile/stack.h"

enum {
    FOLLOW_MAX_HANDLERS = 256
};

typedef struct {
    Graph *graph;
    GMutex lock; /* over the two arrays, and adding a handler */
    GPtrArray *stacks, *idle;
    _Atomic uint64_t handler_filter;
    _Atomic uint64_t handlers[FOLLOW_MAX_HANDLERS];
    _Atomic unsigned handler_count;
} Follower;

Follower *follower_new(Graph *graph);
void follower_free(Follower *follower);

/* A thread's current stack changes, so each of these returns the one to use from then on. */
Stack *follower_start_thread(Follower *follower);
Stack *follower_transfer(Follower *follower, Stack *stack, const Block *to);
Stack *follower_sigreturn(Follower *follower, Stack *stack);

void follower_end_thread(Follower *follower, Stack *stack);
void follower_add_handler(Follower *follower, uint64_t address);

/* In the child of a fork, once the record is renewed. `stack` is the only thread left. */
void follower_restart(Follower *follower, Stack *stack);

/* For each block: follower_transfer if this says so, and then follower_count. */
static inline bool follower_needs_transfer(const Stack *stack, const Block *block)
{
    return stack->departure != block->arrival;
}

static inline void follower_count(Stack *stack, const Block *block)
{
    stack->departure = block->departure;
    stack->last = block;
    stack->clock += block->instructions;
    stack->executions[block->id]++;
}

#endif
