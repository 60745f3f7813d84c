#include "report/write_folded.h"

#include "util/text.h"

#include <inttypes.h>

/* `names` holds each name once it has been made safe. */
static const char *frame_name(GHashTable *names, const FlameFrame *frame)
{
    char *name = g_hash_table_lookup(names, frame->name);
    if (!name) {
        name = g_strdelimit(text_escape(frame->name), ";", ',');
        g_hash_table_insert(names, (char *)frame->name, name);
    }
    return name;
}

void write_folded(Output *output, const Profile *profile, const Flame *flame)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_autoptr(GString) line = g_string_new(profile->partial ? "(partial);" : "");
    size_t marks = g_string_append(line, flame->is_estimate ? "(estimated);" : "")->len;
    for (guint i = 0; i < flame->frames->len; i++) {
        const FlameFrame *leaf = flame->frames->pdata[i];
        if (!leaf->self)
            continue;
        g_ptr_array_set_size(path, 0);
        for (const FlameFrame *frame = leaf; frame; frame = frame->parent)
            g_ptr_array_add(path, (char *)frame_name(names, frame));
        g_string_truncate(line, marks);
        for (guint depth = path->len; depth-- > 0;)
            g_string_append_c(g_string_append(line, path->pdata[depth]), depth ? ';' : ' ');
        g_string_append_printf(line, "%" PRIu64 "\n", leaf->self);
        output_append(output, line->str, line->len);
    }
}
