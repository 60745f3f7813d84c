#include "graph/graph.h"

enum {
    FIRST_ROOM = 1 << 14
};

static Departure departure_of(const Block *block)
{
    if (block->is_exit || block->function->id == FUNCTION_STUB)
        return DEPARTS_OTHERWISE;
    if (block->flow == FLOW_NEXT || block->flow == FLOW_JUMP || block->flow == FLOW_INDIRECT_JUMP)
        return DEPARTS_BY_BRANCH;
    if (block->conditional)
        return DEPARTS_OTHERWISE;
    return block->flow == FLOW_RETURN ? DEPARTS_BY_RETURN : DEPARTS_BY_CALL;
}

/* Whether one more fits, of a kind that has `count` so far and takes `blocks` of room for each. */
static bool has_room(Graph *graph, uint32_t count, uint32_t blocks, Limit limit)
{
    if (count * blocks == graph->most_room) {
        graph->memory->stop(graph->most_room == RECORD_MAX_BLOCKS ? limit : LIMIT_SHARED_MEMORY);
        return false;
    }
    if (count * blocks == graph->room)
        graph->room *= 2;
    return true;
}

static size_t edge_records_size(const Graph *graph)
{
    return graph->most_room / BLOCKS_PER_EDGE * sizeof(EdgeRecord);
}

static uint32_t append_edge(Graph *graph, EdgeRecord record)
{
    graph->edge_records[graph->edge_count] = record;
    series_append(&graph->edges, graph->memory, &record, sizeof record);
    return graph->edge_count++;
}

static Block *append_block(Graph *graph, const Block *model)
{
    uint32_t number = graph->block_count++;
    if (number % GRAPH_PAGE == 0)
        graph->block_pages[number / GRAPH_PAGE] =
            graph->memory->allocate(GRAPH_PAGE * sizeof(Block));
    Block *block = graph_block(graph, number);
    *block = *model;
    block->record.function = block->function->id;
    block->token =
        token_new(departure_of(block), block->function->id, block->record.instructions, number);
    series_append(&graph->blocks, graph->memory, &block->record, sizeof block->record);
    Function *function = graph_function(graph, block->function->id);
    block->older_in_function = function->newest_block;
    function->block_count++;
    __atomic_store_n(&function->newest_block, number, __ATOMIC_RELEASE);
    return block;
}

static void attach(Graph *graph, Record *record)
{
    graph->functions = (Series){.record = &record->functions};
    graph->blocks = (Series){.record = &record->blocks};
    graph->edges = (Series){.record = &record->edges};
    graph->tallies = (Series){.record = &record->tallies};
}

Graph *graph_new(const Memory *memory, Record *record, uint32_t fixed_room)
{
    Graph *graph = memory->allocate(sizeof *graph);
    graph->memory = memory;
    graph->room = fixed_room ? fixed_room : FIRST_ROOM;
    graph->most_room = fixed_room ? fixed_room : RECORD_MAX_BLOCKS;
    graph->edge_records = memory->allocate(edge_records_size(graph));
    graph->collects_at_start = true;
    attach(graph, record);
    while (graph->function_count < FIRST_FUNCTION)
        graph_add_function(graph, (FunctionRecord){0}, 0);
    while (graph->edge_count < FIRST_EDGE)
        append_edge(graph, (EdgeRecord){NO_SITE, FUNCTION_STUB});
    Block site = {.function = graph_function(graph, FUNCTION_SIGNAL), .flow = FLOW_INDIRECT_CALL};
    while (graph->block_count < FIRST_BLOCK)
        append_block(graph, &site);
    return graph;
}

void graph_free(Graph *graph)
{
    const Memory *memory = graph->memory;
    for (uint32_t i = 0; i < graph->block_count; i += GRAPH_PAGE)
        memory->release(graph->block_pages[i / GRAPH_PAGE], GRAPH_PAGE * sizeof(Block));
    for (uint32_t i = 0; i < graph->function_count; i += GRAPH_PAGE)
        memory->release(graph->function_pages[i / GRAPH_PAGE], GRAPH_PAGE * sizeof(Function));
    map_clear(&graph->known_blocks, memory, 0);
    map_clear(&graph->known_edges, memory, 0);
    memory->release(graph->edge_records, edge_records_size(graph));
    memory->release(graph, sizeof *graph);
}

void graph_restart(Graph *graph, Record *record)
{
    attach(graph, record);
    for (uint32_t i = 0; i < graph->function_count; i++)
        series_append(&graph->functions, graph->memory, &graph_function(graph, i)->record,
                      sizeof(FunctionRecord));
    for (uint32_t i = 0; i < graph->block_count; i++)
        series_append(&graph->blocks, graph->memory, &graph_block(graph, i)->record,
                      sizeof(BlockRecord));
    for (uint32_t i = 0; i < graph->edge_count; i++)
        series_append(&graph->edges, graph->memory, &graph->edge_records[i], sizeof(EdgeRecord));
    graph->generation++;
}

uint32_t graph_add_edge(Graph *graph, uint32_t site, uint32_t callee)
{
    graph->memory->lock();
    uint32_t edge = graph_find_edge(graph, site, callee); /* another thread may have been first */
    if (!edge && has_room(graph, graph->edge_count, BLOCKS_PER_EDGE, LIMIT_EDGES)) {
        edge = append_edge(graph, (EdgeRecord){site, callee});
        map_put(&graph->known_edges, graph->memory, edge_key(site, callee),
                (void *)(uintptr_t)edge);
    }
    graph->memory->unlock();
    return edge ? edge : EDGE_OVERFLOW;
}

const Function *graph_add_function(Graph *graph, FunctionRecord record, unsigned traits)
{
    if (!has_room(graph, graph->function_count, BLOCKS_PER_FUNCTION, LIMIT_FUNCTIONS))
        return graph_function(graph, FUNCTION_ANONYMOUS);
    uint32_t id = graph->function_count++;
    if (id % GRAPH_PAGE == 0)
        graph->function_pages[id / GRAPH_PAGE] =
            graph->memory->allocate(GRAPH_PAGE * sizeof(Function));
    graph->function_pages[id / GRAPH_PAGE][id % GRAPH_PAGE] =
        (Function){id, traits, .record = record};
    series_append(&graph->functions, graph->memory, &record, sizeof record);
    return graph_function(graph, id);
}

/* All of the description goes in, so that code rewritten in place does not make long chains. */
static uint64_t key_of(const Block *block)
{
    uint64_t key = block->address ^ block->target << 24 ^ (uint64_t)block->function->id << 44;
    for (unsigned i = 0; i < block->record.instructions; i++)
        key = key * 0x100000001b3 + block->record.lengths[i];
    return key;
}

static bool are_alike(const Block *a, const Block *b)
{
    if (a->address != b->address || a->function != b->function || a->flow != b->flow ||
        a->target != b->target || a->conditional != b->conditional || a->is_exit != b->is_exit ||
        a->record.vaddr != b->record.vaddr || a->record.instructions != b->record.instructions)
        return false;
    for (unsigned i = 0; i < a->record.instructions; i++)
        if (a->record.lengths[i] != b->record.lengths[i])
            return false;
    return true;
}

Block *graph_add_block(Graph *graph, const Block *model)
{
    if (model->loads_sp)
        graph_function(graph, model->function->id)->traits |= TRAIT_LOADS_SP;
    uint64_t key = key_of(model);
    Block *first = map_get(&graph->known_blocks, key);
    for (Block *known = first; known; known = known->same_key)
        if (are_alike(known, model))
            return known;
    if (!has_room(graph, graph->block_count, 1, LIMIT_BLOCKS))
        return NULL;
    Block *block = append_block(graph, model);
    block->same_key = first;
    map_put(&graph->known_blocks, graph->memory, key, block);
    return block;
}
