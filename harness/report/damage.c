/*
 * A trampoline that the profiler knew has its name, and calls nothing outside the linker. One that
 * it did not know has no name, and need not leave a false edge: on amd64 with xsave, Callgrind just
 * loses the calls. So it is recognised by its shape, which is the same on every glibc:
 *
 *     another object --N calls--> trampoline --N calls--> _dl_fixup --N calls--> the symbol lookup
 *
 * The trampoline only saves and restores registers, so each call runs the same few instructions.
 * Nothing else calls _dl_fixup. The lookup hashes a name and searches, and is most of the cost.
 */
#include "report/damage.h"

enum {
    LEAST_TRAMPOLINE_INSTRUCTIONS = 6,
    MOST_TRAMPOLINE_INSTRUCTIONS = 200,
    LEAST_FIXUP_INSTRUCTIONS = 30,
    MOST_FIXUP_INSTRUCTIONS = 400,
    LEAST_LOOKUP_INSTRUCTIONS = 100
};

/* How a function is called. */
typedef struct {
    const Node *caller;
    bool has_several_callers, is_called_from_other_object, is_called_from_beyond_libc;
} Callers;

/* All the calls from one function to another. */
typedef struct {
    const Node *callee;
    uint64_t calls, cost;
} Edge;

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

static Callers *find_callers(const Profile *profile)
{
    Callers *all = g_new0(Callers, profile->nodes->len);
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Node *callee = node_cost(node, i)->callee;
            if (!callee || !profile_in_linker(profile, callee))
                continue;
            Callers *callers = &all[callee->index];
            callers->has_several_callers |=
                callers->caller && !is_same_function(callers->caller, node);
            callers->is_called_from_other_object |= node->object != callee->object;
            callers->is_called_from_beyond_libc |=
                node->object != callee->object && !node_in_libc(node);
            callers->caller = node;
        }
    }
    return all;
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

static bool runs_each_call(const Node *node, uint64_t least, uint64_t most)
{
    return node->calls && node->self / node->calls >= least && node->self / node->calls <= most;
}

static bool is_fixup(const Callers *callers, const Node *node)
{
    if (callers[node->index].has_several_callers ||
        !runs_each_call(node, LEAST_FIXUP_INSTRUCTIONS, MOST_FIXUP_INSTRUCTIONS))
        return false;
    Edge lookup = dearest_edge(node);
    return node_nameless_address(node) && lookup.calls && lookup.calls <= node->calls &&
           lookup.calls > node->calls / 2 &&
           lookup.cost / lookup.calls >= LEAST_LOOKUP_INSTRUCTIONS && lookup.cost > node->self;
}

static bool has_glibc_name_of_fixup(const Node *node)
{
    return g_str_has_prefix(node->name, "_dl_fixup") ||
           g_str_has_prefix(node->name, "_dl_profile_fixup");
}

/* Its call of _dl_fixup, if the node has the shape of a trampoline. */
static const Node *find_fixup(const Callers *callers, const Node *node)
{
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *call = node_cost(node, i);
        if (!call->callee || call->callee->object != node->object)
            continue;
        if (has_glibc_name_of_fixup(call->callee))
            return call->callee;
        if (call->calls == node->calls && callers[node->index].is_called_from_other_object &&
            runs_each_call(node, LEAST_TRAMPOLINE_INSTRUCTIONS, MOST_TRAMPOLINE_INSTRUCTIONS) &&
            is_fixup(callers, call->callee))
            return call->callee;
    }
    return NULL;
}

static bool calls_other_object(const Node *node)
{
    for (guint i = 0; i < node->costs->len; i++)
        if (node_cost(node, i)->callee && node_cost(node, i)->callee->object != node->object)
            return true;
    return false;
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
    g_autofree Callers *callers = find_callers(profile);
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        const Node *fixup = NULL;
        if (node->is_trampoline || damage_is_named_trampoline(node))
            fixup = calls_other_object(node) ? dearest_edge(node).callee : NULL;
        else if (profile_in_linker(profile, node))
            fixup = find_fixup(callers, node);
        if (!fixup || !node->calls)
            continue;
        add_trampoline(&damage, node, fixup);
        damage.has_lost_calls |= callers[i].is_called_from_beyond_libc;
    }
    return damage;
}

void damage_clear(Damage *damage)
{
    g_ptr_array_unref(damage->trampolines);
}
