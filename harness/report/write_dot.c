#include "report/write_dot.h"

#include "names/short_name.h"

#include <inttypes.h>

enum {
    MAX_NODES = 40,
    MAX_NAME = 48
};
static const double least_share = 1.0;

static void append_node(GString *out, const Profile *profile, const Node *node, guint number)
{
    g_autofree char *name = short_name(node->name, MAX_NAME);
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_replace(label, "\"", "\\\"", 0);
    g_string_replace(label, "&", "&amp;", 0);
    g_string_append_printf(out, "    n%u [label=\"%s\\n%.1f%%, self %.1f%%\"%s];\n", number,
                           label->str, profile_share(profile, node->inclusive),
                           profile_share(profile, node->self),
                           node->is_trampoline ? ", fillcolor=\"#ffc9b8\"" : "");
}

static void append_edge(GString *out, const Profile *profile, const GPtrArray *shown, guint from,
                        guint to)
{
    const Node *caller = shown->pdata[from], *callee = shown->pdata[to];
    uint64_t calls = 0, cost = 0;
    for (guint i = 0; i < caller->costs->len; i++) {
        const Cost *entry = node_cost(caller, i);
        calls += entry->callee == callee ? entry->calls : 0;
        cost += entry->callee == callee ? entry->cost : 0;
    }
    if (calls)
        g_string_append_printf(
            out, "    n%u -> n%u [label=\" %" PRIu64 "x\", penwidth=%.1f%s];\n", from, to, calls,
            1 + profile_share(profile, cost) / 40,
            caller->is_trampoline || callee->is_trampoline ? ", color=\"#c8401e\"" : "");
}

GString *write_dot(const Profile *profile)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < profile->nodes->len; i++) {
        Node *node = profile->nodes->pdata[i];
        if ((node->is_trampoline && shown->len < 2 * MAX_NODES) ||
            (i < MAX_NODES && profile_share(profile, node->inclusive) >= least_share))
            g_ptr_array_add(shown, node);
    }
    GString *out = g_string_new(
        "digraph profile {\n"
        "    node [shape=box, style=\"rounded,filled\", fillcolor=\"#eef2f7\", fontname=sans];\n"
        "    edge [fontname=sans];\n");
    for (guint i = 0; i < shown->len; i++)
        append_node(out, profile, shown->pdata[i], i);
    for (guint from = 0; from < shown->len; from++)
        for (guint to = 0; to < shown->len; to++)
            append_edge(out, profile, shown, from, to);
    return g_string_append(out, "}\n");
}
