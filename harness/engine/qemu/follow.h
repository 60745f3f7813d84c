/*
 * Turns the blocks that a thread executes into calls and returns. It needs only their order, the
 * addresses of signal handlers and word of each sigreturn, so any host can drive it.
 */
#ifndef ENGINE_QEMU_FOLLOW_H
#define ENGINE_QEMU_FOLLOW_H

#include "engine/qemu/stack.h"

enum {
    FOLLOW_MAX_HANDLERS = 256
};

typedef struct {
    Graph *graph;
    const Block *blocks; /* the graph's */
    GMutex lock;         /* over the two arrays, and adding a handler */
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

static inline const Block *follower_block(const Follower *follower, Token token)
{
    return &follower->blocks[token_block(token)];
}

static inline uint64_t follower_filter_bit(uint64_t address)
{
    return UINT64_C(1) << (address * UINT64_C(0x9e3779b97f4a7c15) >> 58);
}

/*
 * Each block takes follower_transfer and then follower_count. These three are short cuts for the
 * first: each either does its whole work and returns true, or does nothing.
 */
static inline bool follower_try_stay(const Stack *stack, Token to) /* not for an entry */
{
    return token_stays(stack->last, to);
}

__attribute__((always_inline)) static inline bool follower_try_return(const Follower *follower,
                                                                      Stack *stack, Token to)
{
    return token_departure(stack->last) == DEPARTS_BY_RETURN &&
           stack_return(stack, follower_block(follower, to)->address);
}

/* Only for an entry. */
__attribute__((always_inline)) static inline bool follower_try_call(const Follower *follower,
                                                                    Stack *stack, Token to)
{
    if (G_UNLIKELY(token_departure(stack->last) != DEPARTS_BY_CALL ||
                   follower->handler_filter &
                       follower_filter_bit(follower_block(follower, to)->address)))
        return false;
    stack_call(stack, (Transfer){follower_block(follower, stack->last), false, 0},
               token_function(to));
    return true;
}

static inline void follower_count(Stack *stack, Token block)
{
    stack->last = block;
    stack->clock += token_instructions(block);
    stack->executions[token_block(block)]++;
}

#endif
