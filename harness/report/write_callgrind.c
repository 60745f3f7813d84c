#include "report/writers.h"
#include "util/text.h"

#include <inttypes.h>

/* The format numbers each name, and spells it out only the first time. */
static void append_name(GString *out, const char *key, GHashTable *numbers, const char *name)
{
    if (!name)
        name = "???";
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
    if (number) {
        g_string_append_printf(out, "%s=(%u)\n", key, number);
        return;
    }
    number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, (char *)name, GUINT_TO_POINTER(number));
    text_append_line(out, "%s=(%u) %s", key, number, name);
}

GString *write_callgrind(const Profile *profile)
{
    g_autoptr(GHashTable) objects = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    GString *out =
        g_string_new("# callgrind format\nversion: 1\ncreator: rtldsig " PACKAGE_VERSION "\n");
    g_string_append_printf(out, "pid: %d\n", profile->pid);
    text_append_line(out, "cmd: %s", profile->command);
    g_string_append_printf(out, "part: 1\n\npositions: line\nevents: Ir\nsummary: %" PRIu64 "\n",
                           profile->total);

    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        const char *file = node->position.file;
        append_name(g_string_append_c(out, '\n'), "ob", objects, node->object);
        append_name(out, "fl", files, file);
        append_name(out, "fn", functions, node->name);
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *cost = &g_array_index(node->costs, Cost, i);
            if (g_strcmp0(file, cost->position.file) != 0) {
                file = cost->position.file;
                append_name(out, g_strcmp0(file, node->position.file) ? "fi" : "fe", files, file);
            }
            if (cost->callee) {
                append_name(out, "cob", objects, cost->callee->object);
                append_name(out, "cfi", files, cost->callee->position.file);
                append_name(out, "cfn", functions, cost->callee->name);
                g_string_append_printf(out, "calls=%" PRIu64 " %d\n", cost->calls,
                                       cost->callee->position.line);
            }
            g_string_append_printf(out, "%d %" PRIu64 "\n", cost->position.line, cost->cost);
        }
    }
    g_string_append_printf(out, "\ntotals: %" PRIu64 "\n", profile->total);
    return out;
}
