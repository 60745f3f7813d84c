#include "analysis/startup/search_advice.h"

#include <inttypes.h>

/* In instructions, as in effort.h. The run cannot time these, since they make no system call. */
enum {
    PRICE_OF_FIRST_OPEN = 230, /* of a search, if it fails */
    PRICE_OF_ENTRY = 275,      /* to read one entry of a path */
    PRICE_OF_BYTE = 33,        /* of that entry */
    PRICE_OF_PAIR = 10,        /* each entry is compared with those before it */
    PRICE_OF_SKIP = 7,         /* past a subdirectory that is known not to exist */
    MOST_NAMED = 3
};

/* One list of directories: an object's RPATH or RUNPATH, or else LD_LIBRARY_PATH. */
typedef struct {
    const Member *owner;    /* NULL for the variable */
    GPtrArray *directories; /* SearchedDirectory, in order */
} SearchPath;

static char *origin_of(const Member *member)
{
    return g_path_get_dirname(member->load->name);
}

static char *plain_path(const char *path)
{
    return g_canonicalize_filename(path, "/");
}

/* Adds each entry of its path that has no owner yet. $LIB and $PLATFORM are left as they are. */
static void add_entries(GHashTable *owners, const Member *member)
{
    const char *path = member_string(member, DT_RUNPATH);
    path = path ? path : member_string(member, DT_RPATH);
    g_auto(GStrv) entries = g_strsplit(path ? path : "", ":", -1);
    g_autofree char *origin = origin_of(member);
    for (char **entry = entries; *entry; entry++) {
        g_autoptr(GString) text = g_string_new(*entry);
        g_string_replace(text, "${ORIGIN}", origin, 0);
        g_string_replace(text, "$ORIGIN", origin, 0);
        g_autofree char *plain = plain_path(text->str);
        if (!g_hash_table_contains(owners, plain))
            g_hash_table_insert(owners, g_steal_pointer(&plain), (void *)member);
    }
}

static bool is_system_directory(const char *path)
{
    return g_regex_match_simple("^(/usr)?/lib(32|64|x32)?(/[^/]*-linux-[^/]*|/lp64d)?$", path,
                                G_REGEX_RAW, 0);
}

/* `passes` is the number of searches that got as far as the directory, or past it. */
static double directory_cost(const SearchedDirectory *directory, guint entries, uint64_t passes)
{
    const SearchCosts *costs = &directory->costs;
    double skips = (double)(passes - costs->searches) * (double)costs->failed_opens /
                   (double)MAX(costs->searches, 1);
    return (double)costs->timed_cost + skips * PRICE_OF_SKIP +
           ((double)costs->failed_opens - (double)costs->timed_opens) * PRICE_OF_FIRST_OPEN +
           PRICE_OF_ENTRY + PRICE_OF_BYTE * (double)strlen(directory->path) +
           PRICE_OF_PAIR * (double)entries;
}

/* Some directories of a path, and what dropping them would save. */
typedef struct {
    guint count;
    double saving;
    GString *names;
} Removal;

static void add_removal(Removal *removal, const SearchedDirectory *directory, double saving)
{
    removal->saving += saving;
    if (removal->count++ < MOST_NAMED)
        g_string_append_printf(removal->names, "%s%s", removal->count > 1 ? ", " : "",
                               directory->path);
    else if (removal->count == MOST_NAMED + 1)
        g_string_append(removal->names, ", ...");
}

static void add_advice(GArray *list, const Members *members, SearchPath path, double saving,
                       char *reason)
{
    Advice *advice =
        advice_add(list, ADVICE_SEARCH_PATH, path.owner ? path.owner : &members->all[LOAD_PROGRAM],
                   saving, path.owner ? "-Wl,-rpath" : "LD_LIBRARY_PATH", reason);
    if (!path.owner)
        g_ptr_array_set_size(advice->relink, 0);
}

static void advise(GArray *list, const Members *members, SearchPath path)
{
    guint count = path.directories->len, last_useful = 0;
    g_autofree uint64_t *passes = g_new0(uint64_t, count + 1);
    for (guint i = count; i-- > 0;) {
        const SearchCosts *costs = &((const SearchedDirectory *)path.directories->pdata[i])->costs;
        passes[i] = MAX(costs->searches, passes[i + 1]);
        last_useful = costs->found && !last_useful ? i : last_useful;
    }
    g_autoptr(GString) useless_names = g_string_new(NULL), useful_names = g_string_new(NULL);
    Removal useless = {.names = useless_names}, useful = {.names = useful_names};
    for (guint i = 0; i < count; i++) {
        const SearchedDirectory *directory = path.directories->pdata[i];
        double saving = directory_cost(directory, count, passes[i]);
        if (!directory->costs.found)
            add_removal(&useless, directory, saving);
        else
            add_removal(&useful, directory, i == last_useful ? 0 : saving);
    }
    if (useless.count)
        add_advice(list, members, path, useless.saving,
                   g_strdup_printf("Leave out the %u of its %u directories that gave no library in "
                                   "this run: %s.",
                                   useless.count, count, useless_names->str));
    if (useful.count > 1)
        add_advice(list, members, path, useful.saving,
                   g_strdup_printf("Put the libraries of these %u directories, or links to them, "
                                   "in one: %s.",
                                   useful.count, useful_names->str));
}

void search_advice_find(GArray *list, const Members *members)
{
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < members->count; i++)
        add_entries(owners, &members->all[i]);
    g_autoptr(GHashTable) paths =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    const GArray *directories = members->profile->loading.directories;
    for (guint i = 0; i < directories->len; i++) {
        SearchedDirectory *directory = &g_array_index(directories, SearchedDirectory, i);
        g_autofree char *plain = plain_path(directory->path);
        void *owner = g_hash_table_lookup(owners, plain);
        /* One with no failure may be no part of a path: the cache and dlopen give whole names. */
        if (!directory->costs.failed_opens || (!owner && is_system_directory(plain)))
            continue;
        if (!g_hash_table_contains(paths, owner))
            g_hash_table_insert(paths, owner, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(paths, owner), directory);
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, paths);
    for (void *owner, *entries; g_hash_table_iter_next(&all, &owner, &entries);)
        advise(list, members, (SearchPath){owner, entries});
}
