#include "profile/profile.h"

#include <string.h>

static void node_free(void *data)
{
    Node *node = data;
    g_array_unref(node->costs);
    g_free(node);
}

Profile *profile_new(void)
{
    Profile *profile = g_new0(Profile, 1);
    profile->part = 1;
    profile->warnings = warnings_new();
    profile->nodes = g_ptr_array_new_with_free_func(node_free);
    profile->linking.libraries = g_array_new(FALSE, FALSE, sizeof(Library));
    profile->events = g_array_new(FALSE, FALSE, sizeof(EventTotal));
    profile->text = g_string_chunk_new(4096);
    return profile;
}

void profile_free(Profile *profile)
{
    while (profile) {
        Profile *next = profile->before_entry;
        g_string_chunk_free(profile->text);
        g_ptr_array_unref(profile->nodes);
        g_array_unref(profile->warnings);
        g_array_unref(profile->linking.libraries);
        g_array_unref(profile->events);
        g_free(profile);
        profile = next;
    }
}

const char *profile_text(Profile *profile, const char *text)
{
    return text ? g_string_chunk_insert_const(profile->text, text) : NULL;
}

Node *profile_add_node(Profile *profile, const char *name, const char *object, Position position)
{
    Node *node = g_new0(Node, 1);
    node->name = profile_text(profile, name);
    node->object = profile_text(profile, object);
    node->position = position;
    node->costs = g_array_new(FALSE, FALSE, sizeof(Cost));
    node->index = profile->nodes->len;
    g_ptr_array_add(profile->nodes, node);
    return node;
}

const char *node_nameless_address(const Node *node)
{
    const char *offset = g_strrstr(node->name, "+0x");
    const char *start = offset ? offset + 1 : node->name;
    return g_str_has_prefix(start, "0x") ? start + 2 : NULL;
}

bool node_in_libc(const Node *node)
{
    static const char *const names[] = {"/libc", "/libdl", "/libpthread"};
    const char *name = strrchr(node->object, '/');
    for (size_t i = 0; name && i < G_N_ELEMENTS(names); i++) {
        const char *rest = g_str_has_prefix(name, names[i]) ? name + strlen(names[i]) : "";
        if (g_str_has_prefix(rest, ".so") || g_str_has_prefix(rest, "-2."))
            return true;
    }
    return false;
}

static bool is_named_like_linker(const char *object)
{
    const char *slash = strrchr(object, '/'), *name = slash ? slash + 1 : object;
    return (g_str_has_prefix(name, "ld-") || g_str_has_prefix(name, "ld.") ||
            g_str_has_prefix(name, "ld64.")) &&
           strstr(name, ".so");
}

const char *profile_find_linker(const Profile *profile)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < profile->nodes->len; i++) {
        const char *object = ((const Node *)profile->nodes->pdata[i])->object;
        if (g_hash_table_add(tried, (char *)object) && is_named_like_linker(object))
            return object;
    }
    return NULL;
}

static int compare_identities(const Node *a, const Node *b)
{
    if (a == b || !a || !b)
        return !b - !a;
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->object, b->object);
    return order ? order : COMPARE(a->position.vaddr, b->position.vaddr);
}

static int compare_costs(const void *left, const void *right)
{
    const Cost *a = left, *b = right;
    int order = COMPARE(a->position.vaddr, b->position.vaddr);
    if (!order && a->position.file != b->position.file)
        order = g_strcmp0(a->position.file, b->position.file);
    order = order ? order : COMPARE(a->position.line, b->position.line);
    return order ? order : compare_identities(a->callee, b->callee);
}

static bool merge_cost(Cost *into, const Cost *cost)
{
    if (into->callee != cost->callee || into->position.line != cost->position.line ||
        into->position.vaddr != cost->position.vaddr || into->position.file != cost->position.file)
        return false;
    into->calls += cost->calls;
    into->cost += cost->cost;
    return true;
}

void profile_add_cost(Profile *profile, Node *node, Node *callee, Position position, uint64_t calls,
                      uint64_t cost)
{
    if (callee) {
        callee->calls += calls;
        callee->inclusive += cost;
    } else {
        node->self += cost;
        profile->total += cost;
    }
    Cost entry = {position, callee, calls, cost};
    GArray *costs = node->costs;
    if (!costs->len || !merge_cost(&g_array_index(costs, Cost, costs->len - 1), &entry))
        g_array_append_val(costs, entry);
}

static void finish_node(Node *node)
{
    g_array_sort(node->costs, compare_costs);
    Cost *costs = (Cost *)node->costs->data;
    guint kept = 0;
    for (guint i = 0; i < node->costs->len; i++)
        if (!kept || !merge_cost(&costs[kept - 1], &costs[i]))
            costs[kept++] = costs[i];
    g_array_set_size(node->costs, kept);
}

static int compare_nodes(const void *left, const void *right)
{
    const Node *a = *(Node *const *)left, *b = *(Node *const *)right;
    int order = COMPARE(b->inclusive, a->inclusive);
    return order ? order : compare_identities(a, b);
}

void profile_finish(Profile *profile)
{
    for (guint i = 0; i < profile->nodes->len; i++)
        finish_node(profile->nodes->pdata[i]);
    g_ptr_array_sort(profile->nodes, compare_nodes);
    for (guint i = 0; i < profile->nodes->len; i++)
        ((Node *)profile->nodes->pdata[i])->index = i;
}

double profile_share(const Profile *profile, uint64_t cost)
{
    return profile->total ? 100.0 * (double)cost / (double)profile->total : 0;
}
