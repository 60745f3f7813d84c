#include "cli/commands.h"
#include "locate/routine_names.h"
#include "report/messages.h"
#include "util/table.h"
#include "util/text.h"

enum {
    OPTION_CHECK = FIRST_OWN_OPTION
};

static void add_row(Table *table, const struct rtldsig_pattern *pattern)
{
    table_add(table, "%s", pattern->name);
    table_add(table, "%s", pattern->arch);
    table_add(table, "%s", routine_kind_name(pattern->kind));
    table_add(table, "%s", pattern->symbol);
    table_add(table, "%s", *pattern->glibc ? pattern->glibc : "-");
    table_add(table, pattern->min_length == pattern->max_length ? "%u" : "%u-%u",
              pattern->min_length, pattern->max_length);
    table_add(table, "%s:%u", pattern->builtin ? "built-in" : pattern->origin, pattern->line);
}

static json_t *pattern_json(const struct rtldsig_pattern *pattern)
{
    return json_pack("{ss ss ss ss so so si si sb so si}", "name", pattern->name, "arch",
                     pattern->arch, "kind", routine_kind_name(pattern->kind), "symbol",
                     pattern->symbol, "glibc", text_json_string(pattern->glibc), "source",
                     text_json_string(pattern->source), "min_length", (int)pattern->min_length,
                     "max_length", (int)pattern->max_length, "builtin", (int)pattern->builtin,
                     "origin", text_json_string(pattern->origin), "line", (int)pattern->line);
}

static void list(const Session *session, bool json, GString *out)
{
    g_autoptr(Table) table = table_new("NAME ARCH KIND SYMBOL GLIBC LENGTH ORIGIN");
    const struct rtldsig_pattern *pattern;
    for (size_t i = 0; (pattern = session->api->pattern_get(session->context, i)); i++) {
        if (json)
            text_append_json(out, pattern_json(pattern));
        else
            add_row(table, pattern);
    }
    table_append(out, table, "");
}

static int check(Session *session, const GPtrArray *paths, GString *out)
{
    int status = EXIT_SUCCESS;
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GError) error = NULL;
        int count = session_add_pattern_file(session, path, &error);
        if (error)
            status = message_print_error(error);
        else
            text_append_line(out, "%s: ok, %d pattern%s", path, count, count == 1 ? "" : "s");
    }
    return status;
}

static int run(const Options *options, GError **error)
{
    if (options_flag(options, OPTION_CHECK) && options_flag(options, OPTION_JSON))
        return fail(error, "--json is for the list; the result of --check is its exit status");
    g_autoptr(Session) session = session_new(&options->session, error);
    if (!session)
        return EXIT_ERROR;
    g_autoptr(GString) out = g_string_new(NULL);
    int status = check(session, options_values(options, OPTION_CHECK), out);
    if (!options_flag(options, OPTION_CHECK))
        list(session, options_flag(options, OPTION_JSON), out);
    print_result(out, error);
    return status;
}

static const struct argp_option own_options[] = {
    {"check", OPTION_CHECK, "FILE", 0, "Check a pattern file instead (repeatable)", 0},
    {"json", OPTION_JSON, NULL, 0, "Print a line of JSON for each pattern", 0},
    {0}};

const Command patterns_command = {
    .name = "patterns",
    .summary = "list the patterns, or check a pattern file",
    .help = "List the patterns that a scan would try.\v"
            "Examples:\n"
            "  rtldsig patterns\n"
            "  rtldsig patterns --check new.pat",
    .options = own_options,
    .repeatable = (const int[]){OPTION_CHECK, 0},
    .operands = TAKES_NOTHING,
    .run = run,
};
