#include "analysis/own_code.h"

#include "names/source.h"
#include "profile/inlined.h"

struct OwnCode {
    GHashTable *files, *objects; /* whether each is a library's */
};

OwnCode *own_code_new(void)
{
    OwnCode *own = g_new(OwnCode, 1);
    *own = (OwnCode){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    return own;
}

void own_code_free(OwnCode *own)
{
    g_hash_table_unref(own->files);
    g_hash_table_unref(own->objects);
    g_free(own);
}

static bool is_standard_object(const char *path)
{
    return g_regex_match_simple("/lib(c|m|dl|pthread|gcc_s|stdc\\+\\+|c\\+\\+|c\\+\\+abi|gfortran)("
                                "-2\\.\\d+)?\\.so[.\\d]*$",
                                path, G_REGEX_RAW, 0);
}

static bool ask_once(GHashTable *answers, const char *path, bool (*test)(const char *))
{
    void *answer;
    if (!g_hash_table_lookup_extended(answers, path, NULL, &answer))
        g_hash_table_insert(answers, (char *)path, answer = GINT_TO_POINTER(test(path)));
    return answer;
}

bool own_code_is_library_file(OwnCode *own, const char *file)
{
    return file && ask_once(own->files, file, source_is_system);
}

OwnPlace own_code_place(OwnCode *own, const Node *node, Position position)
{
    OwnPlace none = {.is_library = true, .position = position}, place = {.position = position};
    if (ask_once(own->objects, node->object, is_standard_object))
        return none;
    /* Compilers give some inlined instructions to no line, so the line of the call must serve. */
    while (own_code_is_library_file(own, place.position.file) ||
           (place.position.inlined && !place.position.file)) {
        const Inlined *link = place.position.inlined;
        if (!link)
            return none;
        place = (OwnPlace){.position = inlined_call(link), .library = link->name};
    }
    return place;
}

bool own_code_is_library_function(OwnCode *own, const Node *node)
{
    bool has_library_code = false;
    for (guint i = 0; i < node->costs->len; i++) {
        OwnPlace place = own_code_place(own, node, node_cost(node, i)->position);
        if (!place.is_library && place.position.file)
            return false;
        has_library_code |= place.is_library;
    }
    return has_library_code;
}
