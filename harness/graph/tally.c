#include "graph/tally.h"

static void choose_counts(Tally *tally)
{
    if (!tally->collecting && !tally->discarded)
        tally->discarded = tally->graph->memory->allocate(tally->block_room * sizeof(uint64_t));
    tally->counts = tally->collecting ? tally->collected : tally->discarded;
}

static void share_counts(Tally *tally, const uint64_t *old, size_t old_room)
{
    uint64_t offset;
    tally->collected = tally->graph->memory->share(tally->block_room * sizeof(uint64_t), &offset);
    /* Writing the zeros too would make every page real. */
    for (size_t i = 0; i < old_room; i++)
        if (old[i])
            tally->collected[i] = old[i];
    tally->record->counts = offset;
    tally->record->count_room = tally->block_room;
    choose_counts(tally);
}

static void join_record(Tally *tally)
{
    Graph *graph = tally->graph;
    tally->generation = ++graph->last_generation;
    tally->number = (uint32_t)graph->tallies.record->count;
    tally->record =
        series_append(&graph->tallies, graph->memory, &(TallyRecord){0}, sizeof(TallyRecord));
    tally->edge_series = (Series){.record = &tally->record->edges};
    share_counts(tally, NULL, 0);
}

void tally_init(Tally *tally, Graph *graph)
{
    *tally = (Tally){.graph = graph,
                     .collecting = graph->collects_at_start,
                     .has_toggles = graph->has_toggles,
                     .block_room = graph->block_room,
                     .function_room = graph->function_room};
    tally->newest = graph->memory->allocate(tally->function_room * sizeof *tally->newest);
    join_record(tally);
}

void tally_clear(Tally *tally)
{
    const Memory *memory = tally->graph->memory;
    stack_clear(&tally->stack, memory);
    map_clear(&tally->edges, memory, 0);
    memory->release(tally->newest, tally->function_room * sizeof *tally->newest);
    memory_release(memory, tally->discarded, tally->block_room * sizeof(uint64_t));
}

void tally_make_room(Tally *tally)
{
    const Graph *graph = tally->graph;
    if (tally->function_room < graph->function_room) {
        tally->newest =
            memory_grow(graph->memory, tally->newest, tally->function_room * sizeof *tally->newest,
                        graph->function_room * sizeof *tally->newest);
        tally->function_room = graph->function_room;
    }
    size_t old_room = tally->block_room;
    if (old_room == graph->block_room)
        return;
    memory_release(graph->memory, tally->discarded, old_room * sizeof(uint64_t));
    tally->discarded = NULL;
    tally->block_room = graph->block_room;
    share_counts(tally, tally->collected, old_room);
}

void tally_collect(Tally *tally, bool collecting)
{
    uint64_t position = tally->counts[COUNT_POSITION];
    tally->counts[COUNT_POSITION] = 0;
    tally->collecting = collecting;
    choose_counts(tally);
    tally->counts[COUNT_POSITION] = position;
}

void tally_toggle_at_entry(Tally *tally, Edge *edge)
{
    if (!graph_function(tally->graph, edge->callee)->toggles_collection)
        return;
    /* The call that turns collection on is part of what is collected. */
    edge->calls += !tally->collecting && edge->site != NO_SITE;
    tally_collect(tally, !tally->collecting);
}

void tally_toggle_at_return(Tally *tally, uint32_t function)
{
    if (graph_function(tally->graph, function)->toggles_collection)
        tally_collect(tally, !tally->collecting);
}

Edge *tally_add_edge(Tally *tally, uint32_t site, uint32_t callee)
{
    const Memory *memory = tally->graph->memory;
    Edge *edge = series_append(&tally->edge_series, memory, &(Edge){.site = site, .callee = callee},
                               sizeof(Edge));
    map_put(&tally->edges, memory, (uint64_t)callee << 32 | site, edge);
    return edge;
}

void tally_grow_stack(Tally *tally)
{
    Stack *stack = &tally->stack;
    uint32_t capacity = stack->capacity ? 2 * stack->capacity : 8;
    stack->frames = memory_grow(tally->graph->memory, stack->frames,
                                stack->capacity * sizeof(Frame), capacity * sizeof(Frame));
    stack->capacity = capacity;
}

void stack_clear(Stack *stack, const Memory *memory)
{
    memory_release(memory, stack->frames, stack->capacity * sizeof(Frame));
    *stack = (Stack){0};
}

/* There is a timed frame for each function on a stack, so this costs nothing for recursion. */
static Frame *next_timed(const Stack *stack, const Frame *frame)
{
    uint32_t depth = frame ? frame->previous_timed : stack->newest_timed;
    return depth ? &stack->frames[depth - 1] : NULL;
}

void tally_toggle_for_stack(Tally *tally)
{
    if (!tally->has_toggles)
        return;
    for (Frame *frame = NULL; (frame = next_timed(&tally->stack, frame));)
        tally_toggle_at_return(tally, frame->function);
}

static Stack take_stack(Tally *tally)
{
    Stack stack = tally->stack;
    tally->stack = (Stack){0};
    for (Frame *frame = NULL; (frame = next_timed(&stack, frame));) {
        frame->previous = tally->newest[frame->function];
        tally->newest[frame->function] = 0;
    }
    stack.generation = tally->generation;
    stack.was_collecting = tally->collecting;
    return stack;
}

/* A stack that leaves in mid-stub may never come back, so the stubs so far are charged now. */
static void charge_stubs(Tally *tally)
{
    Transfer *pending = &tally->stack.pending;
    if (pending->site && pending->since != tally_clock(tally))
        tally_edge(tally, token_block(pending->site->token), FUNCTION_STUB)->stub_cost +=
            tally_clock(tally) - pending->since;
}

Stack tally_suspend(Tally *tally)
{
    charge_stubs(tally);
    for (Frame *frame = NULL; (frame = next_timed(&tally->stack, frame));) {
        frame->timed->inclusive += tally_clock(tally);
        frame->timed->open--;
    }
    return take_stack(tally);
}

void tally_resume(Tally *tally, Stack stack)
{
    for (Frame *frame = NULL; (frame = next_timed(&stack, frame));) {
        tally->newest[frame->function] = frame->previous;
        frame->previous = 0;
        if (stack.generation != tally->generation)
            frame->timed = tally_edge(tally, NO_SITE, frame->function);
        frame->timed->inclusive -= tally_clock(tally);
        frame->timed->open++;
    }
    stack.pending.since = tally_clock(tally);
    stack_clear(&tally->stack, tally->graph->memory);
    tally->stack = stack;
}

void tally_drop_stack(Tally *tally)
{
    Stack stack = tally_suspend(tally);
    stack_clear(&stack, tally->graph->memory);
}

uint32_t stack_find_suspended(const Stack *stack, uint32_t function)
{
    for (Frame *frame = NULL; (frame = next_timed(stack, frame));)
        if (frame->function == function)
            return frame->previous;
    return 0;
}

/* The old record is the parent's, and is not touched. */
void tally_restart(Tally *tally)
{
    Stack stack = take_stack(tally);
    map_clear(&tally->edges, tally->graph->memory, 0);
    join_record(tally);
    tally_resume(tally, stack);
}
