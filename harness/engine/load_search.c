#include "engine/load_search.h"

struct LoadSearch {
    GStringChunk *text;
    GArray *directories; /* SearchedDirectory */
    GHashTable *numbers; /* a directory, or a subdirectory that counts with one -> index + 1 */
    char *sought;        /* the file name of the last failed open; NULL between searches */
    uint64_t failed_opens;
    guint last;        /* the number of the directory that this search tried last, or 0 */
    bool is_unfolding; /* it is trying the subdirectories of `last` for the first time */
};

LoadSearch *load_search_new(void)
{
    LoadSearch *search = g_new0(LoadSearch, 1);
    search->text = g_string_chunk_new(1024);
    search->directories = g_array_new(FALSE, FALSE, sizeof(SearchedDirectory));
    search->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    return search;
}

void load_search_free(LoadSearch *search)
{
    g_hash_table_unref(search->numbers);
    g_array_unref(search->directories);
    g_string_chunk_free(search->text);
    g_free(search->sought);
    g_free(search);
}

static SearchedDirectory *directory_at(const LoadSearch *search, guint number)
{
    return &g_array_index(search->directories, SearchedDirectory, number - 1);
}

static guint number_of(const LoadSearch *search, const char *directory)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(search->numbers, directory));
}

static guint add_directory(LoadSearch *search, const char *path)
{
    SearchedDirectory directory = {.path = g_string_chunk_insert_const(search->text, path)};
    if (!number_of(search, path))
        g_hash_table_insert(
            search->numbers, (char *)directory.path,
            GUINT_TO_POINTER(g_array_append_val(search->directories, directory)->len));
    return number_of(search, path);
}

/*
 * glibc tries the subdirectories of a directory first, and starts with one under glibc-hwcaps/ or
 * tls/: for DIR, as DIR/glibc-hwcaps/x86-64-v3, DIR/tls/x86_64, DIR/tls, DIR/x86_64 and DIR.
 */
static guint find_directory(LoadSearch *search, const char *path)
{
    guint number = number_of(search, path);
    if (number) {
        search->is_unfolding = false;
        return number;
    }
    if (search->is_unfolding && g_str_has_prefix(path, directory_at(search, search->last)->path)) {
        number = search->last;
    } else {
        g_autofree char *base = g_strconcat(path, "/", NULL);
        char *end = g_strrstr(base, "/glibc-hwcaps/");
        end = end ? end : g_strrstr(base, "/tls/");
        search->is_unfolding = end != NULL;
        *(end ? end : strrchr(base, '/')) = '\0';
        number = add_directory(search, base);
    }
    g_hash_table_insert(search->numbers, g_string_chunk_insert_const(search->text, path),
                        GUINT_TO_POINTER(number));
    return number;
}

bool load_search_goes_on(const LoadSearch *search, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return !search->sought || g_str_equal(name, search->sought);
}

void load_search_note_open(LoadSearch *search, const char *path, bool has_failed, uint64_t cost)
{
    g_autofree char *parent = g_path_get_dirname(path);
    guint number = find_directory(search, parent);
    SearchCosts *costs = &directory_at(search, number)->costs;
    costs->searches += number != search->last;
    search->last = number;
    if (!has_failed) {
        costs->found++;
        return;
    }
    costs->failed_opens++;
    if (search->failed_opens++) {
        costs->timed_opens++;
        costs->timed_cost += cost;
    } else {
        search->sought = g_path_get_basename(path);
    }
}

uint64_t load_search_end(LoadSearch *search)
{
    uint64_t failed_opens = search->failed_opens;
    g_clear_pointer(&search->sought, g_free);
    search->failed_opens = search->last = 0;
    search->is_unfolding = false;
    return failed_opens;
}

void load_search_give(const LoadSearch *search, Profile *profile)
{
    for (guint number = 1; number <= search->directories->len; number++) {
        SearchedDirectory directory = *directory_at(search, number);
        directory.path = profile_text(profile, directory.path);
        g_array_append_val(profile->loading.directories, directory);
    }
}
