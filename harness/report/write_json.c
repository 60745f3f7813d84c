#include "report/write_json.h"

#include "analysis/assess.h"
#include "analysis/edges.h"
#include "analysis/inlined_costs.h"
#include "analysis/own_lines.h"
#include "analysis/subjects.h"
#include "profile/events.h"
#include "profile/stacks.h"
#include "report/startup/startup_json.h"
#include "util/text.h"

enum {
    MOST_LINES = 100 /* a large profile has millions */
};

/* Jansson's integers are signed. */
json_t *write_json_count(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_real((double)count);
}

static json_t *count_or_null(bool is_known, uint64_t count)
{
    return is_known ? write_json_count(count) : json_null();
}

json_t *write_json_warnings(const GArray *warnings)
{
    json_t *list = json_array();
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = &g_array_index(warnings, Warning, i);
        json_array_append_new(list, json_pack("{so so}", "kind", text_json_string(warning->kind),
                                              "message", text_json_string(warning->message)));
    }
    return list;
}

static json_t *inlined_json(OwnCode *own, const Node *holder, unsigned top)
{
    g_autoptr(GArray) costs = inlined_costs_of(own, holder);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(costs->len, top); i++) {
        const InlinedCost *cost = &g_array_index(costs, InlinedCost, i);
        json_array_append_new(list, json_pack("{so so so}", "name", text_json_string(cost->name),
                                              "self", write_json_count(cost->self), "inclusive",
                                              write_json_count(cost->inclusive)));
    }
    return list;
}

static json_t *functions_json(const Profile *profile, Rows rows, const bool *is_listed)
{
    g_autoptr(GPtrArray) nodes = hot_spots_functions(profile, rows.order);
    g_autoptr(OwnCode) own = own_code_new();
    json_t *list = json_array();
    for (guint i = 0; i < nodes->len && json_array_size(list) < rows.top; i++) {
        const Node *node = nodes->pdata[i];
        if (is_listed && !is_listed[node->index])
            continue;
        json_array_append_new(
            list,
            json_pack("{so so so so so so so}", "name", text_json_string(node->name), "object",
                      text_json_string(node->object), "file", text_json_string(node->position.file),
                      "self", write_json_count(node->self), "inclusive",
                      write_json_count(node->inclusive), "calls", write_json_count(node->calls),
                      "inlined", inlined_json(own, node, rows.top)));
    }
    return list;
}

static json_t *edges_json(const Profile *profile, unsigned top, const bool *is_listed)
{
    g_autoptr(GArray) edges = edges_of_profile(profile);
    json_t *list = json_array();
    for (guint i = 0; i < edges->len && json_array_size(list) < top; i++) {
        const CallEdge *edge = &g_array_index(edges, CallEdge, i);
        if (is_listed && !is_listed[edge->caller->index] && !is_listed[edge->callee->index])
            continue;
        json_array_append_new(list, json_pack("{so so so so so so}", "caller",
                                              text_json_string(edge->caller->name), "caller_object",
                                              text_json_string(edge->caller->object), "callee",
                                              text_json_string(edge->callee->name), "callee_object",
                                              text_json_string(edge->callee->object), "calls",
                                              write_json_count(edge->calls), "inclusive",
                                              write_json_count(edge->inclusive)));
    }
    return list;
}

/* Frees `lines`, an array of HotLine. */
static json_t *lines_json(GArray *lines, unsigned top)
{
    json_t *list = json_array();
    for (guint i = 0; i < MIN(lines->len, MIN(top, MOST_LINES)); i++) {
        const HotLine *line = &g_array_index(lines, HotLine, i);
        json_array_append_new(list, json_pack("{so si so so so so}", "file",
                                              text_json_string(line->file), "line", line->line,
                                              "function", text_json_string(line->node->name),
                                              "self", write_json_count(line->self), "inlined",
                                              text_json_string(line->inlined), "library",
                                              text_json_string(line->library)));
    }
    g_array_unref(lines);
    return list;
}

static json_t *libraries_json(const Linking *linking)
{
    json_t *list = json_array();
    for (guint i = 0; i < linking->libraries->len; i++) {
        const Library *library = &g_array_index(linking->libraries, Library, i);
        json_array_append_new(
            list, json_pack("{so so so so so}", "object", text_json_string(library->object),
                            "constructors", write_json_count(library->constructors), "binds",
                            count_or_null(linking->has_binds, library->binds), "binding",
                            count_or_null(linking->has_binds, library->bind_cost), "slots",
                            count_or_null(linking->has_bind_now, library->slots)));
    }
    return list;
}

static json_t *bind_now_json(const Linking *linking)
{
    if (!linking->has_bind_now)
        return json_null();
    json_int_t change = (json_int_t)(linking->bind_now_cost - linking->bind_cost);
    return json_pack("{so sI}", "slots", write_json_count(linking->slots), "change", change);
}

static json_t *figures_json(const Linking *linking)
{
    if (!linking->has_startup)
        return json_null();
    return json_pack(
        "{so so so so so sb so so}", "startup", write_json_count(linking->startup), "constructors",
        write_json_count(linking->constructors), "lazy",
        count_or_null(linking->has_binds, linking->bind_cost - linking->early_bind_cost), "binds",
        count_or_null(linking->has_binds, linking->binds), "early_binds",
        count_or_null(linking->has_binds, linking->early_binds), "estimated", linking->is_estimate,
        "bind_now", bind_now_json(linking), "libraries", libraries_json(linking));
}

json_t *write_json_linking(const Profile *profile)
{
    return startup_json_add(figures_json(&profile->linking), profile);
}

json_t *write_json_object(const JsonField *fields, size_t count)
{
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}

void write_json_set(json_t *object, const char *key, json_t *value)
{
    g_autofree char *valid = g_utf8_make_valid(key, -1);
    json_object_set_new(object, valid, value);
}

static json_t *events_json(const Profile *profile)
{
    json_t *totals = json_object();
    for (guint event = 0; event < events_count(profile); event++)
        write_json_set(totals, events_name(profile, event),
                       write_json_count(*events_total(profile, event)));
    return totals;
}

GString *write_json(const Profile *profile, const char *path, Rows rows, const GArray *subjects)
{
    g_autofree bool *is_listed = subjects ? subjects_mark_nodes(profile, subjects) : NULL;
    const JsonField fields[] = {
        {"path", text_json_string(path)},
        {"command", text_json_string(profile->command)},
        {"pid", count_or_null(profile->pid, (uint64_t)profile->pid)},
        {"part", write_json_count(profile->part)},
        {"thread", count_or_null(profile->thread, profile->thread)},
        {"thread_name", text_json_string(profile->thread_name)},
        {"trigger", text_json_string(profile->trigger)},
        {"engine", text_json_string(profile->engine)},
        {"engine_version", text_json_string(profile->engine_version)},
        {"cpu", text_json_string(profile->cpu)},
        {"event", text_json_string(events_name(profile, 0))},
        {"events", events_json(profile)},
        {"time_unit", text_json_string(profile->time_unit)},
        {"elapsed_ms", count_or_null(profile->outside_ms, profile->elapsed_ms)},
        {"outside_ms", count_or_null(profile->outside_ms, profile->outside_ms)},
        {"instructions", write_json_count(profile->total)},
        {"partial", json_boolean(profile->partial)},
        {"partial_reason", text_json_string(profile->partial)},
        {"stacks", json_boolean(stacks_are_recorded(profile))},
        {"damaged", json_boolean(assess_is_damaged(profile))},
        {"warnings", write_json_warnings(profile->warnings)},
        {"linking", write_json_linking(profile)},
        {"functions", functions_json(profile, rows, is_listed)},
        {"edges", edges_json(profile, rows.top, is_listed)},
        {"lines", lines_json(hot_spots_lines(profile), rows.top)},
        {"own_lines", lines_json(own_lines_of(profile), rows.top)}};
    GString *out = g_string_new(NULL);
    text_append_json(out, write_json_object(fields, G_N_ELEMENTS(fields)));
    return out;
}
