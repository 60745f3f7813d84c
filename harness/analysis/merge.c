#include "analysis/merge.h"

#include "analysis/assess.h"
#include "analysis/summands.h"
#include "profile/events.h"
#include "profile/function_set.h"
#include "profile/inlined.h"
#include "profile/stacks.h"

struct Merge {
    Profile *profile;
    GHashTable *summands;
    GHashTable *roots;    /* Node, by name */
    GHashTable *warnings; /* the messages so far */
    guint count;
    size_t entries, entries_when_finished;
    bool lacks_stacks;
};

/* Where one profile's things are in the merged one. */
typedef struct {
    const Profile *from;
    Profile *into;
    Node **nodes;
    const Inlined **links; /* by number */
    guint events[MOST_EVENTS];
} Mapping;

Merge *merge_new(void)
{
    Merge *merge = g_new(Merge, 1);
    *merge = (Merge){.profile = profile_new(),
                     .summands = summands_new(),
                     .roots = g_hash_table_new(NULL, NULL),
                     .warnings = g_hash_table_new(NULL, NULL)};
    return merge;
}

void merge_free(Merge *merge)
{
    g_hash_table_unref(merge->summands);
    g_hash_table_unref(merge->roots);
    g_hash_table_unref(merge->warnings);
    profile_free(merge->profile);
    g_free(merge);
}

static void copy_header(Profile *into, const Profile *from)
{
    events_name_leading(into, events_name(from, 0));
    into->origin = from->origin;
    into->pid = from->pid;
    into->written = from->written;
    into->command = profile_text(into, from->command);
    into->engine = profile_text(into, from->engine);
    into->engine_version = profile_text(into, from->engine_version);
    into->cpu = profile_text(into, from->cpu);
    into->time_unit = profile_text(into, from->time_unit);
    into->linker = profile_text(into, from->linker);
}

/* A child's file is empty if the region to collect is only in its parent, which is no fault. */
static void copy_flaws(Merge *merge, const Profile *from, const char *path)
{
    Profile *into = merge->profile;
    if (from->partial && !into->partial) {
        g_autofree char *why = g_strdup_printf("%s: %s", path, from->partial);
        into->partial = profile_text(into, why);
    }
    for (guint i = 0; i < from->warnings->len; i++) {
        const Warning *warning = &g_array_index(from->warnings, Warning, i);
        if (!g_str_equal(warning->kind, WARNING_EMPTY) &&
            g_hash_table_add(merge->warnings, (char *)profile_text(into, warning->message)))
            warnings_add(into->warnings, warning->kind, warning->vaddr, "%s", warning->message);
    }
}

static bool map_events(Mapping *mapping, const char *path, GError **error)
{
    for (guint event = 0; event < events_count(mapping->from); event++) {
        const char *name = events_name(mapping->from, event);
        int number = events_find(mapping->into, name);
        if (!event && number)
            return fail(error, "%s counts %s, but the rest of its run counts %s", path, name,
                        events_name(mapping->into, 0));
        if (number < 0 && (number = events_add(mapping->into, name)) < 0)
            return fail(error, "%s: its run has more than %d events", path, MOST_EVENTS);
        mapping->events[event] = (guint)number;
    }
    return true;
}

static Position map_position(const Mapping *mapping, Position position)
{
    return (Position){.file = profile_text(mapping->into, position.file),
                      .line = position.line,
                      .inlined = mapping->links[inlined_number(position.inlined)]};
}

/*
 * Our files count a call that a dump left open again in the next part. The caller shows which they
 * are if it ran nothing there, not even a call.
 */
static bool has_only_open_calls(const Profile *profile, const Node *node)
{
    int event = profile->part > 1 ? events_find(profile, EVENT_INSTRUCTIONS) : -1;
    return event >= 0 && !*events_self(node, (guint)event) && !g_str_equal(node->name, "(signal)");
}

static void add_node(const Mapping *mapping, const Node *node)
{
    Node *into = mapping->nodes[node->index];
    uint64_t costs[MOST_EVENTS] = {0};
    guint events = events_count(mapping->from);
    bool counts_calls = !has_only_open_calls(mapping->from, node);
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        for (guint event = 0; event < events; event++)
            costs[mapping->events[event]] = *events_cost(cost, event);
        profile_add_entry(
            mapping->into, into, cost->callee ? mapping->nodes[cost->callee->index] : NULL,
            map_position(mapping, cost->position), counts_calls ? cost->calls : 0, costs);
    }
    for (guint event = 0; event < events; event++)
        costs[mapping->events[event]] = *events_inclusive(node, event);
    profile_add_inclusive(mapping->into, into, costs);
    into->is_trampoline |= node->is_trampoline;
}

/* A file's total can differ from the sum of its costs, and is the one that counts. */
static void add_nodes(const Mapping *mapping)
{
    uint64_t totals[MOST_EVENTS];
    guint events = events_count(mapping->from);
    for (guint event = 0; event < events; event++)
        totals[event] = cost_sum(*events_total(mapping->into, mapping->events[event]),
                                 *events_total(mapping->from, event));
    for (guint i = 0; i < mapping->from->nodes->len; i++)
        add_node(mapping, mapping->from->nodes->pdata[i]);
    for (guint event = 0; event < events; event++)
        *events_total(mapping->into, mapping->events[event]) = totals[event];
}

static Node *find_root(Merge *merge, const char *word)
{
    g_autofree char *label = g_strdup_printf("(%s)", word);
    const char *name = profile_text(merge->profile, label);
    Node *node = g_hash_table_lookup(merge->roots, name);
    if (!node) {
        node = profile_add_node(merge->profile, name, unknown_name, (Position){0});
        g_hash_table_insert(merge->roots, (char *)name, node);
    }
    return node;
}

/* Returns the context that the profile's stacks go under. */
static guint32 add_roots(Merge *merge, const Mapping *mapping, const char *name, guint starts)
{
    const GPtrArray *nodes = mapping->from->nodes;
    g_autofree char *label = g_strconcat("program ", name, NULL);
    Node *run = find_root(merge, "run"), *program = find_root(merge, label);
    uint64_t costs[MOST_EVENTS] = {0};
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        costs[0] = node->inclusive;
        if (!node->calls)
            profile_add_entry(mapping->into, program, mapping->nodes[i], (Position){0}, starts,
                              costs);
    }
    costs[0] = mapping->from->total;
    profile_add_costs(mapping->into, run, program, (Position){0}, starts, costs);
    profile_add_inclusive(mapping->into, run, costs);
    guint32 top = stacks_add_context(mapping->into, NO_CONTEXT, run, (Position){0}, 0);
    return stacks_add_context(mapping->into, top, program, (Position){0}, starts);
}

static void add_stacks(const Mapping *mapping, guint32 root)
{
    const Profile *from = mapping->from;
    guint32 start = mapping->into->contexts->len;
    for (guint i = 0; i < from->contexts->len; i++) {
        const Context *context = &g_array_index(from->contexts, Context, i);
        stacks_add_context(mapping->into,
                           context->parent == NO_CONTEXT ? root : start + context->parent,
                           mapping->nodes[context->node->index],
                           map_position(mapping, context->call), context->calls);
    }
    for (guint i = 0; i < from->context_costs->len; i++) {
        const ContextCost *cost = &g_array_index(from->context_costs, ContextCost, i);
        stacks_add_cost(mapping->into, start + cost->context,
                        mapping->links[inlined_number(cost->inlined)], cost->cost);
    }
}

/* Joins equal entries whenever their number has doubled, so that many alike files stay small. */
static void compact(Merge *merge, const Profile *added)
{
    for (guint i = 0; i < added->nodes->len; i++)
        merge->entries += ((const Node *)added->nodes->pdata[i])->costs->len;
    if (merge->entries < 2 * merge->entries_when_finished)
        return;
    profile_finish(merge->profile);
    merge->entries = merge->profile->context_costs->len;
    for (guint i = 0; i < merge->profile->nodes->len; i++)
        merge->entries += ((const Node *)merge->profile->nodes->pdata[i])->costs->len;
    merge->entries_when_finished = merge->entries;
}

bool merge_add(Merge *merge, const Profile *profile, const char *path, const char *program,
               guint starts, GError **error)
{
    Mapping mapping = {.from = profile, .into = merge->profile};
    if (!merge->count++)
        copy_header(merge->profile, profile);
    if (!map_events(&mapping, path, error))
        return false;
    copy_flaws(merge, profile, path);
    g_autofree Node **nodes = mapping.nodes =
        summands_find(merge->summands, merge->profile, profile, merge->count);
    g_autofree const Inlined **links = mapping.links =
        g_new0(const Inlined *, profile->links->len + 1);
    for (guint i = 0; i < profile->links->len; i++) {
        const Inlined *link = profile->links->pdata[i];
        links[link->number] = inlined_intern(merge->profile, links[inlined_number(link->outer)],
                                             link->name, link->file, link->line);
    }
    add_nodes(&mapping);
    guint32 root = program ? add_roots(merge, &mapping, program, starts) : NO_CONTEXT;
    merge->lacks_stacks |= profile->total && !stacks_are_recorded(profile);
    if (merge->lacks_stacks)
        stacks_discard(merge->profile);
    else
        add_stacks(&mapping, root);
    compact(merge, profile);
    return true;
}

Profile *merge_finish(Merge *merge)
{
    profile_finish(merge->profile);
    assess_emptiness(merge->profile);
    return g_steal_pointer(&merge->profile);
}
