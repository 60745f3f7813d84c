#include "analysis/inlined_costs.h"

#include "profile/inlined.h"

static const double least_share = 0.05;

typedef struct {
    InlinedCost cost;
    const Cost *last; /* keeps a name that is twice in one chain from counting twice */
} Sum;

static Sum *find_sum(GHashTable *sums, const Node *holder, const char *name)
{
    Sum *sum = g_hash_table_lookup(sums, name);
    if (!sum) {
        sum = g_memdup2(&(Sum){.cost = {.holder = holder, .name = name}}, sizeof *sum);
        g_hash_table_insert(sums, (char *)name, sum);
    }
    return sum;
}

static void add_cost(OwnCode *own, GHashTable *sums, const Node *holder, const Cost *cost)
{
    OwnPlace place = own_code_place(own, holder, cost->position);
    for (const Inlined *link = cost->position.inlined; link; link = link->outer) {
        Sum *sum = find_sum(sums, holder, link->name);
        sum->cost.is_called_directly |= link->depth <= inlined_depth(place.position.inlined) + 1;
        if (link == cost->position.inlined && !cost->callee)
            sum->cost.self += cost->cost;
        /* In a recursion, a call's cost takes in deeper rounds of the holder's own code. */
        if (sum->last != cost)
            sum->cost.inclusive = MIN(cost_sum(sum->cost.inclusive, cost->cost),
                                      MAX(holder->inclusive, holder->self));
        sum->last = cost;
    }
    const char *name = place.position.inlined ? place.position.inlined->name : place.library;
    if (!place.is_library && name && !cost->callee)
        find_sum(sums, holder, name)->cost.charged += cost->cost;
}

static int by_inclusive(const void *left, const void *right)
{
    const InlinedCost *a = left, *b = right;
    int order = COMPARE(b->inclusive, a->inclusive);
    order = order ? order : COMPARE(a->self, b->self);
    return order ? order : strcmp(a->name, b->name);
}

GArray *inlined_costs_of(OwnCode *own, const Node *holder)
{
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < holder->costs->len; i++)
        if (node_cost(holder, i)->position.inlined)
            add_cost(own, sums, holder, node_cost(holder, i));
    GArray *costs = g_array_new(FALSE, FALSE, sizeof(InlinedCost));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sums);
    for (void *sum; g_hash_table_iter_next(&iterator, NULL, &sum);)
        g_array_append_val(costs, ((Sum *)sum)->cost);
    g_array_sort(costs, by_inclusive);
    return costs;
}

static int by_charge(const void *left, const void *right)
{
    int order =
        COMPARE(((const InlinedCost *)right)->charged, ((const InlinedCost *)left)->charged);
    return order ? order : by_inclusive(left, right);
}

GArray *inlined_costs_dearest(const Profile *profile)
{
    g_autoptr(OwnCode) own = own_code_new();
    GArray *dearest = g_array_new(FALSE, FALSE, sizeof(InlinedCost));
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        if (profile_share(profile, node->self) < least_share)
            continue;
        g_autoptr(GArray) costs = inlined_costs_of(own, node);
        for (guint i = 0; i < costs->len; i++)
            if (profile_share(profile, g_array_index(costs, InlinedCost, i).charged) >= least_share)
                g_array_append_val(dearest, g_array_index(costs, InlinedCost, i));
    }
    g_array_sort(dearest, by_charge);
    return dearest;
}

static int by_identity(const void *left, const void *right)
{
    const InlinedCost *a = left, *b = right;
    int order = COMPARE(a->holder->index, b->holder->index);
    return order ? order : strcmp(a->name, b->name);
}

void inlined_costs_merge(GArray *costs)
{
    g_array_sort(costs, by_identity);
    InlinedCost *all = (InlinedCost *)costs->data;
    guint kept = 0;
    for (guint i = 0; i < costs->len; i++) {
        InlinedCost *last = kept ? &all[kept - 1] : NULL;
        if (!last || by_identity(last, &all[i]) != 0) {
            all[kept++] = all[i];
            continue;
        }
        last->self = cost_sum(last->self, all[i].self);
        last->inclusive = cost_sum(last->inclusive, all[i].inclusive);
        last->charged = cost_sum(last->charged, all[i].charged);
    }
    g_array_sort(g_array_set_size(costs, kept), by_charge);
}
