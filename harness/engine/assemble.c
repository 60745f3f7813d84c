#include "engine/assemble.h"

#include "names/debug_info.h"

typedef struct {
    Node *node;
    Symbols *lines; /* NULL if none are wanted, or the file is no longer the one that ran */
} Source;

typedef struct {
    const Catalogue *catalogue;
    const Outline *outline;
    Detail detail;
    Profile *profile;
    Source *sources;      /* by function */
    GHashTable *readable; /* Catalogued -> whether it is */
    GHashTable *paths;    /* a source file, as its object has it -> as the profile does */
    int64_t stub_cost;    /* that no call has been charged with */
} Assembly;

static Catalogued *object_of(const Catalogue *catalogue, const Outline *outline, uint32_t function,
                             guint *range)
{
    FunctionRecord record = g_array_index(outline->functions, FunctionRecord, function);
    Catalogued *object = catalogue_get(catalogue, record.object);
    *range = record.range;
    return object && record.range < object->ranges->len ? object : NULL;
}

const char *assemble_function_name(const Catalogue *catalogue, const Outline *outline,
                                   uint32_t function)
{
    guint range;
    Catalogued *object = object_of(catalogue, outline, function, &range);
    return object                        ? catalogued_name(object, range)
           : function == FUNCTION_STUB   ? "(stubs)"
           : function == FUNCTION_SIGNAL ? "(signal)"
                                         : "(anonymous code)";
}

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

static Symbols *lines_of(Assembly *assembly, const Catalogued *object)
{
    void *can_read;
    if (assembly->detail == DETAIL_FUNCTIONS)
        return NULL;
    if (!g_hash_table_lookup_extended(assembly->readable, object, NULL, &can_read)) {
        can_read = GINT_TO_POINTER(catalogue_can_read(assembly->catalogue, object));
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
    const Catalogued *object = object_of(assembly->catalogue, assembly->outline, function, &range);
    uint64_t vaddr = object ? g_array_index(object->ranges, FunctionRange, range).start : 0;
    source->lines = object ? lines_of(assembly, object) : NULL;
    Position position = position_of(assembly, source, vaddr);
    position.vaddr = vaddr;
    source->node = profile_add_node(
        assembly->profile, assemble_function_name(assembly->catalogue, assembly->outline, function),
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

static void add_edge(Assembly *assembly, const Edge *edge)
{
    if (!edge->calls && !edge->inclusive && !edge->stub_cost)
        return;
    Node *callee = edge->callee == FUNCTION_STUB ? NULL : source_of(assembly, edge->callee)->node;
    if (edge->site == NO_SITE) {
        if (callee)
            callee->inclusive += edge->inclusive;
        return;
    }
    const BlockRecord *site = &g_array_index(assembly->outline->blocks, BlockRecord, edge->site);
    const Source *caller = source_of(assembly, site->function);
    uint64_t vaddr = site->vaddr;
    for (unsigned i = 0; i + 1 < site->instructions; i++)
        vaddr += site->lengths[i];
    Position position = position_of(assembly, caller, vaddr);
    if (edge->stub_cost)
        profile_add_cost(assembly->profile, caller->node, NULL, position, 0, edge->stub_cost);
    assembly->stub_cost -= (int64_t)edge->stub_cost;
    /* A call that was made before collection or this part began, and was still open, is one. */
    if (callee && (edge->calls || edge->inclusive))
        profile_add_cost(assembly->profile, caller->node, callee, position, MAX(edge->calls, 1),
                         edge->inclusive);
}

static void add_tallies(Assembly *assembly, const GPtrArray *tallies)
{
    const GArray *blocks = assembly->outline->blocks;
    g_autofree uint64_t *sums = g_new0(uint64_t, blocks->len);
    for (guint t = 0; t < tallies->len; t++) {
        const Counts *counts = tallies->pdata[t];
        for (guint i = 0; i < counts->executions->len; i++) {
            Executions executions = g_array_index(counts->executions, Executions, i);
            sums[executions.block] += executions.count;
        }
        for (guint i = 0; i < counts->edges->len; i++)
            add_edge(assembly, &g_array_index(counts->edges, Edge, i));
    }
    for (guint i = 0; i < blocks->len; i++)
        if (sums[i])
            add_block(assembly, &g_array_index(blocks, BlockRecord, i), sums[i]);
}

Profile *assemble_profile(const Catalogue *catalogue, const Outline *outline,
                          const GPtrArray *tallies, Detail detail)
{
    g_autofree Source *sources = g_new0(Source, outline->functions->len);
    g_autoptr(GHashTable) readable = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    Profile *profile = profile_new();
    Assembly assembly = {catalogue, outline, detail, profile, sources, readable, paths, 0};
    profile->has_addresses = detail == DETAIL_INSTRUCTIONS;
    add_tallies(&assembly, tallies);
    /* The counting began or ended in the middle of a stub. */
    if (assembly.stub_cost > 0) {
        Node *stubs = source_of(&assembly, FUNCTION_STUB)->node;
        profile_add_cost(profile, stubs, NULL, (Position){0}, 0, (uint64_t)assembly.stub_cost);
        stubs->inclusive = stubs->self;
    }
    profile_finish(profile);
    return profile;
}
