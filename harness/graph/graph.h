/* The functions and blocks of a running process. All its threads share them. */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "arch/flow.h"
#include "graph/map.h"
#include "graph/series.h"
#include "graph/token.h"

typedef struct {
    uint32_t id;
    bool toggles_collection;
    FunctionRecord record;
} Function;

/* What an address is. */
typedef struct {
    const Function *function;
    bool is_entry;
} Site;

/* Where a block last led, for the follower that goes by the stack pointer. */
typedef struct {
    uint64_t target;
    Edge *edge;
    uint32_t function, epoch;
    bool is_entry;
} Shortcut;

/* Straight-line code within one function. All that a call reads is in the first cache line. */
typedef struct Block Block;
struct Block {
    _Alignas(64) uint64_t address;
    uint64_t end;
    Token token;
    Shortcut shortcut;
    const Function *function;
    uint64_t target; /* of a direct call or jump */
    Flow flow;       /* of the last instruction */
    bool conditional;
    bool is_entry;
    bool is_exit; /* it ends with a trampoline's exit */
    BlockRecord record;
    Block *same_key; /* another that the graph's map has under the same key */
};

enum {
    GRAPH_PAGE = 1 << 10
};

typedef struct {
    /* By number, in pages, so that they never move. */
    Block *block_pages[RECORD_MAX_BLOCKS / GRAPH_PAGE];
    Function *function_pages[RECORD_MAX_FUNCTIONS / GRAPH_PAGE];
    const Memory *memory;
    uint32_t block_count, function_count;
    /* How many of each a tally must have room for. */
    uint32_t block_room, function_room;
    Map known_blocks;
    Series functions, blocks, tallies;
    uint32_t last_generation; /* of its tallies */
    bool has_toggles;
    bool collects_at_start;
} Graph;

/*
 * If threads run in parallel, each tally gets room for the most blocks there can be. If they take
 * turns, the room grows with the graph: see tally_make_room.
 */
Graph *graph_new(const Memory *memory, Record *record, bool threads_run_in_parallel);
void graph_free(Graph *graph);

/* In the child of a fork: writes the functions and blocks to a new record, which has no tallies. */
void graph_restart(Graph *graph, Record *record);

/* Calls of these two must not overlap. Past a limit they give the anonymous function, and NULL. */
const Function *graph_add_function(Graph *graph, FunctionRecord record, bool toggles_collection);

/* Returns the block that is like `model`, which needs no token and no `record.function`. */
Block *graph_add_block(Graph *graph, const Block *model);

static inline const Function *graph_function(const Graph *graph, uint32_t id)
{
    return &graph->function_pages[id / GRAPH_PAGE][id % GRAPH_PAGE];
}

static inline Block *graph_block(const Graph *graph, uint32_t number)
{
    return &graph->block_pages[number / GRAPH_PAGE][number % GRAPH_PAGE];
}

static inline bool block_is_stub(const Block *block)
{
    return token_function(block->token) == FUNCTION_STUB;
}

#endif
