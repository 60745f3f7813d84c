/*
 * Our files name their run. Callgrind's do not, nor do those of our first releases, so they are
 * placed by their names: FILE[.PID][.execN][.PART][-THREAD], where each number must agree with the
 * header. So bench.2 is a dump of bench only if it says "part: 2" and has the same process.
 */
#include "analysis/run_folder.h"

#include "profile/format.h"
#include "profile/read_callgrind.h"

#include <inttypes.h>

static void file_free(void *data)
{
    RunFile *file = data;
    g_free(file->path);
    g_free(file->stem);
    g_free(file->pattern);
    profile_free(file->header);
    g_clear_error(&file->error);
    g_clear_pointer(&file->run, g_ptr_array_unref);
    g_free(file);
}

static void folder_free(void *data)
{
    RunFolder *folder = data;
    g_ptr_array_unref(folder->files);
    g_hash_table_unref(folder->by_name);
    g_free(folder);
}

RunFolders *run_folders_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, folder_free);
}

bool run_file_is_dump(const Profile *header)
{
    return header->trigger && !g_str_equal(header->trigger, TRIGGER_TERMINATION);
}

static bool cut_suffix(char *name, const char *suffix)
{
    bool has_it = g_str_has_suffix(name, suffix);
    if (has_it)
        name[strlen(name) - strlen(suffix)] = '\0';
    return has_it;
}

static bool cut_number(char *name, const char *before, int digits, unsigned number)
{
    g_autofree char *suffix = g_strdup_printf("%s%0*u", before, digits, number);
    return cut_suffix(name, suffix);
}

/* Returns the N of a last ".execN", or 0. */
static unsigned cut_exec(char *name)
{
    const char *last = g_strrstr(name, ".exec");
    unsigned number = last ? (unsigned)strtoul(last + strlen(".exec"), NULL, 10) : 0;
    return number && cut_number(name, ".exec", 1, number) ? number : 0;
}

static char *pattern_of(const char *stem, size_t name_start, pid_t pid)
{
    g_autofree char *digits = g_strdup_printf("%d", pid);
    GString *pattern = g_string_new_len(stem, (gssize)name_start);
    for (const char *at = stem + name_start; *at;) {
        size_t length = strspn(at, "0123456789");
        if (pid && length == strlen(digits) && g_str_has_prefix(at, digits))
            g_string_append(pattern, "%p");
        else
            g_string_append_len(pattern, at, (gssize)MAX(length, 1));
        at += MAX(length, 1);
    }
    return g_string_free(pattern, FALSE);
}

static void read_name(RunFile *file, size_t name_start)
{
    Profile *header = file->header;
    char *name = file->stem + name_start;
    cut_suffix(name, ".gz");
    while (header->origin != ORIGIN_FOREIGN_FILE && header->pid && strchr(name, '.') &&
           cut_suffix(name, "+"))
        continue;
    if (header->thread)
        cut_number(name, "-", 2, header->thread);
    bool is_dump = run_file_is_dump(header);
    bool is_named_dump = is_dump && cut_number(name, ".", 1, header->part);
    unsigned exec_number = header->origin == ORIGIN_FOREIGN_FILE ? 0 : cut_exec(name);
    file->pattern = pattern_of(file->stem, name_start, header->pid);
    if (!header->lineage.run)
        header->lineage.exec_number = exec_number;
    file->is_first = !is_dump && !header->lineage.exec_number && !header->lineage.parent;
    file->is_renamed =
        !file->is_first && !is_named_dump && !exec_number && g_str_equal(file->stem, file->pattern);
}

static void add_to(GHashTable *lists, const char *key, RunFile *file)
{
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list)
        g_hash_table_insert(lists, g_strdup(key), list = g_ptr_array_new());
    if (!list->len || list->pdata[list->len - 1] != file)
        g_ptr_array_add(list, file);
}

static GHashTable *lists_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void add_file(RunFolder *folder, const char *directory, const char *name)
{
    RunFile *file = g_new0(RunFile, 1);
    file->path = g_strconcat(directory, name, NULL);
    file->stem = g_strdup(file->path);
    file->header = read_callgrind_header(file->path, &file->error);
    g_ptr_array_add(folder->files, file);
    if (!file->header)
        return;
    read_name(file, strlen(directory));
    add_to(folder->by_name, file->path, file);
    add_to(folder->by_name, file->stem, file);
    add_to(folder->by_name, file->pattern, file);
}

/* For FILE.PID from one of our first releases: FILE, unless that is of another run. */
static const RunFile *find_first_process(const RunFolder *folder, const RunFile *file)
{
    g_autofree char *stem = g_strdup(file->stem);
    if (file->header->origin == ORIGIN_FOREIGN_FILE ||
        !cut_number(stem, ".", 1, (unsigned)file->header->pid))
        return NULL;
    const GPtrArray *named = g_hash_table_lookup(folder->by_name, stem);
    for (guint i = 0; named && i < named->len; i++) {
        const RunFile *first = named->pdata[i];
        if (first->is_first && !first->header->lineage.run &&
            first->header->origin == file->header->origin)
            return first;
    }
    return NULL;
}

static void sort_into_runs(const RunFolder *folder)
{
    g_autoptr(GHashTable) runs = lists_new();
    for (guint i = 0; i < folder->files->len; i++) {
        RunFile *file = folder->files->pdata[i];
        if (!file->header)
            continue;
        const RunFile *first = file->header->lineage.run ? NULL : find_first_process(folder, file);
        file->is_first &= !first;
        first = first ? first : file;
        g_autofree char *key = file->header->lineage.run
                                   ? g_strdup_printf("%" PRIu64, file->header->lineage.run)
                                   : g_strdup_printf("%d %s", first->header->pid, first->stem);
        add_to(runs, key, file);
        file->run = g_ptr_array_ref(g_hash_table_lookup(runs, key));
    }
    /* Under a name with %p, a child of vfork is such a run, and starts at FILE.exec1. */
    for (guint i = 0; i < folder->files->len; i++) {
        RunFile *file = folder->files->pdata[i];
        if (file->header && !file->header->lineage.run && file->header->lineage.exec_number == 1 &&
            file->run->pdata[0] == file && !g_str_equal(file->stem, file->pattern))
            file->is_first = !run_file_is_dump(file->header);
    }
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

const RunFolder *run_folder_read(RunFolders *folders, const char *directory, const char *prefix)
{
    g_autofree char *start = g_strconcat(directory, prefix, NULL);
    RunFolder *folder = g_hash_table_lookup(folders, start);
    if (folder)
        return folder;
    folder = g_new(RunFolder, 1);
    *folder = (RunFolder){g_ptr_array_new_with_free_func(file_free), lists_new()};
    g_hash_table_insert(folders, g_steal_pointer(&start), folder);

    g_autoptr(GDir) listing = g_dir_open(*directory ? directory : ".", 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_strconcat(directory, name, NULL);
        if (g_str_has_prefix(name, prefix) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, by_text);
    for (guint i = 0; i < names->len; i++)
        add_file(folder, directory, names->pdata[i]);
    sort_into_runs(folder);
    return folder;
}
