#include "analysis/edges.h"

GArray *edges_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CallEdge));
}

void edges_add(GArray *edges, const Node *caller, const Node *callee, const Cost *cost)
{
    CallEdge edge = {caller, callee, cost->calls, cost->cost, cost->position};
    g_array_append_val(edges, edge);
}

static int compare_ends(const CallEdge *a, const CallEdge *b)
{
    int order = COMPARE(a->caller->index, b->caller->index);
    return order ? order : COMPARE(a->callee->index, b->callee->index);
}

static int dearest_first(const void *left, const void *right)
{
    const CallEdge *a = left, *b = right;
    int order = COMPARE(b->inclusive, a->inclusive);
    return order ? order : COMPARE(b->calls, a->calls);
}

static int compare_lines(const CallEdge *a, const CallEdge *b)
{
    int order = compare_ends(a, b);
    order = order ? order : COMPARE(a->site.line, b->site.line);
    return order ? order : g_strcmp0(a->site.file, b->site.file);
}

typedef struct {
    int (*compare)(const CallEdge *a, const CallEdge *b);
} Grouping;

static int by_group(const void *left, const void *right, void *grouping)
{
    int order = ((Grouping *)grouping)->compare(left, right);
    return order ? order : dearest_first(left, right);
}

static void merge(GArray *edges, Grouping grouping)
{
    g_array_sort_with_data(edges, by_group, &grouping);
    CallEdge *all = (CallEdge *)edges->data;
    guint kept = 0;
    for (guint i = 0; i < edges->len; i++) {
        CallEdge *last = kept ? &all[kept - 1] : NULL;
        if (!last || grouping.compare(last, &all[i]) != 0) {
            all[kept++] = all[i];
            continue;
        }
        last->calls = cost_sum(last->calls, all[i].calls);
        last->inclusive = cost_sum(last->inclusive, all[i].inclusive);
    }
    g_array_sort(g_array_set_size(edges, kept), dearest_first);
}

void edges_merge(GArray *edges)
{
    merge(edges, (Grouping){compare_ends});
}

void edges_merge_by_line(GArray *edges)
{
    merge(edges, (Grouping){compare_lines});
}

GArray *edges_of_profile(const Profile *profile)
{
    GArray *edges = edges_new();
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++)
            if (node_cost(node, i)->callee)
                edges_add(edges, node, node_cost(node, i)->callee, node_cost(node, i));
    }
    edges_merge(edges);
    return edges;
}
