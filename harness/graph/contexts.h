/*
 * Records whole stacks, as a tree of contexts in the tally's ledger. After each call or return, the
 * instructions since the last one go to the context that ran them.
 *
 * That does not tell which inlined functions they were in; the counts of blocks do. So when a
 * function goes on in another context than last time, a survey gives the earlier context all that
 * the function's blocks have gained. A function pays for its surveys with the instructions that it
 * runs. If it is too brief for that, it is surveyed now and then, and the command scales up.
 *
 * All of this is in line and calls nothing, so that an engine's short cuts can hold it.
 */
#ifndef GRAPH_CONTEXTS_H
#define GRAPH_CONTEXTS_H

#include "graph/tally.h"

/* A context is the number of its entry, and these. */
enum {
    CONTEXT_NUMBER = LEDGER_MAX_ENTRIES - 1,
    CONTEXT_BORROWED =
        LEDGER_MAX_ENTRIES, /* the call had no room for its own, and has its caller's */
    CONTEXT_SURVEYED = 2 * LEDGER_MAX_ENTRIES, /* its function has TRAIT_MAY_INLINE */
    CONTEXT_BITS = 22,
    CONTEXT_CALLED =
        1 << CONTEXT_BITS /* only in `running`: an engine has put off counting its call */
};

enum {
    SURVEY_COST_OF_BLOCK = 32,
    SURVEY_MOST_DEBT = 1 << 22
};

/* The last eighth of the ledger is kept for system calls. */
ALWAYS_INLINE uint32_t contexts_room(const Ledger *ledger)
{
    return ledger->room - ledger->room / 8;
}

ALWAYS_INLINE LedgerLine *contexts_line(const Ledger *ledger, uint32_t context)
{
    return &ledger->lines[context & CONTEXT_NUMBER];
}

/* The last contexts are ever harder to get, so that some are left for dear work that comes late. */
ALWAYS_INLINE bool contexts_may_add(const Ledger *ledger, uint32_t caller)
{
    enum {
        DOUBLING_BITS = 13 /* the share doubles with each 8,192 */
    };
    uint32_t steps_left = (LEDGER_MAX_CONTEXTS - ledger->context_count) >> DOUBLING_BITS;
    unsigned bits = steps_left < LEDGER_SHARE_BITS - 4 ? steps_left + 4 : LEDGER_SHARE_BITS;
    return (ledger->context_count < LEDGER_FREE_CONTEXTS || !(caller & CONTEXT_NUMBER) ||
            contexts_line(ledger, caller)->entry.cost > ledger->since >> bits) &&
           ledger->context_count < LEDGER_MAX_CONTEXTS &&
           ledger->record->entry_count < contexts_room(ledger);
}

ALWAYS_INLINE uint32_t contexts_add(Ledger *ledger, LedgerEntry call)
{
    if (!contexts_may_add(ledger, call.context))
        return 0;
    uint32_t earlier = call.context;
    while (earlier && ledger->lines[earlier].entry.function != call.function)
        earlier = ledger->lines[earlier].entry.context;
    call.cost = earlier ? CONTEXT_FOLDED | earlier : 0;
    ledger->context_count++;
    return ledger_add(ledger, call, contexts_room(ledger));
}

/*
 * A search of the ledger misses the processor's cache several times, so two kinds of hint come
 * first: four calls in the caller's own line, and a table of recent calls. A hint is a key, and
 * then the callee's context.
 */
ALWAYS_INLINE uint64_t contexts_key(uint32_t site_or_caller, uint32_t function)
{
    return ((uint64_t)site_or_caller * RECORD_MAX_FUNCTIONS + function) << CONTEXT_BITS;
}

ALWAYS_INLINE uint64_t *contexts_recent(const Ledger *ledger, uint32_t caller, EdgeRecord call)
{
    return &ledger->recent_calls[(caller * LEDGER_RECENT_FACTOR + call.callee + call.site) %
                                 LEDGER_RECENT_CALLS];
}

/* The callee's context, or 0. */
ALWAYS_INLINE uint32_t contexts_hint(const Ledger *ledger, uint32_t caller, EdgeRecord call)
{
    const uint64_t *hints = contexts_line(ledger, caller)->hints;
    uint64_t least = UINT64_MAX, key = contexts_key(call.site, call.callee);
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++)
        least = (hints[i] ^ key) < least ? hints[i] ^ key : least;
    if (least >> CONTEXT_BITS)
        least = *contexts_recent(ledger, caller, call) ^ contexts_key(caller, call.callee);
    return least >> CONTEXT_BITS ? 0 : (uint32_t)least;
}

ALWAYS_INLINE void contexts_leave_hints(Ledger *ledger, uint32_t caller, EdgeRecord call,
                                        uint32_t callee)
{
    uint64_t *hints = contexts_line(ledger, caller)->hints,
             key = contexts_key(call.site, call.callee);
    unsigned at = (unsigned)map_hash(ledger->since) % 4;
    for (unsigned i = 4; i--;)
        at = !hints[i] ? i : at;
    for (unsigned i = 0; i < 4; i++)
        at = (hints[i] ^ key) >> CONTEXT_BITS == 0 ? i : at;
    hints[at] = key | callee;
    *contexts_recent(ledger, caller, call) = contexts_key(caller, call.callee) | callee;
}

ALWAYS_INLINE uint32_t contexts_with_trait(const Tally *tally, uint32_t context, uint32_t function)
{
    return context |
           (graph_function(tally->graph, function)->traits & TRAIT_MAY_INLINE ? CONTEXT_SURVEYED
                                                                              : 0);
}

/* The context that a call from `context` leads to. */
ALWAYS_INLINE uint32_t contexts_enter(Tally *tally, uint32_t context, EdgeRecord call)
{
    Ledger *ledger = &tally->ledger;
    uint32_t caller = context & CONTEXT_NUMBER;
    if (context & CONTEXT_BORROWED)
        return contexts_with_trait(tally, caller | CONTEXT_BORROWED, call.callee);
    /* Call sites make many more contexts, and matter only where they may lie in inlined functions.
     */
    call.site = context & CONTEXT_SURVEYED ? call.site : NO_SITE;
    uint32_t callee = contexts_hint(ledger, caller, call);
    if (USUALLY(callee) && !(callee & CONTEXT_BORROWED && contexts_may_add(ledger, caller)))
        return callee;
    uint32_t at = ledger_find(ledger, caller, call.site, call.callee);
    if (!at &&
        !(at = contexts_add(ledger, (LedgerEntry){caller, call.site, .function = call.callee})))
        ledger->record->lost_context = true;
    uint64_t cost = ledger->lines[at].entry.cost;
    callee = contexts_with_trait(tally,
                                 !at                     ? caller | CONTEXT_BORROWED
                                 : cost & CONTEXT_FOLDED ? (uint32_t)cost
                                                         : at,
                                 call.callee);
    contexts_leave_hints(ledger, caller, call, callee);
    return callee;
}

/* `function` is about to run in `context`, which is not the owner of its survey. */
ALWAYS_INLINE void contexts_survey(Tally *tally, const Function *function, uint32_t context)
{
    Ledger *ledger = &tally->ledger;
    Survey *survey = ledger->survey;
    uint32_t owner = survey->owner;
    /* A survey after mixed contexts only starts a new count, so it waits until several can follow.
     */
    int64_t least = owner & CONTEXT_BORROWED ? -SURVEY_MOST_DEBT / 2 : -SURVEY_MOST_DEBT;
    survey->owner =
        survey->credit < least || context & CONTEXT_BORROWED ? CONTEXT_BORROWED : context;
    if (!owner || survey->credit < least || owner & survey->owner & CONTEXT_BORROWED)
        return;
    survey->credit -= (int64_t)function->block_count * SURVEY_COST_OF_BLOCK;
    for (uint32_t block = __atomic_load_n(&function->newest_block, __ATOMIC_ACQUIRE); block;
         block = graph_block(tally->graph, block)->older_in_function) {
        uint64_t gained = block < tally->room ? tally->collected[block] - ledger->seen[block] : 0;
        if (!gained)
            continue;
        ledger->seen[block] += gained;
        if (!(owner & CONTEXT_BORROWED))
            ledger_count(
                ledger, (LedgerEntry){owner & CONTEXT_NUMBER, block, LEDGER_BLOCK, .count = gained},
                ledger->room / 2);
    }
}

/* Catches up with the tally's stack. Each new frame counts as `calls` calls. */
ALWAYS_INLINE void contexts_follow(Tally *tally, uint64_t calls)
{
    Ledger *ledger = &tally->ledger;
    Stack *stack = &tally->stack;
    uint64_t now = tally_clock(tally);
    now = now > ledger->since ? now : ledger->since; /* follow_order.c can set the clock back */
    LedgerEntry *last = &contexts_line(ledger, ledger->running)->entry;
    last->cost += now - ledger->since;
    last->count += ledger->running >> CONTEXT_BITS;
    if (ledger->running & CONTEXT_SURVEYED)
        ledger->survey->credit += (int64_t)(now - ledger->since);
    ledger->since = now;
    uint32_t *contexts = stack_contexts(stack), depth = stack->depth;
    uint32_t known = stack->known_contexts < depth ? stack->known_contexts : depth;
    /* A call that had to borrow gets a context of its own once it has made its caller dear. */
    if (known && RARELY(contexts[known - 1] & CONTEXT_BORROWED) &&
        contexts_may_add(ledger, contexts[known - 1]))
        while (known && contexts[known - 1] & CONTEXT_BORROWED)
            known--;
    uint32_t context = known ? contexts[known - 1] : ROOT_CONTEXT;
    for (; known < depth; contexts[known++] = context) {
        const Frame *frame = &stack->frames[known];
        context = contexts_enter(tally, context, (EdgeRecord){frame->site, frame->function});
        contexts_line(ledger, context)->entry.count +=
            frame->site && !(context & CONTEXT_BORROWED) ? calls : 0;
    }
    if (RARELY(stack->looped)) {
        contexts[depth - 1] = context =
            contexts_enter(tally, context, tally->graph->edge_records[stack->looped]);
        contexts_line(ledger, context)->entry.count += context & CONTEXT_BORROWED ? 0 : calls;
        stack->looped = NO_EDGE;
    }
    stack->known_contexts = depth;
    ledger->running = context;
    ledger->record->context = context & CONTEXT_NUMBER;
    if (!(context & CONTEXT_SURVEYED))
        return;
    uint32_t id = context & CONTEXT_BORROWED ? tally_top(tally)->function
                                             : contexts_line(ledger, context)->entry.function;
    ledger->survey = &ledger->surveys[id];
    if (ledger->survey->owner != context)
        contexts_survey(tally, graph_function(tally->graph, id), context);
}

#endif
