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
    Map return_sites;        /* the address after each call that has been seen */
    LandingPad *landing_pad; /* may be NULL */
} OrderShared;

typedef struct {
    Tally tally;
    const OrderShared *shared;
    Interrupted *interrupted; /* by the handler that is running, or NULL */
    Jumps jumps;
} OrderFollower;

/* Calls of these two must not overlap. Add each block before it first runs. */
void follow_order_add_block(OrderShared *shared, const Memory *memory, const Block *block);
void follow_order_add_handler(OrderShared *shared, const Memory *memory, uint64_t address);

/* A follower is zeroed, and given `shared` and a tally. After this, another thread can use it. */
void follow_order_end_thread(OrderFollower *follower);

/* Each block takes this, and then follow_order_count. */
void follow_order_transfer(OrderFollower *follower, const Block *to);

/* The process is about to exit, so no handler that is running will return. */
void follow_order_note_exit(OrderFollower *follower);

void follow_order_sigreturn(OrderFollower *follower);

static inline Token follow_order_last(const OrderFollower *follower)
{
    return follower->tally.counts[COUNT_POSITION];
}

static inline void follow_order_count_in(uint64_t *counts, Token block)
{
    counts[COUNT_POSITION] = block;
    counts[COUNT_CLOCK] += token_instructions(block);
    counts[token_block(block)]++;
}

static inline void follow_order_count(OrderFollower *follower, Token block)
{
    follow_order_count_in(follower->tally.counts, block);
}

static inline uint64_t handler_filter_bit(uint64_t address)
{
    return UINT64_C(1) << (address * UINT64_C(0x9e3779b97f4a7c15) >> 58);
}

static inline bool may_be_handler(const OrderShared *shared, uint64_t address)
{
    return __atomic_load_n(&shared->handler_filter, __ATOMIC_RELAXED) & handler_filter_bit(address);
}

/*
 * The rest are short cuts for follow_order_transfer: each does its whole work, or returns false.
 * They leave to it whatever changes `counts`, or takes memory.
 */

/* Not for an entry. It takes only the tally's `counts`, which an engine may have closer at hand. */
static inline bool follow_order_try_stay(const uint64_t *counts, Token to)
{
    return token_stays(counts[COUNT_POSITION], to);
}

ALWAYS_INLINE bool follow_order_try_return(OrderFollower *follower, Token to)
{
    Tally *tally = &follower->tally;
    return USUALLY(token_departure(follow_order_last(follower)) == DEPARTS_BY_RETURN) &&
           tally_return_quickly(tally, graph_block(tally->graph, token_block(to))->address);
}

/* Most programs have no handler, and then the block need not be looked up. */
ALWAYS_INLINE bool follow_order_may_enter_handler(const OrderFollower *follower, Token to)
{
    return RARELY(__atomic_load_n(&follower->shared->handler_filter, __ATOMIC_RELAXED)) &&
           may_be_handler(follower->shared,
                          graph_block(follower->tally.graph, token_block(to))->address);
}

/* The edge of a call from `site`, if the call is a plain one that has been made before. */
ALWAYS_INLINE uint32_t follow_order_usual_edge(const Tally *tally, Token site, Token to)
{
    if (RARELY(tally->has_watches || tally_is_full(tally)))
        return NO_EDGE;
    return graph_find_edge(tally->graph, token_block(site), token_function(to));
}

/* Only for an entry, or with `is_stub` for a stub. */
ALWAYS_INLINE bool follow_order_try_call(OrderFollower *follower, Token to, bool is_tail,
                                         bool is_stub)
{
    Tally *tally = &follower->tally;
    Token last = follow_order_last(follower);
    if (RARELY(token_departure(last) != (is_tail ? DEPARTS_BY_BRANCH : DEPARTS_BY_CALL) ||
               (is_tail && token_function(last) == token_function(to)) ||
               follow_order_may_enter_handler(follower, to)))
        return false;
    uint32_t edge = is_stub ? NO_EDGE : follow_order_usual_edge(tally, last, to);
    Transfer call = {graph_block(tally->graph, token_block(last)), .is_tail = is_tail};
    if (is_stub)
        transfer_begin(tally, call, FUNCTION_STUB);
    else if (USUALLY(edge))
        tally_call_quickly(tally, call, token_function(to), edge);
    return is_stub || edge;
}

/* Only for an entry that is no stub. */
ALWAYS_INLINE bool follow_order_try_leave_stub(OrderFollower *follower, Token to)
{
    Tally *tally = &follower->tally;
    Token last = follow_order_last(follower);
    const Block *site = tally->stack.pending.site;
    if (!site || token_function(last) != FUNCTION_STUB ||
        follow_order_may_enter_handler(follower, to))
        return false;
    Flow flow = graph_block(tally->graph, token_block(last))->flow;
    if (flow != FLOW_INDIRECT_JUMP && flow != FLOW_INDIRECT_CALL) /* RISC-V's PLT sets a link */
        return false;
    uint32_t edge = follow_order_usual_edge(tally, site->token, to);
    if (USUALLY(edge))
        tally_call_quickly(tally, transfer_end_stubs(tally, edge), token_function(to), edge);
    return edge;
}

/* After a conditional return, whichever way it went. Not for an entry. */
ALWAYS_INLINE bool follow_order_try_either_way(OrderFollower *follower, Token to)
{
    Tally *tally = &follower->tally;
    Token last = follow_order_last(follower);
    if (token_function(last) == FUNCTION_STUB)
        return false;
    const Block *from = graph_block(tally->graph, token_block(last));
    uint64_t address = graph_block(tally->graph, token_block(to))->address;
    if (!from->conditional || from->is_exit)
        return false;
    return address == from->end ? token_function(last) == token_function(to)
                                : from->flow == FLOW_RETURN && tally_return_quickly(tally, address);
}

#endif
