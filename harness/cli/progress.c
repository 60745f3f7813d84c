#include "cli/progress.h"

#include <poll.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#define SAVE_TITLE "\033[22;2t"
#define RESTORE_TITLE "\033[23;2t"
#define SET_TITLE(text) "\033]2;" text "\a"

enum {
    FIRST_SECOND = 2
};

Progress progress_start(void)
{
    return (Progress){g_get_monotonic_time(), .next_second = FIRST_SECOND};
}

static gint64 seconds_of(const Progress *progress)
{
    return (g_get_monotonic_time() - progress->started) / G_USEC_PER_SEC;
}

static bool terminal_has_title(void)
{
    const char *type = g_getenv("TERM");
    return !type || !g_regex_match_simple("^(dumb|linux|vt\\d|eterm)", type, G_REGEX_RAW, 0);
}

/*
 * A full-screen program turns line editing off. It flushes its output in mid-sequence, where ours
 * would break that. In the background, the title is another job's. After Ctrl-S a write would wait.
 */
static bool terminal_is_free(void)
{
    struct termios modes;
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return tcgetattr(STDERR_FILENO, &modes) == 0 && modes.c_lflag & ICANON &&
           (foreground <= 0 || foreground == getpgrp()) &&
           poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0;
}

bool progress_is_due(Progress *progress)
{
    if (seconds_of(progress) < progress->next_second)
        return false;
    progress->next_second = seconds_of(progress) + 1;
    return terminal_is_free() && terminal_has_title();
}

/* One write, which the kernel keeps apart from the program's. */
void progress_show(Progress *progress, uint64_t instructions)
{
    fprintf(stderr, "%s" SET_TITLE("rtldsig: profiling: %d s, %.0f million instructions"),
            progress->has_title ? "" : SAVE_TITLE, (int)seconds_of(progress),
            (double)instructions / 1e6);
    progress->has_title = true;
}

/* A terminal that cannot save titles is left with none. */
void progress_end(Progress *progress)
{
    if (progress->has_title)
        fputs(SET_TITLE("") RESTORE_TITLE, stderr);
    progress->has_title = false;
}
