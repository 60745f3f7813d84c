#include "report/page/sources.h"

#include "analysis/source_text.h"
#include "util/text.h"

enum {
    CONTEXT_LINES = 4, /* as in source.js */
    MOST_LINE_BYTES = 400
};

typedef struct {
    char *path;
    guint number;
    SourceText text;  /* `lines` is NULL unless it was read */
    json_t *troubles; /* by view */
} Source;

struct PageSources {
    bool reads_files;
    GPtrArray *list;
    GHashTable *by_path;
};

static void free_source(void *data)
{
    Source *source = data;
    if (source->text.lines)
        source_text_clear(&source->text);
    json_decref(source->troubles);
    g_free(source->path);
    g_free(source);
}

PageSources *page_sources_new(bool reads_files)
{
    PageSources *sources = g_new(PageSources, 1);
    *sources = (PageSources){reads_files, g_ptr_array_new_with_free_func(free_source),
                             g_hash_table_new(g_str_hash, g_str_equal)};
    return sources;
}

void page_sources_free(PageSources *sources)
{
    g_hash_table_unref(sources->by_path);
    g_ptr_array_unref(sources->list);
    g_free(sources);
}

static void set_by_number(json_t *object, guint number, const char *text)
{
    g_autofree char *key = g_strdup_printf("%u", number);
    json_object_set_new(object, key, text_json_string(text));
}

guint page_sources_number(PageSources *sources, const Profile *profile, guint view,
                          const char *path, int line)
{
    Source *source = g_hash_table_lookup(sources->by_path, path);
    if (!source) {
        source = g_new(Source, 1);
        *source = (Source){g_strdup(path), sources->list->len, .troubles = json_object()};
        if (sources->reads_files)
            source->text = source_text_read(path);
        g_ptr_array_add(sources->list, source);
        g_hash_table_insert(sources->by_path, source->path, source);
    }
    const char *trouble =
        sources->reads_files ? source_text_trouble(&source->text, profile, line) : NULL;
    if (trouble)
        set_by_number(source->troubles, view, trouble);
    return source->number;
}

static void add_lines_around(json_t *texts, const GPtrArray *lines, guint line)
{
    guint first = line > CONTEXT_LINES ? line - CONTEXT_LINES : 1;
    for (guint at = first; at <= MIN(line + CONTEXT_LINES, lines->len); at++) {
        const char *whole = lines->pdata[at - 1];
        bool is_cut = strnlen(whole, MOST_LINE_BYTES + 1) > MOST_LINE_BYTES;
        g_autofree char *text =
            g_strdup_printf("%.*s%s", MOST_LINE_BYTES, whole, is_cut ? "..." : "");
        set_by_number(texts, at, text);
    }
}

json_t *page_sources_json(const PageSources *sources, const GArray *lines)
{
    json_t *list = json_array();
    for (guint i = 0; i < sources->list->len; i++) {
        const Source *source = sources->list->pdata[i];
        g_autofree char *path = text_escape(source->path);
        json_array_append_new(
            list, json_pack("{ss sO s{}}", "path", path, "troubles", source->troubles, "texts"));
    }
    for (guint i = 0; sources->reads_files && i < lines->len; i++) {
        const PageRow *row = &g_array_index(lines, PageRow, i);
        const Source *source = sources->list->pdata[row->within];
        add_lines_around(json_object_get(json_array_get(list, row->within), "texts"),
                         source->text.lines, row->place);
    }
    return list;
}
