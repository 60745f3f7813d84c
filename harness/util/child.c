#include "util/child.h"

#include "util/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static char **original_environment;
static sigset_t original_mask;
static struct sigaction original_sigchld, original_sigxfsz;
static int signal_fd = -1;
static bool stop_requested;
static pid_t started_child;

void child_init(void)
{
    original_environment = g_get_environ();
    /* With this set, libdw would fetch debug files from the network. */
    g_unsetenv("DEBUGINFOD_URLS");
    sigprocmask(SIG_BLOCK, NULL, &original_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &original_sigchld);
    /* A file-size limit should be a failed write that we clean up after. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, &original_sigxfsz);
}

char **child_environment(void)
{
    return original_environment;
}

char *child_find_program(const char *name, GError **error)
{
    char *path = g_find_program_in_path(name);
    if (path)
        return path;
    if (strchr(name, '/') && g_file_test(name, G_FILE_TEST_EXISTS))
        (void)fail_with(error, EXIT_CANNOT_RUN, "%s: not an executable file", name);
    else
        (void)fail_with(error, EXIT_NO_SUCH_PROGRAM, "%s: program not found", name);
    return NULL;
}

static bool take_over_signals(GError **error)
{
    sigset_t taken;
    sigfillset(&taken);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        sigdelset(&taken, faults[i]);
    sigprocmask(SIG_BLOCK, &taken, NULL);
    signal_fd = signalfd(signal_fd, &taken, SFD_CLOEXEC);
    return signal_fd >= 0 || fail_errno(error, "signalfd");
}

G_NORETURN static void become_program(const char *path, char *const *argv, char *const *environment,
                                      const int gate[2])
{
    char go;
    close(gate[1]);
    if (read(gate[0], &go, 1) != 1)
        _exit(EXIT_ERROR);
    sigaction(SIGCHLD, &original_sigchld, NULL);
    sigaction(SIGXFSZ, &original_sigxfsz, NULL);
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    execve(path, argv, environment);
    int cause = errno;
    text_message("cannot run %s: %s", path, g_strerror(cause));
    _exit(cause == ENOENT ? EXIT_NO_SUCH_PROGRAM : EXIT_CANNOT_RUN);
}

pid_t child_start(const char *path, char *const *argv, char *const *environment,
                  bool (*before_exec)(pid_t child, GError **error), GError **error)
{
    int gate[2];
    if (!take_over_signals(error) || !(pipe2(gate, O_CLOEXEC) == 0 || fail_errno(error, "pipe")))
        return -1;
    pid_t child = fork();
    if (child == 0) {
        /* SIGKILL is the one signal that cannot be passed on by hand. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        become_program(path, argv, environment ? environment : original_environment, gate);
    }
    bool started = (child > 0 || fail_errno(error, "fork")) &&
                   (!before_exec || before_exec(child, error)) &&
                   (write(gate[1], "", 1) == 1 || fail_errno(error, "pipe"));
    close(gate[0]);
    close(gate[1]);
    if (!started && child > 0)
        waitpid(child, NULL, 0);
    started_child = started ? child : -1;
    return started_child;
}

int child_signal_fd(void)
{
    return signal_fd;
}

int child_next_signal(bool from_terminal_too)
{
    struct signalfd_siginfo info;
    if (read(signal_fd, &info, sizeof info) != sizeof info || info.ssi_signo == SIGCHLD)
        return 0;
    int number = (int)info.ssi_signo;
    stop_requested |= number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
    /* A hangup goes to the session leader alone, and an inherited alarm to this process. */
    bool from_terminal = info.ssi_code == SI_KERNEL && number != SIGHUP && number != SIGALRM;
    bool from_us = (pid_t)info.ssi_pid == getpid() || (pid_t)info.ssi_pid == started_child;
    return (from_terminal && !from_terminal_too) || from_us ? 0 : number;
}

void child_mirror_stop(int number)
{
    /* Whoever sent SIGSTOP to the child alone would wake the child alone. */
    if (stop_requested || number != SIGSTOP)
        raise(SIGSTOP);
    stop_requested = false;
}

bool child_step(pid_t child, int *status)
{
    int number = child_next_signal(false);
    if (number)
        kill(child, number);
    if (waitpid(child, status, WNOHANG | WUNTRACED) != child)
        return false;
    if (WIFSTOPPED(*status))
        child_mirror_stop(WSTOPSIG(*status));
    return !WIFSTOPPED(*status);
}

void child_exit_like(int status, int own_status)
{
    if (WIFEXITED(status))
        exit(WEXITSTATUS(status) ? WEXITSTATUS(status) : own_status);
    int number = WTERMSIG(status);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    fflush(NULL);
    /* A core of ours would replace the program's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    exit(128 + number);
}
