#include "analysis/run_check.h"

#include "analysis/assess.h"
#include "analysis/load.h"

RunCheck run_check_new(void)
{
    return (RunCheck){.folders = run_folders_new(),
                      .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .others = g_ptr_array_new(),
                      .remarks = g_ptr_array_new_with_free_func(g_free)};
}

void run_check_clear(RunCheck *check)
{
    g_hash_table_unref(check->folders);
    g_hash_table_unref(check->seen);
    g_ptr_array_unref(check->others);
    g_ptr_array_unref(check->remarks);
}

static void add_flaw(RunCheck *check, const char *path, const char *kind, const char *why)
{
    g_ptr_array_add(check->remarks, g_strdup_printf("%s: %s: %s", path, kind, why));
    check->has_flawed = true;
}

static void add_run(RunCheck *check, const char *path, const RunFiles *run)
{
    if (run->missing)
        add_flaw(check, path, "partial", run->missing);
    for (guint i = 0; i < run->files->len; i++)
        g_ptr_array_add(check->others, ((RunFile *)run->files->pdata[i])->path);
}

static const RunFile *first_of(const RunFiles *run)
{
    return run->files->len ? run->files->pdata[0] : NULL;
}

GStrv run_check_expand(RunCheck *check, char *const *paths)
{
    GPtrArray *expanded = g_ptr_array_new();
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *const *path = paths; *path; path++)
        g_hash_table_add(given, *path);
    for (char *const *path = paths; *path; path++) {
        g_auto(RunFiles) run = run_files_find(check->folders, *path);
        if (!first_of(&run) || g_str_equal(first_of(&run)->path, *path)) {
            g_ptr_array_add(expanded, g_strdup(*path));
            continue;
        }
        for (guint i = 0; i < run.files->len; i++)
            if (g_hash_table_add(given, ((RunFile *)run.files->pdata[i])->path))
                g_ptr_array_add(expanded, g_strdup(((RunFile *)run.files->pdata[i])->path));
    }
    g_ptr_array_add(expanded, NULL);
    return (GStrv)g_ptr_array_free(expanded, FALSE);
}

void run_check_add(RunCheck *check, const char *path, const Profile *profile)
{
    g_hash_table_add(check->seen, g_strdup(path));
    g_auto(RunFiles) run = run_files_find(check->folders, path);
    /* A glob of the threads' files names their run too. */
    if (first_of(&run) && first_of(&run)->is_first && profile->thread == 1) {
        const char *stem = first_of(&run)->stem;
        run_files_clear(&run);
        run = run_files_find(check->folders, stem);
    }
    run_files_confirm(&run, profile);
    add_run(check, path, &run);
    for (guint i = 0; i < run.warnings->len; i++) {
        const Warning *warning = &g_array_index(run.warnings, Warning, i);
        if (!g_str_equal(warning->kind, WARNING_PART_OF_RUN) &&
            !g_str_equal(warning->kind, WARNING_POSSIBLE_CHILD))
            g_ptr_array_add(check->remarks, g_strconcat("warning: ", warning->message, NULL));
    }
}

void run_check_finish(RunCheck *check)
{
    for (guint i = 0; i < check->others->len; i++) {
        const char *path = check->others->pdata[i];
        if (!g_hash_table_add(check->seen, g_strdup(path)))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = load_profile(path, NULL, &error);
        if (!profile) {
            add_flaw(check, path, "unreadable", error->message);
            continue;
        }
        check->has_costs |= !assess_is_empty(profile);
        if (profile->partial)
            add_flaw(check, path, "partial", profile->partial);
        if (assess_is_damaged(profile))
            add_flaw(check, path, "damaged", "the linker's resolver was not recognised");
    }
}
