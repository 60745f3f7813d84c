#include "report/startup/startup_json.h"

#include "report/startup/write_startup.h"
#include "report/write_json.h"
#include "util/text.h"

typedef struct {
    const char *key;
    uint64_t count;
    bool is_known;
} Figure;

static void set_figures(json_t *object, const Figure *figures, size_t count)
{
    for (const Figure *figure = figures; figure < figures + count; figure++)
        json_object_set_new(object, figure->key,
                            figure->is_known ? write_json_count(figure->count) : json_null());
}

static json_t *paths_json(const GPtrArray *paths)
{
    json_t *list = json_array();
    for (guint i = 0; paths && i < paths->len; i++)
        json_array_append_new(list, text_json_string(paths->pdata[i]));
    return list;
}

/* A library that was not measured has a NULL `object`. */
static void set_library(json_t *object, const StartupLibrary *library)
{
    static const char *const kinds[] = {[LOAD_PROGRAM] = "program",
                                        [LOAD_LINKER] = "linker",
                                        [LOAD_AT_START] = "start",
                                        [LOAD_OPENED] = "dlopen",
                                        [LOAD_FOR_OPENED] = "dlopen"};
    bool is_known = library->object, is_timed = is_known && !library->is_estimate;
    const Figure figures[] = {{"total", library->total, is_known},
                              {"loading", library->loading, is_known},
                              {"relocation", library->relocation, is_known},
                              {"lazy", library->binding, is_known},
                              {"loads", library->loads, is_known},
                              {"failed_opens", library->failed_opens, is_known},
                              {"relative", library->relative, library->has_file},
                              {"packed", library->packed, library->has_file},
                              {"relative_cost", library->relative_cost, library->has_file},
                              {"symbolic", library->symbolic, library->has_file},
                              {"lookups", library->lookups, is_known},
                              {"lookup_cost", library->lookup_cost, is_known},
                              {"ifuncs", library->ifuncs, is_timed},
                              {"ifunc_cost", library->ifunc_cost, is_timed}};
    set_figures(object, figures, G_N_ELEMENTS(figures));
    if (is_known)
        json_object_set_new(object, "constructors", write_json_count(library->constructors));
    json_object_update_new(
        object, json_pack("{so sb ss? so so}", "depth",
                          library->has_file ? json_real(library->depth) : json_null(), "estimated",
                          library->is_estimate, "loaded", is_known ? kinds[library->kind] : NULL,
                          "needed_by", paths_json(library->needed_by), "opened_by",
                          text_json_string(library->opened_by)));
}

/* The dearest come first, and then any that the list had and the start-up view has not. */
static json_t *libraries_json(const json_t *known, const Startup *startup, const Linking *linking)
{
    json_t *list = json_array(), *by_path = json_object(), *entry;
    size_t index;
    json_array_foreach(known, index, entry)
        json_object_set(by_path, json_string_value(json_object_get(entry, "object")), entry);
    for (guint i = 0; i < startup->libraries->len; i++) {
        const StartupLibrary *library = &g_array_index(startup->libraries, StartupLibrary, i);
        json_t *path = text_json_string(library->object);
        entry = json_incref(json_object_get(by_path, json_string_value(path)));
        json_object_del(by_path, json_string_value(path));
        if (!entry) {
            const Figure figures[] = {{"binds", 0, linking->has_binds},
                                      {"binding", 0, linking->has_binds},
                                      {"slots", library->lazy_slots, library->has_file}};
            entry = json_pack("{sO}", "object", path);
            set_figures(entry, figures, G_N_ELEMENTS(figures));
        }
        json_decref(path);
        set_library(entry, library);
        json_array_append_new(list, entry);
    }
    json_array_foreach(known, index, entry)
    {
        if (json_object_get(entry, "total"))
            continue;
        set_library(entry, &(StartupLibrary){0});
        json_array_append(list, entry);
    }
    json_decref(by_path);
    return list;
}

static json_t *advice_json(const GArray *all)
{
    static const char *const kinds[] = {[ADVICE_SYMBOLIC] = "symbolic",
                                        [ADVICE_AS_NEEDED] = "as-needed",
                                        [ADVICE_RELR] = "relr",
                                        [ADVICE_SEARCH_PATH] = "search-path",
                                        [ADVICE_BIND_NOW] = "bind-now"};
    json_t *list = json_array();
    for (guint i = 0; i < all->len; i++) {
        const Advice *advice = &g_array_index(all, Advice, i);
        g_autofree char *action = write_startup_action(advice);
        g_autofree char *reason = write_startup_reason(advice);
        json_array_append_new(
            list, json_pack("{ss so sI ss so so so}", "kind", kinds[advice->kind], "object",
                            text_json_string(advice->object), "change", (json_int_t)advice->change,
                            "flag", advice->flag, "relink", paths_json(advice->relink), "action",
                            text_json_string(action), "reason", text_json_string(reason)));
    }
    return list;
}

static json_t *whole_json(const Startup *startup)
{
    const Figure figures[] = {
        {"total", startup->whole, true},         {"before_entry", startup->before_entry, true},
        {"dlopen", startup->dlopen, true},       {"lazy", startup->binding, true},
        {"setup", startup->setup, true},         {"ordering", startup->ordering, true},
        {"not_found", startup->not_found, true}, {"other", startup->other, true}};
    json_t *whole = json_object();
    set_figures(whole, figures, G_N_ELEMENTS(figures));
    return whole;
}

json_t *startup_json_add(json_t *linking, const Profile *profile)
{
    if (!json_is_object(linking))
        return linking;
    g_autoptr(Startup) startup = startup_analyse(profile);
    json_object_update_new(
        linking,
        json_pack("{so so so so}", "libraries",
                  libraries_json(json_object_get(linking, "libraries"), startup, &profile->linking),
                  "whole", startup->is_measured ? whole_json(startup) : json_null(), "advice",
                  advice_json(startup->advice), "warnings",
                  write_json_warnings(startup->warnings)));
    return linking;
}
