#include "report/startup/write_startup.h"

#include "util/table.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    MOST_NAMED = 2,
    LINE_WIDTH = 100
};

static const char *file_name(const char *path)
{
    return !*path ? "(the program)" : strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static char *list_names(const GPtrArray *paths, guint most)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(paths->len, most); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", file_name(paths->pdata[i]));
    if (paths->len > most)
        g_string_append_printf(list, " and %u more", paths->len - most);
    return g_string_free(list, FALSE);
}

static char *describe_origin(const StartupLibrary *library)
{
    if (library->kind == LOAD_OPENED)
        return g_strdup_printf(library->loads > 1 ? "dlopen in %s, %" PRIu64 " times"
                                                  : "dlopen in %s",
                               file_name(library->opened_by), library->loads);
    if (library->needed_by->len && library->kind != LOAD_LINKER)
        return list_names(library->needed_by, MOST_NAMED);
    return g_strdup("-");
}

static double share_of(const Startup *startup, uint64_t cost)
{
    return startup->whole ? 100.0 * (double)cost / (double)startup->whole : 0;
}

static void add_cost(Table *table, uint64_t cost, bool is_estimate)
{
    table_add(table, "%s%" PRIu64, is_estimate ? "~" : "", cost);
}

static void add_cost_row(Table *table, const Startup *startup, const StartupLibrary *library,
                         const char *name, const char *origin)
{
    table_add(table, "%5.1f%%", share_of(startup, library->total));
    add_cost(table, library->total, library->is_estimate);
    add_cost(table, library->loading, false);
    add_cost(table, library->relocation, library->is_estimate);
    add_cost(table, library->constructors, false);
    add_cost(table, library->binding, false);
    table_add(table, "%s", name);
    table_add(table, "%s", origin);
}

static void append_costs(GString *out, const Startup *startup, unsigned top)
{
    g_autoptr(Table) table =
        table_new("SHARE TOTAL LOADING RELOCATION CONSTRUCTORS BINDING OBJECT NEEDED-BY");
    StartupLibrary rest = {0};
    for (guint i = 0; i < startup->libraries->len; i++) {
        const StartupLibrary *library = &g_array_index(startup->libraries, StartupLibrary, i);
        if (i < top) {
            g_autofree char *origin = describe_origin(library);
            add_cost_row(table, startup, library, file_name(library->object), origin);
            continue;
        }
        rest.total += library->total;
        rest.loading += library->loading;
        rest.relocation += library->relocation;
        rest.constructors += library->constructors;
        rest.binding += library->binding;
        rest.is_estimate |= library->is_estimate;
    }
    g_autofree char *more = g_strdup_printf("(%u more)", startup->libraries->len - top);
    if (startup->libraries->len > top)
        add_cost_row(table, startup, &rest, more, "-");
    table_append(out, table, "  ");
}

static void append_linker(GString *out, const Startup *startup)
{
    const struct {
        uint64_t cost;
        const char *what;
    } rows[] = {{startup->setup, "setting itself up"},
                {startup->ordering, "checking versions and ordering the objects"},
                {startup->not_found, "searching for libraries that it did not find"},
                {startup->other, "the rest"}};
    g_autoptr(Table) table = table_new("SHARE TOTAL LINKER");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!rows[i].cost)
            continue;
        table_add(table, "%5.1f%%", share_of(startup, rows[i].cost));
        add_cost(table, rows[i].cost, false);
        table_add(table, "%s", rows[i].what);
    }
    table_append(out, table, "  ");
}

static void append_causes(GString *out, const Startup *startup, unsigned top)
{
    g_autoptr(Table) table =
        table_new("FAILED-OPENS RELATIVE COST SYMBOLIC LOOKUPS DEPTH COST IFUNCS COST OBJECT");
    for (guint i = 0; i < MIN(startup->libraries->len, top); i++) {
        const StartupLibrary *library = &g_array_index(startup->libraries, StartupLibrary, i);
        if (!library->loads)
            continue;
        table_add(table, "%" PRIu64, library->failed_opens);
        table_add(table, library->has_file ? "%" PRIu64 : "?", library->relative);
        table_add(table, library->has_file ? "~%" PRIu64 : "?", library->relative_cost);
        table_add(table, library->has_file ? "%" PRIu64 : "?", library->symbolic);
        add_cost(table, library->lookups, library->is_estimate);
        table_add(table, library->has_file ? "%.1f" : "?", library->depth);
        add_cost(table, library->lookup_cost, library->is_estimate);
        table_add(table, library->is_estimate ? "?" : "%" PRIu64, library->ifuncs);
        table_add(table, library->is_estimate ? "?" : "%" PRIu64, library->ifunc_cost);
        table_add(table, "%s", file_name(library->object));
    }
    table_append(out, table, "  ");
}

char *write_startup_action(const Advice *advice)
{
    g_autofree char *relink = list_names(advice->relink, G_MAXUINT);
    if (advice->kind == ADVICE_AS_NEEDED)
        return g_strdup_printf("drop %s: relink %s with %s", file_name(advice->object), relink,
                               advice->flag);
    if (advice->kind != ADVICE_SEARCH_PATH)
        return g_strdup_printf("relink %s with %s", relink, advice->flag);
    return *relink ? g_strdup_printf("relink %s with a shorter %s", relink, advice->flag)
                   : g_strdup_printf("shorten %s", advice->flag);
}

char *write_startup_reason(const Advice *advice)
{
    static const char *const cautions[ADVICE_KINDS] = {
        [ADVICE_SYMBOLIC] =
            ("Other objects and LD_PRELOAD could then no longer replace those for it, "
             "and their addresses may differ from object to object."),
        [ADVICE_AS_NEEDED] = "dlsym would then no longer find its symbols.",
        [ADVICE_RELR] = "It would then need glibc 2.36 or later.",
        [ADVICE_BIND_NOW] = "A missing function would then stop it from loading."};
    return g_strjoin(" ", advice->reason, cautions[advice->kind], NULL);
}

static void append_wrapped(GString *out, const char *indent, const char *text)
{
    size_t width = LINE_WIDTH - strlen(indent);
    while (*text) {
        const char *space = strnlen(text, width + 1) > width ? memrchr(text, ' ', width + 1) : NULL;
        size_t length = space ? (size_t)(space - text) : strlen(text);
        text_append_line(out, "%s%.*s", indent, (int)length, text);
        text += length + (space != NULL);
    }
}

static void append_advice(GString *out, const Startup *startup, unsigned top)
{
    g_string_append(out, startup->advice->len
                             ? "rtldsig: advice, each with its estimated change if done alone:\n"
                             : "rtldsig: no advice: no change to the linking would pay\n");
    bool has_warned[ADVICE_KINDS] = {false};
    for (guint i = 0; i < MIN(startup->advice->len, top); i++) {
        const Advice *advice = &g_array_index(startup->advice, Advice, i);
        g_autofree char *action = write_startup_action(advice);
        g_autofree char *reason = write_startup_reason(advice);
        text_append_line(out, "  %" PRId64 " (-%.1f%%)  %s", advice->change,
                         share_of(startup, (uint64_t)-advice->change), action);
        append_wrapped(out, "      ", has_warned[advice->kind] ? advice->reason : reason);
        has_warned[advice->kind] = true;
    }
    if (startup->advice->len > top)
        text_append_line(out, "  (%u more; --top shows them)", startup->advice->len - top);
}

void write_startup(GString *out, const Profile *profile, unsigned top)
{
    g_autoptr(Startup) startup = startup_analyse(profile);
    if (startup->is_measured)
        text_append_line(out,
                         "rtldsig: linking took %" PRIu64 " of %" PRIu64 " instructions (%.1f%%)",
                         startup->whole, profile->total, profile_share(profile, startup->whole));
    if (startup->whole) {
        text_append_line(out,
                         "rtldsig: before the entry point %" PRIu64 "; after it, dlopen %" PRIu64
                         " and lazy binding %" PRIu64,
                         startup->before_entry, startup->dlopen, startup->binding);
        append_costs(out, startup, top);
        append_linker(out, startup);
        g_string_append(out, "rtldsig: within loading and relocation (~ marks an estimate):\n");
        append_causes(out, startup, top);
        append_advice(out, startup, top);
    }
    for (guint i = 0; i < startup->warnings->len; i++)
        text_append_line(out, "rtldsig: warning: %s",
                         g_array_index(startup->warnings, Warning, i).message);
}
