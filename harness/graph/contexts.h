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

/* In a frame's context: the call had no room for one of its own, and this is its caller's. */
#define CONTEXT_BORROWED (UINT32_C(1) << 31)

enum {
    SURVEY_COST_OF_BLOCK = 32,
    SURVEY_MOST_DEBT = 1 << 22
};

/* The last eighth of the ledger is kept for system calls. */
ALWAYS_INLINE uint32_t contexts_room(const Ledger *ledger)
{
    return ledger->room - ledger->room / 8;
}

ALWAYS_INLINE bool contexts_may_add(const Ledger *ledger, uint32_t caller)
{
    return (ledger->context_count < LEDGER_FREE_CONTEXTS || !caller ||
            ledger->entries[caller].cost > ledger->since >> LEDGER_SHARE_BITS) &&
           ledger->context_count < LEDGER_MAX_CONTEXTS &&
           ledger->record->entry_count < contexts_room(ledger);
}

ALWAYS_INLINE uint32_t contexts_add(Ledger *ledger, LedgerEntry call)
{
    const LedgerEntry *entries = ledger->entries;
    if (!contexts_may_add(ledger, call.context))
        return 0;
    uint32_t earlier = call.context;
    while (earlier && entries[earlier].function != call.function)
        earlier = entries[earlier].context;
    call.cost = earlier ? CONTEXT_FOLDED | earlier : 0;
    ledger->context_count++;
    return ledger_add(ledger, call, contexts_room(ledger));
}

/* The context that a call from `context` leads to. */
ALWAYS_INLINE uint32_t contexts_enter(Ledger *ledger, uint32_t context, EdgeRecord call,
                                      uint64_t calls)
{
    if (RARELY(context & CONTEXT_BORROWED))
        return context;
    uint32_t at = ledger_find(ledger, context, call.site, call.callee);
    if (RARELY(!at) &&
        !(at = contexts_add(ledger, (LedgerEntry){context, call.site, .function = call.callee}))) {
        ledger->record->lost_context = true;
        return context | CONTEXT_BORROWED;
    }
    LedgerEntry *entry = &ledger->entries[at];
    entry->count += calls;
    return entry->cost & CONTEXT_FOLDED ? (uint32_t)entry->cost : at;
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
            ledger_count(ledger, (LedgerEntry){owner, block, LEDGER_BLOCK, .count = gained},
                         ledger->room / 2);
    }
}

/* Catches up with the tally's stack. Each new frame counts as `calls` calls. */
ALWAYS_INLINE void contexts_follow(Tally *tally, uint64_t calls)
{
    Ledger *ledger = &tally->ledger;
    Stack *stack = &tally->stack;
    uint64_t now = tally_clock(tally);
    if (USUALLY(now >= ledger->since)) {
        ledger->entries[ledger->record->context].cost += now - ledger->since;
        if (ledger->survey)
            ledger->survey->credit += (int64_t)(now - ledger->since);
        ledger->since = now;
    }
    uint32_t *contexts = stack_contexts(stack), depth = stack->depth;
    uint32_t known = stack->known_contexts < depth ? stack->known_contexts : depth;
    /* A call that had to borrow gets a context of its own once it has made its caller dear. */
    if (known && RARELY(contexts[known - 1] & CONTEXT_BORROWED) &&
        contexts_may_add(ledger, contexts[known - 1] & ~CONTEXT_BORROWED))
        while (known && contexts[known - 1] & CONTEXT_BORROWED)
            known--;
    uint32_t context = known ? contexts[known - 1] : ROOT_CONTEXT;
    for (const Frame *frame; known < depth; contexts[known++] = context) {
        frame = &stack->frames[known];
        context = contexts_enter(ledger, context, (EdgeRecord){frame->site, frame->function},
                                 frame->site ? calls : 0);
    }
    stack->known_contexts = depth;
    if (RARELY(stack->looped)) {
        contexts[depth - 1] = context =
            contexts_enter(ledger, context, tally->graph->edge_records[stack->looped], calls);
        stack->looped = NO_EDGE;
    }
    ledger->record->context = context & ~CONTEXT_BORROWED;
    uint32_t id = !depth                       ? FUNCTION_STUB
                  : context & CONTEXT_BORROWED ? tally_top(tally)->function
                                               : ledger->entries[context].function;
    const Function *function = graph_function(tally->graph, id);
    ledger->survey = function->traits & TRAIT_MAY_INLINE ? &ledger->surveys[id] : NULL;
    if (ledger->survey && ledger->survey->owner != context)
        contexts_survey(tally, function, context);
}

#endif
