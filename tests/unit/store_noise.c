#include "store_noise.h"

#include "graph/tally.h"

static Lease *lease;
static uint64_t used;

static void *share(size_t size, uint64_t *offset)
{
    *offset = lease_first_piece(lease).offset + used;
    used += (size + 63) / 64 * 64;
    return (void *)lease_at(lease, *offset, size);
}

static void *allocate(size_t size)
{
    return g_aligned_alloc0(1, size, _Alignof(Block));
}

static void release(void *memory, size_t size G_GNUC_UNUSED)
{
    g_aligned_free(memory);
}

static void do_nothing(void)
{
}

/* Each call of the recursion has a context of its own, as if none had been folded. */
static void write_ledger(TallyRecord *record, uint32_t function)
{
    LedgerLine *lines = share((1 + NOISE_CALLS) * sizeof *lines, &record->ledger);
    for (uint32_t i = 0; i < NOISE_CALLS; i++)
        lines[i + 1].entry =
            (LedgerEntry){i, FIRST_BLOCK + i, function, .count = 1, .cost = NOISE_INSTRUCTIONS};
    record->entry_count = 1 + NOISE_CALLS;
}

static void write_record(void)
{
    static const Memory memory = {allocate, release, share, NULL, do_nothing, do_nothing};
    used = (sizeof(ProcessHeader) + 63) / 64 * 64;
    Graph *graph = graph_new(&memory, &lease->header->record, 256);
    Tally tally;
    tally_init(&tally, graph);
    const Function *function = graph_add_function(graph, (FunctionRecord){1, 0}, 0);
    for (uint64_t i = 0; i < NOISE_CALLS; i++) {
        Block *block = graph_add_block(graph, &(Block){.address = i,
                                                       .function = function,
                                                       .record.instructions = NOISE_INSTRUCTIONS});
        tally_call(&tally, (Transfer){.site = block}, function->id);
        tally_count(&tally, block->token);
    }
    write_ledger(tally.record, function->id);
    tally_clear(&tally);
    graph_free(graph);
}

/* Four bytes choose a word that is in use, and how to change it. */
static void damage(const uint8_t *bytes)
{
    uint32_t *record = (uint32_t *)&lease->header->record, *rest = (uint32_t *)(lease->header + 1);
    unsigned place = bytes[0] | bytes[1] << 8;
    uint32_t *word = bytes[2] & 1 ? &record[place % (sizeof(Record) / 4)]
                                  : &rest[place % ((used - sizeof(ProcessHeader)) / 4)];
    const uint32_t values[] = {bytes[3], *word + bytes[3], *word ^ 1U << bytes[3] % 32,
                               UINT32_MAX - bytes[3]};
    *word = values[bytes[2] >> 1 & 3];
}

static void add_up_ledger(StoreReading *reading, const GraphCopy *graph, const GArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        LedgerEntry entry = g_array_index(entries, LedgerEntry, i);
        const GArray *numbered =
            entry.function == LEDGER_SYSCALL_EDGE ? graph->edges : graph->blocks;
        g_assert_true(entry.context < MAX(i, 1) && entry.number < numbered->len);
        if (entry.function < LEDGER_BLOCK) {
            g_assert_cmpuint(entry.function, <, graph->functions->len);
            reading->in_contexts += entry.cost;
        }
    }
}

static void add_up(StoreReading *reading, const GraphCopy *graph, const Counts *counts)
{
    for (guint i = 0; i < counts->executions->len; i++) {
        Executions executions = g_array_index(counts->executions, Executions, i);
        g_assert_cmpuint(executions.block, <, graph->blocks->len);
        const BlockRecord *block = &g_array_index(graph->blocks, BlockRecord, executions.block);
        g_assert_true(block->function < graph->functions->len &&
                      block->instructions <= BLOCK_MAX_INSTRUCTIONS);
        reading->instructions += executions.count * block->instructions;
    }
    for (guint i = 0; i < counts->calls->len; i++) {
        Calls calls = g_array_index(counts->calls, Calls, i);
        g_assert_cmpuint(calls.edge, <, graph->edges->len);
        EdgeRecord edge = g_array_index(graph->edges, EdgeRecord, calls.edge);
        g_assert_true((edge.site == NO_SITE || edge.site < graph->blocks->len) &&
                      edge.callee < graph->functions->len);
        reading->calls += calls.counts.calls;
        reading->largest_inclusive = MAX(reading->largest_inclusive, calls.counts.inclusive);
    }
    add_up_ledger(reading, graph, counts->entries);
    g_assert_true(!counts->running || counts->running < graph->functions->len);
}

StoreReading read_damaged_record(const uint8_t *bytes, size_t size)
{
    static Store *store;
    store = store ? store : store_new(NULL);
    lease = lease_new(store);
    write_record();
    for (size_t at = 0; at + 4 <= size; at += 4)
        damage(bytes + at);
    GraphCopy graph = graph_copy_new();
    StoreReading reading = {0};
    g_autoptr(GPtrArray) tallies = counts_read(lease, &graph, 0, UINT32_MAX);
    for (guint i = 0; i < tallies->len; i++)
        add_up(&reading, &graph, tallies->pdata[i]);
    counts_peek_instructions(lease);
    reading.is_damaged = graph.is_damaged;
    graph_copy_clear(&graph);
    lease_free(lease);
    return reading;
}
