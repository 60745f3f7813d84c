#include "engine/qemu/model.h"

#include "object/symbols.h"

struct Sources {
    GHashTable *by_identity; /* "BUILD-ID PATH" -> Source */
};

typedef struct {
    char *path;
    ElfFile *file;
    Symbols *symbols; /* NULL if the file is gone, or is no longer the one that ran */
} Source;

static void source_free(void *data)
{
    Source *source = data;
    g_clear_pointer(&source->symbols, symbols_free);
    g_clear_pointer(&source->file, elf_file_free);
    g_free(source->path);
    g_free(source);
}

Sources *sources_new(void)
{
    Sources *sources = g_new(Sources, 1);
    sources->by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_free);
    return sources;
}

void sources_free(Sources *sources)
{
    g_hash_table_unref(sources->by_identity);
    g_free(sources);
}

static Source *find_source(Sources *sources, const char *path, const char *build_id)
{
    g_autofree char *identity = g_strjoin(" ", build_id, path, NULL);
    Source *source = g_hash_table_lookup(sources->by_identity, identity);
    if (source)
        return source;
    source = g_new0(Source, 1);
    source->path = g_strdup(*path ? path : "???");
    source->file = elf_file_open(path, NULL);
    g_autofree char *id_now = source->file ? elf_file_build_id(source->file) : NULL;
    if (source->file && g_str_equal(id_now ? id_now : "", build_id))
        source->symbols = symbols_open(source->file);
    g_hash_table_insert(sources->by_identity, g_steal_pointer(&identity), source);
    return source;
}

typedef struct {
    const Record *record;
    RecordHeader header;
    Sources *sources;
    Profile *profile;
    Node **nodes; /* by function */
    Source **node_sources;
    uint64_t *uncalled; /* inclusive cost that no edge carries */
} Builder;

/* A wild store in the program can reach the record, so no index in it is trusted. */
static RecordHeader checked_header(const Record *record)
{
    RecordHeader header = record->header;
    header.function_count = MIN(header.function_count, RECORD_MAX_FUNCTIONS);
    header.block_count = MIN(header.block_count, RECORD_MAX_BLOCKS);
    header.set_count = MIN(header.set_count, RECORD_MAX_SETS);
    return header;
}

static const char *text_at(const Builder *builder, uint32_t offset)
{
    return builder->record->text + (offset < RECORD_MAX_TEXT ? offset : 0);
}

static Position position_of(const Source *source, uint64_t vaddr)
{
    Position position = {0};
    if (source->symbols)
        position.file = symbols_source(source->symbols, vaddr, &position.line);
    return position;
}

static Node *find_node(Builder *builder, uint32_t function)
{
    if (function == FUNCTION_STUB || function >= builder->header.function_count)
        return NULL;
    if (builder->nodes[function])
        return builder->nodes[function];
    const FunctionRecord *record = &builder->record->functions[function];
    Source *source = find_source(builder->sources, text_at(builder, record->object),
                                 text_at(builder, record->build_id));
    g_autofree char *name = symbols_readable_name(text_at(builder, record->name));
    Node *node =
        profile_add_node(builder->profile, name, source->path, position_of(source, record->vaddr));
    node->is_trampoline = record->is_trampoline;
    builder->node_sources[function] = source;
    return builder->nodes[function] = node;
}

static uint64_t instruction_address(const Builder *builder, const BlockRecord *block,
                                    uint32_t index)
{
    uint64_t vaddr = block->vaddr;
    for (uint32_t i = 0; i < index; i++)
        vaddr += (uint8_t)*text_at(builder, block->lengths + i);
    return vaddr;
}

static void add_block(Builder *builder, const BlockRecord *block, uint64_t executions)
{
    Node *node = executions ? find_node(builder, block->function) : NULL;
    if (!node)
        return;
    const Source *source = builder->node_sources[block->function];
    uint64_t vaddr = block->vaddr;
    if (!node->position.file && !position_of(source, vaddr).file) {
        profile_add_cost(builder->profile, node, NULL, (Position){0}, 0,
                         executions * block->instructions);
        return;
    }
    for (uint32_t i = 0; i < block->instructions; i++) {
        profile_add_cost(builder->profile, node, NULL, position_of(source, vaddr), 0, executions);
        vaddr += (uint8_t)*text_at(builder, block->lengths + i);
    }
}

static void add_edge(Builder *builder, const Edge *edge, uint64_t clock)
{
    uint64_t inclusive = edge->inclusive + edge->open * clock;
    if (edge->site == NO_SITE && edge->callee < builder->header.function_count)
        builder->uncalled[edge->callee] += inclusive;
    if (edge->site >= builder->header.block_count || (!edge->calls && !edge->stub_cost))
        return;
    const BlockRecord *site = &builder->record->blocks[edge->site];
    Node *caller = find_node(builder, site->function);
    Node *callee = edge->calls ? find_node(builder, edge->callee) : NULL;
    if (!caller)
        return;
    uint64_t call = instruction_address(builder, site, MAX(site->instructions, 1) - 1);
    Position position = position_of(builder->node_sources[site->function], call);
    if (edge->stub_cost)
        profile_add_cost(builder->profile, caller, NULL, position, 0, edge->stub_cost);
    if (!callee)
        return;
    profile_add_cost(builder->profile, caller, callee, position, edge->calls, inclusive);
}

static uint64_t set_instructions(const Record *record, const CounterSet *set, uint32_t block_count)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < block_count; i++)
        total += set->executions[i] * record->blocks[i].instructions;
    return total;
}

uint64_t model_instructions(const Record *record)
{
    RecordHeader header = checked_header(record);
    uint64_t total = 0;
    for (uint32_t i = 0; i < header.set_count; i++)
        total += set_instructions(record, &record->sets[i], header.block_count);
    return total;
}

Profile *model_new(const Record *record, Sources *sources)
{
    RecordHeader header = checked_header(record);
    Profile *profile = profile_new();
    profile->pid = header.pid;
    g_autofree Node **nodes = g_new0(Node *, header.function_count);
    g_autofree Source **node_sources = g_new0(Source *, header.function_count);
    g_autofree uint64_t *executions = g_new0(uint64_t, header.block_count);
    g_autofree uint64_t *uncalled = g_new0(uint64_t, header.function_count);
    Builder builder = {record, header, sources, profile, nodes, node_sources, uncalled};

    for (uint32_t s = 0; s < header.set_count; s++) {
        const CounterSet *set = &record->sets[s];
        uint64_t clock = set->borrowed + set_instructions(record, set, header.block_count);
        for (uint32_t i = 0; i < header.block_count; i++)
            executions[i] += set->executions[i];
        for (uint32_t i = 0; i < MIN(set->edge_count, RECORD_MAX_EDGES); i++)
            add_edge(&builder, &set->edges[i], clock);
    }
    for (uint32_t i = 0; i < header.block_count; i++)
        add_block(&builder, &record->blocks[i], executions[i]);
    for (uint32_t i = 0; i < header.function_count; i++)
        if (nodes[i])
            nodes[i]->inclusive += uncalled[i];
    profile_finish(profile);
    return profile;
}
