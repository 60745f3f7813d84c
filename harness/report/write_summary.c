#include "report/write_summary.h"

#include "analysis/cycles.h"
#include "analysis/inlined_costs.h"
#include "analysis/own_lines.h"
#include "names/short_name.h"
#include "report/summary_parts.h"
#include "util/text.h"

static void append_cycle(GString *out, const Profile *profile)
{
    Cycle cycle = cycles_find_dearest(profile);
    if (!cycle.head)
        return;
    g_autofree char *label = short_label(cycle.head->name, cycle.head->object);
    const char *effect = profile->counts_inner_calls ? "are only upper bounds"
                                                     : "count only a function's outermost calls";
    if (cycle.size == 1)
        text_append_line(out, "rtldsig: %s calls itself; its TOTAL counts only the outermost calls",
                         label);
    else
        text_append_line(out, "rtldsig: %s is in a cycle of %u functions, where inclusive costs %s",
                         label, cycle.size, effect);
}

GString *write_summary(const Profile *profile, Rows rows)
{
    GString *out = g_string_new(NULL);
    g_autofree char *scope = summary_scope(profile);
    if (*scope)
        text_append_line(out, "rtldsig: %s", scope);
    g_autoptr(GArray) lines = own_lines_of(profile);
    g_autoptr(GArray) inlined = inlined_costs_dearest(profile);
    summary_append_tables(out, profile, lines, inlined, rows);
    append_cycle(out, profile);
    summary_append_events(out, profile->other_events);
    summary_append_kernel(out, profile, profile->other_events);
    summary_append_totals(out, profile);
    summary_append_flaws(out, profile);
    return out;
}
