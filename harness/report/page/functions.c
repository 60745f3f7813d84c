#include "report/page/functions.h"

#include "names/short_name.h"
#include "report/summary_parts.h"
#include "util/text.h"

typedef struct {
    const char *name, *object, *file;
    bool is_inlined;
    guint number;
} Function;

struct PageFunctions {
    GPtrArray *list;
    GHashTable *set;
    GStringChunk *text;
};

static guint hash_function(const void *key)
{
    const Function *function = key;
    return g_str_hash(function->name) * 31 + g_str_hash(function->object);
}

static gboolean same_function(const void *left, const void *right)
{
    const Function *a = left, *b = right;
    return a->is_inlined == b->is_inlined && g_str_equal(a->name, b->name) &&
           g_str_equal(a->object, b->object) && g_str_equal(a->file, b->file);
}

PageFunctions *page_functions_new(void)
{
    PageFunctions *functions = g_new(PageFunctions, 1);
    *functions = (PageFunctions){g_ptr_array_new_with_free_func(g_free),
                                 g_hash_table_new(hash_function, same_function),
                                 g_string_chunk_new(1 << 16)};
    return functions;
}

void page_functions_free(PageFunctions *functions)
{
    g_hash_table_unref(functions->set);
    g_ptr_array_unref(functions->list);
    g_string_chunk_free(functions->text);
    g_free(functions);
}

guint page_functions_number(PageFunctions *functions, const Node *node, const char *inlined)
{
    Function key = {.name = inlined ? inlined : node->name,
                    .object = node->object,
                    .file = !inlined && node->position.file ? node->position.file : "",
                    .is_inlined = inlined != NULL};
    const Function *known = g_hash_table_lookup(functions->set, &key);
    if (known)
        return known->number;
    key.name = g_string_chunk_insert(functions->text, key.name);
    key.object = g_string_chunk_insert_const(functions->text, key.object);
    key.file = g_string_chunk_insert_const(functions->text, key.file);
    key.number = functions->list->len + 1;
    Function *function = g_memdup2(&key, sizeof key);
    g_ptr_array_add(functions->list, function);
    g_hash_table_add(functions->set, function);
    return key.number;
}

void page_functions_describe(const PageFunctions *functions, guint number, json_t *list)
{
    while (json_array_size(list) <= number)
        json_array_append_new(list, json_null());
    if (!number || !json_is_null(json_array_get(list, number)))
        return;
    const Function *function = functions->list->pdata[number - 1];
    g_autofree char *name = text_escape(function->name);
    g_autofree char *label = short_name(function->name, SUMMARY_NAME_LENGTH);
    g_autofree char *bare = short_name_bare(function->name);
    g_autofree char *brief = short_name(*bare ? bare : function->name, SUMMARY_NAME_LENGTH);
    g_autofree char *object = text_escape(function->object);
    g_autofree char *file = text_escape(function->file);
    json_array_set_new(list, number,
                       json_pack("{ss so so ss ss sb}", "name", name, "label",
                                 text_json_string(label), "brief", text_json_string(brief),
                                 "object", object, "file", file, "isInlined",
                                 function->is_inlined));
}
