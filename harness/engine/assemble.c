#include "engine/assemble.h"

#include "engine/assemble_stacks.h"
#include "engine/load_log.h"
#include "engine/native/stability.h"
#include "profile/events.h"

static void add_block(Assembly *assembly, const BlockRecord *block, uint64_t executions)
{
    uint64_t vaddr = block->vaddr, cost = executions * block->instructions;
    if (block->function == FUNCTION_STUB) {
        assembly->stub_cost += (int64_t)cost;
        return;
    }
    const Source *source = assembly_source(assembly, block->function, vaddr);
    if (source->use)
        source->use->cost += cost;
    if (assembly->detail != DETAIL_INSTRUCTIONS && !(source->use && source->use->lines)) {
        profile_add_cost(assembly->profile, source->node, NULL, (Position){0}, 0, cost);
        return;
    }
    for (unsigned i = 0; i < block->instructions; vaddr += block->lengths[i++])
        profile_add_cost(assembly->profile, source->node, NULL,
                         assembly_position(assembly, source, vaddr), 0, executions);
}

static void add_edge(Assembly *assembly, const Calls *calls)
{
    const EdgeRecord *edge = &g_array_index(assembly->task->graph.edges, EdgeRecord, calls->edge);
    const EdgeCounts *counts = &calls->counts;
    Node *callee =
        edge->callee == FUNCTION_STUB ? NULL : assembly_source(assembly, edge->callee, 0)->node;
    if (edge->site == NO_SITE) {
        if (callee)
            callee->inclusive += counts->inclusive;
        return;
    }
    const BlockRecord *site = &g_array_index(assembly->task->graph.blocks, BlockRecord, edge->site);
    const Source *caller = assembly_source(assembly, site->function, site->vaddr);
    Position position = assembly_end_position(assembly, site);
    if (counts->stub_cost)
        profile_add_cost(assembly->profile, caller->node, NULL, position, 0, counts->stub_cost);
    assembly->stub_cost -= (int64_t)counts->stub_cost;
    /* A jump between two pieces of one generated function is no call. */
    if (callee == caller->node && edge->callee != site->function &&
        assembly_is_unlisted(assembly->task, edge->callee))
        return;
    /* A call that was made before collection or this part began, and was still open, is one. */
    if (callee && (counts->calls || counts->inclusive))
        profile_add_cost(assembly->profile, caller->node, callee, position, MAX(counts->calls, 1),
                         counts->inclusive);
}

static void add_tallies(Assembly *assembly, Counts *const *tallies, guint count)
{
    const GArray *blocks = assembly->task->graph.blocks;
    g_autofree uint64_t *sums = g_new0(uint64_t, blocks->len);
    guint edge_count = assembly->task->graph.edges->len;
    g_autofree EdgeCounts *edge_sums = g_new0(EdgeCounts, edge_count);
    for (guint t = 0; t < count; t++) {
        const Counts *counts = tallies[t];
        if (!counts)
            continue;
        for (guint i = 0; i < counts->executions->len; i++) {
            Executions executions = g_array_index(counts->executions, Executions, i);
            sums[executions.block] += executions.count;
        }
        for (guint i = 0; i < counts->calls->len; i++) {
            const Calls *calls = &g_array_index(counts->calls, Calls, i);
            EdgeCounts *sum = &edge_sums[calls->edge];
            *sum = (EdgeCounts){sum->calls + calls->counts.calls,
                                sum->inclusive + calls->counts.inclusive,
                                sum->stub_cost + calls->counts.stub_cost};
        }
    }
    /* A coroutine's call can be made in one thread and timed in others, so sums come first. */
    for (guint i = 0; i < edge_count; i++)
        if (edge_sums[i].calls || edge_sums[i].inclusive || edge_sums[i].stub_cost)
            add_edge(assembly, &(Calls){i, edge_sums[i]});
    for (guint i = 0; i < blocks->len; i++)
        if (sums[i])
            add_block(assembly, &g_array_index(blocks, BlockRecord, i), sums[i]);
}

static void add_syscall(Assembly *assembly, const LedgerEntry *entry)
{
    const GraphCopy *graph = &assembly->task->graph;
    const uint64_t costs[] = {0, entry->count, entry->cost};
    EdgeRecord edge = entry->function == LEDGER_SYSCALL_EDGE
                          ? g_array_index(graph->edges, EdgeRecord, entry->number)
                          : (EdgeRecord){.site = entry->number};
    Node *callee = edge.callee ? assembly_source(assembly, edge.callee, 0)->node : NULL;
    const BlockRecord *site = &g_array_index(graph->blocks, BlockRecord, edge.site);
    if (edge.site != NO_SITE)
        profile_add_costs(assembly->profile,
                          assembly_source(assembly, site->function, site->vaddr)->node, callee,
                          assembly_end_position(assembly, site), 0, costs);
    else if (callee)
        profile_add_inclusive(assembly->profile, callee, costs);
}

static void add_syscalls(Assembly *assembly, Counts *const *tallies, guint count)
{
    events_add(assembly->profile, "sysCount");
    events_add(assembly->profile, "sysTime");
    for (guint t = 0; t < count; t++)
        for (guint i = 0; i < tallies[t]->entries->len; i++) {
            const LedgerEntry *entry = &g_array_index(tallies[t]->entries, LedgerEntry, i);
            if (entry->function >= LEDGER_SYSCALL_BLOCK && entry->count)
                add_syscall(assembly, entry);
        }
}

/* Adds up the instructions of the tallies, of which some may be NULL. */
static Assembly assemble_costs(const Task *task, Counts *const *tallies, guint count, Detail detail)
{
    Assembly assembly = assembly_begin(task, detail);
    add_tallies(&assembly, tallies, count);
    /* The counting began or ended in the middle of a stub. */
    if (assembly.stub_cost > 0) {
        Node *stubs = assembly_source(&assembly, FUNCTION_STUB, 0)->node;
        profile_add_cost(assembly.profile, stubs, NULL, (Position){0}, 0,
                         (uint64_t)assembly.stub_cost);
        stubs->inclusive = stubs->self;
    }
    return assembly;
}

static void warn_of_guesses(Profile *profile, const Task *task, Counts *const *tallies, guint count)
{
    uint64_t guesses = 0;
    uint32_t function = FUNCTION_STUB;
    for (guint i = 0; i < count; i++) {
        guesses += tallies[i]->guesses;
        function = tallies[i]->guesses ? tallies[i]->guessed_in : function;
    }
    if (guesses)
        warnings_add(profile->warnings, "guessed-stack", 0,
                     "the program changed stacks or return addresses in a way that could not be "
                     "followed (%" G_GUINT64_FORMAT
                     " %s, as in %s), so inclusive costs may be wrong; self costs are exact",
                     guesses, guesses == 1 ? "time" : "times", task_function_name(task, function));
}

static Profile *assemble_one(const RunRequest *request, const Task *task, const Part *part,
                             guint first, guint count, Occasion occasion)
{
    Counts *const *all = (Counts **)part->all->pdata, *const *early = (Counts **)part->early->pdata;
    if (first) {
        all += first;
        early += first;
    }
    Assembly whole = assemble_costs(task, all, count,
                                    request->has_addresses ? DETAIL_INSTRUCTIONS : DETAIL_LINES);
    if (request->records_stacks)
        assemble_stacks(&whole, all, count);
    if (request->syscall_unit)
        add_syscalls(&whole, all, count);
    Profile *profile = assembly_end(&whole);
    Assembly before_entry = assemble_costs(task, early, count, DETAIL_FUNCTIONS);
    profile->before_entry = assembly_end(&before_entry);
    profile->pid = process_id(task->process);
    profile->part = task->dumps + 1;
    profile->thread = request->separates_threads ? all[0]->thread : 0;
    profile->thread_name =
        profile_text(profile, activity_thread_name(&task->activity, profile->thread));
    profile->outside_ms = (uint64_t)activity_time_outside(&task->activity) / 1000;
    profile->elapsed_ms = profile->outside_ms ? (uint64_t)task->activity.elapsed / 1000 : 0;
    if (request->syscall_unit)
        profile->time_unit = request->syscall_unit == 1      ? "ns"
                             : request->syscall_unit == 1000 ? "us"
                                                             : "ms";
    profile->command = profile_text(profile, task->command);
    profile->cpu = profile_text(profile, task->cpu);
    profile->engine = task->engine->name;
    profile->engine_version = task->engine->version();
    profile->trigger =
        profile_text(profile, occasion.trigger ? occasion.trigger : "Program termination");
    profile->partial = task->graph.is_damaged ? "the program has written over its counts"
                                              : profile_text(profile, occasion.partial);
    profile->ignores_exits = request->ignores_exits;
    profile->binds_unknown = !task->linker || task->linker->is_unrecognised;
    if (task->linker)
        assembly_copy_warnings(profile, task->linker->warnings);
    assembly_copy_warnings(profile, task->warnings);
    if (request->is_stable)
        stability_warn(profile->warnings, task);
    warn_of_guesses(profile, task, all, count);
    load_log_give(task, profile, all, early, count);
    return profile;
}

GPtrArray *assemble_profiles(const RunRequest *request, const Task *task, const Part *part,
                             Occasion occasion)
{
    GPtrArray *profiles = g_ptr_array_new();
    if (generated_code_has_run(task->generated))
        task_read_map_file(task);
    if (!request->separates_threads)
        g_ptr_array_add(profiles, assemble_one(request, task, part, 0, part->all->len, occasion));
    for (guint i = 0; request->separates_threads && i < part->all->len; i++)
        if (((const Counts *)part->all->pdata[i])->thread)
            g_ptr_array_add(profiles, assemble_one(request, task, part, i, 1, occasion));
    return profiles;
}
