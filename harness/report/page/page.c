/*
 * The page is page.html, followed by the style sheet, the data and the scripts. The data is JSON,
 * deflated and then put in base 64. That makes it small, and no name in it can be read as markup.
 */
#include "report/page/page.h"

#include "profile/stacks.h"
#include "report/overview.h"
#include "report/page/assets.h"
#include "report/page/costs.h"
#include "report/summary_parts.h"
#include "report/write_comparison.h"
#include "report/write_json.h"
#include "report/write_summary.h"
#include "util/text.h"

#include <zlib.h>

enum {
    MOST_DATA_BYTES = 19 * 1000 * 1000, /* which keeps the page under 20 MB */
    FEWEST_ROWS = 1000,
    SUMMARY_ROWS = 16
};

struct Page {
    bool holds_source;
    PageCosts costs;
    json_t *views;
    Overview *overview;
    json_t *comparisons; /* each has two views, old and new */
    char *partial;
    GArray *in_causes; /* the numbers of the functions that causes name */
};

Page *page_new(bool holds_source)
{
    Page *page = g_new(Page, 1);
    *page = (Page){.holds_source = holds_source,
                   .costs = page_costs_new(holds_source),
                   .views = json_array(),
                   .overview = overview_new(SUMMARY_ROWS),
                   .comparisons = json_array(),
                   .in_causes = g_array_new(FALSE, FALSE, sizeof(guint))};
    return page;
}

void page_free(Page *page)
{
    page_costs_clear(&page->costs);
    json_decref(page->views);
    overview_free(page->overview);
    json_decref(page->comparisons);
    g_array_unref(page->in_causes);
    g_free(page->partial);
    g_free(page);
}

static json_t *shown(const char *text)
{
    g_autofree char *escaped = text_escape(text ? text : "");
    return json_string(escaped);
}

static json_t *take_text(GString *text)
{
    g_autofree char *bytes = g_string_free(text, FALSE);
    return text_json_string(bytes);
}

static json_t *flaws_json(const Profile *profile)
{
    json_t *list = write_json_warnings(profile->warnings);
    if (profile->partial) {
        g_autofree char *message = g_strconcat("partial: ", profile->partial, NULL);
        json_array_insert_new(list, 0,
                              json_pack("{ss so}", "kind", "partial", "message", shown(message)));
    }
    return list;
}

static json_t *events_json(const Profile *profile)
{
    const GArray *events = profile->other_events;
    json_t *list = json_array();
    for (guint i = 0; i < events->len; i++) {
        const EventTotal *event = &g_array_index(events, EventTotal, i);
        json_array_append_new(list, json_pack("{so so so}", "name", shown(event->name), "unit",
                                              shown(summary_time_unit(profile, event->name)),
                                              "total", write_json_count(event->total)));
    }
    return list;
}

static void add_view(Page *page, const Profile *profile, const char *path,
                     const Node *const *namesakes, json_t *linking)
{
    page_costs_add(&page->costs, profile, (guint)json_array_size(page->views), namesakes);
    g_autofree char *scope = summary_scope(profile);
    g_autofree char *outside = summary_outside(profile, profile->other_events);
    const JsonField fields[] = {
        {"path", shown(path)},
        {"command", shown(profile->command)},
        {"scope", shown(scope)},
        {"pid", json_integer(profile->pid)},
        {"engine", shown(profile->engine)},
        {"unit", shown(summary_unit(profile))},
        {"total", write_json_count(profile->total)},
        {"events", events_json(profile)},
        {"isEstimate", json_boolean(!stacks_are_recorded(profile))},
        {"outside", shown(outside)},
        {"linking", linking},
        {"warnings", flaws_json(profile)},
        {"summary", take_text(write_summary(profile, (Rows){SUMMARY_ROWS, ORDER_SELF}))}};
    json_array_append_new(page->views, write_json_object(fields, G_N_ELEMENTS(fields)));
}

void page_add(Page *page, const Profile *profile, const char *path)
{
    add_view(page, profile, path, (const Node *const *)profile->nodes->pdata,
             write_json_linking(profile));
    overview_add(page->overview, profile, path);
}

void page_mark_partial(Page *page, const char *why)
{
    g_free(page->partial);
    page->partial = g_strconcat("partial: ", why, NULL);
}

static guint number_match(Page *page, const Matching *matching, const Node *node,
                          const char *inlined)
{
    if (!node)
        return 0;
    const GPtrArray *new_nodes = matching->profiles[SIDE_NEW]->nodes;
    Side side =
        node->index < new_nodes->len && new_nodes->pdata[node->index] == node ? SIDE_NEW : SIDE_OLD;
    const Match *match =
        &g_array_index(matching->matches, Match, matching->match_of[side][node->index]);
    guint number = page_functions_number(page->costs.functions, match_node(match), inlined);
    g_array_append_val(page->in_causes, number);
    return number;
}

static json_t *causes_json(Page *page, const Comparison *comparison)
{
    const Matching *matching = &comparison->matching;
    json_t *list = json_array();
    for (guint i = 0; i < comparison->causes->len; i++) {
        const Cause *cause = &g_array_index(comparison->causes, Cause, i);
        guint inlined =
            cause->inlined ? number_match(page, matching, cause->node, cause->inlined) : 0;
        g_autofree char *why = comparison_explain(cause);
        json_array_append_new(
            list, json_pack("{si si si sI so}", "fn",
                            number_match(page, matching, cause->node, NULL), "inlined", inlined,
                            "callee", number_match(page, matching, cause->callee, NULL), "change",
                            (json_int_t)cause->change, "why", shown(why)));
    }
    return list;
}

void page_add_comparison(Page *page, const Comparison *comparison, const char *name,
                         char *const paths[SIDES])
{
    const Matching *matching = &comparison->matching;
    for (Side side = 0; side < SIDES; side++) {
        const Profile *profile = matching->profiles[side];
        g_autofree const Node **namesakes = g_new(const Node *, profile->nodes->len);
        for (guint i = 0; i < profile->nodes->len; i++)
            namesakes[i] =
                match_node(&g_array_index(matching->matches, Match, matching->match_of[side][i]));
        add_view(page, profile, paths[side], namesakes, json_null());
    }
    json_array_append_new(page->comparisons,
                          json_pack("{so so so so}", "name", shown(name), "causes",
                                    causes_json(page, comparison), "warnings",
                                    write_json_warnings(comparison->warnings), "summary",
                                    take_text(write_comparison(comparison, SUMMARY_ROWS))));
}

/* Only the functions that something refers to are described. */
static json_t *functions_json(const Page *page, GArray *const *kept)
{
    const PageFunctions *functions = page->costs.functions;
    json_t *list = json_array();
    for (PageTable table = 0; table < PAGE_TABLES; table++) {
        const GArray *rows = kept[table];
        for (guint i = 0; i < rows->len; i++) {
            page_functions_describe(functions, g_array_index(rows, PageRow, i).function, list);
            page_functions_describe(functions, g_array_index(rows, PageRow, i).callee, list);
        }
    }
    for (guint i = 0; i < page->in_causes->len; i++)
        page_functions_describe(functions, g_array_index(page->in_causes, guint, i), list);
    return list;
}

static json_t *data_json(Page *page)
{
    static const char *const names[PAGE_TABLES] = {"functions", "calls", "lines", "frames"};
    bool has_sum = json_array_size(page->views) > 1 && !json_array_size(page->comparisons);
    GArray *kept[PAGE_TABLES];
    json_t *tables = json_object();
    for (PageTable table = 0; table < PAGE_TABLES; table++) {
        kept[table] = page_rows_kept(&page->costs.tables[table], has_sum);
        json_object_set_new(tables, names[table],
                            page_rows_json(&page->costs.tables[table], kept[table]));
    }
    const JsonField fields[] = {{"version", json_string(PACKAGE_VERSION)},
                                {"holdsSource", json_boolean(page->holds_source)},
                                {"partial", shown(page->partial)},
                                {"views", json_incref(page->views)},
                                {"comparisons", json_incref(page->comparisons)},
                                {"summary", take_text(overview_text(page->overview))},
                                {"functions", functions_json(page, kept)},
                                {"files", page_sources_json(page->costs.sources, kept[PAGE_LINES])},
                                {"tables", tables}};
    json_t *data = write_json_object(fields, G_N_ELEMENTS(fields));
    for (PageTable table = 0; table < PAGE_TABLES; table++)
        g_array_unref(kept[table]);
    return data;
}

static char *packed_data(Page *page)
{
    json_t *data = data_json(page);
    g_autofree char *text = json_dumps(data, JSON_COMPACT);
    json_decref(data);
    uLong length = strlen(text), size = compressBound(length);
    g_autofree Bytef *deflated = g_malloc(size);
    /* With that much room, only a lack of memory can fail it. */
    if (compress(deflated, &size, (const Bytef *)text, length) != Z_OK)
        g_abort();
    return g_base64_encode(deflated, size);
}

/* Returns false if no table is long enough for that to help. */
static bool halve_tables(Page *page)
{
    bool helps = false;
    for (PageTable table = 0; table < PAGE_TABLES; table++) {
        PageRows *rows = &page->costs.tables[table];
        rows->most = MAX(rows->single.rows->len / 2, FEWEST_ROWS);
        helps |= rows->single.rows->len > rows->most;
    }
    return helps;
}

GString *page_text(Page *page)
{
    g_autofree char *data = packed_data(page);
    while (strlen(data) > MOST_DATA_BYTES && halve_tables(page)) {
        g_free(data);
        data = packed_data(page);
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out,
                    "%s<style>\n%s</style>\n<script id=\"data\" type=\"text/plain\">%s</script>\n"
                    "<script>\n%s</script>\n",
                    page_html, page_style, data, page_script);
    return out;
}
