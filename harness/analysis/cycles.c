/* Tarjan's algorithm for strongly connected components, with a stack of its own for deep graphs. */
#include "analysis/cycles.h"

static const double least_share = 1.0;

typedef struct {
    const Node *parent;
    guint number, lowest; /* in the order of visits, from 1 */
    guint next_cost;
    bool is_placed, calls_itself;
} Visit;

typedef struct {
    Visit *visits; /* by node's index */
    guint visited;
    GPtrArray *unplaced; /* visited, and not yet known to be in any component */
    GPtrArray *finished; /* callees first */
    Cycle dearest;
} Walk;

static void enter(Walk *walk, const Node *node, const Node *parent)
{
    walk->visited++;
    walk->visits[node->index] = (Visit){parent, walk->visited, walk->visited, 0, false, false};
    g_ptr_array_add(walk->unplaced, (Node *)node);
}

static void place_component(Walk *walk, const Node *first)
{
    Cycle cycle = {first, 0};
    for (const Node *member = NULL; member != first; cycle.size++) {
        member = g_ptr_array_remove_index(walk->unplaced, walk->unplaced->len - 1);
        walk->visits[member->index].is_placed = true;
        cycle.head = member->index < cycle.head->index ? member : cycle.head;
    }
    if ((cycle.size > 1 || walk->visits[first->index].calls_itself) &&
        (!walk->dearest.head || cycle.head->index < walk->dearest.head->index))
        walk->dearest = cycle;
}

/* Follows one call from `node`, or leaves it. Returns the node to go on with. */
static const Node *step(Walk *walk, const Node *node)
{
    Visit *visit = &walk->visits[node->index];
    while (visit->next_cost < node->costs->len) {
        const Node *callee = node_cost(node, visit->next_cost++)->callee;
        if (!callee)
            continue;
        const Visit *target = &walk->visits[callee->index];
        if (!target->number) {
            enter(walk, callee, node);
            return callee;
        }
        visit->calls_itself |= callee == node;
        if (!target->is_placed)
            visit->lowest = MIN(visit->lowest, target->number);
    }
    g_ptr_array_add(walk->finished, (Node *)node);
    if (visit->lowest == visit->number)
        place_component(walk, node);
    if (visit->parent) {
        Visit *parent = &walk->visits[visit->parent->index];
        parent->lowest = MIN(parent->lowest, visit->lowest);
    }
    return visit->parent;
}

static Cycle walk_graph(const Profile *profile, GPtrArray *finished)
{
    g_autofree Visit *visits = g_new0(Visit, profile->nodes->len);
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new();
    Walk walk = {.visits = visits, .unplaced = unplaced, .finished = finished};
    for (guint i = 0; i < profile->nodes->len; i++) {
        if (visits[i].number)
            continue;
        const Node *node = profile->nodes->pdata[i];
        enter(&walk, node, NULL);
        while (node)
            node = step(&walk, node);
    }
    return walk.dearest;
}

Cycle cycles_find_dearest(const Profile *profile)
{
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    Cycle cycle = walk_graph(profile, finished);
    return cycle.head && profile_share(profile, cycle.head->inclusive) >= least_share ? cycle
                                                                                      : (Cycle){0};
}

GPtrArray *cycles_callers_first(const Profile *profile)
{
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    walk_graph(profile, finished);
    GPtrArray *order = g_ptr_array_sized_new(finished->len);
    for (guint i = finished->len; i > 0; i--)
        g_ptr_array_add(order, finished->pdata[i - 1]);
    return order;
}
