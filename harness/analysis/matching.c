/*
 * Functions are matched in rounds, from the surest key to the weakest. No key holds a directory,
 * and an address counts only for a function with no name.
 */
#include "analysis/matching.h"

#include "names/demangle.h"

#include <inttypes.h>

typedef struct {
    const Node *node;
    Side side;
    const char *object; /* empty if the other side has none of that name, as after a renaming */
    const char *name;   /* without suffixes that a rebuild changes; or else the address */
    bool is_nameless, is_matched;
} Entry;

/* The entries that have one key. */
typedef struct {
    guint counts[SIDES];
    guint number; /* its place among the matches, plus one; 0 until it has one */
} Group;

enum {
    BY_NAME = 1,
    BY_FILE = 2,
    BY_SELF = 4,
    BY_CALLS = 8,
    WITHOUT_PARAMETERS = 16
};

typedef struct {
    int key;
    bool is_for_nameless;
    bool only_pairs; /* the key is too weak to match a group of more than one on each side */
    bool takes_rest; /* a group need not have both sides */
} Round;

static const Round rounds[] = {
    {.key = BY_NAME | BY_FILE},
    {.key = BY_NAME},
    {.key = BY_NAME | WITHOUT_PARAMETERS, .only_pairs = true},
    {.key = BY_NAME | BY_FILE, .takes_rest = true},
    {.is_for_nameless = true, .key = BY_NAME | BY_SELF | BY_CALLS},
    {.is_for_nameless = true, .key = BY_SELF | BY_CALLS},
    {.is_for_nameless = true, .key = BY_NAME | BY_CALLS},
    {.is_for_nameless = true, .key = BY_CALLS, .only_pairs = true},
    {.is_for_nameless = true, .key = 0, .only_pairs = true},
    {.is_for_nameless = true, .key = BY_NAME, .takes_rest = true},
};

static const char *file_name(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path ? path : "";
}

/* "libz.so" for /lib/libz.so.1.2.13. */
static const char *lasting_object(GStringChunk *text, const char *object)
{
    const char *name = file_name(object), *version = strstr(name, ".so.");
    g_autofree char *kept = g_strndup(name, version ? (gsize)(version - name) + 3 : strlen(name));
    return g_string_chunk_insert_const(text, kept);
}

static const char *lasting_name(GStringChunk *text, const char *name)
{
    g_autofree char *kept = demangle_lasting_name(name);
    return g_string_chunk_insert_const(text, kept);
}

/* The length of a C++ function's name up to its parameters, or of the whole of any other name. */
static int length_without_parameters(const char *name)
{
    const char *close = strrchr(name, ')');
    bool ends_name = close && !strpbrk(close, ":.>");
    for (ptrdiff_t at = ends_name ? close - name : 0, depth = 0; at > 0; at--) {
        depth += (name[at] == ')') - (name[at] == '(');
        if (!depth)
            return (int)at;
    }
    return (int)strlen(name);
}

static Entry make_entry(GStringChunk *text, const Node *node, Side side)
{
    Entry entry = {.node = node, .side = side, .object = lasting_object(text, node->object)};
    const char *digits = node_nameless_address(node);
    entry.is_nameless = digits != NULL;
    entry.name = digits ? digits + strspn(digits, "0") : lasting_name(text, node->name);
    return entry;
}

static GArray *make_entries(GStringChunk *text, const Profile *const profiles[SIDES])
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GHashTable) sides_of_object = g_hash_table_new(NULL, NULL);
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        for (guint i = 0; i < profiles[side]->nodes->len; i++) {
            Entry entry = make_entry(text, profiles[side]->nodes->pdata[i], side);
            g_array_append_val(entries, entry);
            Side sides = GPOINTER_TO_INT(g_hash_table_lookup(sides_of_object, entry.object));
            g_hash_table_insert(sides_of_object, (char *)entry.object,
                                GINT_TO_POINTER(sides | 1 << side));
        }
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (GPOINTER_TO_INT(g_hash_table_lookup(sides_of_object, entry->object)) !=
            (1 << SIDE_OLD | 1 << SIDE_NEW))
            entry->object = "";
    }
    return entries;
}

static Group *find_group(GHashTable *groups, const Entry *entry, int parts)
{
    const Node *node = entry->node;
    int length = parts & WITHOUT_PARAMETERS ? length_without_parameters(entry->name)
                 : parts & BY_NAME          ? INT_MAX
                                            : 0;
    g_autofree char *key = g_strdup_printf("%s/%s/%" PRIu64 "/%" PRIu64 "/%.*s", entry->object,
                                           parts & BY_FILE ? file_name(node->position.file) : "",
                                           parts & BY_SELF ? node->self : 0,
                                           parts & BY_CALLS ? node->calls : 0, length, entry->name);
    Group *group = g_hash_table_lookup(groups, key);
    if (!group)
        g_hash_table_insert(groups, g_steal_pointer(&key), group = g_new0(Group, 1));
    return group;
}

static bool is_match(const Round *round, const Group *group)
{
    if (round->only_pairs)
        return group->counts[SIDE_OLD] == 1 && group->counts[SIDE_NEW] == 1;
    return round->takes_rest || (group->counts[SIDE_OLD] && group->counts[SIDE_NEW]);
}

static void match_round(const Round *round, GArray *entries, Matching *matching)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree Group **group_of = g_new0(Group *, entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->is_matched || entry->is_nameless != round->is_for_nameless)
            continue;
        group_of[i] = find_group(groups, entry, round->key);
        group_of[i]->counts[entry->side]++;
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        Group *group = group_of[i];
        if (!group || !is_match(round, group))
            continue;
        entry->is_matched = true;
        if (!group->number)
            group->number = g_array_set_size(matching->matches, matching->matches->len + 1)->len;
        matching->match_of[entry->side][entry->node->index] = group->number - 1;
    }
}

static void add_figures(const Matching *matching, Side side, const Node *node)
{
    const guint *match_of = matching->match_of[side];
    Match *match = &g_array_index(matching->matches, Match, match_of[node->index]);
    if (!match->dearest[side] || node->self > match->dearest[side]->self)
        match->dearest[side] = node;
    match->nodes[side] = g_slist_prepend(match->nodes[side], (Node *)node);
    match->self[side] += node->self;
    match->calls[side] += node->calls;
    for (guint i = 0; i < node->costs->len; i++) {
        const Node *callee = node_cost(node, i)->callee;
        if (callee && callee != node && match_of[callee->index] == match_of[node->index])
            match->calls[side] -= node_cost(node, i)->calls;
    }
}

Matching matching_make(const Profile *old, const Profile *new)
{
    Matching matching = {{old, new},
                         g_array_new(FALSE, TRUE, sizeof(Match)),
                         {g_new0(guint, old->nodes->len), g_new0(guint, new->nodes->len)}};
    g_autoptr(GStringChunk) text = g_string_chunk_new(4096);
    g_autoptr(GArray) entries = make_entries(text, matching.profiles);
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        match_round(&rounds[i], entries, &matching);
    for (guint i = 0; i < entries->len; i++)
        add_figures(&matching, g_array_index(entries, Entry, i).side,
                    g_array_index(entries, Entry, i).node);
    return matching;
}

void matching_clear(Matching *matching)
{
    for (guint i = 0; i < matching->matches->len; i++)
        for (Side side = SIDE_OLD; side < SIDES; side++)
            g_slist_free(g_array_index(matching->matches, Match, i).nodes[side]);
    g_array_unref(matching->matches);
    g_free(matching->match_of[SIDE_OLD]);
    g_free(matching->match_of[SIDE_NEW]);
}
