/* The functions, blocks and edges of a running process. All its threads share them. */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "arch/flow.h"
#include "graph/map.h"
#include "graph/series.h"
#include "graph/token.h"

typedef struct {
    uint32_t id;
    unsigned traits;
    FunctionRecord record;
    uint32_t newest_block, block_count;
} Function;

/* What an address is. */
typedef struct {
    const Function *function;
    bool is_entry;
} Site;

typedef struct Shortcut Shortcut; /* see follow_sp.h */

/* Straight-line code within one function. All that a call reads is in the first cache line. */
typedef struct Block Block;
struct Block {
    _Alignas(64) uint64_t address;
    uint64_t end;
    Token token;
    Shortcut *shortcut; /* the newest from here, or NULL */
    void *landing;      /* the engine's: where its code goes on after this block's call, or NULL */
    const Function *function;
    uint64_t target; /* of a direct call or jump */
    Flow flow;       /* of the last instruction */
    bool conditional;
    bool is_entry;
    bool is_exit; /* it ends with a trampoline's exit */
    bool loads_sp;
    BlockRecord record;
    uint32_t older_in_function; /* the number of its function's block before it, or 0 */
    Block *same_key;            /* another that the graph's map has under the same key */
};

enum {
    GRAPH_PAGE = 1 << 10
};

typedef struct {
    /* By number, in pages, so that they never move. */
    Block *block_pages[RECORD_MAX_BLOCKS / GRAPH_PAGE];
    Function *function_pages[RECORD_MAX_FUNCTIONS / GRAPH_PAGE];
    const Memory *memory;
    uint32_t epoch; /* a Shortcut holds only in the epoch that made it */
    uint32_t block_count, function_count, edge_count;
    uint32_t room, most_room; /* in blocks; see tally_size */
    Map known_blocks;
    Map known_edges; /* their numbers, by edge_key */
    Map shortcuts;   /* by shortcut_key */
    Series functions, blocks, edges, tallies;
    EdgeRecord *edge_records; /* a copy of the record's, for the child of a fork */
    uint32_t generation;      /* rises with each fork */
    bool has_toggles;
    bool has_watches; /* some function may have one of TRAITS_WATCHED */
    bool has_contexts;
    bool collects_at_start;
    uint32_t ledger_room; /* in entries, for each tally; 0 if they have no ledger */
    /* Waits until `is_held` is cleared. */
    void (*hold)(Attention *attention);
    /* Dumps or zeroes the counts, as one trait of a function asks. */
    void (*mark)(uint32_t tally, uint32_t function, Trait trait);
} Graph;

/*
 * If threads take turns, `fixed_room` is 0 and each tally grows with the graph: see
 * tally_make_room. If they run at once no tally can move, so each gets room for `fixed_room`
 * blocks from the start.
 */
Graph *graph_new(const Memory *memory, Record *record, uint32_t fixed_room);
void graph_free(Graph *graph);

/* In the child of a fork: writes the graph to a new record, which has no tallies. */
void graph_restart(Graph *graph, Record *record);

/* Takes the lock. Returns the edge's number, which past the limit is EDGE_OVERFLOW. */
uint32_t graph_add_edge(Graph *graph, uint32_t site, uint32_t callee);

/* These two need the lock. Past a limit they give the anonymous function, and NULL. */
const Function *graph_add_function(Graph *graph, FunctionRecord record, unsigned traits);

/* Returns the block that is like `model`, which needs no token and no `record.function`. */
Block *graph_add_block(Graph *graph, const Block *model);

static inline Function *graph_function(const Graph *graph, uint32_t id)
{
    return &graph->function_pages[id / GRAPH_PAGE][id % GRAPH_PAGE];
}

static inline Block *graph_block(const Graph *graph, uint32_t number)
{
    return &graph->block_pages[number / GRAPH_PAGE][number % GRAPH_PAGE];
}

static inline uint64_t edge_key(uint32_t site, uint32_t callee)
{
    return (uint64_t)callee << 32 | site;
}

/* NO_EDGE if it is new. */
ALWAYS_INLINE uint32_t graph_find_edge(const Graph *graph, uint32_t site, uint32_t callee)
{
    return (uint32_t)(uintptr_t)map_get(&graph->known_edges, edge_key(site, callee));
}

static inline bool block_is_stub(const Block *block)
{
    return token_function(block->token) == FUNCTION_STUB;
}

#endif
