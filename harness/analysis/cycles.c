/* Tarjan's algorithm for strongly connected components, with a stack of its own for deep graphs. */
#include "analysis/cycles.h"

#include "profile/events.h"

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
    Profile *limited; /* NULL unless the walk is for cycles_limit_inclusive */
    bool has_lowered;
} Walk;

static void enter(Walk *walk, const Node *node, const Node *parent)
{
    walk->visited++;
    walk->visits[node->index] = (Visit){parent, walk->visited, walk->visited, 0, false, false};
    g_ptr_array_add(walk->unplaced, (Node *)node);
}

/* The members are the end of `unplaced`, from `first` on. Their other callees are all placed. */
static void limit_component(Walk *walk, const Node *first, guint event)
{
    const GPtrArray *unplaced = walk->unplaced;
    guint start = unplaced->len;
    uint64_t whole = 0;
    for (const Node *member = NULL; member != first;) {
        member = unplaced->pdata[--start];
        for (guint i = 0; i < member->costs->len; i++) {
            const Cost *cost = node_cost(member, i);
            if (!cost->callee || walk->visits[cost->callee->index].is_placed)
                whole = cost_sum(whole, *events_cost(cost, event));
        }
    }
    /* yappi counts even some calls out of a cycle more than once. */
    whole = MIN(whole, *events_total(walk->limited, event));
    for (guint i = start; i < unplaced->len; i++) {
        uint64_t *inclusive = events_inclusive(unplaced->pdata[i], event);
        uint64_t limit = MAX(whole, *events_self(unplaced->pdata[i], event));
        walk->has_lowered |= *inclusive > limit;
        *inclusive = MIN(*inclusive, limit);
    }
}

static void place_component(Walk *walk, const Node *first)
{
    for (guint event = 0; walk->limited && event < events_count(walk->limited); event++)
        limit_component(walk, first, event);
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

/* The result keeps only its findings. `limited` is the same profile, or NULL to leave it alone. */
static Walk walk_graph(const Profile *profile, GPtrArray *finished, Profile *limited)
{
    g_autofree Visit *visits = g_new0(Visit, profile->nodes->len);
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new();
    Walk walk = {.visits = visits, .unplaced = unplaced, .finished = finished, .limited = limited};
    for (guint i = 0; i < profile->nodes->len; i++) {
        if (visits[i].number)
            continue;
        const Node *node = profile->nodes->pdata[i];
        enter(&walk, node, NULL);
        while (node)
            node = step(&walk, node);
    }
    return (Walk){.dearest = walk.dearest, .has_lowered = walk.has_lowered};
}

Cycle cycles_find_dearest(const Profile *profile)
{
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    Cycle cycle = walk_graph(profile, finished, NULL).dearest;
    return cycle.head && profile_share(profile, cycle.head->inclusive) >= least_share ? cycle
                                                                                      : (Cycle){0};
}

GPtrArray *cycles_callers_first(const Profile *profile)
{
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    walk_graph(profile, finished, NULL);
    GPtrArray *order = g_ptr_array_sized_new(finished->len);
    for (guint i = finished->len; i > 0; i--)
        g_ptr_array_add(order, finished->pdata[i - 1]);
    return order;
}

void cycles_limit_inclusive(Profile *profile)
{
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    if (walk_graph(profile, finished, profile).has_lowered)
        profile_finish(profile);
}
