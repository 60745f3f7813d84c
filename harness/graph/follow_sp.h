/*
 * Follows calls by the stack pointer, for an engine that reports each call, return and jump between
 * functions. The stack pointer tells which frames a longjmp or an exception skips, and when the
 * program has moved to another stack. Threads may run at once, each with its own tally: the short
 * cuts need no lock, and every other call needs the graph's.
 */
#ifndef GRAPH_FOLLOW_SP_H
#define GRAPH_FOLLOW_SP_H

#include "graph/landing.h"
#include "graph/transfer.h"

/* What it meant the last time that a block led to an address. Threads share it. */
struct Shortcut {
    uint64_t target;
    uint32_t epoch;
    uint32_t function;
    uint32_t edge; /* NO_EDGE if it has only been a way back to an open function */
    bool is_entry;
    uint64_t reach; /* a call from further below its caller's frame may be on another stack */
    const Block *site;
    void *code; /* the engine's: its translation of the target, or NULL */
};

/* Code was unmapped or thrown away, so no Shortcut holds any longer. */
void follow_sp_forget_code(Graph *graph);

/* Frees the shortcuts and the parked stacks. No thread may be running. */
void follow_sp_clear(SpShared *shared, Graph *graph);

/*
 * `from` has run, and leads to `target`. The stack pointer is the one that points at the return
 * address: that after a call or jump, and that before a return. A jump within a function needs no
 * event, unless it is indirect and to the function's entry.
 */
void follow_sp_transfer(SpShared *shared, Tally *tally, Block *from, uint64_t target, uint64_t sp);

/* A signal is about to be delivered. */
void follow_sp_interrupt(SpShared *shared, Tally *tally, uint64_t sp);
void follow_sp_enter_handler(SpShared *shared, Tally *tally, uint64_t address, uint64_t sp);

/* The thread is about to run at `address`, which no transfer led to: its start, or a sigreturn. */
void follow_sp_arrive(SpShared *shared, Tally *tally, uint64_t address, uint64_t sp);

/* Calls will go unseen for a while, so the tally's stack and the parked ones are dropped. */
void follow_sp_lose_track(SpShared *shared, Tally *tally);

static inline uint64_t shortcut_key(const Block *site, uint64_t target)
{
    return target + token_block(site->token) * UINT64_C(0x9e3779b97f4a7c15);
}

/* NULL unless that way has been taken in this epoch. */
ALWAYS_INLINE Shortcut *follow_sp_shortcut(const Graph *graph, const Block *site, uint64_t target)
{
    Shortcut *shortcut = __atomic_load_n(&site->shortcut, __ATOMIC_ACQUIRE);
    if (RARELY(!shortcut))
        return NULL;
    if (RARELY(shortcut->target != target)) {
        shortcut = map_get(&graph->shortcuts, shortcut_key(site, target));
        if (!shortcut || shortcut->site != site)
            return NULL;
    }
    return USUALLY(__atomic_load_n(&shortcut->epoch, __ATOMIC_ACQUIRE) == graph->epoch) ? shortcut
                                                                                        : NULL;
}

/*
 * The rest are short cuts for follow_sp_transfer: each does its whole work, or returns false.
 * `way` is the Shortcut from the block to the target, and may be NULL.
 */

/* Whether a call at `sp` lies below its caller's frame, and by no more than `reach`. */
#define ANY_REACH INT64_MAX
ALWAYS_INLINE bool is_within_reach(const Tally *tally, uint64_t sp, uint64_t reach)
{
    return tally_top(tally)->sp - sp - 1 < reach;
}

/* For a call that is not in a stub. */
ALWAYS_INLINE bool follow_sp_try_call(Tally *tally, Block *from, const Shortcut *way, uint64_t sp)
{
    if (RARELY(!way || !is_within_reach(tally, sp, way->reach) || tally_is_full(tally)))
        return false;
    tally_call_quickly(tally, (Transfer){from, .sp = sp}, way->function, way->edge);
    return true;
}

/* For a call to a stub that ends with an indirect jump: also counts that block, and follows it. */
ALWAYS_INLINE bool follow_sp_try_call_through(Tally *tally, Block *from, const Block *stub,
                                              const Shortcut *way, uint64_t sp)
{
    if (RARELY(!way || !is_within_reach(tally, sp, ANY_REACH) || tally_is_full(tally)))
        return false;
    tally_count(tally, stub->token);
    tally->edges[way->edge].stub_cost += tally->collecting * token_instructions(stub->token);
    tally_call_quickly(tally, (Transfer){from, .sp = sp}, way->function, way->edge);
    return true;
}

/* For a call to a stub that is not in one. */
ALWAYS_INLINE bool follow_sp_try_call_stub(Tally *tally, Block *from, uint64_t sp)
{
    if (RARELY(!is_within_reach(tally, sp, ANY_REACH)))
        return false;
    transfer_begin(tally, (Transfer){from, .sp = sp}, FUNCTION_STUB);
    return true;
}

/* For a direct jump that is neither in a stub nor an exit. */
ALWAYS_INLINE bool follow_sp_try_jump(Tally *tally, Block *from, const Shortcut *way)
{
    if (RARELY(!way))
        return false;
    uint32_t newest = tally->newest[way->function];
    if (!way->is_entry && newest > tally_top(tally)->base) {
        if (RARELY(tally->has_watches))
            return false;
        while (tally->stack.depth > newest)
            tally_close_frame(tally);
        return true;
    }
    if (RARELY(!way->edge || tally_is_full(tally)))
        return false;
    tally_call_quickly(tally, (Transfer){from, .is_tail = true}, way->function, way->edge);
    return true;
}

/* For an indirect jump that is neither in a stub nor an exit. */
ALWAYS_INLINE bool follow_sp_try_tail_call(Tally *tally, Block *from, const Shortcut *way,
                                           uint64_t sp)
{
    return way && way->is_entry && sp == tally_top(tally)->sp &&
           follow_sp_try_jump(tally, from, way);
}

/* For an indirect jump in a stub. `way` is from the site of the pending call. */
ALWAYS_INLINE bool follow_sp_try_leave_stub(Tally *tally, const Shortcut *way)
{
    if (RARELY(!way || !way->edge || tally_is_full(tally)))
        return false;
    tally_call_quickly(tally, transfer_end_stubs(tally, way->edge), way->function, way->edge);
    return true;
}

/* The `way` for follow_sp_try_leave_stub. */
ALWAYS_INLINE Shortcut *follow_sp_pending_shortcut(const Tally *tally, uint64_t target)
{
    const Block *site = tally->stack.pending.site;
    return site ? follow_sp_shortcut(tally->graph, site, target) : NULL;
}

/* V8's prologue returns with a frame pushed, and its epilogue with the arguments dropped. */
enum {
    RETURN_LEEWAY = 256
};
ALWAYS_INLINE bool may_return_at(const Frame *frame, uint64_t sp)
{
    return sp - frame->sp + RETURN_LEEWAY <= 2 * RETURN_LEEWAY;
}

/* For a return that is neither in a stub nor an exit. */
ALWAYS_INLINE bool follow_sp_try_return(Tally *tally, uint64_t target, uint64_t sp)
{
    return USUALLY(may_return_at(tally_top(tally), sp)) && tally_return_quickly(tally, target);
}

#endif
