#include "analysis/run_files.h"

#include <inttypes.h>
#include <sys/stat.h>

enum {
    MOST_LAUNCHING_COST = 200000
};

bool run_files_is_launcher(const Profile *profile)
{
    return profile->lineage.parent && !profile->lineage.exec_number &&
           profile->lineage.went_on_to_exec && profile->part == 1 &&
           profile->total <= MOST_LAUNCHING_COST;
}

static RunFiles run_files_new(void)
{
    return (RunFiles){g_ptr_array_new(), warnings_new(), NULL};
}

void run_files_clear(RunFiles *run)
{
    g_clear_pointer(&run->files, g_ptr_array_unref);
    g_clear_pointer(&run->warnings, g_array_unref);
    g_clear_pointer(&run->missing, g_free);
}

static char *name_files(const GPtrArray *files, guint from)
{
    const RunFile *first = files->pdata[from];
    guint more = files->len - from - 1;
    return more ? g_strdup_printf("%s and %u more", first->path, more) : g_strdup(first->path);
}

static char *find_missing(guint found, uint64_t written)
{
    if (!written)
        return g_strdup("the last file of its run is missing, or a process is still running");
    return found < written ? g_strdup_printf("its run wrote %" PRIu64 " files, and only %u %s here",
                                             written, found, found == 1 ? "is" : "are")
                           : NULL;
}

/* With no run in the header, all that tells is that children get higher ids than their parent. */
static bool is_stale(const Profile *first, const Profile *other)
{
    if (first->lineage.run || other->pid != first->pid)
        return !first->lineage.run && other->pid < first->pid;
    return !first->thread != !other->thread ||
           (other->lineage.exec_number == first->lineage.exec_number && run_file_is_dump(other) &&
            other->part >= first->part);
}

/* A child of vfork counts in its parent's file until it calls exec, and may never have its own. */
static void warn_of_unfollowed(RunFiles *run)
{
    g_autoptr(GHashTable) children = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint64_t made = 0;
    for (guint i = 0; i < run->files->len; i++) {
        const Profile *header = ((const RunFile *)run->files->pdata[i])->header;
        if (header->lineage.parent)
            g_hash_table_add(children, (void *)&header->lineage.process);
        if (header->thread <= 1 && !run_file_is_dump(header))
            made = cost_sum(made, header->lineage.children);
    }
    guint found = g_hash_table_size(children);
    if (made > found && !run->missing)
        warnings_add(run->warnings, "not-followed", 0,
                     "%" PRIu64 " of the run's %" PRIu64 " children left no profile; "
                     "--trace-children=yes follows the programs that they start",
                     made - found, made);
}

static void add_run(RunFiles *run, const RunFile *first, GPtrArray *stale)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t written = 0;
    guint dumps = 0;
    for (guint i = 0; i <= first->run->len; i++) {
        const RunFile *file = i ? first->run->pdata[i - 1] : first;
        const Profile *header = file->header;
        if (is_stale(first->header, header)) {
            g_ptr_array_add(stale, (RunFile *)file);
            continue;
        }
        /* A copy of a file counts once. */
        if (!g_hash_table_add(taken, g_strdup_printf("%" PRIu64 " %d %" PRIu64 " %u %u",
                                                     header->lineage.process, header->pid,
                                                     header->lineage.exec_number, header->part,
                                                     header->thread)))
            continue;
        g_ptr_array_add(run->files, (RunFile *)file);
        written = MAX(written, header->lineage.files);
        dumps += header->pid == first->header->pid && run_file_is_dump(header);
    }
    if (first->header->lineage.run)
        run->missing = find_missing(run->files->len, written);
    else if (dumps + 1 < first->header->part)
        warnings_add(run->warnings, "missing-dump", 0,
                     "%s is part %u of its run, and earlier parts are missing", first->path,
                     first->header->part);
    warn_of_unfollowed(run);
}

static int newest_first(const void *left, const void *right)
{
    const RunFile *a = *(RunFile *const *)left, *b = *(RunFile *const *)right;
    int order = COMPARE(b->header->written, a->header->written);
    return order ? order : strcmp(a->path, b->path);
}

RunFiles run_files_gather(const GPtrArray *firsts)
{
    RunFiles run = run_files_new();
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)firsts, NULL, NULL);
    g_ptr_array_sort(sorted, newest_first);
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    const RunFile *newest = sorted->pdata[0];
    if (!newest->is_first) {
        g_ptr_array_add(run.files, (RunFile *)newest);
        return run;
    }
    for (guint i = 0; i < sorted->len; i++) {
        RunFile *first = sorted->pdata[i];
        if (!g_hash_table_add(runs, first->run))
            continue;
        /* Under a name with %p, each process of such a run looks like a first one. */
        bool may_be_child = !first->header->lineage.run && !newest->header->lineage.run;
        if (g_hash_table_add(stems, first->stem) && (!i || may_be_child))
            add_run(&run, first, stale);
        else
            g_ptr_array_add(stale, first);
    }
    if (stale->len) {
        g_autofree char *names = name_files(stale, 0);
        warnings_add(run.warnings, "stale-files", 0, "left out as from an earlier run: %s", names);
    }
    g_autoptr(GPtrArray) guessed = g_ptr_array_new();
    for (guint i = 0; !newest->header->lineage.run && i < run.files->len; i++)
        if (((RunFile *)run.files->pdata[i])->header->pid != newest->header->pid)
            g_ptr_array_add(guessed, run.files->pdata[i]);
    if (guessed->len) {
        g_autofree char *names = name_files(guessed, 0);
        warnings_add(run.warnings, "guessed-run", 0,
                     "counted by name alone, since the files do not state their run: %s", names);
    }
    return run;
}

static void warn_of_namesakes(RunFiles *run, const RunFolder *folder, const RunFile *file)
{
    const GPtrArray *alike = g_hash_table_lookup(folder->by_name, file->pattern);
    for (guint i = 0; !file->header->lineage.run && i < alike->len; i++) {
        const RunFile *other = alike->pdata[i];
        if (other->header->lineage.run || other->header->pid <= file->header->pid ||
            g_str_equal(file->stem, file->pattern))
            continue;
        warnings_add(run->warnings, WARNING_POSSIBLE_CHILD, 0,
                     "%s does not state its run, so %s is left out though it may be a child's; the "
                     "name %s takes in all such files",
                     file->path, other->path, file->pattern);
        return;
    }
}

static RunFiles find_in(const RunFolder *folder, const char *path, bool exists)
{
    const GPtrArray *named = g_hash_table_lookup(folder->by_name, path);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    const RunFile *exact = NULL;
    for (guint i = 0; named && i < named->len; i++) {
        RunFile *file = named->pdata[i];
        exact = g_str_equal(file->path, path) ? file : exact;
        if (file->is_first && (!exists || file == exact || file->header->thread))
            g_ptr_array_add(firsts, file);
    }
    bool is_part = exact && (!exact->is_first || (exact->header->thread && /* FILE-01 */
                                                  !g_str_equal(exact->stem, path)));
    RunFiles run = is_part || !firsts->len ? run_files_new() : run_files_gather(firsts);
    if (is_part)
        g_ptr_array_add(run.files, (RunFile *)exact);
    if (is_part && exact->run->len > 1)
        warnings_add(run.warnings, WARNING_PART_OF_RUN, 0,
                     "%s is one of the %u files of a run, and the others are left out", path,
                     exact->run->len);
    else if (exact)
        warn_of_namesakes(&run, folder, exact);
    return run;
}

RunFiles run_files_find(RunFolders *folders, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (g_str_equal(path, "-") || (exists && !S_ISREG(status.st_mode)))
        return run_files_new();
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    g_autofree char *directory = g_strndup(path, (gsize)(name - path));
    /* Most directories hold other things too, so look first among the names that start alike. */
    g_autofree char *prefix = g_strndup(name, strcspn(name, ".%-0123456789"));
    RunFiles run = find_in(run_folder_read(folders, directory, prefix), path, exists);
    if (run.missing) {
        run_files_clear(&run);
        run = find_in(run_folder_read(folders, directory, ""), path, exists);
    }
    return run;
}

void run_files_confirm(RunFiles *run, const Profile *first)
{
    if (!run->files->len) {
        bool is_first = first->lineage.run && !first->lineage.parent &&
                        !first->lineage.exec_number && !first->thread;
        if (is_first && !run_file_is_dump(first))
            run->missing = find_missing(1, first->lineage.files);
    } else if (((RunFile *)run->files->pdata[0])->header->lineage.run && !first->lineage.run) {
        run_files_clear(run);
        *run = run_files_new();
    }
}
