#include "report/cycles.h"
#include "report/short_name.h"
#include "report/summary_parts.h"
#include "report/writers.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

static void append_lines(GString *out, const Profile *profile, unsigned top)
{
    g_autoptr(GArray) lines = summary_hot_lines(profile);
    g_autoptr(Table) table = table_new("SELF LINE IN");
    for (guint i = 0; i < MIN(lines->len, top); i++) {
        const HotLine *line = &g_array_index(lines, HotLine, i);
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
        if (linking->has_bind_now && library->slots)
            table_add(table, "%" PRIu64 " of %" PRIu64, library->binds, library->slots);
        else
            table_add(table, linking->has_binds ? "%" PRIu64 : "?", library->binds);
        table_add(table, "%s", file);
    }
    table_append(out, table, "  ");
}

static void append_cycle(GString *out, const Profile *profile)
{
    Cycle cycle = cycles_find_dearest(profile);
    if (!cycle.head)
        return;
    g_autofree char *label = short_label(cycle.head->name, cycle.head->object);
    const char *effect = profile->counts_inner_calls && cycle.size > 1
                             ? "count every round again, and can pass 100%"
                             : "count only a function's outermost calls";
    text_append_line(out, "rtldsig: %s is in a cycle of %u function%s, where inclusive costs %s",
                     label, cycle.size, cycle.size == 1 ? "" : "s", effect);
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

GString *write_summary(const Profile *profile, unsigned top)
{
    GString *out = g_string_new(NULL);
    unsigned half = top - top / 2;
    summary_append_functions(out, profile, top);
    append_lines(out, profile, half);
    append_libraries(out, &profile->linking, half);
    append_cycle(out, profile);
    append_bind_now(out, profile);
    summary_append_totals(out, profile);
    for (guint i = 0; i < profile->warnings->len; i++)
        text_append_line(out, "rtldsig: warning: %s",
                         g_array_index(profile->warnings, Warning, i).message);
    if (profile->partial)
        text_append_line(out, "rtldsig: partial: %s", profile->partial);
    return out;
}
