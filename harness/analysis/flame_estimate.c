/*
 * A graph does not say which of a function's callers its calls were made for. So each frame divides
 * its cost in the proportions that the function has as a whole. A call to a function that is
 * already on the path is left out, which folds recursion.
 */
#include "analysis/flame_estimate.h"

#include "profile/inlined.h"

/* A call past any of these limits is charged to its caller. */
enum {
    FINEST_DIVISION = 100000, /* of the total */
    MOST_DEPTH = 500,
    MOST_FRAMES = 1 << 20
};

/* A node's costs that have one chain and one callee. */
typedef struct {
    const Inlined *chain;
    const Node *callee;
    uint64_t cost;
} Part;

typedef struct {
    FlameTree *tree;
    GArray **parts;   /* by node's index; made at the first visit */
    bool *is_on_path; /* by node's index */
    uint64_t least_cost;
} Estimate;

/* Divides `amount` by weights, in whole numbers that add up to it. */
typedef struct {
    uint64_t amount, given;
    long double whole, passed;
} Division;

static uint64_t next_share(Division *division, uint64_t weight)
{
    if (!weight)
        return 0;
    division->passed += weight;
    long double due = division->passed / division->whole * division->amount + 0.5L;
    uint64_t before = division->given;
    division->given = due < division->amount ? (uint64_t)due : division->amount;
    return division->given - before;
}

static int compare_parts(const void *left, const void *right)
{
    const Part *a = left, *b = right;
    int order = COMPARE(inlined_number(a->chain), inlined_number(b->chain));
    return order ? order
                 : COMPARE(a->callee ? a->callee->index + 1 : 0,
                           b->callee ? b->callee->index + 1 : 0);
}

static GArray *find_parts(const Node *node)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        Part part = {cost->position.inlined, cost->callee, cost->cost};
        g_array_append_val(parts, part);
    }
    g_array_sort(parts, compare_parts);
    Part *all = (Part *)parts->data;
    guint kept = 0;
    for (guint i = 0; i < parts->len; i++)
        if (kept && compare_parts(&all[kept - 1], &all[i]) == 0)
            all[kept - 1].cost = cost_sum(all[kept - 1].cost, all[i].cost);
        else
            all[kept++] = all[i];
    return g_array_set_size(parts, kept);
}

/* MOST_DEPTH bounds this recursion. */
static void share_out(Estimate *estimate, FlameFrame *frame, uint64_t amount, guint depth)
{
    const Node *node = frame->node;
    if (!estimate->parts[node->index])
        estimate->parts[node->index] = find_parts(node);
    const GArray *parts = estimate->parts[node->index];
    estimate->is_on_path[node->index] = true;
    Division own = {0}, calls = {0};
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (!part->callee || !estimate->is_on_path[part->callee->index])
            (part->callee ? &calls : &own)->whole += part->cost;
    }
    /* In a recursion, calls take in deeper rounds of the node's own code, so that code goes first.
     */
    long double whole = MAX(MIN(own.whole + calls.whole, node->inclusive), own.whole);
    own.amount =
        own.whole > 0 ? next_share(&(Division){.amount = amount, .whole = whole}, node->self) : 0;
    calls.amount = amount - own.amount;

    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (part->callee && estimate->is_on_path[part->callee->index])
            continue;
        uint64_t share = next_share(part->callee ? &calls : &own, part->cost);
        if (share < estimate->least_cost || estimate->tree->frames->len >= MOST_FRAMES ||
            (part->callee && depth == MOST_DEPTH))
            continue;
        amount -= share;
        FlameFrame *inner = flame_tree_inlined(estimate->tree, frame, part->chain);
        if (part->callee)
            share_out(estimate, flame_tree_callee(estimate->tree, inner, part->callee), share,
                      depth + 1);
        else
            inner->self += share;
    }
    frame->self += amount;
    estimate->is_on_path[node->index] = false;
}

/* By node's index: the part of its inclusive cost that no call accounts for. */
static uint64_t *find_root_costs(const Profile *profile)
{
    const GPtrArray *nodes = profile->nodes;
    uint64_t *costs = g_new(uint64_t, nodes->len);
    for (guint n = 0; n < nodes->len; n++)
        costs[n] = ((const Node *)nodes->pdata[n])->inclusive;
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *call = node_cost(node, i);
            if (call->callee)
                costs[call->callee->index] -= MIN(call->cost, costs[call->callee->index]);
        }
    }
    return costs;
}

void flame_estimate(FlameTree *tree, const Profile *profile)
{
    const GPtrArray *nodes = profile->nodes;
    if (!nodes->len)
        return;
    g_autofree GArray **parts = g_new0(GArray *, nodes->len);
    g_autofree bool *is_on_path = g_new0(bool, nodes->len);
    g_autofree uint64_t *root_costs = find_root_costs(profile);
    Estimate estimate = {tree, parts, is_on_path, MAX(profile->total / FINEST_DIVISION, 1)};
    Division roots = {.amount = profile->total};
    for (guint n = 0; n < nodes->len; n++)
        roots.whole += root_costs[n];
    /* Every function has a caller, so the dearest must stand for the root. */
    if (roots.whole <= 0)
        roots.whole = root_costs[0] = 1;
    for (guint n = 0; n < nodes->len; n++) {
        uint64_t share = next_share(&roots, root_costs[n]);
        if (share)
            share_out(&estimate, flame_tree_callee(tree, NULL, nodes->pdata[n]), share, 1);
    }
    for (guint n = 0; n < nodes->len; n++)
        g_clear_pointer(&parts[n], g_array_unref);
}
