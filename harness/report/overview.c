#include "report/overview.h"

#include "analysis/inlined_costs.h"
#include "analysis/run_files.h"
#include "analysis/sum.h"
#include "report/summary_parts.h"
#include "report/write_summary.h"
#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    MOST_SEPARATE_LINES = 40, /* with more profiles, those of one command share a line */
    KEPT_SOURCE_LINES = 1000, /* of each profile */
    COMMAND_LENGTH = 60
};

/* One profile, or several of one command. The text is that of the overview's sum. */
typedef struct {
    const char *path, *command, *scope;
    uint64_t total, startup, binds;
    bool has_startup, has_binds;
    guint files;
} Line;

/* A warning, with the first of the profiles that have it. */
typedef struct {
    const char *message, *path;
    guint files;
} Remark;

struct Overview {
    Rows rows;
    GString *first_summary;
    ProfileSum sum;
    GArray *lines;      /* Line */
    GPtrArray *remarks; /* Remark */
    GHashTable *remark_by_text;
};

Overview *overview_new(unsigned top)
{
    Overview *overview = g_new0(Overview, 1);
    overview->rows.top = top;
    overview->sum = sum_new();
    overview->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    overview->remarks = g_ptr_array_new_with_free_func(g_free);
    overview->remark_by_text = g_hash_table_new(NULL, NULL);
    return overview;
}

void overview_free(Overview *overview)
{
    if (overview->first_summary)
        g_string_free(overview->first_summary, TRUE);
    g_hash_table_unref(overview->remark_by_text);
    g_ptr_array_unref(overview->remarks);
    g_array_unref(overview->lines);
    sum_clear(&overview->sum);
    g_free(overview);
}

void overview_set_order(Overview *overview, Order order)
{
    overview->rows.order = order;
}

static void add_remark(Overview *overview, const char *label, const char *text, const char *path)
{
    g_autofree char *labelled = g_strconcat(label, ": ", text, NULL);
    const char *message = profile_text(overview->sum.profile, labelled);
    Remark *remark = g_hash_table_lookup(overview->remark_by_text, message);
    if (!remark) {
        remark = g_memdup2(&(Remark){message, path, 0}, sizeof(Remark));
        g_hash_table_insert(overview->remark_by_text, (char *)message, remark);
        g_ptr_array_add(overview->remarks, remark);
    }
    remark->files++;
}

/* Most runs write one file, whose sum would never be shown. More may follow a thread's file. */
static bool is_whole_run(const Profile *profile)
{
    const Lineage *lineage = &profile->lineage;
    return profile->origin == ORIGIN_RUN && lineage->files == 1 && !lineage->parent &&
           !lineage->children && !lineage->went_on_to_exec && !profile->thread;
}

void overview_add(Overview *overview, const Profile *profile, const char *path)
{
    Profile *sum = overview->sum.profile;
    if (!overview->sum.count)
        overview->first_summary = write_summary(profile, overview->rows);
    if (is_whole_run(profile))
        return;
    sum_add(&overview->sum, profile, MAX(overview->rows.top, KEPT_SOURCE_LINES));

    g_autofree char *scope = summary_scope(profile);
    Line line = {.path = profile_text(sum, path),
                 .command = profile_text(sum, profile->command ? profile->command : "?"),
                 .scope = profile_text(sum, scope),
                 .total = profile->total,
                 .startup = profile->linking.startup,
                 .binds = profile->linking.binds,
                 .has_startup = profile->linking.has_startup,
                 .has_binds = profile->linking.has_binds,
                 .files = 1};
    if (!run_files_is_launcher(profile))
        g_array_append_val(overview->lines, line);
    for (guint i = 0; i < profile->warnings->len; i++)
        add_remark(overview, "warning", g_array_index(profile->warnings, Warning, i).message,
                   line.path);
    if (profile->partial)
        add_remark(overview, "partial", profile->partial, line.path);
}

static int dearest_first(const void *left, const void *right)
{
    const Line *a = left, *b = right;
    int order = COMPARE(b->total, a->total);
    return order ? order : strcmp(a->path, b->path);
}

static int by_command(const void *left, const void *right)
{
    const Line *a = left, *b = right;
    int order = strcmp(a->command, b->command);
    return order ? order : dearest_first(a, b);
}

static void merge_commands(GArray *lines)
{
    g_array_sort(lines, by_command);
    Line *all = (Line *)lines->data;
    guint kept = 0;
    for (guint i = 0; i < lines->len; i++) {
        if (!kept || all[kept - 1].command != all[i].command) {
            all[kept++] = all[i];
            continue;
        }
        Line *into = &all[kept - 1];
        into->total = cost_sum(into->total, all[i].total);
        into->startup += all[i].startup;
        into->binds += all[i].binds;
        into->has_startup &= all[i].has_startup;
        into->has_binds &= all[i].has_binds;
        into->files++;
    }
    g_array_set_size(lines, kept);
}

static char *name_files(const char *first, guint count)
{
    return count > 1 ? g_strdup_printf("%s and %u more", first, count - 1) : g_strdup(first);
}

char *overview_short_command(const char *command)
{
    g_autofree char *safe = text_escape(command);
    long length = MAX(COMMAND_LENGTH, g_utf8_strlen(safe, (gssize)strcspn(safe, " ")) + 1);
    if (g_utf8_strlen(safe, -1) <= length)
        return g_steal_pointer(&safe);
    g_autofree char *head = g_utf8_substring(safe, 0, length);
    return g_strconcat(head, "...", NULL);
}

static void append_programs(GString *out, const Overview *overview)
{
    g_autoptr(GArray) lines = g_array_copy(overview->lines);
    if (lines->len > MOST_SEPARATE_LINES)
        merge_commands(lines);
    g_array_sort(lines, dearest_first);
    g_autoptr(Table) table = table_new("SHARE COST START-UP BINDS FILE PROGRAM");
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        g_autofree char *files = name_files(line->path, line->files);
        g_autofree char *command = overview_short_command(line->command);
        table_add(table, "%5.1f%%", profile_share(overview->sum.profile, line->total));
        table_add(table, "%" PRIu64, line->total);
        table_add(table, line->has_startup ? "%" PRIu64 : "?", line->startup);
        table_add(table, line->has_binds ? "%" PRIu64 : "?", line->binds);
        table_add(table, "%s", files);
        if (line->files == 1 && *line->scope)
            table_add(table, "%s [%s]", command, line->scope);
        else
            table_add(table, "%s", command);
    }
    table_append(out, table, "  ");
}

GString *overview_text(const Overview *overview)
{
    if (overview->sum.count <= 1)
        return g_string_new(overview->first_summary ? overview->first_summary->str : "");
    GString *out = g_string_new(NULL);
    g_autoptr(GArray) lines = line_sums_sorted(overview->sum.lines);
    inlined_costs_merge(overview->sum.inlined);
    summary_append_tables(out, overview->sum.profile, lines, overview->sum.inlined, overview->rows);
    append_programs(out, overview);
    summary_append_events(out, overview->sum.other_events);
    summary_append_kernel(out, overview->sum.profile, overview->sum.other_events);
    summary_append_totals(out, overview->sum.profile);
    if (overview->sum.mixes_events)
        text_append_line(out, "rtldsig: warning: the files count different events, so their sums "
                              "and shares mean nothing");
    for (guint i = 0; i < overview->remarks->len; i++) {
        const Remark *remark = overview->remarks->pdata[i];
        g_autofree char *files = name_files(remark->path, remark->files);
        text_append_line(out, "rtldsig: %s: %s", files, remark->message);
    }
    return out;
}
