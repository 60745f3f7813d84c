#include "report/summary_parts.h"

#include "analysis/inlined_costs.h"
#include "names/short_name.h"
#include "profile/events.h"
#include "profile/format.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    MOST_INLINED_ROWS = 4, /* under one function */
    SIDE_NAME_LENGTH = 45  /* of a name that shares its cell with another */
};

/* In percent of the total: what is too cheap to mention. */
static const double least_line_share = 0.05, least_inlined_share = 1, least_linking_share = 1,
                    least_library_share = 0.05;

char *summary_place(const char *file, int line)
{
    g_autofree char *name = file && line > 0 ? g_path_get_basename(file) : NULL;
    return name ? g_strdup_printf("%s:%d", name, line) : g_strdup("-");
}

char *summary_label(const Node *node, const char *inlined)
{
    if (!inlined)
        return short_label(node->name, node->object);
    g_autofree char *inner = short_name(inlined, SIDE_NAME_LENGTH);
    g_autofree char *holder = short_name(node->name, SIDE_NAME_LENGTH);
    g_autofree char *label = short_label(holder, node->object);
    return g_strconcat(inner, " in ", label, NULL);
}

void summary_add_line(Table *table, const HotLine *line)
{
    g_autofree char *place = summary_place(line->file, line->line);
    g_autofree char *label = summary_label(line->node, line->inlined);
    g_autofree char *library = line->library ? short_name(line->library, SIDE_NAME_LENGTH) : NULL;
    table_add(table, "%s", place);
    table_add(table, "%s%s%s", label, library ? " => " : "", library ? library : "");
}

char *summary_scope(const Profile *profile)
{
    static const char request[] = "Client Request: ";
    GString *scope = g_string_new(NULL);
    if (profile->thread)
        g_string_printf(scope, "thread %u", profile->thread);
    if (profile->thread && profile->thread_name)
        g_string_append_printf(scope, " (%s)", profile->thread_name);
    const char *trigger = profile->trigger;
    if (trigger && !g_str_equal(trigger, TRIGGER_TERMINATION))
        g_string_append_printf(scope, "%sdump %u: %s", scope->len ? ", " : "", profile->part,
                               trigger +
                                   (g_str_has_prefix(trigger, request) ? strlen(request) : 0));
    return g_string_free(scope, FALSE);
}

void summary_append_flaws(GString *out, const Profile *profile)
{
    for (guint i = 0; i < profile->warnings->len; i++)
        text_append_line(out, "rtldsig: warning: %s",
                         g_array_index(profile->warnings, Warning, i).message);
    if (profile->partial)
        text_append_line(out, "rtldsig: partial: %s", profile->partial);
}

static void add_inlined(Table *table, const Profile *profile, const Node *holder,
                        const GArray *inlined)
{
    for (guint i = 0, rows = 0; i < inlined->len && rows < MOST_INLINED_ROWS; i++) {
        const InlinedCost *cost = &g_array_index(inlined, InlinedCost, i);
        if (profile_share(profile, cost->charged) < least_inlined_share)
            break;
        if (cost->holder != holder)
            continue;
        g_autofree char *name = short_name(cost->name, SUMMARY_NAME_LENGTH);
        table_add(table, "%5.1f%%", profile_share(profile, cost->charged));
        table_add(table, "%5.1f%%", profile_share(profile, cost->inclusive));
        table_add(table, "%s", "");
        table_add(table, "  %s (inlined)", name);
        rows++;
    }
}

static void append_functions(GString *out, const Profile *profile, const GArray *inlined, Rows rows)
{
    g_autoptr(GPtrArray) nodes = hot_spots_functions(profile, rows.order);
    g_autoptr(Table) table = table_new("SELF TOTAL CALLS FUNCTION");
    for (guint i = 0; i < MIN(nodes->len, rows.top); i++) {
        const Node *node = nodes->pdata[i];
        g_autofree char *label = short_label(node->name, node->object);
        table_add(table, "%5.1f%%", profile_share(profile, node->self));
        table_add(table, "%5.1f%%", profile_share(profile, node->inclusive));
        table_add(table, "%" PRIu64, node->calls);
        table_add(table, "%s", label);
        add_inlined(table, profile, node, inlined);
    }
    table_append(out, table, "  ");
}

static void append_lines(GString *out, const Profile *profile, const GArray *lines, unsigned top)
{
    g_autoptr(Table) table = table_new("SELF LINE IN");
    for (guint i = 0; i < MIN(lines->len, top); i++) {
        const HotLine *line = &g_array_index(lines, HotLine, i);
        if (profile_share(profile, line->self) < least_line_share)
            break;
        table_add(table, "%5.1f%%", profile_share(profile, line->self));
        summary_add_line(table, line);
    }
    table_append(out, table, "  ");
}

static bool linking_is_dear(const Profile *profile)
{
    const Linking *linking = &profile->linking;
    uint64_t lazy = linking->bind_cost - linking->early_bind_cost;
    return profile_share(profile, cost_sum(cost_sum(linking->startup, linking->constructors),
                                           lazy)) >= least_linking_share;
}

static void append_libraries(GString *out, const Profile *profile, unsigned top)
{
    const Linking *linking = &profile->linking;
    g_autoptr(Table) table = table_new("CONSTRUCTORS BINDING BINDS OBJECT");
    for (guint i = 0, rows = 0; i < linking->libraries->len && rows < top; i++) {
        const Library *library = &g_array_index(linking->libraries, Library, i);
        g_autofree char *file = g_path_get_basename(library->object);
        /* Valgrind's core preloads a library, which is no part of the program. */
        if (g_str_has_prefix(file, "vgpreload_") ||
            profile_share(profile, cost_sum(library->constructors, library->bind_cost)) <
                least_library_share)
            continue;
        rows++;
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

void summary_append_tables(GString *out, const Profile *profile, const GArray *lines,
                           const GArray *inlined, Rows rows)
{
    append_functions(out, profile, inlined, rows);
    append_lines(out, profile, lines, rows.top - rows.top / 2);
    if (linking_is_dear(profile))
        append_libraries(out, profile, rows.top - rows.top / 2);
}

const char *summary_time_unit(const Profile *profile, const char *event)
{
    return event && text_matches("sys*Time", event) ? profile->time_unit : NULL;
}

const char *summary_unit(const Profile *profile)
{
    const char *unit = summary_time_unit(profile, profile->event);
    if (!unit)
        return profile->event ? profile->event : "instructions";
    g_autofree char *with_unit = g_strdup_printf("%s of %s", unit, profile->event);
    return g_intern_string(with_unit);
}

static const EventTotal *find_event(const GArray *events, const char *name)
{
    for (guint i = 0; i < events->len; i++)
        if (g_str_equal(g_array_index(events, EventTotal, i).name, name))
            return &g_array_index(events, EventTotal, i);
    return NULL;
}

char *summary_outside(const Profile *profile, const GArray *other_events)
{
    if (!profile->outside_ms)
        return NULL;
    bool is_timed =
        find_event(other_events, EVENT_SYSCALL_TIME) || summary_time_unit(profile, profile->event);
    return g_strdup_printf(
        "about %.1f s of %.1f s went to the kernel or waiting, which instructions do not show%s",
        (double)profile->outside_ms / 1000, (double)profile->elapsed_ms / 1000,
        is_timed ? "" : "; --collect-systime=yes says where");
}

void summary_append_kernel(GString *out, const Profile *profile, const GArray *other_events)
{
    const EventTotal *calls = find_event(other_events, EVENT_SYSCALLS),
                     *time = find_event(other_events, EVENT_SYSCALL_TIME);
    if (calls && time && profile->time_unit)
        text_append_line(
            out,
            "rtldsig: %" PRIu64 " system call%s took %" PRIu64 " %s; --event sysTime says where",
            calls->total, calls->total == 1 ? "" : "s", time->total, profile->time_unit);
    g_autofree char *outside = summary_outside(profile, other_events);
    if (outside)
        text_append_line(out, "rtldsig: %s", outside);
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
    if (linking_is_dear(profile)) {
        append_bind_now(out, profile);
        append_startup(out, profile);
        if (profile->loading.loads->len)
            text_append_line(out, "rtldsig: 'rtldsig report --startup' says which libraries cause "
                                  "that, and what would cut it");
    }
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
