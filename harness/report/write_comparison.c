#include "report/write_comparison.h"

#include "names/short_name.h"
#include "profile/events.h"
#include "report/summary_parts.h"
#include "report/write_json.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    CALLEE_LENGTH = 50
};

static char *signed_change(uint64_t old_cost, uint64_t new_cost)
{
    return new_cost < old_cost ? g_strdup_printf("-%" PRIu64, old_cost - new_cost)
                               : g_strdup_printf("+%" PRIu64, new_cost - old_cost);
}

static void add_costs(Table *table, uint64_t old_cost, uint64_t new_cost, double percent)
{
    g_autofree char *difference = signed_change(old_cost, new_cost);
    table_add(table, "%s", difference);
    table_add(table, "%+.2f%%", percent);
    table_add(table, "%" PRIu64, old_cost);
    table_add(table, "%" PRIu64, new_cost);
}

static void add_change(Table *table, const Comparison *comparison, const Change *change,
                       const char *label)
{
    add_costs(table, change->old_cost, change->new_cost,
              comparison_percent(comparison, change->old_cost, change->new_cost));
    if (change->old_calls != change->new_calls)
        table_add(table, "%" PRIu64 " -> %" PRIu64, change->old_calls, change->new_calls);
    else
        table_add(table, "%" PRIu64, change->new_calls);
    table_add(table, "%s", label);
}

static void append_other_events(GString *out, const Comparison *comparison)
{
    g_autoptr(Table) table = table_new("CHANGE GROWTH OLD NEW EVENT");
    for (guint i = 1; i < comparison->events->len; i++) {
        const EventChange *event = &g_array_index(comparison->events, EventChange, i);
        add_costs(table, event->old_total, event->new_total, comparison_event_percent(event));
        table_add(table, "%s", event->name);
    }
    table_append(out, table, "  ");
}

char *comparison_explain(const Cause *cause)
{
    if (!cause->callee)
        return g_strdup(ABS(cause->self_change) >= ABS(cause->change) / 2 ? "its own code"
                                                                          : "its calls");
    g_autofree char *name = short_name(cause->callee->name, CALLEE_LENGTH);
    uint64_t old_calls = cause->calls[SIDE_OLD], new_calls = cause->calls[SIDE_NEW];
    if (old_calls == new_calls)
        return g_strdup_printf("%s calls of %s", cause->change > 0 ? "dearer" : "cheaper", name);
    return g_strdup_printf("%" PRIu64 " -> %" PRIu64 " calls of %s", old_calls, new_calls, name);
}

static void append_causes(GString *out, const Comparison *comparison, unsigned top)
{
    g_autoptr(Table) table = table_new("CHANGE SHARE CAUSE");
    for (guint i = 0; i < MIN(comparison->causes->len, top); i++) {
        const Cause *cause = &g_array_index(comparison->causes, Cause, i);
        g_autofree char *label = summary_label(cause->node, cause->inlined);
        g_autofree char *why = comparison_explain(cause);
        table_add(table, "%+" PRId64, cause->change);
        table_add(table, "%+.2f%%",
                  comparison_percent(comparison, (uint64_t)MAX(-cause->change, 0),
                                     (uint64_t)MAX(cause->change, 0)));
        table_add(table, "%s: %s", label, why);
    }
    table_append(out, table, "  ");
}

GString *write_comparison(const Comparison *comparison, unsigned top)
{
    g_autoptr(Table) table = table_new("CHANGE SHARE OLD NEW CALLS FUNCTION");
    Change rest = {0};
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        if (i < top) {
            g_autofree char *label = short_label(change->node->name, change->node->object);
            add_change(table, comparison, change, label);
        } else {
            rest.old_cost += change->old_cost;
            rest.new_cost += change->new_cost;
            rest.old_calls += change->old_calls;
            rest.new_calls += change->new_calls;
        }
    }
    if (comparison->changes->len > top) {
        g_autofree char *label = g_strdup_printf("(%u more)", comparison->changes->len - top);
        add_change(table, comparison, &rest, label);
    }
    GString *out = g_string_new(NULL);
    append_causes(out, comparison, top - top / 2);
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

static json_t *causes_json(const GArray *causes, unsigned top)
{
    json_t *list = json_array();
    for (guint i = 0; i < MIN(causes->len, top); i++) {
        const Cause *cause = &g_array_index(causes, Cause, i);
        json_t *callee =
            !cause->callee ? json_null()
                           : json_pack("{so so so}", "name", text_json_string(cause->callee->name),
                                       "old_calls", write_json_count(cause->calls[SIDE_OLD]),
                                       "new_calls", write_json_count(cause->calls[SIDE_NEW]));
        json_array_append_new(list, json_pack("{so so sI sI so so}", "name",
                                              text_json_string(cause->node->name), "object",
                                              text_json_string(cause->node->object), "change",
                                              (json_int_t)cause->change, "self_change",
                                              (json_int_t)cause->self_change, "inlined",
                                              text_json_string(cause->inlined), "callee", callee));
    }
    return list;
}

GString *write_comparison_json(const Comparison *comparison, unsigned top)
{
    json_t *functions = json_array();
    for (guint i = 0; i < MIN(comparison->changes->len, top); i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        json_array_append_new(functions, json_pack("{so so so so so so}", "name",
                                                   text_json_string(change->node->name), "object",
                                                   text_json_string(change->node->object), "old",
                                                   write_json_count(change->old_cost), "new",
                                                   write_json_count(change->new_cost), "old_calls",
                                                   write_json_count(change->old_calls), "new_calls",
                                                   write_json_count(change->new_calls)));
    }
    const Profile *old = comparison->old, *new = comparison->new;
    GString *out = g_string_new(NULL);
    text_append_json(
        out, json_pack("{so so sb so so so so so}", "old", write_json_count(old->total), "new",
                       write_json_count(new->total), "partial", old->partial || new->partial,
                       "warnings", write_json_warnings(comparison->warnings), "causes",
                       causes_json(comparison->causes, top), "functions", functions, "event",
                       text_json_string(events_name(new, 0)), "events",
                       events_json(comparison->events)));
    return out;
}
