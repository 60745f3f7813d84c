#include "profile/inlined.h"

static guint hash_link(const void *key)
{
    const Inlined *link = key;
    guint hash = inlined_number(link->outer) * 65599 + g_direct_hash(link->name);
    return (hash * 31 + g_direct_hash(link->file)) * 31 + (guint)link->line;
}

static gboolean same_link(const void *left, const void *right)
{
    const Inlined *a = left, *b = right;
    return a->outer == b->outer && a->name == b->name && a->file == b->file && a->line == b->line;
}

const Inlined *inlined_intern_kept(Profile *profile, const Inlined *outer, const char *name,
                                   const char *file, int line)
{
    Inlined key = {.name = name,
                   .file = file,
                   .line = MAX(line, 0),
                   .outer = outer,
                   .number = profile->links->len + 1,
                   .depth = outer ? outer->depth + 1 : 1};
    if (key.depth > MOST_INLINED_DEPTH)
        return outer;
    if (!profile->link_set)
        profile->link_set = g_hash_table_new(hash_link, same_link);
    Inlined *link = g_hash_table_lookup(profile->link_set, &key);
    if (!link) {
        link = g_memdup2(&key, sizeof key);
        g_ptr_array_add(profile->links, link);
        g_hash_table_add(profile->link_set, link);
    }
    return link;
}

const Inlined *inlined_intern(Profile *profile, const Inlined *outer, const char *name,
                              const char *file, int line)
{
    return inlined_intern_kept(profile, outer, profile_text(profile, name && *name ? name : "???"),
                               profile_text(profile, file), line);
}
