#include "report/writers.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    TOP_FUNCTIONS = 8,
    MAX_NAME = 60
};

char *write_short_name(const char *name, long length)
{
    g_autofree char *safe = text_escape(name);
    if (g_utf8_strlen(safe, -1) <= length)
        return g_steal_pointer(&safe);
    g_autofree char *head = g_utf8_substring(safe, 0, length - 3);
    return g_strconcat(head, "...", NULL);
}

static int most_self_first(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    return (a->self < b->self) - (a->self > b->self);
}

GString *write_summary(const Profile *profile)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_extend(nodes, profile->nodes, NULL, NULL);
    g_ptr_array_sort(nodes, most_self_first);
    g_autoptr(Table) table = table_new("SELF TOTAL CALLS FUNCTION");
    uint64_t binds = 0, bind_cost = 0;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        binds += node->is_trampoline ? node->calls : 0;
        bind_cost += node->is_trampoline ? node->inclusive : 0;
        if (i >= TOP_FUNCTIONS)
            continue;
        g_autofree char *name = write_short_name(node->name, MAX_NAME);
        g_autofree char *object = g_path_get_basename(node->object);
        table_add(table, "%5.1f%%", profile_share(profile, node->self));
        table_add(table, "%5.1f%%", profile_share(profile, node->inclusive));
        table_add(table, "%" PRIu64, node->calls);
        table_add(table, g_str_has_prefix(name, object) ? "%s" : "%s (%s)", name, object);
    }
    GString *out = g_string_new(NULL);
    table_append(out, table, "  ");
    g_string_append_printf(
        out, "rtldsig: %" PRIu64 " lazy bind%s, %.2f%% of %" PRIu64 " instructions%s\n", binds,
        binds == 1 ? "" : "s", profile_share(profile, bind_cost), profile->total,
        !profile->ignores_exits ? "" : " (too much: --no-resolver counts their targets in)");
    return out;
}
