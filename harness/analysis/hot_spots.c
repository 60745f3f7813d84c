#include "analysis/hot_spots.h"

/* Ties are broken only by fields that a file keeps, so a run and its file give one order. */
static int compare_functions(const Node *a, const Node *b)
{
    int order = COMPARE(b->self, a->self);
    order = order ? order : COMPARE(b->inclusive, a->inclusive);
    order = order ? order : COMPARE(b->calls, a->calls);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->object, b->object);
}

static int most_self_first(const void *left, const void *right)
{
    return compare_functions(*(Node *const *)left, *(Node *const *)right);
}

GPtrArray *hot_spots_functions(const Profile *profile)
{
    GPtrArray *nodes = g_ptr_array_sized_new(profile->nodes->len);
    g_ptr_array_extend(nodes, profile->nodes, NULL, NULL);
    g_ptr_array_sort(nodes, most_self_first);
    return nodes;
}

/* A HotLine while it is added up, one function after another. */
typedef struct {
    HotLine line;
    const Node *last;
    uint64_t of_last, most;
} LineSum;

static guint hash_line(const void *key)
{
    const HotLine *line = key;
    return g_direct_hash(line->file) * 65599 + (guint)line->line;
}

static gboolean same_line(const void *left, const void *right)
{
    const HotLine *a = left, *b = right;
    return a->line == b->line && a->file == b->file;
}

static void add_to_line(GHashTable *sums, const Node *node, const Cost *cost)
{
    LineSum first = {.line = {cost->position.file, cost->position.line, 0, node}};
    LineSum *sum = g_hash_table_lookup(sums, &first);
    if (!sum)
        g_hash_table_add(sums, sum = g_memdup2(&first, sizeof first));
    sum->line.self += cost->cost;
    sum->of_last = (sum->last == node ? sum->of_last : 0) + cost->cost;
    sum->last = node;
    if (sum->of_last > sum->most ||
        (sum->of_last == sum->most && compare_functions(node, sum->line.node) < 0)) {
        sum->most = sum->of_last;
        sum->line.node = node;
    }
}

static int compare_lines(const void *left, const void *right)
{
    const HotLine *a = left, *b = right;
    int order = COMPARE(b->self, a->self);
    if (!order && a->file != b->file)
        order = strcmp(a->file, b->file);
    return order ? order : COMPARE(a->line, b->line);
}

GArray *hot_spots_lines(const Profile *profile)
{
    g_autoptr(GHashTable) sums = g_hash_table_new_full(hash_line, same_line, g_free, NULL);
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *cost = node_cost(node, i);
            if (!cost->callee && cost->cost && cost->position.file && cost->position.line > 0)
                add_to_line(sums, node, cost);
        }
    }
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(HotLine), g_hash_table_size(sums));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sums);
    for (void *sum; g_hash_table_iter_next(&iterator, &sum, NULL);)
        g_array_append_val(lines, ((LineSum *)sum)->line);
    g_array_sort(lines, compare_lines);
    return lines;
}
