#include "report/write_comparison.h"

#include "names/short_name.h"
#include "profile/events.h"
#include "report/summary_parts.h"
#include "report/write_json.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

static char *signed_change(uint64_t old_cost, uint64_t new_cost)
{
    return new_cost < old_cost ? g_strdup_printf("-%" PRIu64, old_cost - new_cost)
                               : g_strdup_printf("+%" PRIu64, new_cost - old_cost);
}

static void add_row(Table *table, Change change, double percent, const char *label)
{
    g_autofree char *difference = signed_change(change.old_cost, change.new_cost);
    table_add(table, "%s", difference);
    table_add(table, "%+.2f%%", percent);
    table_add(table, "%" PRIu64, change.old_cost);
    table_add(table, "%" PRIu64, change.new_cost);
    table_add(table, "%s", label);
}

static void append_other_events(GString *out, const Comparison *comparison)
{
    g_autoptr(Table) table = table_new("CHANGE GROWTH OLD NEW EVENT");
    for (guint i = 1; i < comparison->events->len; i++) {
        const EventChange *event = &g_array_index(comparison->events, EventChange, i);
        add_row(table, (Change){NULL, event->old_total, event->new_total},
                comparison_event_percent(event), event->name);
    }
    table_append(out, table, "  ");
}

GString *write_comparison(const Comparison *comparison, unsigned top)
{
    g_autoptr(Table) table = table_new("CHANGE SHARE OLD NEW FUNCTION");
    Change rest = {0};
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        if (i < top) {
            g_autofree char *label = short_label(change->node->name, change->node->object);
            add_row(table, *change,
                    comparison_percent(comparison, change->old_cost, change->new_cost), label);
        } else {
            rest.old_cost += change->old_cost;
            rest.new_cost += change->new_cost;
        }
    }
    if (comparison->changes->len > top) {
        g_autofree char *label = g_strdup_printf("(%u more)", comparison->changes->len - top);
        add_row(table, rest, comparison_percent(comparison, rest.old_cost, rest.new_cost), label);
    }
    GString *out = g_string_new(NULL);
    table_append(out, table, "  ");
    append_other_events(out, comparison);
    uint64_t old_total = comparison->old->total, new_total = comparison->new->total;
    g_autofree char *difference = signed_change(old_total, new_total);
    text_append_line(out, "rtldsig: from %" PRIu64 " to %" PRIu64 " %s: %s, %+.2f%%", old_total,
                     new_total, summary_unit(comparison->new), difference,
                     comparison_percent(comparison, old_total, new_total));
    return out;
}

static json_t *events_json(const GArray *events)
{
    json_t *object = json_object();
    for (guint i = 0; i < events->len; i++) {
        const EventChange *event = &g_array_index(events, EventChange, i);
        write_json_set(object, event->name,
                       json_pack("{so so}", "old", write_json_count(event->old_total), "new",
                                 write_json_count(event->new_total)));
    }
    return object;
}

GString *write_comparison_json(const Comparison *comparison, unsigned top)
{
    json_t *functions = json_array();
    for (guint i = 0; i < MIN(comparison->changes->len, top); i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        json_array_append_new(functions, json_pack("{so so so so}", "name",
                                                   text_json_string(change->node->name), "object",
                                                   text_json_string(change->node->object), "old",
                                                   write_json_count(change->old_cost), "new",
                                                   write_json_count(change->new_cost)));
    }
    const Profile *old = comparison->old, *new = comparison->new;
    GString *out = g_string_new(NULL);
    text_append_json(out, json_pack("{so so sb so so so so}", "old", write_json_count(old->total),
                                    "new", write_json_count(new->total), "partial",
                                    old->partial || new->partial, "warnings",
                                    write_json_warnings(comparison->warnings), "functions",
                                    functions, "event", text_json_string(events_name(new, 0)),
                                    "events", events_json(comparison->events)));
    return out;
}
