#include "cli/valgrind/client.h"

#include "profile/events.h"
#include "profile/write_callgrind.h"
#include "util/child.h"
#include "util/input.h"
#include "util/output.h"

#include <fcntl.h>
#include <unistd.h>

Client *client_new(const Settings *settings, pid_t pid, const Client *parent)
{
    g_autofree char *link = g_strdup_printf("/proc/%d/cwd", pid);
    g_autofree char *variables = g_strdup_printf("/proc/%d/environ", pid);
    Client *client = g_new(Client, 1);
    *client =
        (Client){{settings, pid, parent ? parent->log.started : g_get_monotonic_time(), .fd = -1},
                 parent ? g_strdup(parent->directory) : g_file_read_link(link, NULL),
                 parent ? g_strdupv(parent->environment) : input_read_words(variables),
                 .totals = g_array_new(FALSE, TRUE, sizeof(EventTotal)),
                 .roster_fd = -1};
    if (!client->directory)
        client->directory = g_get_current_dir();
    return client;
}

void client_free(Client *client)
{
    if (client->log.fd >= 0)
        close(client->log.fd);
    if (client->roster_fd >= 0)
        close(client->roster_fd);
    g_free(client->directory);
    g_strfreev(client->environment);
    g_free(client->profile_path);
    g_array_unref(client->totals);
    g_free(client);
}

static char *expand(const Client *client, const char *option, bool *has_pid, GError **error)
{
    g_autofree char *name =
        output_expand_name_in(client->environment, settings_text(client->log.settings, option),
                              client->log.pid, has_pid, error);
    return !name || *name == '/' ? g_steal_pointer(&name)
                                 : g_build_filename(client->directory, name, NULL);
}

bool client_open_log(Client *client, bool is_first, GError **error)
{
    const Settings *settings = client->log.settings;
    if (!settings_text(settings, "log-file")) {
        int fd = (int)g_ascii_strtoll(settings_text(settings, "log-fd"), NULL, 10);
        child_keep_descriptor(is_first ? fd : -1);
        client->log.fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
        return client->log.fd >= 0 || fail(error, "--log-fd=%d: %s", fd, g_strerror(errno));
    }
    bool has_pid;
    g_autofree char *path = expand(client, "log-file", &has_pid, error);
    if (!path)
        return false;
    if (is_first)
        child_keep_output(path);
    int emptying = has_pid || is_first ? O_TRUNC : 0;
    client->log.fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | emptying, 0666);
    return client->log.fd >= 0 || fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool client_name_profile(Client *client, bool empties, GError **error)
{
    const char *path = client->profile_path = expand(client, "callgrind-out-file", NULL, error);
    return path && (!empties || (output_is_stream(path)
                                     ? output_check_writable(path, error)
                                     : output_check_not_binary(path, error) &&
                                           output_write_in_place(path, "", 0, false, error)));
}

static void add_totals(GArray *totals, const Profile *profile)
{
    g_array_set_size(totals, MAX(totals->len, events_count(profile)));
    for (guint i = 0; i < events_count(profile); i++) {
        EventTotal *sum = &g_array_index(totals, EventTotal, i);
        sum->name = g_intern_string(events_name(profile, i));
        sum->total += *events_total(profile, i);
    }
}

char *client_save(Client *client, const Profile *profile, bool is_dump, GError **error)
{
    const Settings *settings = client->log.settings;
    bool combines = settings_flag(settings, "combine-dumps");
    GString *path = g_string_new(client->profile_path);
    bool has_own_file = !combines && !output_is_stream(path->str);
    if (has_own_file && is_dump)
        g_string_append_printf(path, ".%u", profile->part);
    if (has_own_file && profile->thread)
        g_string_append_printf(path, "-%02u", profile->thread);
    /* Each part numbers its names anew, but a reader may take a number to hold for a whole file. */
    WriteStyle style = {combines || !settings_flag(settings, "compress-strings"),
                        .is_appended = combines && client->totals->len};
    g_autoptr(GString) text = write_callgrind_in_style(profile, style);
    add_totals(client->totals, profile);
    output_write_in_place(path->str, text->str, text->len, style.is_appended, error);
    return g_string_free(path, FALSE);
}
