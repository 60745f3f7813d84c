#include "report/write_function.h"

#include "analysis/details.h"
#include "names/short_name.h"
#include "report/summary_parts.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

void write_function_heading(GString *out, const Profile *profile, const Subject *subject)
{
    g_autofree char *label =
        short_label(subject->name, subject->node ? subject->node->object : "inlined");
    g_autofree char *calls =
        g_strdup_printf(", %" PRIu64 " call%s", subject->calls, subject->calls == 1 ? "" : "s");
    text_append_line(out, "%s: self %" PRIu64 " (%.1f%%), total %" PRIu64 " (%.1f%%)%s", label,
                     subject->self, profile_share(profile, subject->self), subject->inclusive,
                     profile_share(profile, subject->inclusive), subject->node ? calls : "");
}

static void add_cost(Table *table, const Profile *profile, uint64_t cost)
{
    table_add(table, "%5.1f%%", profile_share(profile, cost));
    table_add(table, "%" PRIu64, cost);
}

static void append_table(GString *out, const Table *table, guint rows, unsigned top)
{
    table_append(out, table, "  ");
    if (rows > top)
        text_append_line(out, "  (%u more; --top shows them)", rows - top);
}

typedef enum {
    ROLE_CALLER,
    ROLE_ORIGIN,
    ROLE_HOLDER,
    ROLE_CALLEE
} Role;

static void append_edges(GString *out, const Profile *profile, const GArray *edges, Role role,
                         unsigned top)
{
    static const char *const headings[] = {[ROLE_CALLER] = "TOTAL COST CALLS LINE CALLER",
                                           [ROLE_ORIGIN] = "TOTAL COST CALLS LINE OWN-CALLER",
                                           [ROLE_HOLDER] = "TOTAL COST LINE HOLDER",
                                           [ROLE_CALLEE] = "TOTAL COST CALLS LINE CALLEE"};
    g_autoptr(OwnCode) own = own_code_new();
    g_autoptr(Table) table = table_new(headings[role]);
    for (guint i = 0; i < MIN(edges->len, top); i++) {
        const CallEdge *edge = &g_array_index(edges, CallEdge, i);
        Position site = own_code_place(own, edge->caller, edge->site).position;
        g_autofree char *place = summary_place(site.file, site.line);
        g_autofree char *label =
            role != ROLE_CALLEE
                ? summary_label(edge->caller, site.inlined ? site.inlined->name : NULL)
                : summary_label(edge->callee, NULL);
        add_cost(table, profile, edge->inclusive);
        if (role != ROLE_HOLDER)
            table_add(table, "%" PRIu64, edge->calls);
        table_add(table, "%s", place);
        table_add(table, "%s", label);
    }
    append_table(out, table, edges->len, top);
}

static void append_inlined(GString *out, const Profile *profile, const GArray *costs, unsigned top)
{
    g_autoptr(Table) table = table_new("TOTAL COST SELF INLINED");
    guint rows = 0;
    for (guint i = 0; i < costs->len; i++) {
        const InlinedCost *cost = &g_array_index(costs, InlinedCost, i);
        if (!cost->is_called_directly || ++rows > top)
            continue;
        g_autofree char *name = short_name(cost->name, SUMMARY_NAME_LENGTH);
        add_cost(table, profile, cost->inclusive);
        table_add(table, "%" PRIu64, cost->self);
        table_add(table, "%s", name);
    }
    append_table(out, table, rows, top);
}

static void append_lines(GString *out, const Profile *profile, const GArray *lines, unsigned top)
{
    g_autoptr(Table) table = table_new("SELF COST LINE IN");
    for (guint i = 0; i < MIN(lines->len, top); i++) {
        add_cost(table, profile, g_array_index(lines, HotLine, i).self);
        summary_add_line(table, &g_array_index(lines, HotLine, i));
    }
    append_table(out, table, lines->len, top);
}

void write_function(GString *out, const Profile *profile, const Subject *subject, unsigned top)
{
    g_autoptr(OwnCode) own = own_code_new();
    g_auto(Details) details = details_of(own, profile, subject);
    write_function_heading(out, profile, subject);
    append_edges(out, profile, details.callers, subject->node ? ROLE_CALLER : ROLE_HOLDER, top);
    append_edges(out, profile, details.origins, ROLE_ORIGIN, top);
    append_edges(out, profile, details.callees, ROLE_CALLEE, top);
    append_inlined(out, profile, details.inlined, top);
    append_lines(out, profile, details.lines, top);
}
