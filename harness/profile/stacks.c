#include "profile/stacks.h"

#include "profile/inlined.h"

guint32 stacks_add_context(Profile *profile, guint32 parent, const Node *node, Position call,
                           uint64_t calls)
{
    g_assert(parent == NO_CONTEXT || parent < profile->contexts->len);
    Context context = {node, call, calls, parent};
    return g_array_append_val(profile->contexts, context)->len - 1;
}

void stacks_add_cost(Profile *profile, guint32 context, const Inlined *inlined, uint64_t cost)
{
    g_assert(context < profile->contexts->len);
    GArray *costs = profile->context_costs;
    ContextCost *last = costs->len ? &g_array_index(costs, ContextCost, costs->len - 1) : NULL;
    if (last && last->context == context && last->inlined == inlined)
        last->cost = cost_sum(last->cost, cost);
    else if (cost)
        g_array_append_vals(costs, &(ContextCost){inlined, cost, context}, 1);
}

void stacks_warn_of_limit(Profile *profile, guint most_contexts)
{
    warnings_add(profile->warnings, "stack-limit", 0,
                 "the run has more than %u different stacks, so the cost of each later one is "
                 "charged to its nearest recorded caller; the costs of functions and calls are "
                 "still exact",
                 most_contexts);
}

uint64_t stacks_total(const Profile *profile)
{
    uint64_t total = 0;
    for (guint i = 0; i < profile->context_costs->len; i++)
        total = cost_sum(total, g_array_index(profile->context_costs, ContextCost, i).cost);
    return total;
}

void stacks_discard(Profile *profile)
{
    g_array_set_size(profile->contexts, 0);
    g_array_set_size(profile->context_costs, 0);
}

static int compare_costs(const void *left, const void *right)
{
    const ContextCost *a = left, *b = right;
    int order = COMPARE(a->context, b->context);
    return order ? order : COMPARE(inlined_number(a->inlined), inlined_number(b->inlined));
}

void stacks_finish(Profile *profile)
{
    GArray *costs = profile->context_costs;
    ContextCost *all = (ContextCost *)costs->data;
    guint kept = 1;
    while (kept < costs->len && compare_costs(&all[kept - 1], &all[kept]) < 0)
        kept++;
    if (kept >= costs->len)
        return;
    g_array_sort(costs, compare_costs);
    kept = 1;
    for (guint i = 1; i < costs->len; i++)
        if (compare_costs(&all[kept - 1], &all[i]) == 0)
            all[kept - 1].cost = cost_sum(all[kept - 1].cost, all[i].cost);
        else
            all[kept++] = all[i];
    g_array_set_size(costs, kept);
}
