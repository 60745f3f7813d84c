#include "util/job_control.h"

#include "util/text.h"

#include <glib.h>
#include <signal.h>
#include <unistd.h>

enum {
    /* A program with a handler for the signal uses it to put the terminal in order. */
    HANDLER_GRACE_US = 200000
};

bool job_is_stop_signal(int number)
{
    return number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
}

static bool is_pending(int number)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, number);
}

int job_pending_stop_signal(void)
{
    for (int number = 1; number < SIGRTMIN; number++)
        if (job_is_stop_signal(number) && is_pending(number))
            return number;
    return 0;
}

bool job_stop_self(int number)
{
    if (is_pending(SIGCONT))
        return false;
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    sigprocmask(SIG_BLOCK, &only, NULL);
    return is_pending(SIGCONT);
}

/* A tool is called TOOL-MACHINE-linux, and catches all that its client does not ignore. */
static bool valgrind_catches(pid_t pid, int number)
{
    static const char field[] = "\nSigCgt:";
    g_autofree char *link = g_strdup_printf("/proc/%d/exe", pid);
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *executable = g_file_read_link(link, NULL);
    g_autofree char *status = NULL;
    if (!executable || !text_matches("*-*-linux", strrchr(executable, '/')) ||
        !g_file_get_contents(path, &status, NULL, NULL))
        return false;
    const char *caught = strstr(status, field);
    return caught && g_ascii_strtoull(caught + strlen(field), NULL, 16) >> (number - 1) & 1;
}

static void add_rest_of_group(GArray *processes, pid_t program, int number)
{
    g_autoptr(GDir) all = g_dir_open("/proc", 0, NULL);
    for (const char *name; all && (name = g_dir_read_name(all));) {
        pid_t pid = (pid_t)g_ascii_strtoull(name, NULL, 10);
        if (pid && pid != program && getpgid(pid) == getpgrp() && valgrind_catches(pid, number))
            g_array_append_val(processes, pid);
    }
}

static void signal_each(const GArray *processes, int number)
{
    for (guint i = 0; i < processes->len; i++)
        kill(g_array_index(processes, pid_t, i), number);
}

bool job_stop_under_valgrind(pid_t program, int number, bool to_group)
{
    if (!valgrind_catches(program, number))
        return false;
    g_usleep(HANDLER_GRACE_US);
    if (is_pending(SIGCONT))
        return true;
    g_autoptr(GArray) processes = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_array_append_val(processes, program);
    if (to_group)
        add_rest_of_group(processes, program, number);
    signal_each(processes, SIGSTOP);
    /* Linux does not stop a job that has no shell to continue it. */
    if (!job_stop_self(number))
        signal_each(processes, SIGCONT);
    return true;
}
