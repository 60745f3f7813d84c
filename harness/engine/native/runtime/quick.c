/*
 * The calls, jumps and returns that gates.S does not follow itself, and tries here before they go
 * the long way. Each takes one of the follower's short cuts, and finds the target's copy; or
 * changes nothing, and returns false. They call no function, take no lock, and keep
 * every register but %rax.
 */
#include "engine/native/runtime/cache.h"
#include "graph/contexts.h"

_Static_assert(offsetof(Tally, ledger.surveys) == TALLY_SURVEYS &&
                   offsetof(Tally, ledger.lines) == TALLY_LINES &&
                   offsetof(Tally, ledger.record) == TALLY_RECORD &&
                   offsetof(Tally, ledger.running) == TALLY_RUNNING &&
                   offsetof(Tally, ledger.since) == TALLY_SINCE &&
                   offsetof(Tally, ledger.recent_calls) == TALLY_RECENT_CALLS &&
                   offsetof(Tally, stack.known_contexts) == TALLY_KNOWN_CONTEXTS &&
                   offsetof(TallyRecord, context) == RECORD_CONTEXT &&
                   offsetof(LedgerLine, entry.count) == LINE_COUNT &&
                   offsetof(LedgerLine, entry.cost) == LINE_COST &&
                   offsetof(LedgerLine, hints) == LINE_HINTS && CONTEXT_NUMBER == CONTEXT_MASK &&
                   (CONTEXT_BORROWED | CONTEXT_SURVEYED) == CONTEXT_FLAGS &&
                   CONTEXT_BITS == CONTEXT_WIDTH && LEDGER_RECENT_FACTOR == RECENT_CALL_FACTOR &&
                   LEDGER_RECENT_CALLS - 1 == RECENT_CALL_MASK && sizeof(LedgerLine) == 1 << 6,
               "scratch.h");

#define QUICK_CODE __attribute__((no_caller_saved_registers, section("quick_code"), aligned(64)))

QUICK_CODE void quick_contexts(void);
QUICK_CODE __attribute__((flatten)) void quick_contexts(void)
{
    Tally *tally = &this_thread()->tally;
    contexts_follow(tally, tally->collecting);
}

/* After a flush a thread must leave the old cache, and the command too may want to be heard. */
ALWAYS_INLINE bool may_go_on(const Thread *thread)
{
    return USUALLY(!__atomic_load_n(&thread->is_stale, __ATOMIC_RELAXED) &&
                   !(uint16_t)SCRATCH(GS_ATTENTION));
}

#define QUICK(name)                                                                                \
    ALWAYS_INLINE bool try_##name(void);                                                           \
    QUICK_CODE bool name(void);                                                                    \
    QUICK_CODE __attribute__((flatten)) bool name(void)                                            \
    {                                                                                              \
        return may_go_on(this_thread()) && try_##name();                                           \
    }                                                                                              \
    ALWAYS_INLINE bool try_##name(void)

ALWAYS_INLINE const ExitSite *site_of(const Thread *thread)
{
    return site_at(thread->registers.site);
}

ALWAYS_INLINE bool is_linked(const ExitSite *site)
{
    return USUALLY(__atomic_load_n(&site->is_linked, __ATOMIC_ACQUIRE));
}

ALWAYS_INLINE Shortcut shortcut_of(const ExitSite *site)
{
    return (Shortcut){.function = site->function,
                      .edge = site->edge,
                      .is_entry = site->is_entry,
                      .reach = site->reach == UINT16_MAX ? ANY_REACH : site->reach};
}

/* Passes `way` on if its target has a copy in the thread's cache, and makes that the next. */
ALWAYS_INLINE const Shortcut *if_copied(const Thread *thread, const Shortcut *way)
{
    const void *code = way ? way->code : NULL;
    SCRATCH(GS_NEXT) = (uintptr_t)code;
    return USUALLY(cache_holds(thread->cache, code)) ? way : NULL;
}

QUICK(quick_careful_call)
{
    Thread *thread = this_thread();
    const ExitSite *site = site_of(thread);
    if (!is_linked(site))
        return false;
    Shortcut way = shortcut_of(site);
    return follow_sp_try_call(&thread->tally, site->block, &way, SCRATCH(GS_SP));
}

QUICK(quick_call_stub)
{
    Thread *thread = this_thread();
    const ExitSite *site = site_of(thread);
    return is_linked(site) && follow_sp_try_call_stub(&thread->tally, site->block, SCRATCH(GS_SP));
}

QUICK(quick_indirect_call)
{
    Thread *thread = this_thread();
    Tally *tally = &thread->tally;
    const ExitSite *site = site_of(thread);
    const Shortcut *way =
        if_copied(thread, follow_sp_shortcut(tally->graph, site->block, SCRATCH(GS_TARGET)));
    if (way && way->reach == ANY_REACH) {
        uint32_t number = token_block(site->block->token);
        thread->recent[recent_index(number, way->target)] =
            (RecentCall){way->target,   (const void *)SCRATCH(GS_NEXT),
                         number,        way->edge,
                         way->function, site->stub ? (uint32_t)site->stub->token : 0};
    }
    if (site->stub)
        return follow_sp_try_call_through(tally, site->block, site->stub, way, SCRATCH(GS_SP));
    return follow_sp_try_call(tally, site->block, way, SCRATCH(GS_SP));
}

QUICK(quick_jump)
{
    Thread *thread = this_thread();
    const ExitSite *site = site_of(thread);
    if (!is_linked(site))
        return false;
    Shortcut way = shortcut_of(site);
    return follow_sp_try_jump(&thread->tally, site->block, &way);
}

QUICK(quick_jump_to_stub)
{
    Thread *thread = this_thread();
    const ExitSite *site = site_of(thread);
    if (!is_linked(site))
        return false;
    transfer_begin(&thread->tally, (Transfer){site->block, .is_tail = true}, FUNCTION_STUB);
    return true;
}

ALWAYS_INLINE bool try_tail_call(Thread *thread, Block *from, uint64_t target)
{
    const Shortcut *way = if_copied(thread, follow_sp_shortcut(thread->tally.graph, from, target));
    return follow_sp_try_tail_call(&thread->tally, from, way, SCRATCH(GS_SP));
}

QUICK(quick_indirect_jump)
{
    Thread *thread = this_thread();
    Tally *tally = &thread->tally;
    Block *from = site_of(thread)->block;
    if (block_is_stub(from))
        return follow_sp_try_leave_stub(
            tally, if_copied(thread, follow_sp_pending_shortcut(tally, SCRATCH(GS_TARGET))));
    return try_tail_call(thread, from, SCRATCH(GS_TARGET));
}

QUICK(quick_table_miss)
{
    Thread *thread = this_thread();
    Block *from = site_of(thread)->block;
    uint64_t target = SCRATCH(GS_TARGET) - table_salt(from);
    return from && try_tail_call(thread, from, target);
}

QUICK(quick_return_popping)
{
    Thread *thread = this_thread();
    Tally *tally = &thread->tally;
    uint64_t sp = SCRATCH(GS_SP) - sizeof(uint64_t) - site_of(thread)->target;
    thread->registers.way_back = (uintptr_t)tally_top(tally)->landing;
    return tally_top(tally)->landing && follow_sp_try_return(tally, SCRATCH(GS_TARGET), sp);
}
