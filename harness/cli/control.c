#include "cli/commands.h"
#include "engine/control_message.h"
#include "report/messages.h"

#include <signal.h>

enum {
    START_PATIENCE_US = G_USEC_PER_SEC,
    RETRY_US = 10000
};

/* A run that a script has just put in the background may not be listening yet. */
static int reach(pid_t pid, GError **error)
{
    gint64 deadline = g_get_monotonic_time() + START_PATIENCE_US;
    int fd;
    while ((fd = control_connect(pid)) < 0 && errno == ECONNREFUSED) {
        bool exists = kill(pid, 0) == 0 || errno == EPERM;
        if (!exists || g_get_monotonic_time() > deadline) {
            (void)fail(error,
                       exists ? "process %d is not 'rtldsig profile', or a process that it counts"
                              : "there is no process %d",
                       pid);
            return -1;
        }
        g_usleep(RETRY_US);
    }
    if (fd < 0)
        (void)fail(error, "cannot reach process %d: %s", pid, g_strerror(errno));
    return fd;
}

static int run(const Options *options, GError **error)
{
    static const char *const names[CONTROL_ACTIONS] = {[CONTROL_STATUS] = "status",
                                                       [CONTROL_DUMP] = "dump",
                                                       [CONTROL_ZERO] = "zero",
                                                       [CONTROL_ON] = "on",
                                                       [CONTROL_OFF] = "off"};
    char **words = options->operands;
    guint64 pid;
    if (options->operand_count < 2)
        return fail(error, "control takes a process id, and then status, dump, zero, on or off");
    if (!g_ascii_string_to_unsigned(words[0], 10, 1, G_MAXINT, &pid, NULL))
        return fail(error, "control takes a process id first, not '%s'", words[0]);
    ControlAction action = 0;
    while (g_ascii_strcasecmp(words[1], names[action]) != 0)
        if (++action == CONTROL_ACTIONS)
            return fail(error, "control knows status, dump, zero, on and off, not '%s'", words[1]);
    if (options->operand_count > (action == CONTROL_DUMP ? 3 : 2))
        return fail(error, "only dump takes a label, and only one; quote a label of several words");
    int fd = reach((pid_t)pid, error);
    g_autofree char *reply =
        fd < 0 ? NULL : control_ask(fd, action, words[2] ? words[2] : "", error);
    g_autoptr(GString) text = g_string_new(reply);
    return reply && print_result(text, error) ? EXIT_SUCCESS : EXIT_ERROR;
}

const Command control_command = {
    .name = "control",
    .summary = "dump, zero, start or stop the counts of a running profile",
    .usage = "PID status|dump [LABEL]|zero|on|off",
    .help = "Steer a run of 'rtldsig profile' from outside. PID is that command's, for the whole "
            "run, or one process's. It returns once that is done; dump prints the files' names.\v"
            "Examples:\n"
            "  rtldsig control 4711 on; sleep 2; rtldsig control 4711 off\n"
            "  rtldsig control 4711 dump 'two seconds'",
    .operands = TAKES_FILES,
    .no_module = true,
    .run = run,
};
