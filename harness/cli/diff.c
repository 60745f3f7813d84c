#include "analysis/gate.h"
#include "analysis/suite.h"
#include "cli/commands.h"
#include "cli/exports.h"
#include "cli/out_of_memory.h"
#include "report/messages.h"
#include "report/page/page.h"
#include "report/write_comparison.h"
#include "report/write_suite.h"
#include "util/output.h"
#include "util/text.h"

#include <math.h>
#include <stdio.h>

enum {
    OPTION_FAIL_ABOVE = FIRST_OWN_OPTION,
    OPTION_EVENT,
    OPTION_HTML,
    OPTION_MARKDOWN,
    OPTION_NO_SOURCE,
    OPTION_TOP
};

enum {
    DEFAULT_TOP = 10
};

typedef struct {
    const char *name; /* of the first benchmark that had the warning */
    guint index, more;
} Repeat;

typedef struct {
    SuiteFormat format;
    guint top;
    bool is_suite, has_gate;
    double limit;
    RunReading reading;
    RunFolders *folders;
    char *page_path;
    Page *page;          /* NULL without --html */
    SuiteWriter *writer; /* NULL if two runs are shown in full, as `text` */
    GString *text;
    GArray *warnings;
    GHashTable *repeats; /* Repeat, by message */
    GPtrArray *failures;
    guint compared;
} Diff;

static void diff_clear(Diff *diff)
{
    g_hash_table_unref(diff->folders);
    g_free(diff->page_path);
    g_clear_pointer(&diff->page, page_free);
    g_clear_pointer(&diff->writer, suite_writer_free);
    if (diff->text)
        g_string_free(diff->text, TRUE);
    g_array_unref(diff->warnings);
    g_hash_table_unref(diff->repeats);
    g_ptr_array_unref(diff->failures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)

/* Many benchmarks have the same warning, which is then given once. */
static void add_warning(Diff *diff, const char *name, const Warning *warning)
{
    Repeat *repeat = g_hash_table_lookup(diff->repeats, warning->message);
    if (!diff->is_suite) {
        warnings_add(diff->warnings, warning->kind, warning->vaddr, "%s", warning->message);
    } else if (!repeat) {
        repeat = g_memdup2(&(Repeat){name, diff->warnings->len, 0}, sizeof *repeat);
        g_hash_table_insert(diff->repeats, g_strdup(warning->message), repeat);
        warnings_add(diff->warnings, warning->kind, warning->vaddr, "%s: %s", name,
                     warning->message);
    } else {
        char **message = &g_array_index(diff->warnings, Warning, repeat->index).message;
        g_free(*message);
        *message =
            g_strdup_printf("%s and %u more: %s", repeat->name, ++repeat->more, warning->message);
    }
}

static void add_row(Diff *diff, SuiteRow row, const GArray *warnings)
{
    g_autofree char *prefix = diff->is_suite ? g_strconcat(row.name, ": ", NULL) : g_strdup("");
    for (guint i = 0; i < warnings->len; i++)
        add_warning(diff, row.name, &g_array_index(warnings, Warning, i));
    g_autofree char *failure =
        diff->has_gate ? gate_failure(row.profiles[SIDE_OLD], row.profiles[SIDE_NEW], diff->limit)
                       : NULL;
    row.failure = failure;
    if (failure)
        g_ptr_array_add(diff->failures, g_strconcat(prefix, failure, NULL));
    if (diff->writer)
        suite_writer_add(diff->writer, &row);
    else if (diff->format == SUITE_JSON)
        text_append_json(diff->text = g_string_new(NULL),
                         write_comparison_json(row.run, diff->top));
    else
        diff->text = write_comparison_of_runs(row.run, diff->top);
}

static bool compare(Diff *diff, const char *name, const RunSource sources[SIDES], GError **error)
{
    g_autoptr(RunComparison) run = run_comparison_new(sources, &diff->reading, error);
    if (!run)
        return false;
    if (diff->has_gate)
        gate_warn_of_other_events(&run->comparison, diff->limit);
    add_row(diff, (SuiteRow){name, {run->profiles[SIDE_OLD], run->profiles[SIDE_NEW]}, run, NULL},
            run->comparison.warnings);
    char *const paths[] = {(char *)sources[SIDE_OLD].path, (char *)sources[SIDE_NEW].path};
    if (diff->page)
        page_add_comparison(diff->page, &run->comparison, diff->is_suite ? name : NULL, paths);
    diff->compared++;
    return true;
}

static bool compare_runs(Diff *diff, char *const paths[SIDES], GError **error)
{
    g_auto(RunFiles) old = run_files_find(diff->folders, paths[SIDE_OLD]);
    g_auto(RunFiles) new = run_files_find(diff->folders, paths[SIDE_NEW]);
    return compare(diff, paths[SIDE_NEW],
                   (RunSource[]){{&old, paths[SIDE_OLD]}, {&new, paths[SIDE_NEW]}}, error);
}

static RunSource source_of(RunFiles *run)
{
    return (RunSource){run, ((const RunFile *)run->files->pdata[0])->path};
}

static bool add_unpaired(Diff *diff, const Benchmark *benchmark, Side side, GError **error)
{
    g_auto(RunFiles) files = run_files_gather(benchmark->firsts[side]);
    g_autoptr(Profile) profile = run_comparison_read_one(source_of(&files), &diff->reading, error);
    if (!profile)
        return false;
    g_autoptr(GArray) warnings = warnings_new();
    SuiteRow row = {.name = benchmark->name};
    row.profiles[side] = profile;
    if (side == SIDE_OLD)
        warnings_add(warnings, "missing-benchmark", 0, "missing from the new directory");
    comparison_warn_of_flaws(warnings, row.profiles);
    add_row(diff, row, warnings);
    return true;
}

static bool add_benchmark(Diff *diff, const Benchmark *benchmark, GError **error)
{
    for (Side side = SIDE_OLD; side < SIDES; side++)
        if (!benchmark->firsts[!side]->len)
            return add_unpaired(diff, benchmark, side, error);
    g_auto(RunFiles) old = run_files_gather(benchmark->firsts[SIDE_OLD]);
    g_auto(RunFiles) new = run_files_gather(benchmark->firsts[SIDE_NEW]);
    return compare(diff, benchmark->name, (RunSource[]){source_of(&old), source_of(&new)}, error);
}

static bool compare_directories(Diff *diff, char *const paths[SIDES], GError **error)
{
    g_autoptr(GArray) benchmarks =
        suite_find(diff->folders, (const char *const *)paths, diff->warnings, error);
    if (!benchmarks)
        return false;
    if (!benchmarks->len)
        return fail(error, "neither %s nor %s holds a profile of a whole run", paths[SIDE_OLD],
                    paths[SIDE_NEW]);
    for (guint i = 0; i < benchmarks->len; i++)
        if (!add_benchmark(diff, &g_array_index(benchmarks, Benchmark, i), error))
            return false;
    if (diff->has_gate && !diff->compared)
        g_ptr_array_add(diff->failures, g_strdup("no benchmark is in both directories"));
    return true;
}

static bool parse_limit(const char *text, double *percent, GError **error)
{
    char *end;
    *percent = g_ascii_strtod(text, &end);
    bool is_number = end > text && (!*end || g_str_equal(end, "%")) && isfinite(*percent);
    return is_number || fail(error, "--fail-above takes a percentage such as 0.5, not '%s'", text);
}

static bool is_directory(const char *path)
{
    return !g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool read_operands(const Options *options, Diff *diff, GError **error)
{
    char *const *paths = options->operands;
    if (options->operand_count != 2)
        return fail(error, "diff takes two profiles or two directories, OLD and NEW");
    if (g_str_equal(paths[0], "-") && g_str_equal(paths[1], "-"))
        return fail(error, "only one of the two profiles can come from standard input");
    diff->is_suite = is_directory(paths[0]);
    return diff->is_suite == is_directory(paths[1]) ||
           fail(error, "%s is a directory, and %s is not", paths[!diff->is_suite],
                paths[diff->is_suite]);
}

static bool read_page_options(const Options *options, Diff *diff, GError **error)
{
    const char *name = options_text(options, OPTION_HTML);
    bool holds_source = !options_flag(options, OPTION_NO_SOURCE);
    if (!name)
        return holds_source || fail(error, "--no-source goes with --html");
    diff->page = page_new(holds_source);
    diff->page_path = exports_expand_name(options, "--html", name, error);
    return diff->page_path && output_check_writable(diff->page_path, error);
}

static bool read_options(const Options *options, Diff *diff, GError **error)
{
    bool as_json = options_flag(options, OPTION_JSON);
    bool as_markdown = options_flag(options, OPTION_MARKDOWN);
    if (as_json && as_markdown)
        return fail(error, "choose one of --json and --markdown");
    diff->format = as_json ? SUITE_JSON : as_markdown ? SUITE_MARKDOWN : SUITE_TEXT;
    diff->reading = (RunReading){options_text(options, OPTION_EVENT), out_of_memory_blame};
    const char *gate = options_text(options, OPTION_FAIL_ABOVE);
    diff->has_gate = gate != NULL;
    return (!gate || parse_limit(gate, &diff->limit, error)) &&
           options_count(options, OPTION_TOP, "--top", as_json ? G_MAXUINT : DEFAULT_TOP,
                         &diff->top, error) &&
           read_page_options(options, diff, error);
}

static bool write_results(Diff *diff, GError **error)
{
    if (diff->writer)
        diff->text = suite_writer_finish(diff->writer, diff->warnings);
    if (g_strcmp0(diff->page_path, "-") == 0)
        fputs(diff->text->str, stderr);
    else if (!print_result(diff->text, error))
        return false;
    for (guint i = 0; i < diff->warnings->len; i++)
        message_print("warning: %s", g_array_index(diff->warnings, Warning, i).message);
    for (guint i = 0; i < diff->failures->len; i++)
        message_print("failed: %s", (const char *)diff->failures->pdata[i]);
    if (!diff->page)
        return true;
    if (!diff->compared)
        return fail(error, "no benchmark is in both directories, so there is no page to write");
    g_autoptr(GString) page = page_text(diff->page);
    return output_write_file(diff->page_path, page->str, page->len, error);
}

static int run(const Options *options, GError **error)
{
    g_auto(Diff) diff = {.folders = run_folders_new(),
                         .warnings = warnings_new(),
                         .repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         .failures = g_ptr_array_new_with_free_func(g_free)};
    if (!read_operands(options, &diff, error) || !read_options(options, &diff, error))
        return EXIT_ERROR;
    out_of_memory_blame(options->operands[0]);
    if (diff.is_suite || diff.format == SUITE_MARKDOWN)
        diff.writer = suite_writer_new(diff.format, diff.top);
    if (!(diff.is_suite ? compare_directories : compare_runs)(&diff, options->operands, error) ||
        !write_results(&diff, error))
        return EXIT_ERROR;
    return diff.failures->len ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct argp_option own_options[] = {
    {"fail-above", OPTION_FAIL_ABOVE, "PERCENT", 0,
     "Exit with 1 if a run's total grew by more than PERCENT, or if one is partial or empty", 0},
    {"event", OPTION_EVENT, "NAME", 0, "Compare another event of the files, such as D1mr", 0},
    {"top", OPTION_TOP, "N", 0, "Show the N largest changes (default: 10, or all in JSON)", 0},
    {"markdown", OPTION_MARKDOWN, NULL, 0, "Print the table and the causes for a pull request", 0},
    {"html", OPTION_HTML, "FILE", 0,
     "Also write a page with a flame graph and source, for a browser", 0},
    {"no-source", OPTION_NO_SOURCE, NULL, 0, "Leave source code out of the page", 0},
    {"json", OPTION_JSON, NULL, 0, "Print one line of JSON", 0},
    {0}};

const Command diff_command = {
    .name = "diff",
    .summary = "compare two runs or suites, or fail a build that got slower",
    .usage = "OLD NEW",
    .help = "Give the change in the total between two runs, the functions that caused it, and the "
            "changes in each function's self cost and calls. A run is named by its first file, and "
            "takes in its children, dumps and threads. Two directories give a row for each run.\v"
            "Examples:\n"
            "  rtldsig diff before.out after.out\n"
            "  rtldsig diff --fail-above 0.5 --markdown main/ branch/",
    .options = own_options,
    .operands = TAKES_FILES,
    .no_module = true,
    .run = run,
};
