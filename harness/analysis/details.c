#include "analysis/details.h"

#include "profile/inlined.h"
#include "profile/stacks.h"

static void add_line(OwnCode *own, GHashTable *lines, const Node *holder, const Cost *cost,
                     const Inlined *entry)
{
    OwnPlace place = own_code_place(own, holder, cost->position);
    /* If the subject is itself library code, the user's line lies outside it. */
    if (inlined_depth(place.position.inlined) < inlined_depth(entry))
        place = (OwnPlace){.position = cost->position};
    HotLine line = hot_line_at(holder, place.position, cost->cost);
    line.library = place.library;
    line_sums_add(lines, line);
}

/* By context's index. */
static uint64_t *inclusive_costs(const Profile *profile)
{
    uint64_t *costs = g_new0(uint64_t, profile->contexts->len);
    for (guint i = 0; i < profile->context_costs->len; i++) {
        const ContextCost *cost = &g_array_index(profile->context_costs, ContextCost, i);
        costs[cost->context] += cost->cost;
    }
    for (guint i = profile->contexts->len; i-- > 0;) {
        guint32 parent = g_array_index(profile->contexts, Context, i).parent;
        if (parent != NO_CONTEXT)
            costs[parent] += costs[i];
    }
    return costs;
}

static GArray *find_origins(OwnCode *own, const Profile *profile, const Node *node)
{
    const Context *contexts = (const Context *)profile->contexts->data;
    g_autofree uint64_t *costs = inclusive_costs(profile);
    /* By context's index: the nearest one on its stack that the user's code called, or NULL. */
    g_autofree const Context **entries = g_new0(const Context *, profile->contexts->len);
    g_autofree bool *is_within = g_new0(bool, profile->contexts->len);
    GArray *origins = edges_new();
    bool has_indirect = false;
    for (guint i = 0; i < profile->contexts->len; i++) {
        const Context *context = &contexts[i];
        guint32 parent = context->parent;
        if (parent == NO_CONTEXT)
            continue;
        entries[i] = own_code_place(own, contexts[parent].node, context->call).is_library
                         ? entries[parent]
                         : context;
        is_within[i] = is_within[parent] || contexts[parent].node == node;
        if (context->node != node || is_within[i] || !entries[i])
            continue;
        has_indirect |= entries[i] != context;
        const Node *caller = contexts[entries[i]->parent].node;
        Position site = own_code_place(own, caller, entries[i]->call).position;
        edges_add(origins, caller, node,
                  &(Cost){.position = site, .calls = context->calls, .cost = costs[i]});
    }
    edges_merge_by_line(g_array_set_size(origins, has_indirect ? origins->len : 0));
    return origins;
}

Details details_of(OwnCode *own, const Profile *profile, const Subject *subject)
{
    Details details = {.callers = edges_new(),
                       .callees = edges_new(),
                       .origins =
                           subject->node ? find_origins(own, profile, subject->node) : edges_new()};
    g_autoptr(GHashTable) lines = line_sums_new();
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *cost = node_cost(node, i);
            const Inlined *entry;
            if (cost->callee && cost->callee == subject->node)
                edges_add(details.callers, node, cost->callee, cost);
            if (!subject_has(subject, node, cost->position, &entry))
                continue;
            if (entry)
                edges_add(details.callers, node, node,
                          &(Cost){.position = inlined_call(entry), .cost = cost->cost});
            if (cost->callee)
                edges_add(details.callees, node, cost->callee, cost);
            else
                add_line(own, lines, node, cost, entry);
        }
    }
    edges_merge(details.callers);
    edges_merge(details.callees);
    details.lines = line_sums_sorted(lines);
    details.inlined = subject->node ? inlined_costs_of(own, subject->node)
                                    : g_array_new(FALSE, FALSE, sizeof(InlinedCost));
    return details;
}

void details_clear(Details *details)
{
    g_array_unref(details->callers);
    g_array_unref(details->origins);
    g_array_unref(details->callees);
    g_array_unref(details->inlined);
    g_array_unref(details->lines);
}
