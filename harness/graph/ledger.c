#include "graph/ledger.h"

static size_t surveys_size(const Graph *graph)
{
    return graph->most_room / BLOCKS_PER_FUNCTION * sizeof(Survey);
}

void ledger_open(Ledger *ledger, const Graph *graph, TallyRecord *record)
{
    const Memory *memory = graph->memory;
    ledger_close(ledger, graph);
    if (!graph->ledger_room)
        return;
    uint64_t offset;
    *ledger =
        (Ledger){memory->share(graph->ledger_room * sizeof(LedgerLine), &offset), record,
                 memory->allocate(LEDGER_BUCKETS * sizeof(uint32_t)), .room = graph->ledger_room};
    record->ledger = offset;
    record->entry_count = ROOT_CONTEXT + 1;
    if (!graph->has_contexts)
        return;
    ledger->surveys = memory->allocate(surveys_size(graph));
    ledger->recent_calls = memory->allocate(LEDGER_RECENT_CALLS * sizeof(uint64_t));
    ledger->seen = memory->allocate(graph->most_room * sizeof(uint64_t));
}

void ledger_close(Ledger *ledger, const Graph *graph)
{
    memory_release(graph->memory, ledger->buckets, LEDGER_BUCKETS * sizeof(uint32_t));
    memory_release(graph->memory, ledger->surveys, surveys_size(graph));
    memory_release(graph->memory, ledger->seen, graph->most_room * sizeof(uint64_t));
    memory_release(graph->memory, ledger->recent_calls, LEDGER_RECENT_CALLS * sizeof(uint64_t));
    *ledger = (Ledger){0};
}
