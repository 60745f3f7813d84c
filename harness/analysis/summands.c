#include "analysis/summands.h"

/*
 * A profile can have several functions of one name in one file, such as a C++ class's destructors.
 * One may call another, so adding their inclusive costs would count the callee twice. They stay
 * apart, and are matched between profiles by rank: the dearest with the dearest.
 */
typedef struct {
    const char *name, *object, *file;
    guint rank;
    Node *node;
    /* Kept in rank 0: the last profile that had this name, and how many times it did. */
    guint last_profile, uses;
} Summand;

static guint hash_summand(const void *key)
{
    const Summand *summand = key;
    guint hash = g_direct_hash(summand->name) * 31 + g_direct_hash(summand->object);
    return (hash * 31 + g_direct_hash(summand->file)) * 31 + summand->rank;
}

static gboolean same_summand(const void *left, const void *right)
{
    const Summand *a = left, *b = right;
    return a->name == b->name && a->object == b->object && a->file == b->file && a->rank == b->rank;
}

GHashTable *summands_new(void)
{
    return g_hash_table_new_full(hash_summand, same_summand, g_free, NULL);
}

static Summand *find_summand(GHashTable *summands, Profile *sum, Summand key)
{
    Summand *summand = g_hash_table_lookup(summands, &key);
    if (!summand) {
        key.node = profile_add_node(sum, key.name, key.object, (Position){.file = key.file});
        g_hash_table_add(summands, summand = g_memdup2(&key, sizeof key));
    }
    return summand;
}

Node **summands_find(GHashTable *summands, Profile *sum, const Profile *profile, guint number)
{
    Node **nodes = g_new(Node *, profile->nodes->len);
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        Summand key = {.name = profile_text(sum, node->name),
                       .object = profile_text(sum, node->object),
                       .file = profile_text(sum, node->position.file)};
        Summand *first = find_summand(summands, sum, key);
        key.rank = first->last_profile == number ? first->uses : 0;
        first->last_profile = number;
        first->uses = key.rank + 1;
        nodes[i] = key.rank ? find_summand(summands, sum, key)->node : first->node;
        nodes[i]->position.line = node->position.line;
    }
    return nodes;
}
