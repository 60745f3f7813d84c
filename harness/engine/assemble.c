#include "engine/assemble.h"

#include "engine/native/stability.h"
#include "names/debug_info.h"
#include "profile/inlined.h"

/* Code without names or lines gets a line of advice if it has this much of the cost. */
enum {
    ADVICE_PERCENT = 25,
    ADVICE_INSTRUCTIONS = 1000000
};

typedef struct {
    const KnownObject *object;
    DebugInfo *lines; /* NULL if none are wanted, or the object has none that can be read */
    const char *advice;
    uint64_t cost;
} ObjectUse;

typedef struct {
    Node *node;
    ObjectUse *use; /* NULL if it lies in no object */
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
    Source *sources;       /* by function */
    GPtrArray *uses;       /* ObjectUse */
    GHashTable *use_of;    /* KnownObject -> ObjectUse */
    GHashTable *kept;      /* a text or an InlineFrame of an object -> the profile's own */
    GHashTable *generated; /* name -> Source, of generated code */
    int64_t stub_cost;     /* that no call has been charged with */
    bool has_guessed_functions;
} Assembly;

static const char anonymous[] = "(anonymous code)";

static const char *kept_text(Assembly *assembly, const char *text)
{
    const char *kept = text ? g_hash_table_lookup(assembly->kept, text) : NULL;
    if (text && !kept) {
        kept = profile_text(assembly->profile, text);
        g_hash_table_insert(assembly->kept, (void *)text, (void *)kept);
    }
    return kept;
}

static const Inlined *kept_chain(Assembly *assembly, const InlineFrame *frame, unsigned depth)
{
    const Inlined *link = frame ? g_hash_table_lookup(assembly->kept, frame) : NULL;
    if (frame && !link && depth < MOST_INLINED_DEPTH) {
        link = inlined_intern_kept(
            assembly->profile, kept_chain(assembly, frame->outer, depth + 1),
            kept_text(assembly, frame->name && *frame->name ? frame->name : "???"),
            kept_text(assembly, frame->call.file), frame->call.line);
        g_hash_table_insert(assembly->kept, (void *)frame, (void *)link);
    }
    return link;
}

static Position position_of(Assembly *assembly, const Source *source, uint64_t vaddr)
{
    Position position = {.vaddr = assembly->detail == DETAIL_INSTRUCTIONS ? vaddr : 0};
    if (!source->use || !source->use->lines)
        return position;
    SourceLine line = debug_info_line(source->use->lines, vaddr);
    position.file = kept_text(assembly, line.file);
    position.line = line.line;
    position.inlined = kept_chain(assembly, debug_info_inlined(source->use->lines, vaddr), 0);
    return position;
}

static ObjectUse *use_of(Assembly *assembly, const KnownObject *object)
{
    ObjectUse *use = g_hash_table_lookup(assembly->use_of, object);
    if (use)
        return use;
    use = g_new0(ObjectUse, 1);
    use->object = object;
    g_ptr_array_add(assembly->uses, use);
    g_hash_table_insert(assembly->use_of, (void *)object, use);
    profile_add_object(assembly->profile, object->file->path, object->lazy_slots,
                       object->has_interpreter);
    if (assembly->detail == DETAIL_FUNCTIONS)
        return use;
    if (!catalogue_can_read(assembly->task->catalogue, object))
        warnings_add(assembly->profile->warnings, "unreadable", 0,
                     "%s was written over during the run, so its functions have no source lines",
                     object->file->path);
    else if (!(use->advice = debug_info_advice(debug_info_of(object->file))))
        use->lines = debug_info_of(object->file);
    return use;
}

/* Whether it is generated code that had no name when it ran. */
static bool is_unlisted(const Task *task, uint32_t function)
{
    uint32_t number = task_generated_number(task, function);
    return function == FUNCTION_ANONYMOUS ||
           (number && !generated_code_listed_name(task->generated, number));
}

/* All generated code of one name is one function, as is all that has none. */
static const Source *generated_source(Assembly *assembly, uint32_t function, uint64_t address)
{
    const Task *task = assembly->task;
    uint32_t number = task_generated_number(task, function);
    const char *name = generated_code_listed_name(task->generated, number);
    if (!name) {
        if (address && assembly->detail != DETAIL_FUNCTIONS)
            name = generated_code_late_name(task->generated, number, address);
        assembly->has_guessed_functions |= name || number;
    }
    name = kept_text(assembly, name && *name ? name : anonymous);
    Source *source = g_hash_table_lookup(assembly->generated, name);
    if (!source) {
        source = g_new0(Source, 1);
        source->node = profile_add_node(assembly->profile, name, "???", (Position){0});
        g_hash_table_insert(assembly->generated, (void *)name, source);
    }
    return source;
}

/* `address` is one in the function, or 0 for its entry. It matters only if names came late. */
static const Source *source_of(Assembly *assembly, uint32_t function, uint64_t address)
{
    const Task *task = assembly->task;
    Source *source = &assembly->sources[function];
    if (source->node)
        return source;
    uint32_t number = task_generated_number(task, function);
    if (number || function == FUNCTION_ANONYMOUS)
        return generated_source(assembly, function,
                                address ? address : generated_code_entry(task->generated, number));
    guint range;
    const KnownObject *object = task_object_of(task, function, &range);
    uint64_t vaddr = object ? g_array_index(object->ranges, FunctionRange, range).start : 0;
    source->use = object ? use_of(assembly, object) : NULL;
    Position position = position_of(assembly, source, vaddr);
    position.vaddr = vaddr;
    position.inlined = NULL;
    source->node = profile_add_node(assembly->profile, task_function_name(task, function),
                                    object ? object->file->path : "???", position);
    for (guint i = 0; object && i < object->trampolines->len; i++)
        source->node->is_trampoline |= g_array_index(object->trampolines, uint64_t, i) == vaddr;
    return source;
}

static void add_block(Assembly *assembly, const BlockRecord *block, uint64_t executions)
{
    uint64_t vaddr = block->vaddr, cost = executions * block->instructions;
    if (block->function == FUNCTION_STUB) {
        assembly->stub_cost += (int64_t)cost;
        return;
    }
    const Source *source = source_of(assembly, block->function, vaddr);
    if (source->use)
        source->use->cost += cost;
    if (assembly->detail != DETAIL_INSTRUCTIONS && !(source->use && source->use->lines)) {
        profile_add_cost(assembly->profile, source->node, NULL, (Position){0}, 0, cost);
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
    Node *callee =
        edge->callee == FUNCTION_STUB ? NULL : source_of(assembly, edge->callee, 0)->node;
    if (edge->site == NO_SITE) {
        if (callee)
            callee->inclusive += counts->inclusive;
        return;
    }
    const BlockRecord *site = &g_array_index(assembly->task->graph.blocks, BlockRecord, edge->site);
    const Source *caller = source_of(assembly, site->function, site->vaddr);
    uint64_t vaddr = site->vaddr;
    for (unsigned i = 0; i + 1 < site->instructions; i++)
        vaddr += site->lengths[i];
    Position position = position_of(assembly, caller, vaddr);
    if (counts->stub_cost)
        profile_add_cost(assembly->profile, caller->node, NULL, position, 0, counts->stub_cost);
    assembly->stub_cost -= (int64_t)counts->stub_cost;
    /* A jump between two pieces of one generated function is no call. */
    if (callee == caller->node && edge->callee != site->function &&
        is_unlisted(assembly->task, edge->callee))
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

static void copy_warnings(Profile *profile, const GArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = &g_array_index(warnings, Warning, i);
        warnings_add(profile->warnings, warning->kind, warning->vaddr, "%s", warning->message);
    }
}

static bool deserves_advice(const Profile *profile, uint64_t cost)
{
    return cost >= ADVICE_INSTRUCTIONS && profile_share(profile, cost) >= ADVICE_PERCENT;
}

static void warn_of_objects(const Assembly *assembly)
{
    Profile *profile = assembly->profile;
    for (guint i = 0; i < assembly->uses->len; i++) {
        const ObjectUse *use = assembly->uses->pdata[i];
        copy_warnings(profile, debug_info_warnings(debug_info_of(use->object->file)));
        if (use->advice && deserves_advice(profile, use->cost))
            warnings_add(profile->warnings, "no-debug-info", 0, "%s has no source lines: %s",
                         use->object->file->path, use->advice);
    }
}

static void finish_generated_code(Assembly *assembly)
{
    Profile *profile = assembly->profile;
    const GeneratedCode *code = assembly->task->generated;
    if (!g_hash_table_size(assembly->generated))
        return;
    if (generated_code_warnings(code))
        copy_warnings(profile, generated_code_warnings(code));
    const Source *nameless =
        g_hash_table_lookup(assembly->generated, kept_text(assembly, anonymous));
    if (nameless && deserves_advice(profile, nameless->node->self))
        warnings_add(profile->warnings, "nameless-code", 0, "much of the cost is %s; %s", anonymous,
                     perf_map_advice);
    if (!assembly->has_guessed_functions && !generated_code_reused_entry(code))
        return;
    warnings_add(profile->warnings, "guessed-functions", 0,
                 "generated code %s, so its calls and inclusive costs may be wrong",
                 assembly->has_guessed_functions ? "ran before perf's map file had its name"
                                                 : "took the address of earlier code");
    GHashTableIter all;
    g_hash_table_iter_init(&all, assembly->generated);
    for (Source *source; g_hash_table_iter_next(&all, NULL, (void **)&source);)
        source->node->inclusive =
            CLAMP(source->node->inclusive, source->node->self, profile->total);
}

/* Adds up the tallies, of which some may be NULL. */
static Profile *assemble_costs(const Task *task, Counts *const *tallies, guint count, Detail detail)
{
    g_autofree Source *sources = g_new0(Source, task->graph.functions->len);
    g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_object = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) generated = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Profile *profile = profile_new();
    Assembly assembly = {task,      detail, profile,   sources, uses,
                         by_object, kept,   generated, 0,       false};
    profile->has_addresses = detail == DETAIL_INSTRUCTIONS;
    if (task->linker && task->linker->is_linker)
        profile->linker = profile_text(profile, task->linker->file->path);
    add_tallies(&assembly, tallies, count);
    /* The counting began or ended in the middle of a stub. */
    if (assembly.stub_cost > 0) {
        Node *stubs = source_of(&assembly, FUNCTION_STUB, 0)->node;
        profile_add_cost(profile, stubs, NULL, (Position){0}, 0, (uint64_t)assembly.stub_cost);
        stubs->inclusive = stubs->self;
    }
    warn_of_objects(&assembly);
    finish_generated_code(&assembly);
    profile_finish(profile);
    return profile;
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
    if (request->is_stable)
        stability_warn(profile->warnings, task);
    warn_of_guesses(profile, task, all, count);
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
