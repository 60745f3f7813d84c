/*
 * Follows calls by the stack pointer, for an engine that reports each call, return and jump between
 * functions, and whose threads take turns. The stack pointer tells which frames a longjmp or an
 * exception skips, and when the program has moved to another stack. The one that it left is parked,
 * and charged nothing, until the program comes back to it.
 */
#ifndef GRAPH_FOLLOW_SP_H
#define GRAPH_FOLLOW_SP_H

#include "graph/parked.h"
#include "graph/transfer.h"

enum {
    KNOWN_SITES = 1 << 12
};

typedef struct {
    Tally *tally;   /* of the thread that is running */
    uint32_t epoch; /* a block's shortcut holds only in the epoch that made it */
    Site (*find_site)(uint64_t address);
    Parked *parked;
    struct {
        uint64_t address;
        Site site;
    } known[KNOWN_SITES];
} SpFollower;

/* A zeroed follower needs `find_site`, and this. Call it again after tally_restart. */
void follow_sp_use(SpFollower *follower, Tally *tally);

/* Code was unmapped, so what was known of addresses no longer holds. */
void follow_sp_forget_code(SpFollower *follower);

/*
 * `from` has run, and leads to `target`. The stack pointer is the one that points at the return
 * address: that after a call or jump, and that before a return. A jump within a function needs no
 * event, unless it is indirect and to the function's entry.
 */
void follow_sp_transfer(SpFollower *follower, Block *from, uint64_t target, uint64_t sp);

/* A signal is about to be delivered. */
void follow_sp_interrupt(SpFollower *follower, uint64_t sp);

/* The thread is about to run at `address`, which no transfer led to: its start, or a sigreturn. */
void follow_sp_arrive(SpFollower *follower, uint64_t address, uint64_t sp);
void follow_sp_enter_handler(SpFollower *follower, uint64_t address, uint64_t sp);

/* The rest are short cuts for follow_sp_transfer: each does its whole work, or returns false. */

static inline bool shortcut_holds(const SpFollower *follower, const Block *site, uint64_t target)
{
    return site->shortcut.target == target && site->shortcut.epoch == follower->epoch;
}

/* For a call that is not in a stub. */
ALWAYS_INLINE bool follow_sp_try_call(SpFollower *follower, Block *from, uint64_t target,
                                      uint64_t sp)
{
    Tally *tally = follower->tally;
    if (RARELY(!shortcut_holds(follower, from, target) || sp >= tally_top(tally)->sp))
        return false;
    tally_call_along(tally, (Transfer){from, .sp = sp}, from->shortcut.function,
                     from->shortcut.edge);
    return true;
}

/* For a call to a stub that is not in one. */
ALWAYS_INLINE bool follow_sp_try_call_stub(SpFollower *follower, Block *from, uint64_t sp)
{
    if (RARELY(sp >= tally_top(follower->tally)->sp))
        return false;
    transfer_begin(follower->tally, (Transfer){from, .sp = sp}, FUNCTION_STUB);
    return true;
}

/* For a direct jump that is neither in a stub nor an exit. */
ALWAYS_INLINE bool follow_sp_try_jump(SpFollower *follower, Block *from, uint64_t target)
{
    Tally *tally = follower->tally;
    if (RARELY(!shortcut_holds(follower, from, target)))
        return false;
    uint32_t function = from->shortcut.function;
    if (!from->shortcut.is_entry && transfer_rejoin(tally, function))
        return true;
    if (RARELY(!from->shortcut.edge))
        return false;
    tally_call_along(tally, (Transfer){from, .is_tail = true}, function, from->shortcut.edge);
    return true;
}

/* For an indirect jump in a stub. */
ALWAYS_INLINE bool follow_sp_try_leave_stub(SpFollower *follower, uint64_t target)
{
    const Block *site = follower->tally->stack.pending.site;
    if (RARELY(!site || !shortcut_holds(follower, site, target) || !site->shortcut.edge))
        return false;
    transfer_complete(follower->tally, site->shortcut.function, site->shortcut.edge);
    return true;
}

/* For a return that is neither in a stub nor an exit. */
ALWAYS_INLINE bool follow_sp_try_return(SpFollower *follower, uint64_t target, uint64_t sp)
{
    Tally *tally = follower->tally;
    const Frame *top = tally_top(tally);
    uint32_t base = top->base;
    if (RARELY(top->return_address != target || top->sp != sp || !base))
        return false;
    do
        tally_pop(tally);
    while (RARELY(tally->stack.depth > base));
    return true;
}

#endif
