/*
 * An inlined function counts no calls, so its cost is all that there is to go by. The search goes
 * inwards for as long as one function has most of the change and was there before. Say that print
 * now calls copy, and both are inlined: the cost is in copy, but copy is new there, so print is the
 * cause. A real call counts as being there, since a change often decides whether it is inlined.
 * A function is passed over if it only ran more often, which shows in all its lines alike.
 */
#include "analysis/inlined_cause.h"

#include "names/demangle.h"

#include <math.h>

enum {
    MOST_DEPTH = 50 /* a recursion could lead on for ever */
};
static const double least_share = 0.5, least_related = 0.1, least_alike = 0.5, nearly_all = 0.9;

/* One function, as reached from the holder by one chain of names. */
typedef struct {
    GHashTable *inner;        /* Place, by lasting name */
    const char *inlined_name; /* NULL if it is only ever called */
    GTree *lines[SIDES];      /* the cost of each that ran, without real calls, as a double */
    GHashTable *sites[SIDES]; /* the lines that call it */
    bool is_inlined[SIDES];
    const Node *called[SIDES]; /* the real function, where it is called */
    double costs[SIDES], call_costs[SIDES];
} Place;

typedef struct {
    OwnCode *own;
    GHashTable *lasting_names; /* by the profiles' text */
    GPtrArray *chain;
    CallWorth *worth; /* NULL below the holder, where a call is worth its cost */
    const void *user;
} Search;

static int by_number(const void *left, const void *right, void *unused)
{
    (void)unused;
    return COMPARE(GPOINTER_TO_INT(left), GPOINTER_TO_INT(right));
}

static void place_free(void *data)
{
    Place *place = data;
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        g_tree_unref(place->lines[side]);
        g_hash_table_unref(place->sites[side]);
    }
    g_hash_table_unref(place->inner);
    g_free(place);
}

static Place *place_new(void)
{
    Place *place = g_new0(Place, 1);
    place->inner = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, place_free);
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        place->lines[side] = g_tree_new_full(by_number, NULL, NULL, g_free);
        place->sites[side] = g_hash_table_new(NULL, NULL);
    }
    return place;
}

static void add_line(Place *place, Side side, int line, const Cost *cost)
{
    if (cost->callee || !cost->cost)
        return;
    double *sum = g_tree_lookup(place->lines[side], GINT_TO_POINTER(line));
    if (!sum)
        g_tree_insert(place->lines[side], GINT_TO_POINTER(line), sum = g_new0(double, 1));
    *sum += (double)cost->cost;
}

static const char *lasting_name(const Search *search, const char *name)
{
    char *lasting = g_hash_table_lookup(search->lasting_names, name);
    if (!lasting)
        g_hash_table_insert(search->lasting_names, (char *)name,
                            lasting = demangle_lasting_name(name));
    return lasting;
}

static Place *enter(const Search *search, Place *outer, const char *name)
{
    const char *lasting = lasting_name(search, name);
    Place *place = g_hash_table_lookup(outer->inner, lasting);
    if (!place)
        g_hash_table_insert(outer->inner, (char *)lasting, place = place_new());
    return place;
}

static void add_cost(const Search *search, Place *place, const Node *node, const Cost *cost,
                     Side side, double amount)
{
    OwnPlace own_place = own_code_place(search->own, node, cost->position);
    const Inlined *link = own_place.is_library ? NULL : own_place.position.inlined;
    /* gcc splits a function, and shows one part as inlined into the other. */
    for (; link; link = link->outer)
        if (!g_str_equal(lasting_name(search, link->name),
                         lasting_name(search, link->outer ? link->outer->name : node->name)))
            g_ptr_array_add(search->chain, (Inlined *)link);
    while (search->chain->len) {
        link = g_ptr_array_remove_index(search->chain, search->chain->len - 1);
        add_line(place, side, link->line, cost);
        place = enter(search, place, link->name);
        place->inlined_name = link->name;
        place->is_inlined[side] = true;
        g_hash_table_add(place->sites[side], GINT_TO_POINTER(link->line));
        place->costs[side] += amount;
    }
    add_line(place, side, own_place.position.line, cost);
    if (!cost->callee)
        return;
    place = enter(search, place, cost->callee->name);
    place->called[side] = cost->callee;
    g_hash_table_add(place->sites[side], GINT_TO_POINTER(own_place.position.line));
    place->costs[side] += amount;
    place->call_costs[side] += amount;
}

static void add_body(const Search *search, Place *place, const Node *node, Side side, double share)
{
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        double amount = cost->callee && search->worth ? search->worth(cost, side, search->user)
                                                      : (double)cost->cost;
        add_cost(search, place, node, cost, side, amount * share);
    }
}

static double growth(double old_cost, double new_cost, double direction)
{
    return (direction > 0 ? new_cost / old_cost : old_cost / new_cost) - 1;
}

/* Whether each line changed about as the whole did. They are paired in order, as edits move them.
 */
static bool lines_changed_alike(const Place *place, double direction)
{
    double least = INFINITY;
    GTreeNode *before = g_tree_node_first(place->lines[SIDE_OLD]);
    GTreeNode *after = g_tree_node_first(place->lines[SIDE_NEW]);
    for (; before && after; before = g_tree_node_next(before), after = g_tree_node_next(after)) {
        const double *old_cost = g_tree_node_value(before), *new_cost = g_tree_node_value(after);
        least = MIN(least, growth(*old_cost, *new_cost, direction));
    }
    return !before && !after && isfinite(least) && least > 0 &&
           least > least_alike * growth(place->costs[SIDE_OLD], place->costs[SIDE_NEW], direction);
}

/* `share` is of the blame. It is less than all if a loop around the function ran longer too. */
static bool only_ran_more(const Place *place, double direction, double share)
{
    double new_sites = (double)g_hash_table_size(place->sites[SIDE_NEW]) -
                       (double)g_hash_table_size(place->sites[SIDE_OLD]);
    return new_sites * direction > 0 ||
           (lines_changed_alike(place, direction) &&
            (g_tree_nnodes(place->lines[SIDE_NEW]) > 1 || share < nearly_all));
}

/* NULL unless one has most of the blame, is on both sides, and is inlined on at least one. */
static Place *guilty_inner(const Place *outer, double blame)
{
    Place *dearest = NULL;
    double most = least_share;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, outer->inner);
    for (Place *place; g_hash_table_iter_next(&iterator, NULL, (void **)&place);) {
        double share = (place->costs[SIDE_NEW] - place->costs[SIDE_OLD]) / blame;
        dearest = share > most ? place : dearest;
        most = MAX(most, share);
    }
    for (Side side = SIDE_OLD; dearest && side < SIDES; side++)
        if (!dearest->is_inlined[side] && !(dearest->called[side] && dearest->inlined_name))
            return NULL;
    return dearest && !only_ran_more(dearest, blame, most) ? dearest : NULL;
}

/* Adds what the real calls of the function ran. */
static void open_calls(const Search *search, Place *place)
{
    for (Side side = SIDE_OLD; side < SIDES; side++)
        if (place->called[side] && place->called[side]->inclusive)
            add_body(search, place, place->called[side], side,
                     place->call_costs[side] / (double)place->called[side]->inclusive);
}

/* The share of its lines that no longer run, on the dearer side. */
static double lost_lines(const Place *place, double direction)
{
    Side dearer = direction > 0 ? SIDE_NEW : SIDE_OLD;
    double had = g_tree_nnodes(place->lines[!dearer]), has = g_tree_nnodes(place->lines[dearer]);
    return had > 0 && has > 0 ? 1 - has / had : -1;
}

/*
 * A function that runs the same lines as before may only be doing what a callee no longer spares
 * it, as when that has stopped filling a cache. Such a callee has lost lines, though it runs no
 * less.
 */
static Place *negligent_inner(const Search *search, const Place *outer, double blame)
{
    if (lost_lines(outer, blame) != 0)
        return NULL;
    Place *found = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, outer->inner);
    for (Place *place; g_hash_table_iter_next(&iterator, NULL, (void **)&place);) {
        const Node *callee = place->called[SIDE_NEW];
        if ((place->costs[SIDE_NEW] - place->costs[SIDE_OLD]) / blame < least_related ||
            (callee && own_code_is_library_function(search->own, callee)))
            continue;
        open_calls(search, place);
        if (lost_lines(place, blame) > (found ? lost_lines(found, blame) : 0))
            found = place;
    }
    return found;
}

static InlinedCause narrow(InlinedCause cause, const Place *place)
{
    return place->is_inlined[SIDE_NEW] ? (InlinedCause){cause.node, place->inlined_name}
                                       : (InlinedCause){place->called[SIDE_NEW], NULL};
}

InlinedCause inlined_cause_find(OwnCode *own, const Match *holder, double blame, CallWorth *worth,
                                const void *user)
{
    g_autoptr(GHashTable) lasting_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    Search search = {own, lasting_names, chain, worth, user};
    Place *root = place_new(), *place = root;
    for (Side side = SIDE_OLD; side < SIDES; side++)
        for (const GSList *item = holder->nodes[side]; item; item = item->next)
            add_body(&search, root, item->data, side, 1);
    search.worth = NULL;
    InlinedCause cause = {0};
    Place *inner;
    for (int depth = 0; depth < MOST_DEPTH && (inner = guilty_inner(place, blame)); depth++) {
        cause = narrow(cause, place = inner);
        open_calls(&search, place);
    }
    if ((inner = negligent_inner(&search, place, blame)))
        cause = narrow(cause, inner);
    place_free(root);
    return cause;
}
