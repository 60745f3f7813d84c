#include "analysis/linking.h"

/* `libraries` holds each Library by its object. */
static Library *find_library(Profile *profile, GHashTable *libraries, const char *object)
{
    Library *library = g_hash_table_lookup(libraries, object);
    if (!library) {
        library = g_new0(Library, 1);
        library->object = profile_text(profile, object);
        g_hash_table_insert(libraries, (char *)library->object, library);
    }
    return library;
}

static uint64_t cost_of_binds(uint64_t binds, uint64_t as_recorded, double bind_cost)
{
    double cost = (double)binds * bind_cost + 0.5;
    return bind_cost > 0 && cost < (double)UINT64_MAX ? (uint64_t)cost : as_recorded;
}

static void count_binds(const Profile *profile, double bind_cost, uint64_t *binds, uint64_t *cost)
{
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        *binds += node->is_trampoline ? node->calls : 0;
        *cost += node->is_trampoline ? node->inclusive : 0;
    }
    *cost = cost_of_binds(*binds, *cost, bind_cost);
}

static void measure_binds(Profile *profile, double bind_cost, GHashTable *libraries)
{
    Linking *linking = &profile->linking;
    linking->has_binds = true;
    count_binds(profile, bind_cost, &linking->binds, &linking->bind_cost);
    if (profile->before_entry)
        count_binds(profile->before_entry, bind_cost, &linking->early_binds,
                    &linking->early_bind_cost);
    linking->early_bind_cost = MIN(linking->early_bind_cost, linking->bind_cost);
    for (guint n = 0; linking->binds && n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *call = node_cost(node, i);
            if (!call->callee || !call->callee->is_trampoline)
                continue;
            Library *library = find_library(profile, libraries, node->object);
            library->binds += call->calls;
            library->bind_cost += cost_of_binds(call->calls, call->cost, bind_cost);
        }
    }
}

static void measure_startup(Profile *profile, GHashTable *libraries)
{
    Linking *linking = &profile->linking;
    linking->has_startup = true;
    const GPtrArray *nodes = profile->before_entry->nodes;
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = nodes->pdata[n];
        if (!profile_in_linker(profile, node)) {
            linking->constructors += node->self;
            continue;
        }
        linking->startup += node->self;
        for (guint i = 0; !node->is_trampoline && i < node->costs->len; i++) {
            const Cost *call = node_cost(node, i);
            if (call->callee && call->cost && !profile_in_linker(profile, call->callee))
                find_library(profile, libraries, call->callee->object)->constructors += call->cost;
        }
    }
}

static int dearest_first(const void *left, const void *right)
{
    const Library *a = left, *b = right;
    int order = COMPARE(b->constructors + b->bind_cost, a->constructors + a->bind_cost);
    return order ? order : strcmp(a->object, b->object);
}

static void keep_libraries(Linking *linking, GHashTable *libraries)
{
    g_array_set_size(linking->libraries, 0);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, libraries);
    for (void *library; g_hash_table_iter_next(&iterator, NULL, &library);)
        g_array_append_vals(linking->libraries, library, 1);
    g_array_sort(linking->libraries, dearest_first);
}

void linking_measure(Profile *profile, double bind_cost)
{
    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    profile->linking = (Linking){.libraries = profile->linking.libraries};
    if (!profile->binds_unknown)
        measure_binds(profile, bind_cost, libraries);
    if (profile->before_entry)
        measure_startup(profile, libraries);
    keep_libraries(&profile->linking, libraries);
}

static void add_libraries(Profile *profile, GHashTable *sums, const GArray *libraries)
{
    for (guint i = 0; i < libraries->len; i++) {
        const Library *library = &g_array_index(libraries, Library, i);
        Library *sum = find_library(profile, sums, library->object);
        sum->constructors += library->constructors;
        sum->binds += library->binds;
        sum->bind_cost += library->bind_cost;
        /* The children of a fork each bind slots that their parent has counted. */
        sum->slots = MAX(sum->slots + library->slots, sum->binds);
    }
}

void linking_add(Profile *profile, const Linking *linking)
{
    Linking *sum = &profile->linking;
    sum->has_startup &= linking->has_startup;
    sum->is_estimate |= linking->is_estimate;
    sum->startup += linking->startup;
    sum->constructors += linking->constructors;
    sum->has_binds &= linking->has_binds;
    sum->binds += linking->binds;
    sum->bind_cost += linking->bind_cost;
    sum->early_binds += linking->early_binds;
    sum->early_bind_cost += linking->early_bind_cost;
    /* A forked child has no start-up, so -z now would bind nothing in it: it needs no estimate. */
    sum->has_bind_now &=
        linking->has_bind_now || !linking->binds || (linking->has_startup && !linking->startup);
    sum->slots += linking->slots;
    sum->bind_now_cost += linking->bind_now_cost;

    g_autoptr(GHashTable) libraries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    add_libraries(profile, libraries, sum->libraries);
    add_libraries(profile, libraries, linking->libraries);
    keep_libraries(sum, libraries);
}
