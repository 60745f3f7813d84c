#include "cli/valgrind/log.h"

#include "util/text.h"

#include <stdio.h>

static void append_time(GString *line, gint64 since)
{
    gint64 elapsed = g_get_monotonic_time() - since;
    int seconds = (int)(elapsed / G_USEC_PER_SEC), milliseconds = (int)(elapsed / 1000 % 1000);
    g_string_append_printf(line, "%02d:%02d:%02d:%02d.%03d ", seconds / 86400, seconds / 3600 % 24,
                           seconds / 60 % 60, seconds % 60, milliseconds);
}

void log_line(const Log *log, char mark, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_printf(line, "%c%c", mark, mark);
    if (settings_flag(log->settings, "time-stamp"))
        append_time(line, log->started);
    text_append_line(line, "%d%c%c %s", log->pid, mark, mark, text);
    if (log->fd >= 0)
        dprintf(log->fd, "%s", line->str);
}

/* Harnesses take the fields up to the first empty line. */
void log_start(const Log *log, const char *command, pid_t parent)
{
    const Settings *settings = log->settings;
    if (settings->verbosity < 1)
        return;
    log_line(log, '=', "Callgrind, as rtldsig " PACKAGE_VERSION " stands in for it");
    log_line(log, '=', "It counts instructions and calls, and simulates no cache");
    log_line(log, '=', "For more, run 'rtldsig help valgrind'");
    log_line(log, '=', "Command: %s", command);
    if (settings_text(settings, "log-file") || !g_str_equal(settings_text(settings, "log-fd"), "2"))
        log_line(log, '=', "Parent PID: %d", parent);
    log_line(log, '=', "%s", "");
}

void log_summary(const Log *log, const GArray *totals)
{
    if (log->settings->verbosity < 1 || !totals->len)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (guint i = 0; i < totals->len; i++) {
        const EventTotal *event = &g_array_index(totals, EventTotal, i);
        g_string_append_printf(names, " %s", event->name);
        g_string_append_printf(numbers, " %" G_GUINT64_FORMAT, event->total);
    }
    g_autoptr(GString) instructions = g_string_new(NULL);
    g_string_printf(instructions, "%" G_GUINT64_FORMAT, g_array_index(totals, EventTotal, 0).total);
    for (gssize at = (gssize)instructions->len - 3; at > 0; at -= 3)
        g_string_insert_c(instructions, at, ',');
    log_line(log, '=', "%s", "");
    log_line(log, '=', "Events    :%s", names->str);
    log_line(log, '=', "Collected :%s", numbers->str);
    log_line(log, '=', "%s", "");
    log_line(log, '=', "I   refs:      %s", instructions->str);
}
