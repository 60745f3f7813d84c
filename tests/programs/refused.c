/* Asks for one thing that QEMU cannot do, by name. With no name it does only what QEMU can. */
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int count, char **words)
{
    const char *wish = count > 1 ? words[1] : "";
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    signal(SIGRTMAX, SIG_IGN);
    for (int round = 0; round < 2; round++) {
        if (strstr(wish, "prctl"))
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL);
        if (strstr(wish, "seccomp"))
            syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, NULL);
        if (strstr(wish, "limit"))
            setrlimit(RLIMIT_AS, &limit);
        if (strstr(wish, "unshare"))
            unshare(CLONE_NEWUSER);
        if (strstr(wish, "kill"))
            kill(getpid(), SIGRTMAX);
        if (strstr(wish, "raise"))
            raise(SIGRTMAX);
        if (strstr(wish, "queue"))
            sigqueue(getpid(), SIGRTMAX, (union sigval){0});
        if (strstr(wish, "unknown"))
            syscall(999);
    }
    char name[16];
    prctl(PR_GET_NAME, name);
    return puts(name) < 0;
}
