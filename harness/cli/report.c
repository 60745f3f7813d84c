#include "analysis/assess.h"
#include "analysis/load.h"
#include "cli/commands.h"
#include "cli/out_of_memory.h"
#include "report/messages.h"
#include "report/overview.h"
#include "report/write_dot.h"
#include "report/write_json.h"
#include "report/write_summary.h"
#include "util/output.h"

#include <sys/stat.h>

enum {
    OPTION_CHECK = FIRST_OWN_OPTION,
    OPTION_DOT,
    OPTION_EVENT,
    OPTION_TOP
};

typedef struct {
    bool as_json, checks;
    guint top;
    const char *dot, *event;
    Overview *overview; /* NULL if each profile is printed as it is read */
    int status;
} Report;

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static bool check_dot(const Options *options, const char *dot, GError **error)
{
    if (options->operand_count > 1)
        return fail(error, "--dot draws one profile, not %d", options->operand_count);
    if (is_same_file(dot,
                     g_str_equal(options->operands[0], "-") ? "/dev/stdin" : options->operands[0]))
        return fail(error, "--dot names the profile itself");
    return output_check_not_binary(dot, error) && output_check_writable(dot, error);
}

/* Callgrind's --separate-threads leaves FILE empty, beside FILE-01, and a glob picks up both. */
static bool is_stem_of_threads(char *const *paths, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size)
        return false;
    g_autofree char *first_thread = g_strconcat(path, "-01", NULL);
    return g_strv_contains((const char *const *)paths, first_thread);
}

/* A file that cannot be read does not stop the others; output that cannot be written does. */
static bool report_file(Report *report, const char *path, GError **error)
{
    g_autoptr(GError) unreadable = NULL;
    out_of_memory_blame(path);
    g_autoptr(Profile) profile = load_profile(path, report->event, &unreadable);
    if (!profile) {
        report->status = message_print_error(unreadable);
        return true;
    }
    if (report->checks &&
        (profile->partial || assess_is_damaged(profile) || assess_is_empty(profile)))
        report->status = MAX(report->status, EXIT_FAILURE);
    if (report->dot) {
        g_autoptr(GString) graph = write_dot(profile);
        if (!output_write_file(report->dot, graph->str, graph->len, error))
            return false;
    }
    if (report->overview) {
        overview_add(report->overview, profile, path);
        return true;
    }
    g_autoptr(GString) text = report->as_json ? write_json(profile, path, report->top)
                                              : write_summary(profile, report->top);
    /* With "--dot -", standard output is the graph's. */
    if (g_strcmp0(report->dot, "-") != 0)
        return print_result(text, error);
    fputs(text->str, stderr);
    return true;
}

static int run(const Options *options, GError **error)
{
    if (!options->operand_count)
        return fail(error, "report needs a profile, such as callgrind.out.PID");
    Report report = {.as_json = options_flag(options, OPTION_JSON),
                     .checks = options_flag(options, OPTION_CHECK),
                     .event = options_text(options, OPTION_EVENT)};
    const char *dot_name = options_text(options, OPTION_DOT);
    g_autofree char *dot = dot_name ? output_expand_name(dot_name, 0, NULL, error) : NULL;
    if ((dot_name && !(dot && check_dot(options, dot, error))) ||
        !options_count(options, OPTION_TOP, "--top", report.as_json ? G_MAXUINT : SUMMARY_TOP,
                       &report.top, error))
        return EXIT_ERROR;
    g_autoptr(Overview) overview = overview_new(report.top);
    report.overview = report.as_json || options->operand_count == 1 ? NULL : overview;
    report.dot = dot;

    for (char **path = options->operands; *path; path++) {
        if (is_stem_of_threads(options->operands, *path))
            message_print("%s is empty; its counts are in the files of its threads", *path);
        else if (!report_file(&report, *path, error))
            return EXIT_ERROR;
    }
    g_autoptr(GString) summary = overview_text(overview);
    return print_result(summary, error) ? report.status : EXIT_ERROR;
}

static const struct argp_option own_options[] = {
    {"top", OPTION_TOP, "N", 0, "Show the N dearest functions (default: 8, or all in JSON)", 0},
    {"event", OPTION_EVENT, "NAME", 0, "Show another event of the file, such as D1mr", 0},
    {"check", OPTION_CHECK, NULL, 0, "Exit with 1 if a profile is damaged, partial or empty", 0},
    {"dot", OPTION_DOT, "FILE", 0, "Also draw the hot part of the graph, for Graphviz", 0},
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
            "  rtldsig report --check callgrind.out.*",
    .options = own_options,
    .operands = TAKES_FILES,
    .no_module = true,
    .run = run,
};
