#include "engine/counts.h"

#include "graph/token.h"

Outline outline_new(void)
{
    return (Outline){g_array_new(FALSE, FALSE, sizeof(FunctionRecord)),
                     g_array_new(FALSE, FALSE, sizeof(BlockRecord))};
}

void outline_clear(Outline *outline)
{
    g_array_unref(outline->functions);
    g_array_unref(outline->blocks);
}

/* Appends the items that `items` does not have yet. */
static void read_series(const Store *store, const SeriesRecord *series, GArray *items, guint most)
{
    uint64_t count = MIN(__atomic_load_n(&series->count, __ATOMIC_ACQUIRE), most), first = 0;
    size_t size = g_array_get_element_size(items);
    for (unsigned chunk = 0; chunk < SERIES_CHUNKS && items->len < count; chunk++) {
        uint64_t length = (uint64_t)SERIES_FIRST_CHUNK << chunk;
        const char *bytes = store_at(store, series->chunks[chunk], length * size);
        if (!bytes)
            return;
        if (items->len < first + length)
            g_array_append_vals(items, bytes + (items->len - first) * size,
                                (guint)(MIN(count, first + length) - items->len));
        first += length;
    }
}

static void update_outline(const Store *store, const Record *record, Outline *outline)
{
    guint known = outline->blocks->len;
    /* Blocks first, since a running process adds a function before any block of it. */
    read_series(store, &record->blocks, outline->blocks, RECORD_MAX_BLOCKS);
    read_series(store, &record->functions, outline->functions, RECORD_MAX_FUNCTIONS);
    for (guint i = known; i < outline->blocks->len; i++) {
        BlockRecord *block = &g_array_index(outline->blocks, BlockRecord, i);
        if (block->function >= outline->functions->len ||
            block->instructions > BLOCK_MAX_INSTRUCTIONS)
            *block = (BlockRecord){0};
    }
}

static Counts *counts_new(uint32_t thread, uint32_t running)
{
    Counts *counts = g_new(Counts, 1);
    *counts = (Counts){g_array_new(FALSE, FALSE, sizeof(Executions)),
                       g_array_new(FALSE, FALSE, sizeof(Edge)), thread, running, false};
    return counts;
}

void counts_free(void *data)
{
    Counts *counts = data;
    if (!counts)
        return;
    g_array_unref(counts->executions);
    g_array_unref(counts->edges);
    g_free(counts);
}

/* Returns the clock. The stored one can be a block ahead of the counts in a killed process. */
static uint64_t read_executions(const Store *store, const TallyRecord *tally,
                                const Outline *outline, Counts *counts)
{
    uint64_t size = MIN(tally->count_room, outline->blocks->len) * sizeof(uint64_t), clock = 0;
    const uint64_t *all = store_at(store, tally->counts, size);
    for (Extent part = {tally->counts, 0}; all;) {
        uint64_t from = part.offset + part.size;
        part = store_written_part(store, (Extent){from, tally->counts + size - from});
        if (!part.size)
            break;
        uint32_t first = (uint32_t)((part.offset - tally->counts) / sizeof *all);
        for (uint32_t i = MAX(first, FIRST_BLOCK); i < first + part.size / sizeof *all; i++) {
            Executions executions = {i, all[i]};
            clock += executions.count * g_array_index(outline->blocks, BlockRecord, i).instructions;
            if (executions.count)
                g_array_append_val(counts->executions, executions);
        }
    }
    return clock;
}

static Counts *read_tally(const Store *store, const TallyRecord *tally, const Outline *outline)
{
    const uint64_t *head = store_at(store, tally->counts, FIRST_BLOCK * sizeof *head);
    uint32_t running = head ? token_function(head[COUNT_POSITION]) : 0;
    Counts *counts = counts_new(tally->thread, running < outline->functions->len ? running : 0);
    counts->is_waiting = tally->is_waiting;
    read_series(store, &tally->edges, counts->edges, G_MAXINT / sizeof(Edge));
    uint64_t clock = read_executions(store, tally, outline, counts);
    for (guint i = 0; i < counts->edges->len; i++) {
        Edge *edge = &g_array_index(counts->edges, Edge, i);
        /* A process that was killed, or still runs, can be halfway through a call or return. */
        int64_t inclusive = (int64_t)(edge->inclusive + edge->open * clock);
        edge->inclusive = inclusive < 0 ? 0 : MIN((uint64_t)inclusive, clock);
        if (edge->site >= outline->blocks->len || edge->callee >= outline->functions->len)
            *edge = (Edge){0};
    }
    return counts;
}

static GArray *read_tallies(const Store *store, const Record *record)
{
    GArray *tallies = g_array_new(FALSE, FALSE, sizeof(TallyRecord));
    read_series(store, &record->tallies, tallies, RECORD_MAX_FUNCTIONS);
    return tallies;
}

GPtrArray *counts_read(const Store *store, const Record *record, Outline *outline, uint32_t first,
                       uint32_t last)
{
    update_outline(store, record, outline);
    g_autoptr(GArray) tallies = read_tallies(store, record);
    GPtrArray *all = g_ptr_array_new_with_free_func(counts_free);
    for (guint i = first; i < tallies->len && i <= last; i++)
        g_ptr_array_add(all, read_tally(store, &g_array_index(tallies, TallyRecord, i), outline));
    return all;
}

static uint64_t excess(uint64_t now, uint64_t before)
{
    return now > before ? now - before : 0;
}

Counts *counts_since(const Counts *now, const Counts *before)
{
    Counts *added = counts_new(now->thread, now->running);
    const Executions *old = before ? (const Executions *)before->executions->data : NULL;
    guint old_count = before ? before->executions->len : 0;
    for (guint i = 0, j = 0; i < now->executions->len; i++) {
        Executions executions = g_array_index(now->executions, Executions, i);
        while (j < old_count && old[j].block < executions.block)
            j++;
        if (j < old_count && old[j].block == executions.block)
            executions.count = excess(executions.count, old[j].count);
        if (executions.count)
            g_array_append_val(added->executions, executions);
    }
    g_array_append_vals(added->edges, now->edges->data, now->edges->len);
    for (guint i = 0; before && i < MIN(before->edges->len, added->edges->len); i++) {
        Edge *edge = &g_array_index(added->edges, Edge, i);
        const Edge *was = &g_array_index(before->edges, Edge, i);
        edge->calls = excess(edge->calls, was->calls);
        edge->inclusive = excess(edge->inclusive, was->inclusive);
        edge->stub_cost = excess(edge->stub_cost, was->stub_cost);
    }
    return added;
}

uint64_t counts_peek_instructions(const Store *store, const Record *record)
{
    g_autoptr(GArray) tallies = read_tallies(store, record);
    uint64_t total = 0;
    for (guint i = 0; i < tallies->len; i++) {
        const uint64_t *counts =
            store_at(store, g_array_index(tallies, TallyRecord, i).counts, sizeof *counts);
        total += counts ? counts[COUNT_CLOCK] : 0;
    }
    return total;
}
