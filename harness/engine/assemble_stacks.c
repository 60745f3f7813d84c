/*
 * A context's own cost is exact. It is divided among inlined functions by the blocks that ran in
 * it: those that surveys have given it, and the function's blocks that no survey has reached, if
 * it is the one context that has such a rest. Otherwise the surveyed part is scaled up.
 */
#include "engine/assemble_stacks.h"

#include "graph/graph.h"
#include "profile/stacks.h"

typedef struct {
    const Inlined *chain;
    uint64_t instructions;
} Share;

typedef struct {
    GArray *shares;      /* Share, or NULL */
    uint64_t cost, rest; /* the second is the part that `shares` does not explain */
    guint32 index;       /* in the profile */
    bool is_needed;
} ContextWork;

typedef struct {
    GArray *shares; /* Share: of the blocks that no survey has reached; or NULL */
    uint64_t rest;  /* of all its contexts */
} FunctionWork;

typedef struct {
    Assembly *assembly;
    GHashTable *shares_of_block; /* BlockRecord -> GArray of Share, for one run of it */
    GHashTable *end_of_block;    /* BlockRecord -> Position */
    uint64_t left;               /* of the profile's total */
    uint64_t estimated;
    /* Of the tally in hand: */
    const Counts *counts;
    ContextWork *contexts; /* by entry */
    GHashTable *functions; /* id -> FunctionWork */
} Work;

static const LedgerEntry *entry_at(const Work *work, guint index)
{
    return &g_array_index(work->counts->entries, LedgerEntry, index);
}

static const BlockRecord *block_at(const Work *work, uint32_t number)
{
    return &g_array_index(work->assembly->task->graph.blocks, BlockRecord, number);
}

static bool has_lines(Work *work, uint32_t function)
{
    const ObjectUse *use = function ? assembly_source(work->assembly, function, 0)->use : NULL;
    return use && use->lines;
}

/* Neighbours are joined here, and the rest by stacks_finish. */
static void add_share(GArray **shares, const Inlined *chain, uint64_t instructions)
{
    enum {
        MOST_COMPARED = 16
    };
    if (!*shares)
        *shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (guint i = (*shares)->len; i && (*shares)->len - i < MOST_COMPARED; i--)
        if (g_array_index(*shares, Share, i - 1).chain == chain) {
            g_array_index(*shares, Share, i - 1).instructions += instructions;
            return;
        }
    g_array_append_vals(*shares, &(Share){chain, instructions}, 1);
}

static void add_shares(GArray **shares, const GArray *more, uint64_t times)
{
    for (guint i = 0; more && i < more->len; i++)
        add_share(shares, g_array_index(more, Share, i).chain,
                  g_array_index(more, Share, i).instructions * times);
}

static uint64_t sum_of(const GArray *shares)
{
    uint64_t sum = 0;
    for (guint i = 0; shares && i < shares->len; i++)
        sum = cost_sum(sum, g_array_index(shares, Share, i).instructions);
    return sum;
}

static void add_block(Work *work, GArray **shares, const BlockRecord *block, uint64_t times)
{
    GArray *once = g_hash_table_lookup(work->shares_of_block, block);
    if (!once && block->instructions) {
        const Source *source = assembly_source(work->assembly, block->function, block->vaddr);
        uint64_t vaddr = block->vaddr;
        for (unsigned i = 0; i < block->instructions; vaddr += block->lengths[i++])
            add_share(&once, assembly_position(work->assembly, source, vaddr).inlined, 1);
        g_hash_table_insert(work->shares_of_block, (void *)block, once);
    }
    add_shares(shares, once, times);
}

static Position call_position(Work *work, uint32_t site)
{
    const BlockRecord *block = block_at(work, site);
    if (!has_lines(work, block->function))
        return (Position){0};
    Position *known = g_hash_table_lookup(work->end_of_block, block);
    if (!known) {
        Position position = assembly_end_position(work->assembly, block);
        g_hash_table_insert(work->end_of_block, (void *)block,
                            known = g_memdup2(&position, sizeof position));
    }
    return *known;
}

static FunctionWork *function_work(Work *work, uint32_t function)
{
    FunctionWork *known = g_hash_table_lookup(work->functions, GUINT_TO_POINTER(function));
    if (!known)
        g_hash_table_insert(work->functions, GUINT_TO_POINTER(function),
                            known = g_new0(FunctionWork, 1));
    return known;
}

static void free_function_work(void *data)
{
    g_clear_pointer(&((FunctionWork *)data)->shares, g_array_unref);
    g_free(data);
}

static void share_out_blocks(Work *work)
{
    g_autofree uint64_t *surveyed = g_new0(uint64_t, work->assembly->task->graph.blocks->len);
    for (guint i = 0; i < work->counts->entries->len; i++) {
        const LedgerEntry *entry = entry_at(work, i);
        if (entry->function != LEDGER_BLOCK || !entry->count)
            continue;
        surveyed[entry->number] += entry->count;
        add_block(work, &work->contexts[entry->context].shares, block_at(work, entry->number),
                  entry->count);
    }
    for (guint i = 0; i < work->counts->executions->len; i++) {
        Executions all = g_array_index(work->counts->executions, Executions, i);
        const BlockRecord *block = block_at(work, all.block);
        if (all.count > surveyed[all.block] && has_lines(work, block->function))
            add_block(work, &function_work(work, block->function)->shares, block,
                      all.count - surveyed[all.block]);
    }
}

/* The PLT stubs on the way to a callee are in the caller's cost, but are none of its blocks. */
static void share_out_stubs(Work *work)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < work->counts->calls->len; i++) {
        Calls *calls = &g_array_index(work->counts->calls, Calls, i);
        EdgeRecord edge = g_array_index(work->assembly->task->graph.edges, EdgeRecord, calls->edge);
        if (calls->counts.stub_cost && calls->counts.calls &&
            has_lines(work, block_at(work, edge.site)->function))
            g_hash_table_insert(by_key, (void *)edge_key(edge.site, edge.callee), &calls->counts);
    }
    for (guint i = 0; i < work->counts->entries->len; i++) {
        const LedgerEntry *entry = entry_at(work, i);
        const EdgeCounts *edge =
            g_hash_table_lookup(by_key, (void *)edge_key(entry->number, entry->function));
        if (edge && entry->count)
            add_share(&work->contexts[entry->context].shares,
                      call_position(work, entry->number).inlined,
                      edge->stub_cost / edge->calls * entry->count);
    }
}

static void add_in_proportion(Profile *profile, guint32 context, uint64_t cost,
                              const GArray *shares)
{
    uint64_t sum = sum_of(shares), passed = 0, given = 0;
    for (guint i = 0; sum && i < shares->len; i++) {
        passed = cost_sum(passed, g_array_index(shares, Share, i).instructions);
        uint64_t due = (uint64_t)(__extension__(unsigned __int128) cost * passed / sum);
        if (due > given)
            stacks_add_cost(profile, context, g_array_index(shares, Share, i).chain, due - given);
        given = due;
    }
    if (given < cost)
        stacks_add_cost(profile, context, NULL, cost - given);
}

static void add_own_cost(Work *work, ContextWork *context, uint32_t id)
{
    if (context->rest) {
        const FunctionWork *function = function_work(work, id);
        bool has_the_rest = context->rest >= function->rest - function->rest / 100;
        if (has_the_rest || !context->shares)
            add_shares(&context->shares, function->shares, 1);
        if (!has_the_rest && function->shares && function->shares->len > 1)
            work->estimated += context->rest;
    }
    add_in_proportion(work->assembly->profile, context->index, context->cost, context->shares);
}

/* A process that was killed, or runs on, can be a few instructions ahead in its contexts. */
static void take_costs(Work *work)
{
    for (guint i = work->counts->entries->len; i--;) {
        const LedgerEntry *entry = entry_at(work, i);
        ContextWork *context = &work->contexts[i];
        if (entry->function >= LEDGER_BLOCK)
            continue;
        work->left -= context->cost = i ? MIN(entry->cost, work->left) : 0;
        context->is_needed |= context->cost > 0;
        work->contexts[entry->context].is_needed |= context->is_needed;
        uint64_t explained = sum_of(context->shares);
        if (context->cost > explained && has_lines(work, entry->function))
            function_work(work, entry->function)->rest += context->rest = context->cost - explained;
    }
}

static void add_tally(Work *work, const Counts *counts)
{
    g_autofree ContextWork *contexts = g_new0(ContextWork, counts->entries->len);
    g_autoptr(GHashTable) functions = g_hash_table_new_full(NULL, NULL, NULL, free_function_work);
    work->counts = counts;
    work->contexts = contexts;
    work->functions = functions;
    share_out_blocks(work);
    share_out_stubs(work);
    take_costs(work);
    for (guint i = 0; i < counts->entries->len; i++) {
        const LedgerEntry *entry = entry_at(work, i);
        ContextWork *context = &contexts[i];
        if (i != ROOT_CONTEXT && context->is_needed) {
            context->index = stacks_add_context(
                work->assembly->profile,
                entry->context ? contexts[entry->context].index : NO_CONTEXT,
                assembly_source(work->assembly, entry->function, 0)->node,
                entry->context ? call_position(work, entry->number) : (Position){0}, entry->count);
            add_own_cost(work, context, entry->function);
        }
        g_clear_pointer(&context->shares, g_array_unref);
    }
}

void assemble_stacks(Assembly *assembly, Counts *const *tallies, guint count)
{
    Profile *profile = assembly->profile;
    g_autoptr(GHashTable) shares =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) ends = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Work work = {assembly, shares, ends, .left = profile->total};
    bool has_lost = false;
    for (guint i = 0; i < count; i++) {
        add_tally(&work, tallies[i]);
        has_lost |= tallies[i]->has_lost_context;
    }
    /* A part can begin between a stub and the call that is charged with it. */
    if (work.left) {
        const Node *stubs = assembly_source(assembly, FUNCTION_STUB, 0)->node;
        stacks_add_cost(profile, stacks_add_context(profile, NO_CONTEXT, stubs, (Position){0}, 0),
                        NULL, work.left);
    }
    if (has_lost)
        warnings_add(
            profile->warnings, "stack-limit", 0,
            "a thread has more than %u different stacks; past that number, a new call from a cheap "
            "stack is charged to its caller; the costs of functions and calls are still exact",
            MIN(LEDGER_FREE_CONTEXTS, assembly->task->lease->store->header->fixed_room / 4));
    if (profile_share(profile, work.estimated) >= 1)
        warnings_add(profile->warnings, "estimated-inlining", 0,
                     "in the stacks, %.0f%% of the cost is divided among inlined functions by "
                     "samples, since its calls were too brief; that of real functions is exact",
                     profile_share(profile, work.estimated));
}
