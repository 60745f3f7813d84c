/*
 * "Early" means before the program's entry point. The root is the linker's own entry point, and its
 * calls within the linker make up all the early cost. That cost is spread down the graph: if 30% of
 * the cost of the calls to a function is early, 30% of what it ran and called is too.
 */
#include "analysis/entry_point.h"

#include "analysis/cycles.h"

enum {
    MOST_ROOT_INSTRUCTIONS = 100,
    LEAST_STARTUP_INSTRUCTIONS = 10000
};

/* The cost of the calls to one function. */
typedef struct {
    double all, early;
} Inflow;

static uint64_t early_total(const Node *root)
{
    uint64_t total = root->self;
    for (guint i = 0; i < root->costs->len; i++) {
        const Cost *call = node_cost(root, i);
        if (call->callee && call->callee->object == root->object)
            total = cost_sum(total, call->cost);
    }
    return total;
}

static bool is_root(const Node *node)
{
    if (node->calls || !node->self || node->self > MOST_ROOT_INSTRUCTIONS)
        return false;
    uint64_t inside = 0, outside = 0;
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        if (cost->callee)
            *(cost->callee->object == node->object ? &inside : &outside) += cost->calls;
    }
    return inside >= 2 && outside == 1 && early_total(node) >= LEAST_STARTUP_INSTRUCTIONS;
}

const Node *entry_point_find_root(const Profile *profile)
{
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        if (is_root(node) && (!profile->linker || profile_in_linker(profile, node)))
            return node;
    }
    return NULL;
}

/* In a damaged graph, calls to a trampoline have the wrong cost, and those out of it are false. */
static double true_cost(const Node *caller, const Cost *call, double bind_cost)
{
    if (bind_cost && call->callee->is_trampoline)
        return bind_cost * (double)call->calls;
    return bind_cost && caller->is_trampoline && call->callee->object != caller->object
               ? 0
               : (double)call->cost;
}

static double early_share(const Inflow *inflow)
{
    return inflow->all > 0 ? inflow->early / inflow->all : 0;
}

/* One pass down the graph. A trampoline passes on the share that the last pass gave it. */
static void spread(const GPtrArray *order, const Node *root, double bind_cost, double *shares)
{
    g_autofree Inflow *inflows = g_new0(Inflow, order->len);
    for (guint n = 0; n < order->len; n++) {
        const Node *node = order->pdata[n];
        if (!node->is_trampoline)
            shares[node->index] = node == root ? 1 : early_share(&inflows[node->index]);
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *call = node_cost(node, i);
            if (!call->callee)
                continue;
            bool starts_program = node == root && call->callee->object != root->object;
            double cost = true_cost(node, call, bind_cost);
            inflows[call->callee->index].all += cost;
            inflows[call->callee->index].early += starts_program ? 0 : shares[node->index] * cost;
        }
    }
    for (guint n = 0; n < order->len; n++) {
        const Node *node = order->pdata[n];
        if (node->is_trampoline)
            shares[node->index] = early_share(&inflows[node->index]);
    }
}

/* By node's index, from 0 to 1. */
static double *early_shares(const Profile *profile, const Node *root, double bind_cost)
{
    g_autoptr(GPtrArray) order = cycles_callers_first(profile);
    double *shares = g_new0(double, order->len);
    /* False edges put a trampoline in a cycle, so its share is known only after a whole pass. */
    spread(order, root, bind_cost, shares);
    spread(order, root, bind_cost, shares);
    return shares;
}

static uint64_t scaled(uint64_t count, double share)
{
    double product = (double)count * share + 0.5;
    return product < (double)count ? (uint64_t)product : count;
}

/* Copies as much of a function of the linker as linking_measure needs. */
static void copy_scaled(Profile *early, const Node *node, double share, bool is_root)
{
    Node *copy = profile_add_node(early, node->name, node->object, (Position){0});
    profile_add_cost(early, copy, NULL, (Position){0}, 0, scaled(node->self, share));
    copy->is_trampoline = node->is_trampoline;
    copy->calls = scaled(node->calls, share);
    copy->inclusive = scaled(node->inclusive, share);
    for (guint i = 0; !is_root && i < node->costs->len; i++) {
        const Cost *call = node_cost(node, i);
        if (!call->callee || call->callee->object == node->object)
            continue;
        Node *callee =
            profile_add_node(early, call->callee->name, call->callee->object, (Position){0});
        profile_add_cost(early, copy, callee, (Position){0}, scaled(call->calls, share),
                         scaled(call->cost, share));
    }
}

Profile *entry_point_estimate(const Profile *profile, double bind_cost)
{
    const Node *root = entry_point_find_root(profile);
    if (!root)
        return NULL;
    g_autofree double *shares = early_shares(profile, root, bind_cost);
    Profile *early = profile_new();
    double elsewhere = 0;
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        if (node->object != root->object)
            elsewhere += shares[i] * (double)node->self;
        else if (shares[i] > 0)
            copy_scaled(early, node, shares[i], node == root);
    }
    /* Cycles, as through dlopen, lose or add some of the flow, so only the proportion is kept. */
    uint64_t total = early_total(root);
    uint64_t outside = scaled(total, elsewhere / (elsewhere + (double)early->total));
    for (guint i = 0; i < early->nodes->len; i++)
        ((Node *)early->nodes->pdata[i])->self = 0;
    profile_add_node(early, "(linker)", root->object, (Position){0})->self = total - outside;
    profile_add_node(early, "(constructors)", "", (Position){0})->self = outside;
    early->total = total;
    return early;
}
