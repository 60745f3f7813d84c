#include "analysis/assess.h"
#include "analysis/comparison.h"
#include "analysis/load.h"
#include "cli/commands.h"
#include "cli/out_of_memory.h"
#include "report/messages.h"
#include "report/summary_parts.h"
#include "report/write_comparison.h"

#include <math.h>

enum {
    OPTION_FAIL_ABOVE = FIRST_OWN_OPTION,
    OPTION_EVENT,
    OPTION_TOP
};

enum {
    DEFAULT_TOP = 10
};

static bool parse_limit(const char *text, double *percent, GError **error)
{
    char *end;
    *percent = g_ascii_strtod(text, &end);
    bool is_number = end > text && (!*end || g_str_equal(end, "%")) && isfinite(*percent);
    return is_number || fail(error, "--fail-above takes a percentage such as 0.5, not '%s'", text);
}

static bool passes_gate(const Comparison *comparison, double limit)
{
    const Profile *old = comparison->old, *new = comparison->new;
    double growth = comparison_percent(comparison, old->total, new->total);
    if (old->partial || new->partial)
        message_print("failed: a partial profile never passes --fail-above");
    else if (assess_is_empty(old) || assess_is_empty(new))
        message_print("failed: an empty profile never passes --fail-above");
    else if (growth > limit)
        message_print("failed: the total changed by %+.4g%%, which is above %g%%", growth, limit);
    else
        return true;
    return false;
}

/* The gate is on one event, so say when another would have failed it. */
static void warn_of_other_events(const Comparison *comparison, double limit)
{
    for (guint i = 1; i < comparison->events->len; i++) {
        const EventChange *event = &g_array_index(comparison->events, EventChange, i);
        double growth = comparison_event_percent(event);
        if (growth > MAX(limit, 0))
            message_print("warning: %s changed by %+.4g%%, which fails only with --event %s",
                          event->name, growth, event->name);
    }
}

static Profile *load(const Options *options, int operand, GError **error)
{
    out_of_memory_blame(options->operands[operand]);
    return load_profile(options->operands[operand], options_text(options, OPTION_EVENT), error);
}

static int run(const Options *options, GError **error)
{
    if (options->operand_count != 2)
        return fail(error, "diff takes two profiles, OLD and NEW");
    if (g_str_equal(options->operands[0], "-") && g_str_equal(options->operands[1], "-"))
        return fail(error, "only one of the two profiles can come from standard input");
    bool as_json = options_flag(options, OPTION_JSON);
    const char *gate = options_text(options, OPTION_FAIL_ABOVE);
    double limit = 0;
    guint top;
    if ((gate && !parse_limit(gate, &limit, error)) ||
        !options_count(options, OPTION_TOP, "--top", as_json ? G_MAXUINT : DEFAULT_TOP, &top,
                       error))
        return EXIT_ERROR;
    g_autoptr(Profile) old = load(options, 0, error);
    g_autoptr(Profile) new = old ? load(options, 1, error) : NULL;
    if (!new)
        return EXIT_ERROR;
    if (g_ascii_strcasecmp(summary_unit(old), summary_unit(new)) != 0)
        return fail(error, "%s counts %s, but %s counts %s", options->operands[0],
                    summary_unit(old), options->operands[1], summary_unit(new));

    g_auto(Comparison) comparison = comparison_make(old, new);
    g_autoptr(GString) text =
        as_json ? write_comparison_json(&comparison, top) : write_comparison(&comparison, top);
    if (!print_result(text, error))
        return EXIT_ERROR;
    for (guint i = 0; i < comparison.warnings->len; i++)
        message_print("warning: %s", g_array_index(comparison.warnings, Warning, i).message);
    if (gate)
        warn_of_other_events(&comparison, limit);
    return !gate || passes_gate(&comparison, limit) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct argp_option own_options[] = {
    {"fail-above", OPTION_FAIL_ABOVE, "PERCENT", 0,
     "Exit with 1 if the total grew by more than PERCENT, or if a profile is partial or empty", 0},
    {"event", OPTION_EVENT, "NAME", 0, "Compare another event of the files, such as D1mr", 0},
    {"top", OPTION_TOP, "N", 0, "Show the N largest changes (default: 10, or all in JSON)", 0},
    {"json", OPTION_JSON, NULL, 0, "Print one line of JSON", 0},
    {0}};

const Command diff_command = {
    .name = "diff",
    .summary = "compare two profiles, or fail a build that got slower",
    .usage = "OLD NEW",
    .help = "Give the change in the total between two profiles in Callgrind's format, the "
            "functions that caused it, and the changes in each function's self cost and calls.\v"
            "Examples:\n"
            "  rtldsig diff before.out after.out\n"
            "  rtldsig diff --fail-above 0.5 main.out branch.out",
    .options = own_options,
    .operands = TAKES_FILES,
    .no_module = true,
    .run = run,
};
