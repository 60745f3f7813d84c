#include "util/child.h"

#include "util/job_control.h"
#include "util/output.h"
#include "util/witness.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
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
static GSList *kept_files; /* struct stat */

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
    g_autofree char *path = g_find_program_in_path(name);
    if (path)
        return g_strdup(strchr(name, '/') ? name : path);
    if (strchr(name, '/') && g_file_test(name, G_FILE_TEST_EXISTS))
        (void)fail_with(error, EXIT_CANNOT_RUN, "%s: not an executable file", name);
    else
        (void)fail_with(error, EXIT_NO_SUCH_PROGRAM, "%s: program not found", name);
    return NULL;
}

void child_keep_descriptor(int fd)
{
    struct stat status;
    if (fstat(fd, &status) == 0)
        kept_files = g_slist_prepend(kept_files, g_memdup2(&status, sizeof status));
}

void child_keep_output(const char *path)
{
    struct stat status;
    if (g_str_equal(path, "-"))
        child_keep_descriptor(STDOUT_FILENO);
    else if (output_is_stream(path) && stat(path, &status) == 0)
        kept_files = g_slist_prepend(kept_files, g_memdup2(&status, sizeof status));
}

static bool is_kept(int fd)
{
    struct stat status;
    for (const GSList *item = fstat(fd, &status) == 0 ? kept_files : NULL; item;
         item = item->next) {
        const struct stat *kept = item->data;
        if (kept->st_dev == status.st_dev && kept->st_ino == status.st_ino)
            return true;
    }
    return fd == STDERR_FILENO;
}

/* All of our own have FD_CLOEXEC. A standard stream keeps its number, so that no file takes it. */
static void release_inherited_descriptors(void)
{
    g_autoptr(GDir) open_now = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; open_now && (name = g_dir_read_name(open_now));) {
        int fd = (int)g_ascii_strtoll(name, NULL, 10);
        if (fcntl(fd, F_GETFD) != 0 || is_kept(fd))
            continue;
        close(fd);
        if (fd < STDERR_FILENO)
            open("/dev/null", O_RDWR | O_CLOEXEC);
    }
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

void child_exec(const char *path, char *const *argv, char *const *environment)
{
    sigaction(SIGCHLD, &original_sigchld, NULL);
    sigaction(SIGXFSZ, &original_sigxfsz, NULL);
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    execve(path, argv, environment ? environment : original_environment);
}

static int status_of_failed_exec(int cause)
{
    return cause == ENOENT ? EXIT_NO_SUCH_PROGRAM : EXIT_CANNOT_RUN;
}

/* Waits for a byte on the gate, and sends errno back through it if the exec fails. */
G_NORETURN static void become_program(const char *path, char *const *argv, char *const *environment,
                                      int own_gate)
{
    char go;
    if (recv(own_gate, &go, 1, 0) != 1)
        _exit(EXIT_ERROR);
    child_exec(path, argv, environment);
    int cause = errno;
    send(own_gate, &cause, sizeof cause, MSG_NOSIGNAL);
    _exit(status_of_failed_exec(cause));
}

bool child_check_exec(const char *path, GError **error)
{
    int cause;
    return recv(gate, &cause, sizeof cause, 0) != sizeof cause ||
           fail_with(error, status_of_failed_exec(cause), "cannot run %s: %s", path,
                     g_strerror(cause));
}

/* Returns the end at which the program waits, or -1. */
static int make_gate(GError **error)
{
    int ends[2];
    if (!take_over_signals(error) ||
        !(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ||
          fail_errno(error, "socketpair")))
        return -1;
    gate = ends[0];
    return ends[1];
}

static bool open_gate(pid_t child, const char *path,
                      bool (*before_exec)(pid_t child, GError **error), GError **error)
{
    bool started = (!before_exec || before_exec(child, error)) &&
                   (send(gate, "", 1, MSG_NOSIGNAL) == 1 || fail_errno(error, "cannot start")) &&
                   (before_exec || child_check_exec(path, error));
    if (started)
        release_inherited_descriptors();
    return started;
}

pid_t child_start(const char *path, char *const *argv, char *const *environment,
                  bool (*before_exec)(pid_t child, GError **error), GError **error)
{
    int programs_gate = make_gate(error);
    if (programs_gate < 0)
        return -1;
    pid_t child = fork();
    if (child == 0) {
        /* SIGKILL is the one signal that cannot be passed on by hand. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(gate);
        become_program(path, argv, environment, programs_gate);
    }
    bool started = child > 0 || fail_errno(error, "fork");
    close(programs_gate);
    started = started && witness_start(command_line, command_line_size, error) &&
              open_gate(child, path, before_exec, error);
    if (!started && child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        witness_stop();
    }
    started_child = started ? child : -1;
    return started_child;
}

bool child_can_start_in_place(void)
{
    int is_reaper = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &is_reaper);
    return getpid() != 1 && !is_reaper;
}

/* Reaps the go-between without a trace, and lets the new process trace this one under Yama. */
static void admit_orphan(pid_t go_between, int own_gate)
{
    waitpid(go_between, NULL, 0);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_IGN}, NULL); /* drops a pending one */
    pid_t orphan;
    if (recv(own_gate, &orphan, sizeof orphan, 0) == sizeof orphan)
        prctl(PR_SET_PTRACER, orphan);
    send(own_gate, "", 1, MSG_NOSIGNAL);
}

pid_t child_start_in_place(const char *path, char *const *argv, char *const *environment,
                           bool (*before_exec)(pid_t child, GError **error), GError **error)
{
    int programs_gate = make_gate(error);
    if (programs_gate < 0)
        return -1;
    pid_t program = getpid(), forked = fork();
    if (forked > 0) {
        close(gate);
        admit_orphan(forked, programs_gate);
        become_program(path, argv, environment, programs_gate);
    }
    close(programs_gate);
    /* A second fork, so that the program has no child which it did not make. */
    if (forked == 0 && (forked = fork()) > 0)
        _exit(EXIT_SUCCESS);
    if (forked < 0) {
        (void)fail_errno(error, "fork");
        return -1;
    }
    setsid();
    char is_admitted;
    send(gate, &(pid_t){getpid()}, sizeof(pid_t), MSG_NOSIGNAL);
    recv(gate, &is_admitted, 1, 0);
    return open_gate(program, path, before_exec, error) ? program : -1;
}

int child_signal_fd(void)
{
    return signal_fd;
}

static void send_signal(pid_t process, ChildSignal received)
{
    if (received.queued.si_code)
        syscall(SYS_rt_sigqueueinfo, process, received.number, &received.queued);
    else
        kill(process, received.number);
}

ChildSignal child_next_signal(void)
{
    struct signalfd_siginfo info;
    if (read(signal_fd, &info, sizeof info) != sizeof info || info.ssi_signo == SIGCHLD)
        return (ChildSignal){0};
    ChildSignal got = {(int)info.ssi_signo, .to_group = witness_got_signal((int)info.ssi_signo)};
    if (info.ssi_code == SI_QUEUE) {
        got.queued.si_code = SI_QUEUE;
        got.queued.si_pid = (pid_t)info.ssi_pid;
        got.queued.si_uid = info.ssi_uid;
        got.queued.si_ptr = (void *)(uintptr_t)info.ssi_ptr;
    }
    if (job_is_stop_signal(got.number) || got.number == SIGCONT)
        requested_stop = got.number == SIGCONT ? 0 : got.number;
    /* What the program sends to its parent, as a server does when it is ready, is meant for ours.
     */
    bool from_child = (pid_t)info.ssi_pid == started_child;
    if (from_child && !got.to_group && getppid() > 0)
        send_signal(getppid(), got);
    bool from_us = from_child || (pid_t)info.ssi_pid == getpid(); /* such as our own SIGPIPE */
    return from_us && !got.to_group ? (ChildSignal){0} : got;
}

void child_pass_on(pid_t process, ChildSignal received)
{
    if (received.number && !(received.to_group && getpgid(process) == getpgrp()))
        send_signal(process, received);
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
