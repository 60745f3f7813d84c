#include "analysis/own_lines.h"

#include "analysis/cycles.h"
#include "analysis/own_code.h"

typedef struct {
    guint rank;     /* callers first. A call to a lower rank closes a cycle, and is left out */
    double weight;  /* of the calls to it */
    double claimed; /* the part of that weight which comes from the user's lines, in the end */
    double library; /* the cost of the library code in it and below it, that its callers take */
} Standing;

typedef struct {
    OwnCode *own;
    Standing *standings; /* by node's index */
    GHashTable *sums;
} Sharing;

/* The count matters only where no call has a cost, as deep in a recursion. */
static double weight_of(const Sharing *sharing, const Node *caller, const Cost *call)
{
    bool leads_down =
        sharing->standings[call->callee->index].rank > sharing->standings[caller->index].rank;
    return leads_down ? (double)call->cost + (double)call->calls * 1e-9 : 0;
}

static double claimed_share(const Standing *standing)
{
    return standing->weight > 0 ? standing->claimed / standing->weight : 0;
}

static void weigh_calls(const Sharing *sharing, const Node *node)
{
    double share = claimed_share(&sharing->standings[node->index]);
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *call = node_cost(node, i);
        if (!call->callee)
            continue;
        OwnPlace place = own_code_place(sharing->own, node, call->position);
        Standing *callee = &sharing->standings[call->callee->index];
        double weight = weight_of(sharing, node, call);
        callee->weight += weight;
        callee->claimed += place.is_library ? weight * share : place.position.line ? weight : 0;
    }
}

static void charge_lines(const Sharing *sharing, const Node *node)
{
    Standing *standing = &sharing->standings[node->index];
    double unclaimed = 1 - claimed_share(standing);
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        OwnPlace place = own_code_place(sharing->own, node, cost->position);
        HotLine part = hot_line_at(node, place.position, cost->cost);
        part.library = place.library;
        if (cost->callee) {
            const Standing *callee = &sharing->standings[cost->callee->index];
            double weight = weight_of(sharing, node, cost);
            part.self = cost_rounded(weight > 0 ? callee->library * weight / callee->weight : 0);
            part.library = place.library ? place.library : cost->callee->name;
        }
        if (place.is_library) {
            standing->library += (double)part.self;
            part.self = cost->callee ? 0 : cost_rounded((double)part.self * unclaimed);
        }
        line_sums_add(sharing->sums, part);
    }
}

GArray *own_lines_of(const Profile *profile)
{
    g_autoptr(GPtrArray) order = cycles_callers_first(profile);
    g_autoptr(OwnCode) own = own_code_new();
    g_autofree Standing *standings = g_new0(Standing, order->len);
    g_autoptr(GHashTable) sums = line_sums_new();
    Sharing sharing = {own, standings, sums};
    for (guint i = 0; i < order->len; i++)
        standings[((const Node *)order->pdata[i])->index].rank = i;
    for (guint i = 0; i < order->len; i++)
        weigh_calls(&sharing, order->pdata[i]);
    for (guint i = order->len; i-- > 0;)
        charge_lines(&sharing, order->pdata[i]);
    return line_sums_sorted(sums);
}
