#include "engine/qemu/graph.h"

#include "engine/qemu/record_writer.h"

static guint hash_block(const void *key)
{
    const Block *block = key;
    return (guint)block->address * 31 + block->instructions;
}

static gboolean blocks_equal(const void *left, const void *right)
{
    const Block *a = left, *b = right;
    return a->address == b->address && a->end == b->end && a->instructions == b->instructions &&
           a->function == b->function && a->bias == b->bias && a->flow == b->flow &&
           a->target == b->target && a->conditional == b->conditional;
}

Graph *graph_new(Record *record)
{
    static const char signal_name[] = "(signal)";
    Graph *graph = g_new0(Graph, 1);
    graph->record = record;
    graph->blocks = g_new(Block, RECORD_MAX_BLOCKS);
    graph->known_blocks = g_hash_table_new(hash_block, blocks_equal);
    graph->functions = g_ptr_array_new_with_free_func(g_free);
    graph->stub = graph_add_function(graph, &(FunctionRecord){0});
    FunctionRecord signal = {.name = record_add_text(record, signal_name, strlen(signal_name))};
    Block site = {.function = graph_add_function(graph, &signal), .flow = FLOW_INDIRECT_CALL};
    graph->signal = graph_add_block(graph, &site, (const uint8_t *)"");
    return graph;
}

void graph_free(Graph *graph)
{
    g_hash_table_unref(graph->known_blocks);
    g_free(graph->blocks);
    g_ptr_array_unref(graph->functions);
    g_free(graph);
}

Function *graph_add_function(Graph *graph, const FunctionRecord *description)
{
    Record *record = graph->record;
    record_require_room(record, record->header.function_count, RECORD_MAX_FUNCTIONS, "functions");
    Function *function = g_new0(Function, 1);
    function->id = record->header.function_count;
    record->functions[function->id] = *description;
    record->header.function_count++;
    g_ptr_array_add(graph->functions, function);
    return function;
}

static Departure departure_of(const Graph *graph, const Block *block)
{
    if (block->is_exit || block->function == graph->stub)
        return DEPARTS_OTHERWISE;
    if (block->flow == FLOW_NEXT || block->flow == FLOW_JUMP || block->flow == FLOW_INDIRECT_JUMP)
        return DEPARTS_BY_BRANCH;
    if (block->conditional)
        return DEPARTS_OTHERWISE;
    return block->flow == FLOW_RETURN ? DEPARTS_BY_RETURN : DEPARTS_BY_CALL;
}

const Block *graph_add_block(Graph *graph, const Block *model, const uint8_t *lengths)
{
    Block *block = g_hash_table_lookup(graph->known_blocks, model);
    if (block)
        return block;
    Record *record = graph->record;
    uint32_t number = record->header.block_count;
    record_require_room(record, number, RECORD_MAX_BLOCKS, "blocks of code");
    block = &graph->blocks[number];
    *block = *model;
    block->token =
        token_new(departure_of(graph, block), block->function->id, block->instructions, number);
    record->blocks[number] =
        (BlockRecord){block->address - block->bias, block->function->id, block->instructions,
                      record_add_text(record, lengths, block->instructions)};
    record->header.block_count++;
    g_hash_table_add(graph->known_blocks, block);
    return block;
}

static guint hash_edge(const void *key)
{
    return edge_hash(((const Edge *)key)->site, ((const Edge *)key)->callee);
}

static gboolean edges_equal(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    return a->site == b->site && a->callee == b->callee;
}

void edge_table_init(EdgeTable *table, Record *record, CounterSet *set)
{
    table->record = record;
    table->set = set;
    table->all = g_hash_table_new(hash_edge, edges_equal);
}

void edge_table_clear(EdgeTable *table)
{
    g_hash_table_remove_all(table->all);
    memset(table->recent, 0, sizeof table->recent);
}

Edge *edge_table_find_slowly(EdgeTable *table, uint32_t site, uint32_t callee)
{
    Edge wanted = {.site = site, .callee = callee};
    Edge *edge = g_hash_table_lookup(table->all, &wanted);
    if (edge)
        return edge;
    record_require_room(table->record, table->set->edge_count, RECORD_MAX_EDGES, "call edges");
    edge = &table->set->edges[table->set->edge_count];
    *edge = wanted;
    table->set->edge_count++;
    g_hash_table_add(table->all, edge);
    return edge;
}
