/*
 * An inlined function counts no calls, so its cost is all that there is to go by. The search goes
 * inwards for as long as one function has most of the change and was there before. Say that print
 * now calls copy, and both are inlined: the cost is in copy, but copy is new there, so print is the
 * cause. A real call counts as being there, since a change often decides whether it is inlined.
 */
#include "analysis/inlined_cause.h"

#include "names/demangle.h"

static const double least_share = 0.5;

/* One function, as reached from the holder by one chain of names. */
typedef struct {
    GHashTable *inner;        /* Place, by lasting name */
    const char *inlined_name; /* NULL if it is only ever called */
    bool is_on[SIDES];
    double change;
} Place;

static void place_free(void *place)
{
    g_hash_table_unref(((Place *)place)->inner);
    g_free(place);
}

static Place *place_new(void)
{
    Place *place = g_new0(Place, 1);
    place->inner = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, place_free);
    return place;
}

/* `lasting_names` remembers each one by its text. */
static Place *enter(GHashTable *lasting_names, Place *outer, const char *name, Side side,
                    double cost)
{
    char *lasting = g_hash_table_lookup(lasting_names, name);
    if (!lasting)
        g_hash_table_insert(lasting_names, (char *)name, lasting = demangle_lasting_name(name));
    Place *place = g_hash_table_lookup(outer->inner, lasting);
    if (!place)
        g_hash_table_insert(outer->inner, lasting, place = place_new());
    place->is_on[side] = true;
    place->change += side == SIDE_NEW ? cost : -cost;
    return place;
}

static const Place *dearest_inner(const Place *outer, double blame)
{
    const Place *dearest = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, outer->inner);
    for (const Place *place; g_hash_table_iter_next(&iterator, NULL, (void **)&place);)
        if (place->change / blame > (dearest ? dearest->change / blame : least_share))
            dearest = place;
    return dearest;
}

const char *inlined_cause_find(OwnCode *own, const Match *holder, double blame, CallWorth *worth,
                               const void *user)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    Place *root = place_new();
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        for (const GSList *item = holder->nodes[side]; item; item = item->next) {
            const Node *node = item->data;
            for (guint i = 0; i < node->costs->len; i++) {
                const Cost *cost = node_cost(node, i);
                double amount = cost->callee ? worth(cost, side, user) : (double)cost->cost;
                OwnPlace own_place = own_code_place(own, node, cost->position);
                const Inlined *link = own_place.is_library ? NULL : own_place.position.inlined;
                for (; link; link = link->outer)
                    g_ptr_array_add(chain, (char *)link->name);
                Place *place = root;
                while (chain->len) {
                    const char *name = g_ptr_array_remove_index(chain, chain->len - 1);
                    place = enter(names, place, name, side, amount);
                    place->inlined_name = name;
                }
                if (cost->callee)
                    enter(names, place, cost->callee->name, side, amount);
            }
        }
    }
    const char *found = NULL;
    for (const Place *place = root; (place = dearest_inner(place, blame)) && place->inlined_name &&
                                    place->is_on[SIDE_OLD] && place->is_on[SIDE_NEW];)
        found = place->inlined_name;
    /* gcc splits a function, and shows each part as inlined into the other. */
    g_autofree char *own_name = demangle_lasting_name(match_node(holder)->name);
    if (found && g_str_equal(g_hash_table_lookup(names, found), own_name))
        found = NULL;
    place_free(root);
    return found;
}
