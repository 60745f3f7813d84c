#include "report/summary_parts.h"

#include "analysis/hot_spots.h"
#include "names/short_name.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

static const double least_line_share = 0.05;

static void append_functions(GString *out, const Profile *profile, unsigned top)
{
    g_autoptr(GPtrArray) nodes = hot_spots_functions(profile);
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
    g_autoptr(GArray) lines = hot_spots_lines(profile);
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

void summary_append_events(GString *out, const GArray *other_events)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < other_events->len; i++) {
        const EventTotal *event = &g_array_index(other_events, EventTotal, i);
        g_string_append_printf(list, "%s%s %" PRIu64, i ? ", " : "", event->name, event->total);
    }
    if (list->len)
        text_append_line(out, "rtldsig: other events, for --event: %s", list->str);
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
        text_append_line(out, "rtldsig: %" PRIu64 " %s%s", profile->total, summary_unit(profile),
                         profile->event ? "" : "; the number of binds is unknown");
    else
        text_append_line(
            out, "rtldsig: %" PRIu64 " lazy bind%s, %.2f%% of %" PRIu64 " %s%s", linking->binds,
            linking->binds == 1 ? "" : "s", profile_share(profile, linking->bind_cost),
            profile->total, summary_unit(profile),
            profile->ignores_exits ? " (too much: --no-resolver counts their targets in)" : "");
}
