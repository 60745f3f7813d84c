#include "engine/activity.h"

#include "engine/attention.h"
#include "engine/counts.h"

#include <unistd.h>

enum {
    SLOW_LOOK_US = 200000,
    LEAST_OUTSIDE_US = 200000,
    LEAST_OUTSIDE_PERCENT = 30
};

void activity_clear(Activity *activity)
{
    g_clear_pointer(&activity->thread_names, g_hash_table_unref);
}

/* Takes over `path`. */
static char *read_text(char *path)
{
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_free(path);
    return text;
}

static void look_slowly(Activity *activity, const Lease *lease, pid_t pid, bool is_counting)
{
    enum {
        STIME_AFTER_NAME = 13
    };
    g_autofree char *stat = read_text(g_strdup_printf("/proc/%d/stat", pid));
    const char *name_end = stat ? strrchr(stat, ')') : NULL;
    g_auto(GStrv) fields = g_strsplit(name_end ? name_end : "", " ", -1);
    if (g_strv_length(fields) <= STIME_AFTER_NAME)
        return;
    guint64 ticks = g_ascii_strtoull(fields[STIME_AFTER_NAME], NULL, 10);
    if (is_counting && activity->kernel_ticks)
        activity->in_kernel +=
            (gint64)(ticks + 1 - activity->kernel_ticks) * G_USEC_PER_SEC / sysconf(_SC_CLK_TCK);
    activity->kernel_ticks = ticks + 1;
    activity_note_names(activity, lease, pid, G_MAXUINT);
}

void activity_look(Activity *activity, const Lease *lease, pid_t pid, bool is_counting)
{
    gint64 now = g_get_monotonic_time(), step = now - activity->last_look;
    if (!activity->last_look) {
        activity->last_slow_look = now;
    } else if (is_counting && !lease->header->is_asking) {
        ThreadCensus threads = attention_census(lease);
        activity->elapsed += step;
        activity->in_syscalls += threads.live && !threads.running ? step : 0;
    }
    activity->last_look = now;
    if (now - activity->last_slow_look < SLOW_LOOK_US)
        return;
    activity->last_slow_look = now;
    look_slowly(activity, lease, pid, is_counting);
}

void activity_note_names(Activity *activity, const Lease *lease, pid_t pid, guint only_tally)
{
    g_autoptr(GArray) tallies = counts_tallies(lease);
    for (guint i = 0; i < tallies->len; i++) {
        const TallyRecord *tally = &g_array_index(tallies, TallyRecord, i);
        if (!tally->thread || !tally->thread_id || (only_tally != G_MAXUINT && only_tally != i))
            continue;
        char *name = read_text(g_strdup_printf("/proc/%d/task/%d/comm", pid, tally->thread_id));
        if (!activity->thread_names)
            activity->thread_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        if (name)
            g_hash_table_insert(activity->thread_names, GUINT_TO_POINTER(tally->thread),
                                g_strchomp(name));
    }
}

const char *activity_thread_name(const Activity *activity, unsigned thread)
{
    return activity->thread_names
               ? g_hash_table_lookup(activity->thread_names, GUINT_TO_POINTER(thread))
               : NULL;
}

gint64 activity_time_outside(const Activity *activity)
{
    gint64 outside = MIN(MAX(activity->in_syscalls, activity->in_kernel), activity->elapsed);
    return outside >= MAX(LEAST_OUTSIDE_US, activity->elapsed / 100 * LEAST_OUTSIDE_PERCENT)
               ? outside
               : 0;
}

void activity_begin_part(Activity *activity)
{
    activity->elapsed = activity->in_syscalls = activity->in_kernel = 0;
}
