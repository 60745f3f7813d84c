/* The notes that hold a profile's `loading`. */
#include "profile/format.h"
#include "profile/reader.h"

static bool read_path(Reader *reader, const char **at, const char **path, GError **error)
{
    const char *end = *at + strcspn(*at, " \t");
    g_autofree char *text = **at == '=' ? g_uri_unescape_segment(*at + 1, end, NULL) : NULL;
    if (!text)
        return reader_fail(reader, error, "a path was expected, not '%.40s'", *at);
    *path = profile_text(reader->profile, text);
    *at = reader_skip_spaces(end);
    return true;
}

/* A later release may add words at the end of a line. */
static bool read_words(Reader *reader, const char **at, void *words, size_t size, GError **error)
{
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        if (!reader_number(reader, at, "a figure", (uint64_t *)words + i, error))
            return false;
    return true;
}

static bool read_load(Reader *reader, const char *at, GError **error)
{
    GArray *loads = reader->profile->loading.loads;
    Load load;
    if (!read_path(reader, &at, &load.path, error) || !read_path(reader, &at, &load.name, error) ||
        !reader_number(reader, &at, "an identity", &load.identity, error) ||
        !reader_number(reader, &at, "a kind of object", &load.kind, error) ||
        !reader_number(reader, &at, "an object's number", &load.opener, error) ||
        !read_words(reader, &at, &load.costs, sizeof load.costs, error))
        return false;
    if (MIN(load.kind, LOAD_AT_START) != MIN(loads->len, LOAD_AT_START) ||
        load.kind > LOAD_FOR_OPENED || load.opener > loads->len)
        return reader_fail(reader, error, "this loaded object is out of order");
    g_array_append_val(loads, load);
    return true;
}

static bool read_directory(Reader *reader, const char *at, GError **error)
{
    SearchedDirectory directory;
    if (!read_path(reader, &at, &directory.path, error) ||
        !read_words(reader, &at, &directory.costs, sizeof directory.costs, error))
        return false;
    g_array_append_val(reader->profile->loading.directories, directory);
    return true;
}

bool loading_note(Reader *reader, const char *key, const char *value, GError **error)
{
    Loading *loading = &reader->profile->loading;
    /* Profiles that were joined into one file have no one order of objects. */
    if (g_str_equal(key, NOTE_LOADING) && reader->loading_notes++)
        loading_forget(loading);
    if (reader->loading_notes != 1)
        return true;
    if (g_str_equal(key, NOTE_LOADING))
        return read_words(reader, &value, &loading->costs, sizeof loading->costs, error);
    if (g_str_equal(key, NOTE_LOAD))
        return read_load(reader, value, error);
    return !g_str_equal(key, NOTE_SEARCHED) || read_directory(reader, value, error);
}
