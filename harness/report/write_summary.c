#include "report/write_summary.h"

#include "analysis/cycles.h"
#include "names/short_name.h"
#include "report/summary_parts.h"
#include "util/text.h"

static void append_cycle(GString *out, const Profile *profile)
{
    Cycle cycle = cycles_find_dearest(profile);
    if (!cycle.head)
        return;
    g_autofree char *label = short_label(cycle.head->name, cycle.head->object);
    const char *effect = profile->counts_inner_calls && cycle.size > 1
                             ? "are only upper bounds"
                             : "count only a function's outermost calls";
    text_append_line(out, "rtldsig: %s is in a cycle of %u function%s, where inclusive costs %s",
                     label, cycle.size, cycle.size == 1 ? "" : "s", effect);
}

GString *write_summary(const Profile *profile, unsigned top)
{
    GString *out = g_string_new(NULL);
    summary_append_tables(out, profile, top);
    append_cycle(out, profile);

    summary_append_events(out, profile->other_events);
    summary_append_totals(out, profile);
    for (guint i = 0; i < profile->warnings->len; i++)
        text_append_line(out, "rtldsig: warning: %s",
                         g_array_index(profile->warnings, Warning, i).message);
    if (profile->partial)
        text_append_line(out, "rtldsig: partial: %s", profile->partial);
    return out;
}
