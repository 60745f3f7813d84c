#include "profile/function_set.h"

const char unknown_name[] = "???";

static guint hash_without_file(const void *key)
{
    const Function *function = key;
    return (g_direct_hash(function->name) * 31 + g_direct_hash(function->object)) * 31 +
           function->id;
}

static gboolean same_without_file(const void *left, const void *right)
{
    const Function *a = left, *b = right;
    return a->name == b->name && a->object == b->object && a->id == b->id;
}

static guint hash_function(const void *key)
{
    return hash_without_file(key) * 31 + g_direct_hash(((const Function *)key)->file);
}

static gboolean same_function(const void *left, const void *right)
{
    const Function *a = left, *b = right;
    return same_without_file(a, b) && a->file == b->file;
}

GHashTable *function_set_new(void)
{
    return g_hash_table_new_full(hash_function, same_function, g_free, NULL);
}

Function *function_set_find(GHashTable *functions, Profile *profile, const Function *key)
{
    Function *function = g_hash_table_lookup(functions, key);
    if (function)
        return function;
    function = g_memdup2(key, sizeof *key);
    Position position = {.file = key->file == unknown_name ? NULL : key->file};
    function->node = profile_add_node(profile, key->name, key->object, position);
    g_hash_table_add(functions, function);
    return function;
}

static Function partial_key(const Function *function, bool with_object, bool with_file)
{
    return (Function){.object = with_object ? function->object : NULL,
                      .file = with_file ? function->file : NULL,
                      .name = function->name};
}

/* Enters a defined function under a part of its key. The entry's `node` is NULL if two share it. */
static void add_candidate(GHashTable *candidates, const Function *function, Function key)
{
    Function *known = g_hash_table_lookup(candidates, &key);
    key.node = function->node;
    if (known)
        known->node = NULL;
    else
        g_hash_table_add(candidates, g_memdup2(&key, sizeof key));
}

/* Only functions that have the name of an undefined one are entered, and most files have none. */
static GHashTable *find_candidates(GHashTable *functions)
{
    g_autoptr(GHashTable) wanted_names = g_hash_table_new(NULL, NULL);
    GHashTableIter iterator;
    Function *function;
    g_hash_table_iter_init(&iterator, functions);
    while (g_hash_table_iter_next(&iterator, (void **)&function, NULL))
        if (!function->is_defined)
            g_hash_table_add(wanted_names, (char *)function->name);

    GHashTable *candidates = function_set_new();
    g_hash_table_iter_init(&iterator, functions);
    while (g_hash_table_iter_next(&iterator, (void **)&function, NULL)) {
        if (!function->is_defined || !g_hash_table_contains(wanted_names, function->name))
            continue;
        add_candidate(candidates, function, partial_key(function, false, false));
        add_candidate(candidates, function, partial_key(function, true, false));
        add_candidate(candidates, function, partial_key(function, false, true));
    }
    return candidates;
}

void function_set_join_callees(GHashTable *functions, Profile *profile)
{
    g_autoptr(GHashTable) candidates = find_candidates(functions);
    if (!g_hash_table_size(candidates))
        return;
    g_autofree Node **targets = g_new0(Node *, profile->nodes->len);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, functions);
    for (Function *callee; g_hash_table_iter_next(&iterator, (void **)&callee, NULL);) {
        Function key = partial_key(callee, callee->has_stated_object, callee->has_stated_file);
        const Function *match = callee->is_defined ? NULL : g_hash_table_lookup(candidates, &key);
        if (!match || !match->node)
            continue;
        targets[callee->node->index] = match->node;
        g_hash_table_iter_remove(&iterator);
    }
    profile_merge_nodes(profile, targets);
}

static bool is_dearer(const Node *a, const Node *b)
{
    return a->self != b->self ? a->self > b->self : a->index < b->index;
}

void function_set_join_files(GHashTable *functions, Profile *profile)
{
    g_autoptr(GHashTable) dearest = g_hash_table_new(hash_without_file, same_without_file);
    GHashTableIter iterator;
    Function *function;
    g_hash_table_iter_init(&iterator, functions);
    while (g_hash_table_iter_next(&iterator, (void **)&function, NULL)) {
        const Function *known = g_hash_table_lookup(dearest, function);
        if (function->is_defined && (!known || is_dearer(function->node, known->node)))
            g_hash_table_add(dearest, function);
    }
    g_autofree Node **targets = g_new0(Node *, profile->nodes->len);
    g_hash_table_iter_init(&iterator, functions);
    while (g_hash_table_iter_next(&iterator, (void **)&function, NULL)) {
        const Function *target = g_hash_table_lookup(dearest, function);
        if (!function->is_defined || target == function)
            continue;
        targets[function->node->index] = target->node;
        g_hash_table_iter_remove(&iterator);
    }
    profile_merge_nodes(profile, targets);
}
