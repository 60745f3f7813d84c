#include "report/write_suite.h"

#include "report/markdown.h"
#include "report/summary_parts.h"
#include "report/write_comparison.h"
#include "report/write_json.h"
#include "util/text.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* GitHub takes 65,536 characters in a comment. */
    MOST_MARKDOWN_DETAILS = 40000,
    MOST_MARKDOWN_WARNINGS = 20
};

/* What shows as 0.00% gets no causes. */
static const double least_percent = 0.005;

/* The causes of one benchmark, as text. */
typedef struct {
    GString *text;
    double growth;
    bool has_failed;
} Details;

struct SuiteWriter {
    SuiteFormat format;
    unsigned top;
    Table *table;
    GString *markdown_rows;
    GArray *details;
    json_t *benchmarks;
    GPtrArray *causes; /* json_t, from `benchmarks` */
    const char *unit;
    uint64_t totals[SIDES]; /* of the benchmarks that both sides have */
    guint compared, failed, alone[SIDES];
    bool is_partial;
};

static void clear_details(void *details)
{
    g_string_free(((Details *)details)->text, TRUE);
}

SuiteWriter *suite_writer_new(SuiteFormat format, unsigned top)
{
    SuiteWriter *writer = g_new(SuiteWriter, 1);
    *writer = (SuiteWriter){.format = format,
                            .top = top,
                            .table = table_new("CHANGE GROWTH OLD NEW BENCHMARK"),
                            .markdown_rows = g_string_new(NULL),
                            .details = g_array_new(FALSE, FALSE, sizeof(Details)),
                            .benchmarks = json_array(),
                            .causes = g_ptr_array_new_with_free_func((GDestroyNotify)json_decref)};
    g_array_set_clear_func(writer->details, clear_details);
    return writer;
}

void suite_writer_free(SuiteWriter *writer)
{
    table_free(writer->table);
    g_string_free(writer->markdown_rows, TRUE);
    g_array_unref(writer->details);
    json_decref(writer->benchmarks);
    g_ptr_array_unref(writer->causes);
    g_free(writer);
}

static bool is_partial(const SuiteRow *row)
{
    const Profile *old = row->profiles[SIDE_OLD], *new = row->profiles[SIDE_NEW];
    return (old && old->partial) || (new &&new->partial);
}

static double growth_of(const SuiteRow *row)
{
    return comparison_growth(row->run->comparison.old->total, row->run->comparison.new->total);
}

static char *remark_on(const SuiteRow *row)
{
    const char *words[4] = {NULL}, **next = words;
    if (!row->run)
        *next++ = row->profiles[SIDE_NEW] ? "new" : "missing";
    if (is_partial(row))
        *next++ = "partial";
    if (row->failure)
        *next = "failed";
    return g_strjoinv(", ", (char **)words);
}

static char *total_of(const Profile *profile)
{
    return profile ? g_strdup_printf("%" PRIu64, profile->total) : g_strdup("-");
}

static void add_cells(SuiteWriter *writer, const SuiteRow *row)
{
    const Profile *old = row->profiles[SIDE_OLD], *new = row->profiles[SIDE_NEW];
    g_autofree char *change =
        old && new ? comparison_signed_change(old->total, new->total) : g_strdup("-");
    g_autofree char *growth = row->run ? g_strdup_printf("%+.2f%%", growth_of(row)) : g_strdup("-");
    g_autofree char *before = total_of(old), *after = total_of(new), *remark = remark_on(row);
    if (writer->format == SUITE_MARKDOWN) {
        const char *stress = row->failure ? "**" : "";
        markdown_append_code(g_string_append(writer->markdown_rows, "| "), row->name, true);
        g_string_append_printf(writer->markdown_rows, " | %s | %s | %s | %s | %s%s%s |\n", before,
                               after, change, growth, stress, remark, stress);
        return;
    }
    const char *const cells[] = {change, growth, before, after};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        table_add(writer->table, "%s", cells[i]);
    if (*remark)
        table_add(writer->table, "%s (%s)", row->name, remark);
    else
        table_add(writer->table, "%s", row->name);
}

static void append_markdown_causes(GString *out, const Comparison *comparison, unsigned top)
{
    g_string_append(out, "\n| Cause | Change | Share | How |\n|:--|--:|--:|:--|\n");
    for (guint i = 0; i < MIN(comparison->causes->len, top); i++) {
        const Cause *cause = &g_array_index(comparison->causes, Cause, i);
        g_autofree char *label = summary_label(cause->node, cause->inlined);
        g_autofree char *why = comparison_explain(cause);
        markdown_append_code(g_string_append(out, "| "), label, true);
        g_string_append_printf(out, " | %+" PRId64 " | %+.2f%% | ", cause->change,
                               comparison_cause_percent(comparison, cause));
        if (cause->callee)
            markdown_append_code(out, why, true);
        else
            g_string_append(out, why);
        g_string_append(out, " |\n");
    }
}

static void append_markdown_programs(GString *out, const RunComparison *run, unsigned top)
{
    if (run->programs->len)
        g_string_append(out, "\n| Program | Old | New | Processes |\n|:--|--:|--:|--:|\n");
    for (guint i = 0; i < MIN(run->programs->len, top); i++) {
        const ProgramChange *program = &g_array_index(run->programs, ProgramChange, i);
        g_autofree char *label = comparison_program_label(program);
        g_autofree char *processes =
            comparison_counts(program->processes[SIDE_OLD], program->processes[SIDE_NEW]);
        markdown_append_code(g_string_append(out, "| "), label, true);
        g_string_append_printf(out, " | %" PRIu64 " | %" PRIu64 " | %s |\n",
                               program->totals[SIDE_OLD], program->totals[SIDE_NEW], processes);
    }
}

static void add_details(SuiteWriter *writer, const SuiteRow *row)
{
    const Comparison *comparison = &row->run->comparison;
    unsigned top = writer->top - writer->top / 2;
    if (!top || !comparison->causes->len)
        return;
    const Cause *largest = &g_array_index(comparison->causes, Cause, 0);
    if (!row->failure && fabs(comparison_cause_percent(comparison, largest)) < least_percent)
        return;
    Details details = {g_string_new(NULL), growth_of(row), row->failure != NULL};
    if (writer->format == SUITE_MARKDOWN) {
        markdown_append_code(g_string_append(details.text, "\n#### "), row->name, false);
        g_string_append_printf(details.text, ": %+.2f%%\n", details.growth);
        append_markdown_causes(details.text, comparison, top);
        append_markdown_programs(details.text, row->run, top);
    } else {
        text_append_line(details.text, "%s: %+.2f%%", row->name, details.growth);
        write_comparison_causes(details.text, comparison, top);
        write_comparison_programs(details.text, row->run, top);
        g_string_append_c(details.text, '\n');
    }
    g_array_append_val(writer->details, details);
}

static json_t *total_json(const Profile *profile)
{
    return profile ? write_json_count(profile->total) : json_null();
}

static void add_json(SuiteWriter *writer, const SuiteRow *row)
{
    json_t *entry =
        json_pack("{so so so sb so}", "name", text_json_string(row->name), "old",
                  total_json(row->profiles[SIDE_OLD]), "new", total_json(row->profiles[SIDE_NEW]),
                  "partial", is_partial(row), "failure", text_json_string(row->failure));
    if (row->run)
        json_object_update_new(entry, write_comparison_json(row->run, writer->top));
    const json_t *causes = json_object_get(entry, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_copy(json_array_get(causes, i));
        json_object_set_new(cause, "benchmark", text_json_string(row->name));
        g_ptr_array_add(writer->causes, cause);
    }
    json_array_append_new(writer->benchmarks, entry);
}

void suite_writer_add(SuiteWriter *writer, const SuiteRow *row)
{
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        if (!row->profiles[side])
            continue;
        const char *unit = g_intern_string(summary_unit(row->profiles[side]));
        writer->unit = !writer->unit || writer->unit == unit ? unit : "mixed events";
        if (row->run)
            writer->totals[side] = cost_sum(writer->totals[side], row->profiles[side]->total);
        else
            writer->alone[side]++;
    }
    writer->compared += row->run != NULL;
    writer->failed += row->failure != NULL;
    writer->is_partial |= is_partial(row);
    if (writer->format == SUITE_JSON) {
        add_json(writer, row);
        return;
    }
    add_cells(writer, row);
    if (row->run)
        add_details(writer, row);
}

static int worst_first(const void *left, const void *right)
{
    const Details *a = left, *b = right;
    int order = COMPARE(b->has_failed, a->has_failed);
    return order ? order : COMPARE(b->growth, a->growth);
}

/* Such as "3 benchmarks compared, 1 failed, 1 new". */
static void append_counts(GString *out, const SuiteWriter *writer)
{
    g_string_append_printf(out, "%u benchmark%s compared", writer->compared,
                           writer->compared == 1 ? "" : "s");
    const guint counts[] = {writer->failed, writer->alone[SIDE_NEW], writer->alone[SIDE_OLD]};
    static const char *const words[] = {"failed", "new", "missing"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i])
            g_string_append_printf(out, ", %u %s", counts[i], words[i]);
}

static void finish_text(GString *out, const SuiteWriter *writer)
{
    for (guint i = 0; i < writer->details->len; i++)
        g_string_append(out, g_array_index(writer->details, Details, i).text->str);
    table_append(out, writer->table, "  ");
    g_autoptr(GString) scope = g_string_new("; ");
    append_counts(scope, writer);
    write_comparison_total(out, writer->totals, writer->unit, scope->str);
}

static void finish_markdown(GString *out, const SuiteWriter *writer, const GArray *warnings)
{
    append_counts(g_string_append(out, "### "), writer);
    markdown_append_code(g_string_append(out, "\n\nCounts of "), writer->unit, false);
    g_string_append(out, ".\n\n| Benchmark | Old | New | Change | Growth | Note |\n"
                         "|:--|--:|--:|--:|--:|:--|\n");
    g_string_append(out, writer->markdown_rows->str);
    guint shown = 0;
    while (shown < writer->details->len && (!shown || out->len < MOST_MARKDOWN_DETAILS))
        g_string_append(out, g_array_index(writer->details, Details, shown++).text->str);
    if (shown < writer->details->len)
        g_string_append_printf(out, "\nThe causes of %u more are left out.\n",
                               writer->details->len - shown);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < MIN(warnings->len, MOST_MARKDOWN_WARNINGS); i++)
        text_append_line(lines, "%s", g_array_index(warnings, Warning, i).message);
    if (warnings->len > MOST_MARKDOWN_WARNINGS)
        text_append_line(lines, "and %u more", warnings->len - MOST_MARKDOWN_WARNINGS);
    if (warnings->len)
        markdown_append_block(g_string_append(out, "\n#### Warnings\n\n"), lines->str);
}

static int dearest_cause_first(const void *left, const void *right)
{
    json_int_t a = json_integer_value(json_object_get(*(json_t *const *)left, "change"));
    json_int_t b = json_integer_value(json_object_get(*(json_t *const *)right, "change"));
    return COMPARE(ABS(b), ABS(a));
}

static void finish_json(GString *out, const SuiteWriter *writer, const GArray *warnings)
{
    g_ptr_array_sort(writer->causes, dearest_cause_first);
    json_t *causes = json_array();
    for (guint i = 0; i < MIN(writer->causes->len, writer->top); i++)
        json_array_append(causes, writer->causes->pdata[i]);
    text_append_json(out, json_pack("{so so sb so so sO}", "old",
                                    write_json_count(writer->totals[SIDE_OLD]), "new",
                                    write_json_count(writer->totals[SIDE_NEW]), "partial",
                                    writer->is_partial, "warnings", write_json_warnings(warnings),
                                    "causes", causes, "benchmarks", writer->benchmarks));
}

GString *suite_writer_finish(SuiteWriter *writer, const GArray *warnings)
{
    GString *out = g_string_new(NULL);
    g_array_sort(writer->details, worst_first);
    if (writer->format == SUITE_JSON)
        finish_json(out, writer, warnings);
    else if (writer->format == SUITE_MARKDOWN)
        finish_markdown(out, writer, warnings);
    else
        finish_text(out, writer);
    return out;
}
