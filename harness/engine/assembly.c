#include "engine/assembly.h"

#include "profile/inlined.h"

/* Code without names or lines gets a line of advice if it has this much of the cost. */
enum {
    ADVICE_PERCENT = 25,
    ADVICE_INSTRUCTIONS = 1000000
};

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

Position assembly_position(Assembly *assembly, const Source *source, uint64_t vaddr)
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

bool assembly_is_unlisted(const Task *task, uint32_t function)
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

const Source *assembly_source(Assembly *assembly, uint32_t function, uint64_t address)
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
    Position position = assembly_position(assembly, source, vaddr);
    position.vaddr = vaddr;
    position.inlined = NULL;
    source->node = profile_add_node(assembly->profile, task_function_name(task, function),
                                    object ? object->file->path : "???", position);
    for (guint i = 0; object && i < object->trampolines->len; i++)
        source->node->is_trampoline |= g_array_index(object->trampolines, uint64_t, i) == vaddr;
    return source;
}

void assembly_copy_warnings(Profile *profile, const GArray *warnings)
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
        assembly_copy_warnings(profile, debug_info_warnings(debug_info_of(use->object->file)));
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
        assembly_copy_warnings(profile, generated_code_warnings(code));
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

Position assembly_end_position(Assembly *assembly, const BlockRecord *block)
{
    uint64_t vaddr = block->vaddr;
    for (unsigned i = 0; i + 1 < block->instructions; i++)
        vaddr += block->lengths[i];
    return assembly_position(assembly, assembly_source(assembly, block->function, block->vaddr),
                             vaddr);
}

Assembly assembly_begin(const Task *task, Detail detail)
{
    Profile *profile = profile_new();
    profile->has_addresses = detail == DETAIL_INSTRUCTIONS;
    if (task->linker && task->linker->is_linker)
        profile->linker = profile_text(profile, task->linker->file->path);
    return (Assembly){.task = task,
                      .detail = detail,
                      .profile = profile,
                      .sources = g_new0(Source, MAX(task->graph.functions->len, 1)),
                      .uses = g_ptr_array_new_with_free_func(g_free),
                      .use_of = g_hash_table_new(NULL, NULL),
                      .kept = g_hash_table_new(NULL, NULL),
                      .generated = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

Profile *assembly_end(Assembly *assembly)
{
    warn_of_objects(assembly);
    finish_generated_code(assembly);
    profile_finish(assembly->profile);
    g_free(assembly->sources);
    g_ptr_array_unref(assembly->uses);
    g_hash_table_unref(assembly->use_of);
    g_hash_table_unref(assembly->kept);
    g_hash_table_unref(assembly->generated);
    return assembly->profile;
}
