#include "graph/tally.h"

#include "graph/contexts.h"

static size_t newest_size(uint32_t room)
{
    return room / BLOCKS_PER_FUNCTION * sizeof(uint32_t);
}

static void choose_counts(Tally *tally)
{
    if (!tally->collecting && !tally->discarded)
        tally->discarded = tally->graph->memory->allocate(tally->room * sizeof(uint64_t));
    tally->counts = tally->collecting ? tally->collected : tally->discarded;
}

/* Writing the zeros too would make every page real. */
static void copy_sparsely(uint64_t *to, const uint64_t *from, size_t size)
{
    for (size_t i = 0; i < size / sizeof *to; i++)
        if (from[i])
            to[i] = from[i];
}

/* Takes new counts in the record, and keeps the old ones unless `old_room` is 0. */
static void share_counts(Tally *tally, uint32_t old_room)
{
    uint64_t offset, *counts = tally->graph->memory->share(tally_size(tally->room), &offset);
    copy_sparsely(counts, tally->collected, old_room * sizeof *counts);
    copy_sparsely(counts + tally->room, (const uint64_t *)tally->edges,
                  old_room / BLOCKS_PER_EDGE * sizeof(EdgeCounts));
    tally->collected = counts;
    tally_attention(tally)->is_held = false; /* the command may let go of the old counts only */
    tally->edges = (EdgeCounts *)(counts + tally->room);
    tally->record->counts = offset;
    tally->record->room = tally->room;
    choose_counts(tally);
}

static void join_record(Tally *tally)
{
    Graph *graph = tally->graph;
    tally->number = (uint32_t)graph->tallies.record->count;
    tally->record =
        series_append(&graph->tallies, graph->memory, &(TallyRecord){0}, sizeof(TallyRecord));
    share_counts(tally, 0);
    ledger_open(&tally->ledger, graph, tally->record);
    tally_attention(tally)->has_contexts = graph->has_contexts;
    tally->record->regions = tally->collecting && !graph->collects_at_start;
}

void tally_init(Tally *tally, Graph *graph)
{
    *tally = (Tally){.graph = graph,
                     .collecting = graph->collects_at_start,
                     .has_toggles = graph->has_toggles,
                     .has_watches = graph->has_watches,
                     .room = graph->room};
    tally->newest = graph->memory->allocate(newest_size(tally->room));
    join_record(tally);
}

void tally_clear(Tally *tally)
{
    const Memory *memory = tally->graph->memory;
    stack_clear(&tally->stack, memory);
    ledger_close(&tally->ledger, tally->graph);
    memory->release(tally->newest, newest_size(tally->room));
    memory_release(memory, tally->discarded, tally->room * sizeof(uint64_t));
}

void tally_make_room(Tally *tally)
{
    const Graph *graph = tally->graph;
    uint32_t old_room = tally->room;
    if (old_room == graph->room)
        return;
    tally->room = graph->room;
    tally->newest =
        memory_grow(graph->memory, tally->newest, newest_size(old_room), newest_size(tally->room));
    memory_release(graph->memory, tally->discarded, old_room * sizeof(uint64_t));
    tally->discarded = NULL;
    share_counts(tally, old_room);
}

void tally_collect(Tally *tally, bool collecting)
{
    uint64_t position = tally->counts[COUNT_POSITION];
    tally->counts[COUNT_POSITION] = 0;
    tally->collecting = collecting;
    choose_counts(tally);
    tally->counts[COUNT_POSITION] = position;
}

void tally_toggle(Tally *tally)
{
    tally_collect(tally, !tally->collecting);
    tally->record->regions += tally->collecting ? 1 : -1;
}

void tally_wait_if_held(Tally *tally)
{
    if (__atomic_load_n(&tally_attention(tally)->is_held, __ATOMIC_ACQUIRE) && tally->graph->hold)
        tally->graph->hold(tally_attention(tally));
}

static void follow_contexts(Tally *tally, uint64_t calls)
{
    if (tally->ledger.surveys)
        contexts_follow(tally, calls);
}

void tally_follow_contexts(Tally *tally)
{
    follow_contexts(tally, tally->collecting);
}

void tally_count_syscall(Tally *tally, uint32_t block, uint64_t time)
{
    Ledger *ledger = &tally->ledger;
    if (!tally->collecting)
        return;
    tally_wait_if_held(tally);
    LedgerEntry entry = {ROOT_CONTEXT, block, LEDGER_SYSCALL_BLOCK, .count = 1, .cost = time};
    bool has_room = ledger_count(ledger, entry, ledger->room);
    entry.function = LEDGER_SYSCALL_EDGE;
    for (Frame *frame = NULL; (frame = stack_next_timed(&tally->stack, frame));) {
        entry.number = frame->timed;
        has_room &= ledger_count(ledger, entry, ledger->room);
    }
    if (!has_room)
        tally->graph->memory->stop(LIMIT_SHARED_MEMORY);
}

void tally_note_guess(Tally *tally, uint32_t function)
{
    tally->record->guessed_in = function;
    tally->record->guesses++;
}

uint32_t tally_add_edge(Tally *tally, uint32_t site, uint32_t callee)
{
    uint32_t edge = graph_add_edge(tally->graph, site, callee);
    tally_make_room(tally);
    return edge;
}

static unsigned watches(const Tally *tally, uint32_t function)
{
    return tally->has_watches ? graph_function(tally->graph, function)->traits & TRAITS_WATCHED : 0;
}

static bool toggles(const Tally *tally, const Frame *frame)
{
    return frame->timed && watches(tally, frame->function) & TRAIT_TOGGLES;
}

static void mark(Tally *tally, uint32_t function, Trait trait)
{
    if (watches(tally, function) & trait)
        tally->graph->mark(tally->number, function, trait);
}

void tally_mark_entry(Tally *tally, uint32_t function)
{
    mark(tally, function, TRAIT_DUMP_BEFORE);
    mark(tally, function, TRAIT_ZERO_BEFORE);
}

void tally_mark_end_of_root(Tally *tally)
{
    for (uint32_t depth = tally->stack.depth; depth; depth--)
        mark(tally, tally->stack.frames[depth - 1].function, TRAIT_DUMP_AFTER);
}

void tally_push(Tally *tally, Transfer transfer, uint32_t function, uint32_t edge)
{
    uint32_t depth = tally->stack.depth;
    if (tally_is_full(tally))
        stack_grow(&tally->stack, tally->graph->memory);
    tally_open_frame(tally, transfer, function, edge);
    Frame *frame = tally_top(tally);
    frame->needs_care |= !depth;
    if (tally->stack.depth > depth && watches(tally, function)) {
        frame->needs_care = true;
        frame->landing = NULL;
        if (toggles(tally, frame)) {
            /* The call that turns collection on is part of what is collected. */
            tally->edges[edge].calls += !tally->collecting && transfer.site;
            tally_toggle(tally);
        }
    }
    tally_follow_contexts(tally);
}

void tally_call_along(Tally *tally, Transfer transfer, uint32_t function, uint32_t edge)
{
    tally_wait_if_held(tally);
    tally_mark_entry(tally, function);
    tally->edges[edge].calls += tally->collecting;
    tally_push(tally, transfer, function, edge);
}

void tally_pop_to(Tally *tally, uint32_t depth)
{
    tally_wait_if_held(tally);
    while (tally->stack.depth > depth) {
        uint32_t function = tally_top(tally)->function;
        bool is_toggling = toggles(tally, tally_top(tally));
        tally_close_frame(tally);
        if (is_toggling)
            tally_toggle(tally);
        mark(tally, function, TRAIT_DUMP_AFTER);
    }
    tally_follow_contexts(tally);
}

void tally_toggle_for_stack(Tally *tally)
{
    for (Frame *frame = NULL;
         tally->has_toggles && (frame = stack_next_timed(&tally->stack, frame));)
        if (toggles(tally, frame))
            tally_collect(tally, !tally->collecting);
}

static Stack take_stack(Tally *tally)
{
    Stack stack = tally->stack;
    tally->stack = (Stack){0};
    for (Frame *frame = NULL; (frame = stack_next_timed(&stack, frame));) {
        frame->previous = tally->newest[frame->function];
        tally->newest[frame->function] = 0;
    }
    stack.was_collecting = tally->collecting;
    stack.tally = tally->number;
    return stack;
}

/* A stack that leaves in mid-stub may never come back, so the stubs so far are charged now. */
static void charge_stubs(Tally *tally)
{
    const Transfer *pending = &tally->stack.pending;
    if (!pending->site || pending->since == tally_clock(tally))
        return;
    uint32_t edge = tally_edge(tally, token_block(pending->site->token), FUNCTION_STUB);
    tally->edges[edge].stub_cost += tally_clock(tally) - pending->since;
}

Stack tally_suspend(Tally *tally)
{
    tally_wait_if_held(tally);
    charge_stubs(tally);
    for (Frame *frame = NULL; (frame = stack_next_timed(&tally->stack, frame));)
        tally->edges[frame->timed].inclusive += tally_clock(tally) + EDGE_OPEN;
    tally->stack.generation = tally->graph->generation;
    Stack stack = take_stack(tally);
    tally_follow_contexts(tally);
    return stack;
}

void tally_resume(Tally *tally, Stack stack)
{
    for (Frame *frame = NULL; (frame = stack_next_timed(&stack, frame));) {
        /* A call that was made before a fork is in the parent's profile alone. */
        if (stack.generation != tally->graph->generation)
            frame->timed = tally_edge(tally, NO_SITE, frame->function);
        tally->newest[frame->function] = frame->previous;
        frame->previous = 0;
        tally->edges[frame->timed].inclusive -= tally_clock(tally) + EDGE_OPEN;
    }
    stack.pending.since = tally_clock(tally);
    stack_clear(&tally->stack, tally->graph->memory);
    if (stack.tally != tally->number || stack.generation != tally->graph->generation)
        stack.known_contexts = 0; /* they are another ledger's */
    tally->stack = stack;
    follow_contexts(tally, 0);
}

void tally_drop_stack(Tally *tally)
{
    Stack stack = tally_suspend(tally);
    stack_clear(&stack, tally->graph->memory);
}

/* The old record is the parent's, and is not touched. */
void tally_restart(Tally *tally)
{
    Stack stack = take_stack(tally);
    join_record(tally);
    tally_resume(tally, stack);
}
