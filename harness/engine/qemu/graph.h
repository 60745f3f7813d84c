/* The functions and blocks of a running process, and the edges that one thread counts. */
#ifndef ENGINE_QEMU_GRAPH_H
#define ENGINE_QEMU_GRAPH_H

#include "arch/decoder.h"
#include "engine/qemu/token.h"

typedef struct Function Function;
struct Function {
    uint32_t id;
    /* Where an exception thrown through a call in it lands; both are ELF addresses. May be NULL. */
    uint64_t (*landing_pad)(const Function *function, uint64_t return_vaddr);
    const void *owner; /* for `landing_pad` */
};

/* Straight-line code within one function. */
typedef struct {
    Token token;
    uint64_t address, end, bias;
    const Function *function;
    uint64_t target; /* of a direct call or jump */
    uint32_t instructions;
    Flow flow; /* of the last instruction */
    bool conditional;
    bool is_entry;
    bool is_exit; /* it ends with a trampoline's exit */
} Block;

typedef struct {
    Record *record;
    Block *blocks; /* by number; they never move */
    GHashTable *known_blocks;
    GPtrArray *functions;
    const Function *stub; /* of every block that only passes a call on */
    const Block *signal;  /* the call site of all signal handlers */
} Graph;

Graph *graph_new(Record *record);
void graph_free(Graph *graph);

/* The caller keeps these two from running in parallel. */
Function *graph_add_function(Graph *graph, const FunctionRecord *description);
/* Returns the block that is like `model`, which needs no token. */
const Block *graph_add_block(Graph *graph, const Block *model, const uint8_t *lengths);

enum {
    EDGE_CACHE_BITS = 14
};

typedef struct {
    Record *record;
    CounterSet *set;
    GHashTable *all;
    Edge *recent[1 << EDGE_CACHE_BITS];
} EdgeTable;

void edge_table_init(EdgeTable *table, Record *record, CounterSet *set);
void edge_table_clear(EdgeTable *table);
Edge *edge_table_find_slowly(EdgeTable *table, uint32_t site, uint32_t callee);

static inline uint32_t edge_hash(uint32_t site, uint32_t callee)
{
    return site * 0x9e3779b1U + callee * 0x85ebca6bU;
}

/* Makes the edge if it is new. */
static inline Edge *edge_table_find(EdgeTable *table, uint32_t site, uint32_t callee)
{
    Edge **slot = &table->recent[edge_hash(site, callee) >> (32 - EDGE_CACHE_BITS)];
    if (G_UNLIKELY(!*slot || (*slot)->site != site || (*slot)->callee != callee))
        *slot = edge_table_find_slowly(table, site, callee);
    return *slot;
}

#endif
