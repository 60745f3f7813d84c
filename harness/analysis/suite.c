#include "analysis/suite.h"

#include "analysis/pairing.h"

typedef struct {
    RunFolders *folders;
    size_t root_lengths[SIDES];
    GArray *candidates;
    GPtrArray *firsts;     /* RunFile, one for each candidate */
    GPtrArray *unreadable; /* RunFile */
    GPtrArray *unreadable_names;
    GArray *warnings;
} Search;

enum {
    KEY_PATTERN_AND_COMMAND,
    KEY_PATTERN_AND_BARE_COMMAND,
    KEY_NAME,
    KEY_PATTERN_AND_PROGRAM,
    KEY_PATTERN
};

/* A process's id differs from run to run, so under a name with %p the command has to tell. */
static void add_first(Search *search, Side side, const RunFile *file)
{
    const char *name = file->stem + search->root_lengths[side];
    const char *pattern = file->pattern + search->root_lengths[side];
    Candidate candidate = {.side = side, .keys[KEY_NAME] = g_strdup(name)};
    if (g_str_equal(name, pattern)) {
        candidate.keys[0] = g_strdup(name);
    } else {
        const char *command = file->header->command ? file->header->command : "?";
        g_autofree char *bare = pairing_bare_command(command), *program = pairing_program(command);
        candidate.keys[KEY_PATTERN_AND_COMMAND] = g_strdup_printf("%s: %s", pattern, command);
        candidate.keys[KEY_PATTERN_AND_BARE_COMMAND] = g_strdup_printf("%s: %s", pattern, bare);
        candidate.keys[KEY_PATTERN_AND_PROGRAM] = g_strdup_printf("%s: %s", pattern, program);
        candidate.keys[KEY_PATTERN] = g_strdup(pattern);
    }
    g_array_append_val(search->candidates, candidate);
    g_ptr_array_add(search->firsts, (RunFile *)file);
}

static void add_files(Search *search, Side side, const RunFolder *folder)
{
    g_autoptr(GHashTable) headed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < folder->files->len; i++)
        if (((const RunFile *)folder->files->pdata[i])->is_first)
            g_hash_table_add(headed, ((const RunFile *)folder->files->pdata[i])->run);
    for (guint i = 0; i < folder->files->len; i++) {
        RunFile *file = folder->files->pdata[i];
        if (!file->header) {
            /* Callgrind leaves FILE empty beside FILE-01, and a hidden file is no benchmark. */
            if (g_hash_table_contains(folder->by_name, file->path) ||
                strrchr(file->path, '/')[1] == '.')
                continue;
            g_ptr_array_add(search->unreadable, file);
            g_ptr_array_add(search->unreadable_names, file->path + search->root_lengths[side]);
            continue;
        }
        bool is_stray = !g_hash_table_contains(headed, file->run);
        if (file->is_first || (is_stray && file->is_renamed)) {
            add_first(search, side, file);
        } else if (is_stray) {
            g_hash_table_add(headed, file->run);
            warnings_add(search->warnings, "stale-files", 0,
                         "left out, since the first file of its run is not there: %s%s", file->path,
                         file->run->len > 1 ? " and the rest of that run" : "");
        }
    }
}

static bool add_tree(Search *search, Side side, const char *root, GError **error)
{
    g_autoptr(GPtrArray) directories = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(directories, g_strconcat(root, g_str_has_suffix(root, "/") ? "" : "/", NULL));
    search->root_lengths[side] = strlen(directories->pdata[0]);
    for (guint i = 0; i < directories->len; i++) {
        const char *directory = directories->pdata[i];
        g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
        if (!listing)
            return fail_errno(error, directory);
        for (const char *name; (name = g_dir_read_name(listing));) {
            g_autofree char *path = g_strconcat(directory, name, NULL);
            if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR) &&
                !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(directories, g_strconcat(path, "/", NULL));
        }
        add_files(search, side, run_folder_read(search->folders, directory, ""));
    }
    return true;
}

static void clear_benchmark(void *data)
{
    Benchmark *benchmark = data;
    g_free(benchmark->name);
    g_ptr_array_unref(benchmark->firsts[SIDE_OLD]);
    g_ptr_array_unref(benchmark->firsts[SIDE_NEW]);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const Benchmark *)left)->name, ((const Benchmark *)right)->name);
}

static GArray *make_benchmarks(const Search *search)
{
    GArray *benchmarks = g_array_new(FALSE, TRUE, sizeof(Benchmark));
    g_array_set_size(benchmarks, pairing_run(search->candidates, KEY_NAME));
    g_array_set_clear_func(benchmarks, clear_benchmark);
    /* Backwards, so that the new side gives the name. */
    for (guint i = search->candidates->len; i-- > 0;) {
        const Candidate *candidate = &g_array_index(search->candidates, Candidate, i);
        Benchmark *benchmark = &g_array_index(benchmarks, Benchmark, candidate->pair);
        if (!benchmark->name)
            *benchmark =
                (Benchmark){g_strdup(candidate->keys[0]), {g_ptr_array_new(), g_ptr_array_new()}};
        g_ptr_array_add(benchmark->firsts[candidate->side], search->firsts->pdata[i]);
    }
    g_array_sort(benchmarks, by_name);
    return benchmarks;
}

static bool check_unreadable(const Search *search, const GArray *benchmarks, GError **error)
{
    for (guint i = 0; i < search->unreadable->len; i++) {
        const RunFile *file = search->unreadable->pdata[i];
        Benchmark key = {.name = search->unreadable_names->pdata[i]};
        if (g_array_binary_search((GArray *)benchmarks, &key, by_name, NULL))
            return fail(error, "%s", file->error->message);
        warnings_add(search->warnings, "not-a-profile", 0, "left out: %s", file->error->message);
    }
    return true;
}

GArray *suite_find(RunFolders *folders, const char *const directories[SIDES], GArray *warnings,
                   GError **error)
{
    g_autoptr(GArray) candidates = pairing_new();
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) unreadable = g_ptr_array_new();
    g_autoptr(GPtrArray) unreadable_names = g_ptr_array_new();
    Search search = {folders, {0}, candidates, firsts, unreadable, unreadable_names, warnings};
    for (Side side = SIDE_OLD; side < SIDES; side++)
        if (!add_tree(&search, side, directories[side], error))
            return NULL;
    g_autoptr(GArray) benchmarks = make_benchmarks(&search);
    return check_unreadable(&search, benchmarks, error) ? g_steal_pointer(&benchmarks) : NULL;
}
