#include "util/child.h"

#include "util/job_control.h"
#include "util/witness.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static char **original_environment;
static sigset_t original_mask;
static struct sigaction original_sigchld, original_sigxfsz;
static char *command_line;
static size_t command_line_size;
static int signal_fd = -1, gate = -1;
static int requested_stop; /* the stop signal that we have taken and not yet obeyed, or 0 */
static pid_t started_child;

void child_init(int argc, char **argv)
{
    command_line = argv[0];
    command_line_size = (size_t)(strchr(argv[argc - 1], '\0') + 1 - argv[0]);
    /* A closed standard stream stays closed for children, and no file of ours takes its number. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_PATH | O_CLOEXEC);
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

/* Waits for a byte on the gate, and sends errno back through it if the exec fails. */
G_NORETURN static void become_program(const char *path, char *const *argv, char *const *environment,
                                      int own_gate)
{
    char go;
    /* SIGKILL is the one signal that cannot be passed on by hand. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(gate);
    if (recv(own_gate, &go, 1, 0) != 1)
        _exit(EXIT_ERROR);
    sigaction(SIGCHLD, &original_sigchld, NULL);
    sigaction(SIGXFSZ, &original_sigxfsz, NULL);
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    execve(path, argv, environment);
    send(own_gate, &(int){errno}, sizeof(int), MSG_NOSIGNAL);
    _exit(EXIT_CANNOT_RUN);
}

bool child_check_exec(const char *path, GError **error)
{
    int cause;
    return recv(gate, &cause, sizeof cause, 0) != sizeof cause ||
           fail_with(error, cause == ENOENT ? EXIT_NO_SUCH_PROGRAM : EXIT_CANNOT_RUN,
                     "cannot run %s: %s", path, g_strerror(cause));
}

pid_t child_start(const char *path, char *const *argv, char *const *environment,
                  bool (*before_exec)(pid_t child, GError **error), GError **error)
{
    int ends[2];
    if (!take_over_signals(error) ||
        !(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ||
          fail_errno(error, "socketpair")))
        return -1;
    gate = ends[0];
    pid_t child = fork();
    if (child == 0)
        become_program(path, argv, environment ? environment : original_environment, ends[1]);
    bool started = child > 0 || fail_errno(error, "fork");
    close(ends[1]);
    started = started && witness_start(command_line, command_line_size, error) &&
              (!before_exec || before_exec(child, error)) &&
              (send(gate, "", 1, MSG_NOSIGNAL) == 1 || fail_errno(error, "cannot start")) &&
              (before_exec || child_check_exec(path, error));
    if (!started && child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        witness_stop();
    }
    started_child = started ? child : -1;
    return started_child;
}

int child_signal_fd(void)
{
    return signal_fd;
}

ChildSignal child_next_signal(void)
{
    struct signalfd_siginfo info;
    if (read(signal_fd, &info, sizeof info) != sizeof info || info.ssi_signo == SIGCHLD)
        return (ChildSignal){0};
    ChildSignal got = {(int)info.ssi_signo, witness_got_signal((int)info.ssi_signo)};
    if (job_is_stop_signal(got.number) || got.number == SIGCONT)
        requested_stop = got.number == SIGCONT ? 0 : got.number;
    /* Such as our own SIGPIPE, or what the program sends to its parent. */
    bool from_us = (pid_t)info.ssi_pid == getpid() || (pid_t)info.ssi_pid == started_child;
    return from_us && !got.to_group ? (ChildSignal){0} : got;
}

void child_pass_on(pid_t process, ChildSignal received)
{
    if (received.number && !(received.to_group && getpgid(process) == getpgrp()))
        kill(process, received.number);
}

void child_mirror_stop(int number)
{
    if (!requested_stop)
        requested_stop = job_pending_stop_signal();
    /* Whoever sent SIGSTOP to the child alone would wake the child alone. */
    if (requested_stop || number != SIGSTOP)
        job_stop_self(requested_stop ? requested_stop : number);
    requested_stop = 0;
}

bool child_step(pid_t child, int *status)
{
    ChildSignal received = child_next_signal();
    child_pass_on(child, received);
    if (job_is_stop_signal(received.number) &&
        job_stop_under_valgrind(child, received.number, received.to_group))
        requested_stop = 0;
    if (waitpid(child, status, WNOHANG | WUNTRACED) != child)
        return false;
    if (WIFSTOPPED(*status))
        child_mirror_stop(WSTOPSIG(*status));
    return !WIFSTOPPED(*status);
}

void child_exit_like(int status, int own_status)
{
    witness_stop();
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
