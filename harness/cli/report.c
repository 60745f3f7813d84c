#include "analysis/assess.h"
#include "analysis/load.h"
#include "analysis/run_check.h"
#include "analysis/subjects.h"
#include "cli/commands.h"
#include "cli/exports.h"
#include "cli/out_of_memory.h"
#include "report/messages.h"
#include "report/overview.h"
#include "report/startup/write_startup.h"
#include "report/write_json.h"
#include "report/write_selection.h"
#include "report/write_summary.h"
#include "util/text.h"

#include <sys/stat.h>

enum {
    OPTION_ANNOTATE = FIRST_OWN_OPTION,
    OPTION_CHECK,
    OPTION_EVENT,
    OPTION_FUNCTION,
    OPTION_NO_SOURCE,
    OPTION_SORT,
    OPTION_STARTUP,
    OPTION_TOP,
    FIRST_EXPORT_OPTION
};

typedef struct {
    bool as_json, has_many_files, shows_startup;
    Rows rows;
    const char *event, *function, *annotate;
    Exports *exports;
    Overview *overview; /* NULL if each profile is printed as it is read */
    RunCheck *check;    /* NULL without --check */
    /* What the files so far have shown: */
    bool has_unreadable, has_flawed, has_costs, has_function, has_annotation;
} Report;

/* Callgrind's --separate-threads leaves FILE empty, beside FILE-01, and a glob picks up both. */
static bool is_stem_of_threads(char *const *paths, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size)
        return false;
    g_autofree char *first_thread = g_strconcat(path, "-01", NULL);
    return g_strv_contains((const char *const *)paths, first_thread);
}

static bool print_text(const Report *report, const GString *text, GError **error)
{
    if (!exports_take_standard_output(report->exports))
        return print_result(text, error);
    fputs(text->str, stderr);
    return true;
}

static bool replaces_summary(const Report *report)
{
    return report->function || report->annotate || report->shows_startup;
}

static GString *write_selections(Report *report, const Profile *profile, const char *path)
{
    g_autoptr(GString) body = g_string_new(NULL);
    if (report->shows_startup)
        write_startup(body, profile, report->rows.top);
    if (report->function)
        report->has_function |=
            write_selected_functions(body, profile, report->function, report->rows);
    if (report->annotate)
        report->has_annotation |=
            write_selected_source(body, profile, report->annotate, report->rows);
    GString *out = g_string_new(NULL);
    g_autofree char *scope = summary_scope(profile);
    if (report->has_many_files && !body->len)
        return out;
    if (report->has_many_files)
        text_append_line(out, "rtldsig: %s%s%s", path, *scope ? ": " : "", scope);
    summary_append_flaws(g_string_append(out, body->str), profile);
    return out;
}

static GString *write_profile(Report *report, const Profile *profile, const char *path)
{
    if (!report->as_json)
        return replaces_summary(report) ? write_selections(report, profile, path)
                                        : write_summary(profile, report->rows);
    g_autoptr(GArray) subjects =
        report->function ? subjects_find(profile, report->function, report->rows.order) : NULL;
    report->has_function |= subjects && subjects->len;
    return write_json(profile, path, report->rows, subjects);
}

/* A file that cannot be read does not stop the others; output that cannot be written does. */
static bool report_file(Report *report, const char *path, GError **error)
{
    g_autoptr(GError) unreadable = NULL;
    out_of_memory_blame(path);
    g_autoptr(Profile) profile = load_profile(path, report->event, &unreadable);
    if (!profile) {
        message_print_error(unreadable);
        report->has_unreadable = true;
        return true;
    }
    report->has_flawed |= profile->partial || assess_is_damaged(profile);
    report->has_costs |= !assess_is_empty(profile);
    if (report->check)
        run_check_add(report->check, path, profile);
    if (!exports_add(report->exports, profile, path, error))
        return false;
    if (!report->has_many_files &&
        !exports_add_rest_of_run(report->exports, profile, path, report->event, error))
        return false;
    if (report->overview) {
        overview_add(report->overview, profile, path);
        return true;
    }
    g_autoptr(GString) text = write_profile(report, profile, path);
    return print_text(report, text, error);
}

static bool parse_order(const char *text, Order *order, GError **error)
{
    static const char *const names[] = {
        [ORDER_SELF] = "self", [ORDER_INCLUSIVE] = "inclusive", [ORDER_CALLS] = "calls"};
    for (*order = 0; *order < G_N_ELEMENTS(names); ++*order)
        if (!text || g_ascii_strcasecmp(text, names[*order]) == 0)
            return true;
    return fail(error, "--sort takes self, inclusive or calls, not '%s'", text);
}

static bool read_options(const Options *options, Report *report, GError **error)
{
    *report = (Report){.as_json = options_flag(options, OPTION_JSON),
                       .has_many_files = options->operand_count > 1,
                       .shows_startup = options_flag(options, OPTION_STARTUP),
                       .event = options_text(options, OPTION_EVENT),
                       .function = options_text(options, OPTION_FUNCTION),
                       .annotate = options_text(options, OPTION_ANNOTATE)};
    if (!options->operand_count)
        return fail(error, "report needs a profile, such as callgrind.out.PID");
    if (report->as_json && report->annotate)
        return fail(error, "--annotate prints source, and has no form in JSON");
    if (options_flag(options, OPTION_NO_SOURCE) &&
        !options_flag(options, FIRST_EXPORT_OPTION + EXPORT_HTML))
        return fail(error, "--no-source goes with --html");
    return parse_order(options_text(options, OPTION_SORT), &report->rows.order, error) &&
           options_count(options, OPTION_TOP, "--top", report->as_json ? G_MAXUINT : SUMMARY_TOP,
                         &report->rows.top, error);
}

static bool check_matches(const Report *report, GError **error)
{
    static const char hint[] = "a glob must match the whole name, so try * at its ends";
    if (report->function && !report->has_function)
        return fail(error, "no function matches '%s'; %s", report->function, hint);
    return !report->annotate || report->has_annotation ||
           fail(error, "no function or source file matches '%s'; %s", report->annotate, hint);
}

/* A child's file is empty if the region to collect is only in its parent, which is no fault. */
static bool passes_check(const Report *report)
{
    RunCheck *check = report->check;
    run_check_finish(check);
    for (guint i = 0; i < check->remarks->len; i++)
        message_log(check->remarks->pdata[i]);
    return (report->has_costs || check->has_costs) && !report->has_flawed && !check->has_flawed;
}

static int report_files(const Options *options, RunCheck *check, GError **error)
{
    Report report;
    if (!read_options(options, &report, error))
        return EXIT_ERROR;
    report.check = check;
    g_autoptr(Exports) exports = report.exports =
        exports_open(options, FIRST_EXPORT_OPTION, !options_flag(options, OPTION_NO_SOURCE), error);
    if (!exports)
        return EXIT_ERROR;
    g_autoptr(Overview) overview = overview_new(report.rows.top);
    overview_set_order(overview, report.rows.order);
    if (report.has_many_files && !report.as_json && !replaces_summary(&report))
        report.overview = overview;

    for (char **path = options->operands; *path; path++) {
        if (is_stem_of_threads(options->operands, *path))
            message_print("%s is empty; its counts are in the files of its threads", *path);
        else if (!report_file(&report, *path, error))
            return EXIT_ERROR;
    }
    g_autoptr(GString) summary = overview_text(overview);
    if (!print_text(&report, summary, error) || report.has_unreadable ||
        !exports_commit(exports, error) || !check_matches(&report, error))
        return EXIT_ERROR;
    return !check || passes_check(&report) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const Options *options, GError **error)
{
    if (!options_flag(options, OPTION_CHECK))
        return report_files(options, NULL, error);
    g_auto(RunCheck) check = run_check_new();
    Options expanded = *options;
    g_auto(GStrv) paths = expanded.operands = run_check_expand(&check, options->operands);
    expanded.operand_count = (int)g_strv_length(paths);
    return report_files(&expanded, &check, error);
}

static const struct argp_option own_options[] = {
    {"top", OPTION_TOP, "N", 0, "Show the N dearest functions (default: 8, or all in JSON)", 0},
    {"sort", OPTION_SORT, "self|inclusive|calls", 0, "The order of the functions (default: self)",
     0},
    {"function", OPTION_FUNCTION, "GLOB", 0,
     "Show a function's callers, callees, inlined functions and lines", 0},
    {"annotate", OPTION_ANNOTATE, "GLOB", 0, "Show the source of a function or file, with costs",
     0},
    {"startup", OPTION_STARTUP, NULL, 0,
     "Show the runtime linker's cost by library, and what would cut it", 0},
    {"event", OPTION_EVENT, "NAME", 0, "Show another event of the file, such as D1mr", 0},
    {"check", OPTION_CHECK, NULL, 0,
     "Exit with 1 if a file of the run is damaged, partial or missing, or if all are empty", 0},
    {"dot", FIRST_EXPORT_OPTION + EXPORT_DOT, "FILE", 0,
     "Also draw the hot part of the graph, for Graphviz", 0},
    {"folded", FIRST_EXPORT_OPTION + EXPORT_FOLDED, "FILE", 0,
     "Also write the stacks, for flame-graph tools", 0},
    {"pprof", FIRST_EXPORT_OPTION + EXPORT_PPROF, "FILE", 0, "Also write the stacks, for pprof", 0},
    {"html", FIRST_EXPORT_OPTION + EXPORT_HTML, "FILE", 0,
     "Also write a page with a flame graph and source, for a browser", 0},
    {"no-source", OPTION_NO_SOURCE, NULL, 0, "Leave source code out of the page", 0},
    {"json", OPTION_JSON, NULL, 0, "Print a line of JSON for each profile", 0},
    {0}};

const Command report_command = {
    .name = "report",
    .summary = "summarise profiles, and say whether they can be trusted",
    .usage = "PROFILE...",
    .help = "Summarise files in Callgrind's format: the hot functions and lines, the cost of "
            "start-up and lazy binding, and whether a graph is damaged or a run partial. A file "
            "may be gzipped, and - is standard input.\v"
            "Examples:\n"
            "  rtldsig report --top 20 callgrind.out.4711\n"
            "  rtldsig report --function strcmp callgrind.out.4711\n"
            "  rtldsig report --annotate 'parse*' callgrind.out.4711\n"
            "  rtldsig report --startup callgrind.out.4711\n"
            "  rtldsig report --html run.html callgrind.out.*\n"
            "  rtldsig report --check callgrind.out.*",
    .options = own_options,
    .operands = TAKES_FILES,
    .no_module = true,
    .run = run,
};
