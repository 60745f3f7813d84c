#include "report/write_comparison.h"

#include "analysis/pairing.h"
#include "names/short_name.h"
#include "profile/events.h"
#include "report/overview.h"
#include "report/summary_parts.h"
#include "report/write_json.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    CALLEE_LENGTH = 50
};

char *comparison_signed_change(uint64_t old_cost, uint64_t new_cost)
{
    return new_cost < old_cost ? g_strdup_printf("-%" PRIu64, old_cost - new_cost)
                               : g_strdup_printf("+%" PRIu64, new_cost - old_cost);
}

void comparison_add_costs(Table *table, uint64_t old_cost, uint64_t new_cost, double percent)
{
    g_autofree char *difference = comparison_signed_change(old_cost, new_cost);
    table_add(table, "%s", difference);
    table_add(table, "%+.2f%%", percent);
    table_add(table, "%" PRIu64, old_cost);
    table_add(table, "%" PRIu64, new_cost);
}

char *comparison_counts(uint64_t old_count, uint64_t new_count)
{
    return old_count == new_count
               ? g_strdup_printf("%" PRIu64, new_count)
               : g_strdup_printf("%" PRIu64 " -> %" PRIu64, old_count, new_count);
}

static void add_change(Table *table, const Comparison *comparison, const Change *change,
                       const char *label)
{
    comparison_add_costs(table, change->old_cost, change->new_cost,
                         comparison_percent(comparison, change->old_cost, change->new_cost));
    g_autofree char *calls = comparison_counts(change->old_calls, change->new_calls);
    table_add(table, "%s", calls);
    table_add(table, "%s", label);
}

static void append_other_events(GString *out, const Comparison *comparison)
{
    g_autoptr(Table) table = table_new("CHANGE GROWTH OLD NEW EVENT");
    for (guint i = 1; i < comparison->events->len; i++) {
        const EventChange *event = &g_array_index(comparison->events, EventChange, i);
        comparison_add_costs(table, event->old_total, event->new_total,
                             comparison_growth(event->old_total, event->new_total));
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

void write_comparison_causes(GString *out, const Comparison *comparison, unsigned top)
{
    g_autoptr(Table) table = table_new("CHANGE SHARE CAUSE");
    for (guint i = 0; i < MIN(comparison->causes->len, top); i++) {
        const Cause *cause = &g_array_index(comparison->causes, Cause, i);
        g_autofree char *label = summary_label(cause->node, cause->inlined);
        g_autofree char *why = comparison_explain(cause);
        table_add(table, "%+" PRId64, cause->change);
        table_add(table, "%+.2f%%", comparison_cause_percent(comparison, cause));
        table_add(table, "%s: %s", label, why);
    }
    table_append(out, table, "  ");
}

char *comparison_program_label(const ProgramChange *program)
{
    const char *old = program->commands[SIDE_OLD], *new = program->commands[SIDE_NEW];
    char *label = overview_short_command(new ? new : old);
    g_autofree char *old_name = pairing_program(old ? old : new);
    g_autofree char *new_name = pairing_program(new ? new : old);
    if (g_str_equal(old_name, new_name))
        return label;
    g_autofree char *command = label;
    return g_strdup_printf("%s (was %s)", command, old_name);
}

void write_comparison_programs(GString *out, const RunComparison *run, unsigned top)
{
    g_autoptr(Table) table = table_new("CHANGE SHARE OLD NEW PROCESSES PROGRAM");
    for (guint i = 0; i < MIN(run->programs->len, top); i++) {
        const ProgramChange *program = &g_array_index(run->programs, ProgramChange, i);
        uint64_t old_total = program->totals[SIDE_OLD], new_total = program->totals[SIDE_NEW];
        g_autofree char *label = comparison_program_label(program);
        g_autofree char *processes =
            comparison_counts(program->processes[SIDE_OLD], program->processes[SIDE_NEW]);
        comparison_add_costs(table, old_total, new_total,
                             comparison_percent(&run->comparison, old_total, new_total));
        table_add(table, "%s", processes);
        table_add(table, "%s", label);
    }
    table_append(out, table, "  ");
    if (top && run->programs->len > top)
        text_append_line(out, "  (%u more programs)", run->programs->len - top);
}

void write_comparison_total(GString *out, const uint64_t totals[SIDES], const char *unit,
                            const char *scope)
{
    uint64_t old_total = totals[SIDE_OLD], new_total = totals[SIDE_NEW];
    g_autofree char *difference = comparison_signed_change(old_total, new_total);
    text_append_line(out, "rtldsig: from %" PRIu64 " to %" PRIu64 " %s: %s, %+.2f%%%s", old_total,
                     new_total, unit, difference, comparison_growth(old_total, new_total), scope);
}

static void append_changes(GString *out, const Comparison *comparison, unsigned top)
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
    table_append(out, table, "  ");
}

/* `run` may be NULL. */
static GString *write_tables(const Comparison *comparison, const RunComparison *run, unsigned top)
{
    GString *out = g_string_new(NULL);
    write_comparison_causes(out, comparison, top - top / 2);
    append_changes(out, comparison, top);
    if (run)
        write_comparison_programs(out, run, top);
    append_other_events(out, comparison);
    g_autofree char *scope =
        run && run->file_counts[SIDE_OLD] + run->file_counts[SIDE_NEW] > SIDES
            ? g_strdup_printf(", in %u and %u files", run->file_counts[SIDE_OLD],
                              run->file_counts[SIDE_NEW])
            : g_strdup("");
    write_comparison_total(out, (uint64_t[]){comparison->old->total, comparison->new->total},
                           summary_unit(comparison->new), scope);
    return out;
}

GString *write_comparison(const Comparison *comparison, unsigned top)
{
    return write_tables(comparison, NULL, top);
}

GString *write_comparison_of_runs(const RunComparison *run, unsigned top)
{
    return write_tables(&run->comparison, run, top);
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

static json_t *programs_json(const GArray *programs, unsigned top)
{
    json_t *list = json_array();
    for (guint i = 0; i < MIN(programs->len, top); i++) {
        const ProgramChange *program = &g_array_index(programs, ProgramChange, i);
        json_array_append_new(
            list, json_pack("{so so so so sI sI}", "old_command",
                            text_json_string(program->commands[SIDE_OLD]), "new_command",
                            text_json_string(program->commands[SIDE_NEW]), "old",
                            write_json_count(program->totals[SIDE_OLD]), "new",
                            write_json_count(program->totals[SIDE_NEW]), "old_processes",
                            (json_int_t)program->processes[SIDE_OLD], "new_processes",
                            (json_int_t)program->processes[SIDE_NEW]));
    }
    return list;
}

json_t *write_comparison_json(const RunComparison *run, unsigned top)
{
    const Comparison *comparison = &run->comparison;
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
    return json_pack(
        "{so so sb so so so so so so}", "old", write_json_count(old->total), "new",
        write_json_count(new->total), "partial", old->partial || new->partial, "warnings",
        write_json_warnings(comparison->warnings), "causes", causes_json(comparison->causes, top),
        "functions", functions, "event", text_json_string(events_name(new, 0)), "events",
        events_json(comparison->events), "programs", programs_json(run->programs, top));
}
