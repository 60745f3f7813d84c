#include "engine/task.h"

#include <unistd.h>

Task *task_new(const Study *study, ProcessHeader *header)
{
    Task *task = g_new0(Task, 1);
    task->study = study;
    task->header = header;
    task->pid = header->pid;
    task->pidfd = -1;
    task->warnings = warnings_new();
    task->outline = outline_new();
    task->given = g_ptr_array_new_with_free_func(counts_free);
    return task;
}

void task_free(Task *task)
{
    if (task->pidfd >= 0)
        close(task->pidfd);
    g_clear_pointer(&task->at_entry, g_ptr_array_unref);
    g_ptr_array_unref(task->given);
    outline_clear(&task->outline);
    g_array_unref(task->warnings);
    g_free(task->next_program);
    g_free(task->not_followed);
    g_free(task);
}

static bool has_setting(const Task *task, Setting setting)
{
    return task->study->store->header->settings & setting;
}

static GPtrArray *read_counts(Task *task, uint32_t first, uint32_t last)
{
    return counts_read(task->study->store, &task->header->record, &task->outline, first, last);
}

static const Counts *given_of(const Task *task, guint tally)
{
    return tally < task->given->len ? task->given->pdata[tally] : NULL;
}

void task_note_entry(Task *task)
{
    g_autoptr(GPtrArray) now = read_counts(task, 0, UINT32_MAX);
    g_clear_pointer(&task->at_entry, g_ptr_array_unref);
    task->at_entry = g_ptr_array_new_with_free_func(counts_free);
    for (guint i = 0; i < now->len; i++)
        g_ptr_array_add(task->at_entry, counts_since(now->pdata[i], given_of(task, i)));
    task->has_entered = true;
}

/* Returns what is new in each tally, and sets *early to the share from before the entry point. */
static GPtrArray *take_counts(Task *task, int tally, GPtrArray **early)
{
    bool is_one = tally != ALL_TALLIES && has_setting(task, SETTING_SEPARATE_THREADS);
    guint first = is_one ? (guint)tally : 0;
    g_autoptr(GPtrArray) now = read_counts(task, first, is_one ? first : UINT32_MAX);
    GPtrArray *added = g_ptr_array_new_with_free_func(counts_free);
    *early = g_ptr_array_new_with_free_func(counts_free);
    if (now->len && task->given->len < first + now->len)
        g_ptr_array_set_size(task->given, (gint)(first + now->len));
    for (guint i = 0; i < now->len; i++) {
        void **given = &task->given->pdata[first + i];
        g_ptr_array_add(added, counts_since(now->pdata[i], *given));
        if (!task->has_entered && !task->is_fork)
            g_ptr_array_add(*early, counts_since(now->pdata[i], *given));
        else if (task->at_entry && first + i < task->at_entry->len)
            g_ptr_array_add(*early, g_steal_pointer(&task->at_entry->pdata[first + i]));
        else
            g_ptr_array_add(*early, NULL);
        counts_free(*given);
        *given = g_steal_pointer(&now->pdata[i]);
    }
    return added;
}

void task_zero(Task *task, int tally)
{
    g_autoptr(GPtrArray) early = NULL;
    g_ptr_array_unref(take_counts(task, tally, &early));
}

static const char *header_text(Profile *profile, const char *text, size_t size)
{
    g_autofree char *copy = g_strndup(text, size);
    return profile_text(profile, copy);
}

static void copy_warnings(Profile *profile, const GArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = &g_array_index(warnings, Warning, i);
        warnings_add(profile->warnings, warning->kind, warning->vaddr, "%s", warning->message);
    }
}

static Profile *assemble_some(const Task *task, const GPtrArray *counts, guint first, guint count,
                              Detail detail)
{
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    for (guint i = first; i < first + count; i++)
        if (counts->pdata[i])
            g_ptr_array_add(some, counts->pdata[i]);
    Profile *profile = assemble_profile(task->study->catalogue, &task->outline, some, detail);
    const Catalogued *linker = catalogue_get(task->study->catalogue, task->header->identity.linker);
    if (linker && linker->is_linker)
        profile->linker = profile_text(profile, linker->file->path);
    return profile;
}

static Profile *make_profile(const Task *task, const GPtrArray *added, const GPtrArray *early,
                             guint first, guint count)
{
    Profile *profile = assemble_some(task, added, first, count, task->study->detail);
    profile->before_entry = assemble_some(task, early, first, count, DETAIL_FUNCTIONS);
    const Identity *identity = &task->header->identity;
    profile->pid = task->pid;
    profile->command = header_text(profile, identity->command, sizeof identity->command);
    profile->cpu = header_text(profile, identity->cpu, sizeof identity->cpu);
    profile->ignores_exits = has_setting(task, SETTING_IGNORE_EXITS);
    const Catalogued *linker = catalogue_get(task->study->catalogue, identity->linker);
    profile->binds_unknown = !linker || linker->is_unrecognised;
    if (linker)
        copy_warnings(profile, linker->warnings);
    copy_warnings(profile, task->warnings);
    return profile;
}

GPtrArray *task_take_profiles(Task *task, int tally)
{
    g_autoptr(GPtrArray) early = NULL;
    g_autoptr(GPtrArray) added = take_counts(task, tally, &early);
    GPtrArray *profiles = g_ptr_array_new();
    if (!has_setting(task, SETTING_SEPARATE_THREADS)) {
        g_ptr_array_add(profiles, make_profile(task, added, early, 0, added->len));
        return profiles;
    }
    for (guint i = 0; i < added->len; i++) {
        const Counts *counts = added->pdata[i];
        if (!counts->thread)
            continue;
        Profile *profile = make_profile(task, added, early, i, 1);
        profile->thread = counts->thread;
        g_ptr_array_add(profiles, profile);
    }
    return profiles;
}

const char *task_last_function(Task *task)
{
    g_autoptr(GPtrArray) all = read_counts(task, 0, UINT32_MAX);
    const Counts *last = NULL;
    for (guint i = 0; i < all->len; i++) {
        const Counts *counts = all->pdata[i];
        if (counts->running && counts->thread && (!last || !counts->is_waiting))
            last = counts;
    }
    return last ? assemble_function_name(task->study->catalogue, &task->outline, last->running)
                : NULL;
}
