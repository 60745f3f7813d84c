#include "report/summary_parts.h"

#include "names/short_name.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

static const double least_line_share = 0.05;

/* Ties are settled by all that is shown, so a profile and its file give the same order. */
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

GPtrArray *summary_hot_functions(const Profile *profile)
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
    return g_str_hash(line->file) * 65599 + (guint)line->line;
}

static gboolean same_line(const void *left, const void *right)
{
    const HotLine *a = left, *b = right;
    return a->line == b->line && (a->file == b->file || g_str_equal(a->file, b->file));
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

GArray *summary_hot_lines(const Profile *profile)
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

static void append_functions(GString *out, const Profile *profile, unsigned top)
{
    g_autoptr(GPtrArray) nodes = summary_hot_functions(profile);
    g_autoptr(Table) table = table_new("SELF TOTAL CALLS FUNCTION");
    for (guint i = 0; i < MIN(nodes->len, top); i++) {
        const Node *node = nodes->pdata[i];
        g_autofree char *label = short_label(node->name, node->object);
        table_add(table, "%5.1f%%", profile_share(profile, node->self));
        table_add(table, "%5.1f%%", profile_share(profile, node->inclusive));
        table_add(table, "%" PRIu64, node->calls);
        table_add(table, "%s", label);
    }
    table_append(out, table, "  ");
}

static void append_lines(GString *out, const Profile *profile, unsigned top)
{
    g_autoptr(GArray) lines = summary_hot_lines(profile);
    g_autoptr(Table) table = table_new("SELF LINE IN");
    for (guint i = 0; i < MIN(lines->len, top); i++) {
        const HotLine *line = &g_array_index(lines, HotLine, i);
        if (profile_share(profile, line->self) < least_line_share)
            break;
        g_autofree char *file = g_path_get_basename(line->file);
        g_autofree char *label = short_label(line->node->name, line->node->object);
        table_add(table, "%5.1f%%", profile_share(profile, line->self));
        table_add(table, "%s:%d", file, line->line);
        table_add(table, "%s", label);
    }
    table_append(out, table, "  ");
}

static void append_libraries(GString *out, const Linking *linking, unsigned top)
{
    g_autoptr(Table) table = table_new("CONSTRUCTORS BINDING BINDS OBJECT");
    for (guint i = 0; i < MIN(linking->libraries->len, top); i++) {
        const Library *library = &g_array_index(linking->libraries, Library, i);
        g_autofree char *file = g_path_get_basename(library->object);
        table_add(table, linking->has_startup ? "%" PRIu64 : "?", library->constructors);
        table_add(table, linking->has_binds ? "%" PRIu64 : "?", library->bind_cost);
        if (linking->has_bind_now && linking->slots && library->slots)
            table_add(table, "%" PRIu64 " of %" PRIu64, library->binds, library->slots);
        else
            table_add(table, linking->has_binds ? "%" PRIu64 : "?", library->binds);
        table_add(table, "%s", file);
    }
    table_append(out, table, "  ");
}

void summary_append_tables(GString *out, const Profile *profile, unsigned top)
{
    append_functions(out, profile, top);
    append_lines(out, profile, top - top / 2);
    append_libraries(out, &profile->linking, top - top / 2);
}

const char *summary_unit(const Profile *profile)
{
    return profile->event ? profile->event : "instructions";
}

static void append_startup(GString *out, const Profile *profile)
{
    const Linking *linking = &profile->linking;
    if (!linking->has_startup || !(linking->startup || linking->constructors))
        return;
    text_append_line(out,
                     "rtldsig: before the entry point%s: the linker's start-up %" PRIu64
                     " (%.2f%%), constructors %" PRIu64 " (%.2f%%)",
                     linking->is_estimate ? " (estimated)" : "", linking->startup,
                     profile_share(profile, linking->startup), linking->constructors,
                     profile_share(profile, linking->constructors));
    if (!linking->has_binds || !linking->binds)
        return;
    uint64_t lazy = linking->bind_cost - linking->early_bind_cost;
    g_string_append_printf(out, "rtldsig: after it: lazy binding %" PRIu64 " (%.2f%%)", lazy,
                           profile_share(profile, lazy));
    if (linking->early_binds)
        g_string_append_printf(out, "; start-up includes %" PRIu64 " of the binds",
                               linking->early_binds);
    g_string_append_c(out, '\n');
}

static void append_bind_now(GString *out, const Profile *profile)
{
    const Linking *linking = &profile->linking;
    if (!linking->has_bind_now || !linking->slots)
        return;
    bool saves = linking->bind_now_cost < linking->bind_cost;
    uint64_t change = saves ? linking->bind_cost - linking->bind_now_cost
                            : linking->bind_now_cost - linking->bind_cost;
    text_append_line(out,
                     "rtldsig: -z now on every object would bind %" PRIu64
                     " functions, and %s an estimated %" PRIu64 " (%.2f%%)",
                     linking->slots, saves ? "save" : "cost", change,
                     profile_share(profile, change));
}

void summary_append_totals(GString *out, const Profile *profile)
{
    const Linking *linking = &profile->linking;
    append_bind_now(out, profile);
    append_startup(out, profile);
    if (!linking->has_binds)
        text_append_line(out, "rtldsig: %" PRIu64 " %s; the number of binds is unknown",
                         profile->total, summary_unit(profile));
    else
        text_append_line(
            out, "rtldsig: %" PRIu64 " lazy bind%s, %.2f%% of %" PRIu64 " %s%s", linking->binds,
            linking->binds == 1 ? "" : "s", profile_share(profile, linking->bind_cost),
            profile->total, summary_unit(profile),
            profile->ignores_exits ? " (too much: --no-resolver counts their targets in)" : "");
}
