#include "graph_audit.h"

#include "graph_memory.h"

static uint64_t mix(uint64_t digest, uint64_t value)
{
    return (digest ^ digest >> 31 ^ value) * UINT64_C(0x9e3779b97f4a7c15);
}

void audit_stack(const Tally *tally, Outcome *outcome)
{
    const Stack *stack = &tally->stack;
    uint32_t newest[FUNCTIONS] = {0};
    const Frame *timed = NULL;
    REQUIRE(stack->depth <= stack->capacity);
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Frame *frame = &stack->frames[i];
        REQUIRE(frame->function < FUNCTIONS);
        REQUIRE(frame->base == i || (i && frame->base == frame[-1].base));
        REQUIRE(frame->previous == newest[frame->function]);
        REQUIRE(frame->previous <= frame->base);
        REQUIRE(!frame->timed == !!frame->previous);
        newest[frame->function] = i + 1;
        outcome->digest = mix(mix(outcome->digest, frame->function), frame->sp);
        if (!frame->timed)
            continue;
        REQUIRE(tally->graph->edge_records[frame->timed].callee == frame->function);
        REQUIRE((int64_t)tally->edges[frame->timed].inclusive < 0);
        REQUIRE(stack_next_timed(stack, frame) == timed);
        timed = frame;
    }
    REQUIRE(stack_next_timed(stack, NULL) == timed);
    for (unsigned function = 0; function < FUNCTIONS; function++)
        REQUIRE(tally->newest[function] == newest[function]);
    outcome->depth = stack->depth;
}

static const BlockRecord *block_at(const Record *record, uint64_t number)
{
    return record_item(&record->blocks, number, sizeof(BlockRecord));
}

/* Returns the clock. */
static uint64_t read_blocks(const Record *record, const TallyRecord *tally, Costs *costs)
{
    const uint64_t *counts = record_at(tally->counts);
    uint64_t total = 0;
    REQUIRE(record->blocks.count <= tally->room);
    for (uint64_t i = FIRST_BLOCK; i < record->blocks.count; i++) {
        const BlockRecord *block = block_at(record, i);
        costs->self[block->function] += counts[i] * block->instructions;
        total += counts[i] * block->instructions;
    }
    REQUIRE(total == counts[COUNT_CLOCK]);
    return total;
}

void audit_record(const Record *record, const Tally *tally, Outcome *outcome)
{
    Costs *costs = &outcome->costs;
    *costs = (Costs){0};
    const TallyRecord *shared = record_item(&record->tallies, tally->number, sizeof *shared);
    uint64_t clock = read_blocks(record, shared, costs), open[FUNCTIONS] = {0};
    for (uint64_t i = 0; i < record->edges.count; i++) {
        const EdgeRecord *edge = record_item(&record->edges, i, sizeof *edge);
        const EdgeCounts *counts = record_edge_counts(shared, i);
        bool is_open = (int64_t)counts->inclusive < 0;
        uint64_t inclusive = counts->inclusive + is_open * (clock + EDGE_OPEN);
        uint32_t caller = block_at(record, edge->site)->function;
        REQUIRE(edge->callee < FUNCTIONS);
        REQUIRE(inclusive <= clock && counts->stub_cost <= clock);
        open[edge->callee] += is_open;
        costs->inclusive[edge->callee] += inclusive;
        costs->self[caller] += counts->stub_cost;
        costs->self[STUB] -= counts->stub_cost;
        if (edge->site != NO_SITE)
            costs->calls[caller][edge->callee] += counts->calls;
        /* A sum, so that neither the order of the edges nor an empty one matters. */
        outcome->digest += mix(mix(mix(0, counts->calls), inclusive), counts->stub_cost) *
                           (mix(edge->site, (uint64_t)edge->callee << 32) | 1);
    }
    for (unsigned function = 0; function < FUNCTIONS; function++)
        REQUIRE(open[function] == (tally->newest[function] != 0));
    outcome->clock = clock;
    outcome->guesses = shared->guesses;
}
