#include "engine/counts.h"

#include "graph/token.h"

GraphCopy graph_copy_new(void)
{
    return (GraphCopy){g_array_new(FALSE, FALSE, sizeof(FunctionRecord)),
                       g_array_new(FALSE, FALSE, sizeof(BlockRecord)),
                       g_array_new(FALSE, FALSE, sizeof(EdgeRecord)), false};
}

void graph_copy_clear(GraphCopy *graph)
{
    g_array_unref(graph->functions);
    g_array_unref(graph->blocks);
    g_array_unref(graph->edges);
}

/* Appends the items that `items` does not have yet. False if some lie outside the lease. */
static bool read_series(const Lease *lease, const SeriesRecord *series, GArray *items, guint most)
{
    uint64_t count = __atomic_load_n(&series->count, __ATOMIC_ACQUIRE), first = 0;
    size_t size = g_array_get_element_size(items);
    for (unsigned chunk = 0; count <= most && items->len < count; chunk++) {
        uint64_t length = (uint64_t)SERIES_FIRST_CHUNK << chunk;
        const char *bytes = lease_at(lease, series->chunks[chunk], length * size);
        if (!bytes)
            break;
        if (items->len < first + length)
            g_array_append_vals(items, bytes + (items->len - first) * size,
                                (guint)(MIN(count, first + length) - items->len));
        first += length;
    }
    return items->len == count;
}

/* Each list is read before those that it refers to, since a running process adds in that order. */
void counts_update_graph(const Lease *lease, GraphCopy *graph)
{
    const Record *record = &lease->header->record;
    guint known_blocks = graph->blocks->len, known_edges = graph->edges->len;
    graph->is_damaged |= !read_series(lease, &record->edges, graph->edges, RECORD_MAX_EDGES);
    graph->is_damaged |= !read_series(lease, &record->blocks, graph->blocks, RECORD_MAX_BLOCKS);
    graph->is_damaged |=
        !read_series(lease, &record->functions, graph->functions, RECORD_MAX_FUNCTIONS);
    if (graph->functions->len < FIRST_FUNCTION && (graph->blocks->len || graph->edges->len)) {
        graph->is_damaged = true;
        g_array_append_vals(graph->functions, (FunctionRecord[FIRST_FUNCTION]){0}, FIRST_FUNCTION);
    }
    for (guint i = known_blocks; i < graph->blocks->len; i++) {
        BlockRecord *block = &g_array_index(graph->blocks, BlockRecord, i);
        if (block->function >= graph->functions->len ||
            block->instructions > BLOCK_MAX_INSTRUCTIONS) {
            *block = (BlockRecord){0};
            graph->is_damaged = true;
        }
    }
    for (guint i = MAX(known_edges, FIRST_EDGE); i < graph->edges->len; i++) {
        EdgeRecord *edge = &g_array_index(graph->edges, EdgeRecord, i);
        if (edge->site >= graph->blocks->len || edge->callee >= graph->functions->len) {
            *edge = (EdgeRecord){NO_SITE, FUNCTION_STUB};
            graph->is_damaged = true;
        }
    }
}

static Counts *counts_like(Counts model)
{
    model.executions = g_array_new(FALSE, FALSE, sizeof(Executions));
    model.calls = g_array_new(FALSE, FALSE, sizeof(Calls));
    model.entries = g_array_new(FALSE, FALSE, sizeof(LedgerEntry));
    return g_memdup2(&model, sizeof model);
}

void counts_free(void *data)
{
    Counts *counts = data;
    if (!counts)
        return;
    g_array_unref(counts->executions);
    g_array_unref(counts->calls);
    g_array_unref(counts->entries);
    g_free(counts);
}

/* Walks an array in the store, but for the pages that were never written. */
typedef struct {
    const Store *store;
    uint64_t offset, item_size;
    uint32_t count;
    uint32_t next, written_until;
} SparseWalk;

static bool walk_on(SparseWalk *walk, uint32_t *index)
{
    if (walk->next >= walk->written_until && walk->next < walk->count) {
        uint64_t size = walk->item_size, from = walk->offset + walk->next * size;
        Extent part =
            store_written_part(walk->store, (Extent){from, (walk->count - walk->next) * size});
        walk->next = (uint32_t)((part.offset - walk->offset) / size);
        walk->written_until =
            (uint32_t)((part.offset + part.size - walk->offset + size - 1) / size);
    }
    *index = walk->next++;
    return *index < walk->count;
}

/* Returns the clock. The stored one can be a block ahead of the counts in a killed process. */
static uint64_t read_executions(const Store *store, const TallyRecord *tally,
                                const GraphCopy *graph, Counts *counts)
{
    const uint64_t *all = (const uint64_t *)(store->memory + tally->counts);
    SparseWalk walk = {store, tally->counts, sizeof *all, MIN(tally->room, graph->blocks->len),
                       .next = FIRST_BLOCK};
    uint64_t clock = 0;
    for (uint32_t i; walk_on(&walk, &i);) {
        Executions executions = {i, all[i]};
        clock += executions.count * g_array_index(graph->blocks, BlockRecord, i).instructions;
        if (executions.count)
            g_array_append_val(counts->executions, executions);
    }
    return clock;
}

static bool is_empty(EdgeCounts counts)
{
    return !counts.calls && !counts.inclusive && !counts.stub_cost;
}

static void read_calls(const Store *store, const TallyRecord *tally, const GraphCopy *graph,
                       uint64_t clock, Counts *counts)
{
    uint64_t offset = tally->counts + tally->room * sizeof(uint64_t);
    const EdgeCounts *all = (const EdgeCounts *)(store->memory + offset);
    SparseWalk walk = {store, offset, sizeof *all,
                       MIN(tally->room / BLOCKS_PER_EDGE, graph->edges->len), .next = FIRST_EDGE};
    for (uint32_t i; walk_on(&walk, &i);) {
        Calls calls = {i, all[i]};
        uint64_t *inclusive = &calls.counts.inclusive;
        *inclusive += (int64_t)*inclusive < 0 ? clock + EDGE_OPEN : 0;
        /* A process that was killed, or still runs, can be halfway through a call or return. */
        *inclusive = (int64_t)*inclusive < 0 ? 0 : MIN(*inclusive, clock);
        if (!is_empty(calls.counts))
            g_array_append_val(counts->calls, calls);
    }
}

static bool is_context(const GArray *entries, uint32_t index)
{
    return index < entries->len &&
           g_array_index(entries, LedgerEntry, index).function < LEDGER_BLOCK;
}

static bool is_known(const GraphCopy *graph, const LedgerEntry *entry)
{
    return (entry->function < graph->functions->len ||
            (entry->function >= LEDGER_BLOCK && entry->function <= LEDGER_SYSCALL_EDGE)) &&
           entry->number <
               (entry->function == LEDGER_SYSCALL_EDGE ? graph->edges : graph->blocks)->len;
}

/* A process that still runs may have entries that are newer than the graph's copy. They wait. */
static void read_ledger(const Lease *lease, const TallyRecord *tally, GraphCopy *graph,
                        uint64_t clock, Counts *counts)
{
    const LedgerLine *all =
        lease_at(lease, tally->ledger, (uint64_t)tally->entry_count * sizeof *all);
    GArray *entries = counts->entries;
    if (!all || tally->entry_count > LEDGER_MAX_ENTRIES) {
        graph->is_damaged = true;
        return;
    }
    g_array_set_size(entries, tally->entry_count);
    for (guint i = 0; i < entries->len; i++) {
        LedgerEntry *entry = &g_array_index(entries, LedgerEntry, i);
        *entry = all[i].entry;
        bool is_sound = i ? entry->context < i && is_context(entries, entry->context)
                          : !entry->function && !entry->context;
        graph->is_damaged |= !is_sound;
        if (!is_sound || !is_known(graph, entry))
            g_array_set_size(entries, i);
        else if (entry->function < LEDGER_BLOCK && i && entry->cost & CONTEXT_FOLDED)
            *entry = (LedgerEntry){.function = LEDGER_BLOCK};
        else if (entry->function < LEDGER_BLOCK)
            clock -= entry->cost = MIN(entry->cost, clock);
    }
    if (is_context(entries, tally->context))
        g_array_index(entries, LedgerEntry, tally->context).cost += clock;
}

const uint64_t *counts_head(const Lease *lease, const TallyRecord *tally)
{
    return tally->room >= FIRST_BLOCK ? lease_at(lease, tally->counts, tally_size(tally->room))
                                      : NULL;
}

static Counts *read_tally(const Lease *lease, const TallyRecord *tally, GraphCopy *graph)
{
    const uint64_t *head = counts_head(lease, tally);
    uint32_t running = head ? token_function(head[COUNT_POSITION]) : 0;
    Counts *counts = counts_like(
        (Counts){.thread = tally->thread,
                 .running = running < graph->functions->len ? running : 0,
                 .is_waiting = tally->is_waiting,
                 .has_lost_context = tally->lost_context,
                 .guessed_in = tally->guessed_in < graph->functions->len ? tally->guessed_in : 0,
                 .guesses = tally->guesses});
    /* A tally that is just being made has no room yet. */
    graph->is_damaged |= !head && tally->room;
    if (!head)
        return counts;
    uint64_t clock = read_executions(lease->store, tally, graph, counts);
    read_calls(lease->store, tally, graph, clock, counts);
    if (tally->entry_count)
        read_ledger(lease, tally, graph, clock, counts);
    return counts;
}

GPtrArray *counts_read(const Lease *lease, GraphCopy *graph, uint32_t first, uint32_t last)
{
    counts_update_graph(lease, graph);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(TallyRecord));
    graph->is_damaged |=
        !read_series(lease, &lease->header->record.tallies, tallies, RECORD_MAX_FUNCTIONS);
    GPtrArray *all = g_ptr_array_new_with_free_func(counts_free);
    for (guint i = first; i < tallies->len && i <= last; i++)
        g_ptr_array_add(all, read_tally(lease, &g_array_index(tallies, TallyRecord, i), graph));
    return all;
}

static uint64_t excess(uint64_t now, uint64_t before)
{
    return now > before ? now - before : 0;
}

static void add_new_executions(GArray *added, const GArray *now, const GArray *before)
{
    const Executions *old = (const Executions *)before->data;
    for (guint i = 0, j = 0; i < now->len; i++) {
        Executions executions = g_array_index(now, Executions, i);
        while (j < before->len && old[j].block < executions.block)
            j++;
        if (j < before->len && old[j].block == executions.block)
            executions.count = excess(executions.count, old[j].count);
        if (executions.count)
            g_array_append_val(added, executions);
    }
}

static void add_new_calls(GArray *added, const GArray *now, const GArray *before)
{
    const Calls *old = (const Calls *)before->data;
    for (guint i = 0, j = 0; i < now->len; i++) {
        Calls calls = g_array_index(now, Calls, i);
        while (j < before->len && old[j].edge < calls.edge)
            j++;
        if (j < before->len && old[j].edge == calls.edge)
            calls.counts = (EdgeCounts){excess(calls.counts.calls, old[j].counts.calls),
                                        excess(calls.counts.inclusive, old[j].counts.inclusive),
                                        excess(calls.counts.stub_cost, old[j].counts.stub_cost)};
        if (!is_empty(calls.counts))
            g_array_append_val(added, calls);
    }
}

Counts *counts_since(const Counts *now, const Counts *before)
{
    static const GArray none;
    Counts *added = counts_like(*now);
    added->guesses = excess(now->guesses, before ? before->guesses : 0);
    add_new_executions(added->executions, now->executions, before ? before->executions : &none);
    add_new_calls(added->calls, now->calls, before ? before->calls : &none);
    g_array_append_vals(added->entries, now->entries->data, now->entries->len);
    for (guint i = 0; before && i < MIN(now->entries->len, before->entries->len); i++) {
        LedgerEntry *entry = &g_array_index(added->entries, LedgerEntry, i);
        entry->count = excess(entry->count, g_array_index(before->entries, LedgerEntry, i).count);
        entry->cost = excess(entry->cost, g_array_index(before->entries, LedgerEntry, i).cost);
    }
    return added;
}

GArray *counts_tallies(const Lease *lease)
{
    GArray *tallies = g_array_new(FALSE, FALSE, sizeof(TallyRecord));
    read_series(lease, &lease->header->record.tallies, tallies, RECORD_MAX_FUNCTIONS);
    return tallies;
}

uint64_t counts_peek_instructions(const Lease *lease)
{
    g_autoptr(GArray) tallies = counts_tallies(lease);
    uint64_t total = 0;
    for (guint i = 0; i < tallies->len; i++) {
        const uint64_t *counts = counts_head(lease, &g_array_index(tallies, TallyRecord, i));
        for (unsigned word = 0; counts && word < MOST_CLOCK_WORDS; word++)
            total += counts[COUNT_CLOCK + word];
    }
    return total;
}
