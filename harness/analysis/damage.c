/*
 * A trampoline that the profiler knew has its name, and calls nothing outside the linker. One that
 * it did not know has no name, and need not leave a false edge: on amd64 with xsave, Callgrind just
 * loses the calls. So it is recognised by its shape, which no architecture changes:
 *
 *     another object --N calls--> trampoline --N calls--> _dl_fixup --N calls--> the symbol lookup
 *
 * The trampoline only saves and restores registers, and runs fewer instructions than _dl_fixup.
 * Nothing else calls _dl_fixup. The lookup hashes a name and searches, and is most of the cost.
 */
#include "analysis/damage.h"

enum {
    LEAST_TRAMPOLINE_INSTRUCTIONS = 6,
    LEAST_FIXUP_INSTRUCTIONS = 30,
    MOST_FIXUP_INSTRUCTIONS = 400,
    LEAST_LOOKUP_INSTRUCTIONS = 100
};

/* All the calls from one function to another. */
typedef struct {
    const Node *callee;
    uint64_t calls, cost;
} Edge;

/* Where a function of the linker is in the graph. */
typedef struct {
    const Node *caller;
    bool has_several_callers, is_called_from_other_object, is_called_from_beyond_libc;
    bool calls_other_object;
    Edge dearest_call;
} Place;

bool damage_is_named_trampoline(const Node *node)
{
    return g_str_has_prefix(node->name, "_dl_runtime_resolve") ||
           g_str_has_prefix(node->name, "_dl_runtime_profile");
}

/* Callgrind's --separate-callers makes a node f'g of f for each caller g. */
static bool is_same_function(const Node *a, const Node *b)
{
    size_t length = strcspn(a->name, "'");
    return a == b || (a->object == b->object && length == strcspn(b->name, "'") &&
                      strncmp(a->name, b->name, length) == 0);
}

/* The dearest call within the node's own object. */
static Edge dearest_edge(const Node *node)
{
    const Cost *dearest = NULL;
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        if (cost->callee && cost->callee->object == node->object && cost->callee != node &&
            (!dearest || cost->cost > dearest->cost))
            dearest = cost;
    }
    Edge edge = {dearest ? dearest->callee : NULL, 0, 0};
    for (guint i = 0; dearest && i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        edge.calls += cost->callee == edge.callee ? cost->calls : 0;
        edge.cost += cost->callee == edge.callee ? cost->cost : 0;
    }
    return edge;
}

static bool calls_other_object(const Node *node)
{
    for (guint i = 0; i < node->costs->len; i++)
        if (node_cost(node, i)->callee && node_cost(node, i)->callee->object != node->object)
            return true;
    return false;
}

static Place *find_places(const Profile *profile)
{
    Place *all = g_new0(Place, profile->nodes->len);
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        if (profile_in_linker(profile, node)) {
            all[n].dearest_call = dearest_edge(node);
            all[n].calls_other_object = calls_other_object(node);
        }
        for (guint i = 0; i < node->costs->len; i++) {
            const Node *callee = node_cost(node, i)->callee;
            if (!callee || !profile_in_linker(profile, callee))
                continue;
            Place *place = &all[callee->index];
            place->has_several_callers |= place->caller && !is_same_function(place->caller, node);
            place->is_called_from_other_object |= node->object != callee->object;
            place->is_called_from_beyond_libc |=
                node->object != callee->object && !node_in_libc(node);
            place->caller = node;
        }
    }
    return all;
}

/* A symbol lookup goes two calls deeper, to a search and a strcmp. A TLS descriptor's does not. */
static bool searches(const Place *places, Edge lookup)
{
    const Node *search = lookup.callee ? places[lookup.callee->index].dearest_call.callee : NULL;
    return search && places[search->index].dearest_call.callee;
}

static bool has_costs_of_a_bind(const Node *trampoline, const Node *fixup, Edge lookup)
{
    return trampoline->self >= LEAST_TRAMPOLINE_INSTRUCTIONS && trampoline->self <= fixup->self &&
           fixup->self >= LEAST_FIXUP_INSTRUCTIONS &&
           fixup->self / MAX(fixup->calls, 1) <= MOST_FIXUP_INSTRUCTIONS &&
           lookup.cost >= LEAST_LOOKUP_INSTRUCTIONS && lookup.cost > fixup->self;
}

static bool has_counts_of_a_bind(const Node *trampoline, const Cost *call, Edge lookup)
{
    return call->calls == trampoline->calls && lookup.calls == call->callee->calls;
}

static bool has_glibc_name_of_fixup(const Node *node)
{
    return g_str_has_prefix(node->name, "_dl_fixup") ||
           g_str_has_prefix(node->name, "_dl_profile_fixup");
}

static bool is_call_of_fixup(const Place *places, const Node *node, const Cost *call)
{
    const Node *fixup = call->callee;
    if (has_glibc_name_of_fixup(fixup))
        return true;
    if (!places[node->index].is_called_from_other_object ||
        places[fixup->index].has_several_callers || !node_nameless_address(node) ||
        !node_nameless_address(fixup))
        return false;
    Edge lookup = places[fixup->index].dearest_call;
    bool binds = searches(places, lookup) && has_costs_of_a_bind(node, fixup, lookup);
    /* libc also calls other nameless routines of the linker, so both costs and counts must fit. */
    if (!places[node->index].is_called_from_beyond_libc)
        return binds && has_counts_of_a_bind(node, call, lookup);
    /*
     * For other callers, either the costs or the counts may fit. The counts are off in a region's
     * profile, since Callgrind also counts calls made outside the region. The costs are off under
     * an auditor, where every call takes the trampoline and only the first looks up.
     */
    return binds || (call->calls == node->calls && places[node->index].calls_other_object);
}

/* NULL unless the node has the shape of a trampoline. */
static const Node *find_fixup(const Place *places, const Node *node)
{
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *call = node_cost(node, i);
        if (call->callee && call->callee->object == node->object &&
            is_call_of_fixup(places, node, call))
            return call->callee;
    }
    return NULL;
}

static void add_trampoline(Damage *damage, const Node *node, const Node *fixup)
{
    g_ptr_array_add(damage->trampolines, (Node *)node);
    damage->binds += node->calls;
    damage->bind_cost += node->self;
    for (guint i = 0; i < node->costs->len; i++)
        damage->bind_cost += node_cost(node, i)->callee == fixup ? node_cost(node, i)->cost : 0;
    damage->has_false_edges |= calls_other_object(node);
}

Damage damage_find(const Profile *profile)
{
    Damage damage = {.trampolines = g_ptr_array_new()};
    g_autofree Place *places = find_places(profile);
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        const Node *fixup = NULL;
        if (node->is_trampoline && !profile->ignores_exits)
            continue;
        if (node->is_trampoline || damage_is_named_trampoline(node))
            fixup = calls_other_object(node) ? dearest_edge(node).callee : NULL;
        else if (profile_in_linker(profile, node))
            fixup = find_fixup(places, node);
        if (!fixup || !node->calls)
            continue;
        add_trampoline(&damage, node, fixup);
        damage.has_lost_calls |= places[i].is_called_from_beyond_libc;
    }
    return damage;
}

void damage_clear(Damage *damage)
{
    g_ptr_array_unref(damage->trampolines);
}
