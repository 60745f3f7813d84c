/*
 * Follows calls by the order of blocks alone, for an engine that has no registers to give, and
 * whose threads run in parallel. Beside that order it needs only the addresses of signal handlers
 * and word of each sigreturn.
 */
#ifndef GRAPH_FOLLOW_ORDER_H
#define GRAPH_FOLLOW_ORDER_H

#include "graph/jumps.h"
#include "graph/transfer.h"

/* What the threads of a process share. Zeroed, it has no handlers. */
typedef struct {
    uint64_t handler_filter; /* a bit for each handler, which rules most addresses out */
    Map handlers;
    LandingPad *landing_pad; /* may be NULL */
} OrderShared;

typedef struct {
    Tally tally;
    const OrderShared *shared;
    Interrupted *interrupted; /* by the handler that is running, or NULL */
    Jumps jumps;
} OrderFollower;

/* Calls must not overlap. */
void follow_order_add_handler(OrderShared *shared, const Memory *memory, uint64_t address);

/* A follower is zeroed, and given `shared` and a tally. After this, another thread can use it. */
void follow_order_end_thread(OrderFollower *follower);

/* Each block takes this, and then follow_order_count. */
void follow_order_transfer(OrderFollower *follower, const Block *to);

void follow_order_sigreturn(OrderFollower *follower);

static inline Token follow_order_last(const OrderFollower *follower)
{
    return follower->tally.counts[COUNT_POSITION];
}

static inline void follow_order_count(OrderFollower *follower, Token block)
{
    follower->tally.counts[COUNT_POSITION] = block;
    tally_count(&follower->tally, block);
}

static inline uint64_t handler_filter_bit(uint64_t address)
{
    return UINT64_C(1) << (address * UINT64_C(0x9e3779b97f4a7c15) >> 58);
}

static inline bool may_be_handler(const OrderShared *shared, uint64_t address)
{
    return __atomic_load_n(&shared->handler_filter, __ATOMIC_RELAXED) & handler_filter_bit(address);
}

/* Closes the newest call, and its tail calls, if that returns to `address`. */
ALWAYS_INLINE bool follow_order_return(Tally *tally, uint64_t address)
{
    const Frame *top = tally_top(tally);
    if (RARELY(top->return_address != address || !top->base))
        return false;
    tally_pop_to(tally, top->base);
    return true;
}

/* The rest are short cuts for follow_order_transfer: each does its whole work, or returns false. */

/* Not for an entry. */
static inline bool follow_order_try_stay(const OrderFollower *follower, Token to)
{
    return token_stays(follow_order_last(follower), to);
}

ALWAYS_INLINE bool follow_order_try_return(OrderFollower *follower, Token to)
{
    Tally *tally = &follower->tally;
    return token_departure(follow_order_last(follower)) == DEPARTS_BY_RETURN &&
           follow_order_return(tally, graph_block(tally->graph, token_block(to))->address);
}

/* Only for an entry that is no stub. */
ALWAYS_INLINE bool follow_order_try_call(OrderFollower *follower, Token to)
{
    Tally *tally = &follower->tally;
    Token last = follow_order_last(follower);
    if (RARELY(
            token_departure(last) != DEPARTS_BY_CALL ||
            may_be_handler(follower->shared, graph_block(tally->graph, token_block(to))->address)))
        return false;
    tally_call(tally, (Transfer){.site = graph_block(tally->graph, token_block(last))},
               token_function(to));
    return true;
}

#endif
