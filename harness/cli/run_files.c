#include "cli/run_files.h"

#include "profile/write_callgrind.h"
#include "report/messages.h"
#include "report/page/page.h"
#include "report/write_dot.h"
#include "util/child.h"
#include "util/output.h"

#include <unistd.h>

struct RunFiles {
    Run *run;
    const ProfileOutputs *outputs;
    GHashTable *taken;  /* the paths of all profiles */
    GPtrArray *written; /* since run_files_take_written */
    GString *dot;       /* of the first process's latest program, until it is written */
    Page *page;         /* NULL without --html */
    bool has_new_page;
    pid_t first_pid;
    bool has_lost;
};

static bool check_output(const char *format, GError **error)
{
    g_autofree char *path = format ? output_expand_name(format, getpid(), NULL, error) : NULL;
    if (path)
        child_keep_output(path);
    return !format ||
           (path && output_check_not_binary(path, error) && output_check_writable(path, error));
}

static bool check_distinct(const ProfileOutputs *outputs, GError **error)
{
    const char *options[] = {"-o", "--dot", "--html"};
    const char *names[] = {outputs->output, outputs->dot, outputs->html};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        for (size_t j = 0; names[i] && j < i; j++)
            if (g_strcmp0(names[i], names[j]) == 0)
                return fail(error, "%s and %s name the same file", options[j], options[i]);
    return true;
}

RunFiles *run_files_new(Run *run, const ProfileOutputs *outputs, GError **error)
{
    if (!check_distinct(outputs, error) || !check_output(outputs->output, error) ||
        !check_output(outputs->dot, error) || !check_output(outputs->html, error))
        return NULL;
    RunFiles *files = g_new(RunFiles, 1);
    *files = (RunFiles){run, outputs, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_ptr_array_new_with_free_func(g_free),
                        .page = outputs->html ? page_new(!outputs->omits_source) : NULL};
    return files;
}

/* As Callgrind names them: a dump adds .PART, and a thread -NN. */
static char *output_path(RunFiles *files, const Event *event)
{
    const Profile *profile = event->profile;
    bool has_pid;
    g_autofree char *stem =
        output_expand_name(files->outputs->output, profile->pid, &has_pid, NULL);
    if (output_is_stream(stem))
        return g_steal_pointer(&stem);
    GString *path = g_string_new(stem);
    if (!has_pid && (!event->is_first || event->exec_number))
        g_string_append_printf(path, ".%d", profile->pid);
    if (event->exec_number)
        g_string_append_printf(path, ".exec%u", event->exec_number);
    if (event->is_dump)
        g_string_append_printf(path, ".%u", profile->part);
    if (profile->thread)
        g_string_append_printf(path, "-%02u", profile->thread);
    /* A process id can come round again, or equal the number of a dump. */
    while (!g_hash_table_add(files->taken, g_strdup(path->str)))
        g_string_append_c(path, '+');
    return g_string_free(path, FALSE);
}

/* Returns the failure, which has been printed, or NULL. */
static GError *save(RunFiles *files, const char *path, const GString *text)
{
    GError *error = NULL;
    if (output_write_file(path, text->str, text->len, &error))
        g_ptr_array_add(files->written, g_strdup(path));
    else
        files->has_lost = message_print_error(error) != EXIT_SUCCESS;
    return error;
}

char *run_files_add(RunFiles *files, const Event *event)
{
    const Profile *profile = event->profile;
    char *path = output_path(files, event);
    g_autoptr(GString) text = write_callgrind(profile);
    g_autoptr(GError) failure = save(files, path, text);
    run_note_file(files->run, path, failure);
    if (event->is_first)
        files->first_pid = profile->pid;
    if (files->outputs->dot && event->is_first && !event->is_dump && profile->thread <= 1) {
        if (files->dot)
            g_string_free(files->dot, TRUE);
        files->dot = write_dot(profile);
    }
    if (files->page) {
        page_add(files->page, profile, path);
        files->has_new_page = true;
    }
    return path;
}

static void save_view(RunFiles *files, const char *format, GString *text)
{
    g_autofree char *path = output_expand_name(format, files->first_pid, NULL, NULL);
    GError *failure = save(files, path, text);
    g_clear_error(&failure);
    g_string_free(text, TRUE);
}

void run_files_write_views(RunFiles *files)
{
    if (files->dot)
        save_view(files, files->outputs->dot, g_steal_pointer(&files->dot));
    if (files->has_new_page)
        save_view(files, files->outputs->html, page_text(files->page));
    files->has_new_page = false;
}

GPtrArray *run_files_take_written(RunFiles *files)
{
    GPtrArray *written = files->written;
    files->written = g_ptr_array_new_with_free_func(g_free);
    return written;
}

bool run_files_have_lost(const RunFiles *files)
{
    return files->has_lost;
}
