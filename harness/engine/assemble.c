#include "engine/assemble.h"

#include "names/debug_info.h"

typedef struct {
    Node *node;
    Symbols *lines; /* NULL if none are wanted, or the file is no longer the one that ran */
} Source;

typedef enum {
    DETAIL_FUNCTIONS,
    DETAIL_LINES,
    DETAIL_INSTRUCTIONS
} Detail;

typedef struct {
    const Task *task;
    Detail detail;
    Profile *profile;
    Source *sources;      /* by function */
    GHashTable *readable; /* KnownObject -> whether it is */
    GHashTable *paths;    /* a source file, as its object has it -> as the profile does */
    int64_t stub_cost;    /* that no call has been charged with */
} Assembly;

static Position position_of(Assembly *assembly, const Source *source, uint64_t vaddr)
{
    Position position = {.vaddr = assembly->detail == DETAIL_INSTRUCTIONS ? vaddr : 0};
    const char *path = source->lines ? symbols_source(source->lines, vaddr, &position.line) : NULL;
    if (path && !(position.file = g_hash_table_lookup(assembly->paths, path))) {
        position.file = profile_text(assembly->profile, path);
        g_hash_table_insert(assembly->paths, (void *)path, (void *)position.file);
    }
    return position;
}

static Symbols *lines_of(Assembly *assembly, const KnownObject *object)
{
    void *can_read;
    if (assembly->detail == DETAIL_FUNCTIONS)
        return NULL;
    if (!g_hash_table_lookup_extended(assembly->readable, object, NULL, &can_read)) {
        can_read = GINT_TO_POINTER(catalogue_can_read(assembly->task->catalogue, object));
        if (!can_read)
            warnings_add(
                assembly->profile->warnings, "unreadable", 0,
                "%s was written over during the run, so its functions have no source lines",
                object->file->path);
        g_hash_table_insert(assembly->readable, (void *)object, can_read);
    }
    return can_read ? symbols_of(object->file) : NULL;
}

static const Source *source_of(Assembly *assembly, uint32_t function)
{
    Source *source = &assembly->sources[function];
    if (source->node)
        return source;
    guint range;
    const KnownObject *object = task_object_of(assembly->task, function, &range);
    uint64_t vaddr = object ? g_array_index(object->ranges, FunctionRange, range).start : 0;
    source->lines = object ? lines_of(assembly, object) : NULL;
    Position position = position_of(assembly, source, vaddr);
    position.vaddr = vaddr;
    source->node = profile_add_node(assembly->profile, task_function_name(assembly->task, function),
                                    object ? object->file->path : "???", position);
    for (guint i = 0; object && i < object->trampolines->len; i++)
        source->node->is_trampoline |= g_array_index(object->trampolines, uint64_t, i) == vaddr;
    return source;
}

static void add_block(Assembly *assembly, const BlockRecord *block, uint64_t executions)
{
    if (block->function == FUNCTION_STUB) {
        assembly->stub_cost += (int64_t)(executions * block->instructions);
        return;
    }
    const Source *source = source_of(assembly, block->function);
    uint64_t vaddr = block->vaddr;
    if (assembly->detail != DETAIL_INSTRUCTIONS && !source->node->position.file &&
        !position_of(assembly, source, vaddr).file) {
        profile_add_cost(assembly->profile, source->node, NULL, (Position){0}, 0,
                         executions * block->instructions);
        return;
    }
    for (unsigned i = 0; i < block->instructions; vaddr += block->lengths[i++])
        profile_add_cost(assembly->profile, source->node, NULL,
                         position_of(assembly, source, vaddr), 0, executions);
}

static void add_edge(Assembly *assembly, const Calls *calls)
{
    const EdgeRecord *edge = &g_array_index(assembly->task->graph.edges, EdgeRecord, calls->edge);
    const EdgeCounts *counts = &calls->counts;
    Node *callee = edge->callee == FUNCTION_STUB ? NULL : source_of(assembly, edge->callee)->node;
    if (edge->site == NO_SITE) {
        if (callee)
            callee->inclusive += counts->inclusive;
        return;
    }
    const BlockRecord *site = &g_array_index(assembly->task->graph.blocks, BlockRecord, edge->site);
    const Source *caller = source_of(assembly, site->function);
    uint64_t vaddr = site->vaddr;
    for (unsigned i = 0; i + 1 < site->instructions; i++)
        vaddr += site->lengths[i];
    Position position = position_of(assembly, caller, vaddr);
    if (counts->stub_cost)
        profile_add_cost(assembly->profile, caller->node, NULL, position, 0, counts->stub_cost);
    assembly->stub_cost -= (int64_t)counts->stub_cost;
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

/* Adds up the tallies, of which some may be NULL. */
static Profile *assemble_costs(const Task *task, Counts *const *tallies, guint count, Detail detail)
{
    g_autofree Source *sources = g_new0(Source, task->graph.functions->len);
    g_autoptr(GHashTable) readable = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    Profile *profile = profile_new();
    Assembly assembly = {task, detail, profile, sources, readable, paths, 0};
    profile->has_addresses = detail == DETAIL_INSTRUCTIONS;
    if (task->linker && task->linker->is_linker)
        profile->linker = profile_text(profile, task->linker->file->path);
    add_tallies(&assembly, tallies, count);
    /* The counting began or ended in the middle of a stub. */
    if (assembly.stub_cost > 0) {
        Node *stubs = source_of(&assembly, FUNCTION_STUB)->node;
        profile_add_cost(profile, stubs, NULL, (Position){0}, 0, (uint64_t)assembly.stub_cost);
        stubs->inclusive = stubs->self;
    }
    profile_finish(profile);
    return profile;
}

static void copy_warnings(Profile *profile, const GArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = &g_array_index(warnings, Warning, i);
        warnings_add(profile->warnings, warning->kind, warning->vaddr, "%s", warning->message);
    }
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
    Profile *profile = assemble_costs(task, all, count,
                                      request->has_addresses ? DETAIL_INSTRUCTIONS : DETAIL_LINES);
    profile->before_entry = assemble_costs(task, early, count, DETAIL_FUNCTIONS);
    profile->pid = process_id(task->process);
    profile->part = task->dumps + 1;
    profile->thread = request->separates_threads ? all[0]->thread : 0;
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
        copy_warnings(profile, task->linker->warnings);
    copy_warnings(profile, task->warnings);
    warn_of_guesses(profile, task, all, count);
    return profile;
}

GPtrArray *assemble_profiles(const RunRequest *request, const Task *task, const Part *part,
                             Occasion occasion)
{
    GPtrArray *profiles = g_ptr_array_new();
    if (!request->separates_threads)
        g_ptr_array_add(profiles, assemble_one(request, task, part, 0, part->all->len, occasion));
    for (guint i = 0; request->separates_threads && i < part->all->len; i++)
        if (((const Counts *)part->all->pdata[i])->thread)
            g_ptr_array_add(profiles, assemble_one(request, task, part, i, 1, occasion));
    return profiles;
}
