#include "profile/profile.h"

#include "object/linker_name.h"
#include "profile/events.h"
#include "profile/inlined.h"
#include "profile/stacks.h"

#include <string.h>

static void node_free(void *data)
{
    Node *node = data;
    g_array_unref(node->costs);
    g_free(node->other_totals);
    g_free(node);
}

Profile *profile_new(void)
{
    Profile *profile = g_new0(Profile, 1);
    profile->part = 1;
    profile->warnings = warnings_new();
    profile->nodes = g_ptr_array_new_with_free_func(node_free);
    profile->links = g_ptr_array_new_with_free_func(g_free);
    profile->contexts = g_array_new(FALSE, FALSE, sizeof(Context));
    profile->context_costs = g_array_new(FALSE, FALSE, sizeof(ContextCost));
    profile->objects = g_array_new(FALSE, FALSE, sizeof(LoadedObject));
    profile->linking.libraries = g_array_new(FALSE, FALSE, sizeof(Library));
    profile->loading = loading_new();
    profile->other_events = g_array_new(FALSE, FALSE, sizeof(EventTotal));
    profile->text = g_string_chunk_new(4096);
    return profile;
}

void profile_free(Profile *profile)
{
    while (profile) {
        Profile *next = profile->before_entry;
        g_string_chunk_free(profile->text);
        g_ptr_array_unref(profile->nodes);
        g_clear_pointer(&profile->link_set, g_hash_table_unref);
        g_ptr_array_unref(profile->links);
        g_array_unref(profile->contexts);
        g_array_unref(profile->context_costs);
        g_array_unref(profile->objects);
        g_array_unref(profile->warnings);
        g_array_unref(profile->linking.libraries);
        loading_clear(&profile->loading);
        g_array_unref(profile->other_events);
        g_free(profile);
        profile = next;
    }
}

const char *profile_text(Profile *profile, const char *text)
{
    return text ? g_string_chunk_insert_const(profile->text, text) : NULL;
}

void profile_add_object(Profile *profile, const char *path, uint64_t lazy_slots, bool is_program)
{
    LoadedObject object = {profile_text(profile, path), lazy_slots, is_program};
    g_array_append_val(profile->objects, object);
}

Node *profile_add_node(Profile *profile, const char *name, const char *object, Position position)
{
    Node *node = g_new0(Node, 1);
    node->name = profile_text(profile, name);
    node->object = profile_text(profile, object);
    node->position = position;
    node->other_totals = g_new0(NodeTotal, profile->other_events->len);
    node->cost_size = sizeof(Cost) + profile->other_events->len * sizeof(uint64_t);
    node->costs = g_array_new(FALSE, FALSE, node->cost_size);
    node->index = profile->nodes->len;
    g_ptr_array_add(profile->nodes, node);
    return node;
}

const char *node_nameless_address(const Node *node)
{
    const char *offset = g_strrstr(node->name, "+0x");
    const char *start = offset ? offset + 1 : node->name;
    return g_str_has_prefix(start, "0x") ? start + 2 : NULL;
}

bool node_in_libc(const Node *node)
{
    static const char *const names[] = {"/libc", "/libdl", "/libpthread"};
    const char *name = strrchr(node->object, '/');
    for (size_t i = 0; name && i < G_N_ELEMENTS(names); i++) {
        const char *rest = g_str_has_prefix(name, names[i]) ? name + strlen(names[i]) : "";
        if (g_str_has_prefix(rest, ".so") || g_str_has_prefix(rest, "-2."))
            return true;
    }
    return false;
}

const char *profile_find_linker(const Profile *profile)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < profile->nodes->len; i++) {
        const char *object = ((const Node *)profile->nodes->pdata[i])->object;
        if (g_hash_table_add(tried, (char *)object) && linker_name_matches(object))
            return object;
    }
    return NULL;
}

static int compare_identities(const Node *a, const Node *b)
{
    if (a == b || !a || !b)
        return !b - !a;
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->object, b->object);
    return order ? order : COMPARE(a->position.vaddr, b->position.vaddr);
}

static int compare_costs(const void *left, const void *right)
{
    const Cost *a = left, *b = right;
    int order = COMPARE(a->position.vaddr, b->position.vaddr);
    if (!order)
        order = COMPARE(inlined_number(a->position.inlined), inlined_number(b->position.inlined));
    if (!order && a->position.file != b->position.file)
        order = g_strcmp0(a->position.file, b->position.file);
    order = order ? order : COMPARE(a->position.line, b->position.line);
    return order ? order : compare_identities(a->callee, b->callee);
}

static bool is_entry_for(const Cost *entry, const Node *callee, Position position)
{
    return entry->callee == callee && entry->position.line == position.line &&
           entry->position.vaddr == position.vaddr && entry->position.file == position.file &&
           entry->position.inlined == position.inlined;
}

/* The node's last entry if it is for the same place, as it often is; or else a new one. */
static Cost *entry_for(Node *node, const Node *callee, Position position)
{
    guint count = node->costs->len;
    if (count && is_entry_for(node_cost(node, count - 1), callee, position))
        return (Cost *)node_cost(node, count - 1);
    g_array_set_size(node->costs, count + 1);
    Cost *entry = (Cost *)node_cost(node, count);
    *entry = (Cost){.position = position, .callee = callee};
    if (node->other_totals)
        memset(entry->other_costs, 0, node->cost_size - sizeof *entry);
    return entry;
}

void profile_add_entry(Profile *profile, Node *node, Node *callee, Position position,
                       uint64_t calls, const uint64_t *costs)
{
    Cost *entry = entry_for(node, callee, position);
    entry->calls += calls;
    if (callee)
        callee->calls += calls;
    for (guint event = 0, count = events_count(profile); event < count; event++) {
        *events_cost(entry, event) += costs[event];
        if (callee)
            continue;
        *events_self(node, event) += costs[event];
        *events_total(profile, event) += costs[event];
    }
}

void profile_add_inclusive(const Profile *profile, Node *node, const uint64_t *costs)
{
    for (guint event = 0, count = events_count(profile); event < count; event++)
        *events_inclusive(node, event) = cost_sum(*events_inclusive(node, event), costs[event]);
}

void profile_add_costs(Profile *profile, Node *node, Node *callee, Position position,
                       uint64_t calls, const uint64_t *costs)
{
    profile_add_entry(profile, node, callee, position, calls, costs);
    if (callee)
        profile_add_inclusive(profile, callee, costs);
}

void profile_add_cost(Profile *profile, Node *node, Node *callee, Position position, uint64_t calls,
                      uint64_t cost)
{
    g_assert(events_count(profile) == 1);
    profile_add_costs(profile, node, callee, position, calls, &cost);
}

static void absorb(const Profile *profile, Node *target, const Node *node)
{
    g_array_append_vals(target->costs, node->costs->data, node->costs->len);
    target->calls += node->calls;
    for (guint event = 0; event < events_count(profile); event++) {
        *events_self(target, event) += *events_self(node, event);
        *events_inclusive(target, event) =
            cost_sum(*events_inclusive(target, event), *events_inclusive(node, event));
    }
}

void profile_merge_nodes(Profile *profile, Node *const *targets)
{
    GPtrArray *nodes = profile->nodes;
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            Cost *call = (Cost *)node_cost(node, i);
            if (call->callee && targets[call->callee->index])
                call->callee = targets[call->callee->index];
        }
    }
    /* Backwards, since a removal moves the last node into the gap. */
    for (guint n = nodes->len; n-- > 0;) {
        if (!targets[n])
            continue;
        absorb(profile, targets[n], nodes->pdata[n]);
        g_ptr_array_remove_index_fast(nodes, n);
        if (n < nodes->len)
            ((Node *)nodes->pdata[n])->index = n;
    }
}

static void finish_node(const Profile *profile, Node *node)
{
    g_array_sort(node->costs, compare_costs);
    guint kept = 0;
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        Cost *last = kept ? (Cost *)node_cost(node, kept - 1) : NULL;
        if (!last || !is_entry_for(last, cost->callee, cost->position)) {
            if (kept++ != i)
                memcpy((Cost *)node_cost(node, kept - 1), cost, node->cost_size);
            continue;
        }
        last->calls += cost->calls;
        for (guint event = 0; event < events_count(profile); event++)
            *events_cost(last, event) += *events_cost(cost, event);
    }
    g_array_set_size(node->costs, kept);
}

static int compare_nodes(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    int order = COMPARE(b->inclusive, a->inclusive);
    return order ? order : compare_identities(a, b);
}

void profile_finish(Profile *profile)
{
    for (guint i = 0; i < profile->nodes->len; i++)
        finish_node(profile, profile->nodes->pdata[i]);
    g_ptr_array_sort(profile->nodes, compare_nodes);
    for (guint i = 0; i < profile->nodes->len; i++)
        ((Node *)profile->nodes->pdata[i])->index = i;
    stacks_finish(profile);
}

double profile_share(const Profile *profile, uint64_t cost)
{
    return profile->total ? 100.0 * (double)cost / (double)profile->total : 0;
}
