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

static int largest_first(const void *left, const void *right, void *wanted)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    int order = *(Order *)wanted == ORDER_INCLUSIVE ? COMPARE(b->inclusive, a->inclusive)
                : *(Order *)wanted == ORDER_CALLS   ? COMPARE(b->calls, a->calls)
                                                    : 0;
    return order ? order : compare_functions(a, b);
}

GPtrArray *hot_spots_functions(const Profile *profile, Order order)
{
    GPtrArray *nodes = g_ptr_array_sized_new(profile->nodes->len);
    g_ptr_array_extend(nodes, profile->nodes, NULL, NULL);
    g_ptr_array_sort_with_data(nodes, largest_first, &order);
    return nodes;
}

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

static guint hash_part(const void *key)
{
    const HotLine *part = key;
    guint hash = hash_line(part) * 31 + g_direct_hash(part->node);
    return (hash * 31 + g_direct_hash(part->inlined)) * 31 + g_direct_hash(part->library);
}

static gboolean same_part(const void *left, const void *right)
{
    const HotLine *a = left, *b = right;
    return same_line(a, b) && a->node == b->node && a->inlined == b->inlined &&
           a->library == b->library;
}

GHashTable *line_sums_new(void)
{
    return g_hash_table_new_full(hash_part, same_part, g_free, NULL);
}

void line_sums_add(GHashTable *sums, HotLine part)
{
    if (!part.self || !part.file || part.line <= 0)
        return;
    HotLine *known = g_hash_table_lookup(sums, &part);
    if (known)
        known->self = cost_sum(known->self, part.self);
    else
        g_hash_table_add(sums, g_memdup2(&part, sizeof part));
}

static bool is_larger_part(const HotLine *a, const HotLine *b)
{
    int order = COMPARE(b->self, a->self);
    order = order ? order : compare_functions(a->node, b->node);
    order = order ? order : g_strcmp0(a->inlined, b->inlined);
    return (order ? order : g_strcmp0(a->library, b->library)) < 0;
}

static int compare_lines(const void *left, const void *right)
{
    const HotLine *a = left, *b = right;
    int order = COMPARE(b->self, a->self);
    if (!order && a->file != b->file)
        order = strcmp(a->file, b->file);
    return order ? order : COMPARE(a->line, b->line);
}

GArray *line_sums_sorted(GHashTable *sums)
{
    guint most = g_hash_table_size(sums);
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(HotLine), most);
    g_autofree uint64_t *totals = g_new0(uint64_t, most);
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_line, same_line); /* from 1 */
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sums);
    for (HotLine *part; g_hash_table_iter_next(&iterator, (void **)&part, NULL);) {
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, part));
        if (!number) {
            number = g_array_append_vals(lines, part, 1)->len;
            g_hash_table_insert(numbers, part, GUINT_TO_POINTER(number));
        } else if (is_larger_part(part, &g_array_index(lines, HotLine, number - 1))) {
            g_array_index(lines, HotLine, number - 1) = *part;
        }
        totals[number - 1] = cost_sum(totals[number - 1], part->self);
    }
    for (guint i = 0; i < lines->len; i++)
        g_array_index(lines, HotLine, i).self = totals[i];
    g_array_sort(lines, compare_lines);
    return lines;
}

GArray *hot_spots_lines(const Profile *profile)
{
    g_autoptr(GHashTable) sums = line_sums_new();
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *cost = node_cost(node, i);
            if (!cost->callee)
                line_sums_add(sums, hot_line_at(node, cost->position, cost->cost));
        }
    }
    return line_sums_sorted(sums);
}
