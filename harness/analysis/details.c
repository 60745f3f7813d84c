#include "analysis/details.h"

#include "profile/inlined.h"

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

Details details_of(OwnCode *own, const Profile *profile, const Subject *subject)
{
    Details details = {.callers = edges_new(), .callees = edges_new()};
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
    g_array_unref(details->callees);
    g_array_unref(details->inlined);
    g_array_unref(details->lines);
}
