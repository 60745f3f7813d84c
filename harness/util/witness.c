#include "util/witness.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 50
};

static pid_t asker, witness;
static int line = -1;

static bool take_pending(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    siginfo_t info;
    return sigtimedwait(&only, &info, &(struct timespec){0}) == number &&
           !(number == SIGCONT && info.si_pid == asker); /* see wake_if_stopped */
}

G_NORETURN static void answer_questions(int fd, char *command_line, size_t size)
{
    /* Under our name, `pkill rtldsig` would look like a signal to the group. */
    static const char name[] = "signal-witness";
    prctl(PR_SET_NAME, name);
    strncpy(command_line, name, size - 1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(fd, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (int number; recv(STDIN_FILENO, &number, sizeof number, 0) > 0;)
        send(STDIN_FILENO, &(bool){take_pending(number)}, sizeof(bool), MSG_NOSIGNAL);
    _exit(EXIT_SUCCESS);
}

bool witness_start(char *command_line, size_t size, GError **error)
{
    int ends[2];
    witness_stop();
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return fail_errno(error, "socketpair");
    asker = getpid();
    witness = fork();
    if (witness == 0)
        answer_questions(ends[1], command_line, size);
    bool started = witness > 0 || fail_errno(error, "fork");
    close(ends[1]);
    line = ends[0];
    return started;
}

void witness_stop(void)
{
    /* If it has been waited for already, its id may be another's by now. */
    if (witness > 0 && waitpid(witness, NULL, WNOHANG) == 0) {
        kill(witness, SIGKILL);
        waitpid(witness, NULL, 0);
    }
    if (line >= 0)
        close(line);
    witness = 0;
    line = -1;
}

/* Linux signals a group under a lock that setpgid waits for, even when it changes nothing. */
static void let_senders_finish(void)
{
    setpgid(witness, getpgrp());
}

/* The group may have been stopped, and this process alone continued. */
static void wake_if_stopped(void)
{
    siginfo_t stop = {0};
    if (waitid(P_PID, (id_t)witness, &stop, WSTOPPED | WNOHANG) == 0 && stop.si_pid)
        kill(witness, SIGCONT);
}

static bool ask(int number)
{
    bool got = false;
    let_senders_finish();
    send(line, &number, sizeof number, MSG_NOSIGNAL);
    while (poll(&(struct pollfd){line, POLLIN, 0}, 1, PATIENCE_MS) == 0)
        wake_if_stopped();
    recv(line, &got, sizeof got, 0);
    let_senders_finish();
    return got;
}

bool witness_got_signal(int number)
{
    if (witness <= 0 || !ask(number))
        return false;
    /* Two of a standard signal may have merged in the witness, and not in us. */
    while (number < SIGRTMIN && take_pending(number))
        ask(number);
    return true;
}
