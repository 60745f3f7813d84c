/* The notes that hold chains of inlined functions, and stacks. format.h describes them. */
#include "profile/format.h"
#include "profile/inlined.h"
#include "profile/reader.h"
#include "profile/stacks.h"

#include <inttypes.h>

/* Reads the number of something in `table`. 0 stands for NULL. */
static bool read_known(Reader *reader, const char **at, GHashTable *table, const char *what,
                       void *known, GError **error)
{
    uint64_t number;
    if (!reader_number(reader, at, what, &number, error))
        return false;
    void *value = number <= G_MAXUINT ? g_hash_table_lookup(table, GUINT_TO_POINTER(number)) : NULL;
    memcpy(known, &value, sizeof value);
    return value || !number ||
           reader_fail(reader, error, "%s, %" PRIu64 ", has not been defined", what, number);
}

static bool read_new_number(Reader *reader, const char **at, void **key, GError **error)
{
    uint64_t number;
    if (!reader_number(reader, at, "the number", &number, error))
        return false;
    *key = GUINT_TO_POINTER(number);
    return (number && number <= G_MAXUINT) ||
           reader_fail(reader, error, "the number must be from 1 to 2^32-1");
}

/* LINK FILE LINE */
static bool read_place(Reader *reader, const char **at, Position *place, GError **error)
{
    uint64_t line;
    if (!read_known(reader, at, reader->links, "the link", &place->inlined, error) ||
        !read_known(reader, at, reader->texts, "the file", &place->file, error) ||
        !reader_number(reader, at, "the line", &line, error))
        return false;
    place->line = line <= INT_MAX ? (int)line : 0;
    return true;
}

static bool read_text(Reader *reader, const char *at, GError **error)
{
    void *key;
    if (!read_new_number(reader, &at, &key, error))
        return false;
    g_hash_table_insert(reader->texts, key, (char *)profile_text(reader->profile, at));
    return true;
}

static bool read_link(Reader *reader, const char *at, GError **error)
{
    void *key;
    const char *name;
    Position call = {0};
    if (!read_new_number(reader, &at, &key, error) ||
        !read_known(reader, &at, reader->texts, "the name", &name, error) ||
        !read_place(reader, &at, &call, error))
        return false;
    if (!name)
        return reader_fail(reader, error, "an inlined function must have a name");
    const Inlined *link =
        inlined_intern_kept(reader->profile, call.inlined, name, call.file, call.line);
    g_hash_table_insert(reader->links, key, (Inlined *)link);
    return true;
}

static bool read_context(Reader *reader, const char *at, GError **error)
{
    Profile *profile = reader->profile;
    uint64_t distance, calls, cost;
    const Node *node;
    Position call = {0};
    if (!reader_number(reader, &at, "the distance to the parent", &distance, error) ||
        !read_known(reader, &at, reader->nodes, "the function", &node, error) ||
        !read_place(reader, &at, &call, error) ||
        !reader_number(reader, &at, "the count", &calls, error))
        return false;
    if (!node || distance > profile->contexts->len)
        return reader_fail(reader, error, "a context's function and parent must come before it");
    guint32 parent = distance ? profile->contexts->len - (guint32)distance : NO_CONTEXT;
    guint32 context = stacks_add_context(profile, parent, node, call, calls);
    for (const Inlined *link; *at; stacks_add_cost(profile, context, link, cost))
        if (!read_known(reader, &at, reader->links, "the link", &link, error) ||
            !reader_number(reader, &at, "a cost", &cost, error))
            return false;
    return true;
}

bool stacks_note(Reader *reader, const char *key, const char *value, bool *is_known, GError **error)
{
    *is_known = true;
    if (g_str_equal(key, NOTE_CONTEXT))
        return read_context(reader, value, error);
    if (g_str_equal(key, NOTE_IN))
        return read_known(reader, &value, reader->links, "the link", &reader->inlined, error);
    if (g_str_equal(key, NOTE_LINK))
        return read_link(reader, value, error);
    if (g_str_equal(key, NOTE_TEXT))
        return read_text(reader, value, error);
    *is_known = false;
    return true;
}

void stacks_check_total(Reader *reader)
{
    Profile *profile = reader->profile;
    uint64_t total = stacks_total(profile);
    if (!stacks_are_recorded(profile) || total == profile->total)
        return;
    warnings_add(profile->warnings, "bad-stacks", 0,
                 "the stacks are left out, since they add up to %" PRIu64 " and not to the total",
                 total);
    stacks_discard(profile);
}
