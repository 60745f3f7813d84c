/* Programs that look at what a profiler could change for them. Each prints what it finds. */
#include "scenario.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The reply comes only after the other side has seen the end of both pipes. */
FUNCTION void closes_output(void)
{
    close(STDOUT_FILENO);
    close((int)scale);
    exit(poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 20000) != 1);
}

FUNCTION void lowers_hard_limit(void)
{
    struct rlimit limit;
    dup2(STDOUT_FILENO, 200);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    getrlimit(RLIMIT_NOFILE, &limit);
    int failure = dup(0) < 0 ? errno : 0;
    dprintf(200, "%ld %ld %d\n", (long)limit.rlim_cur, (long)limit.rlim_max, failure);
}

FUNCTION void shows_short_name(void)
{
    char name[16];
    prctl(PR_GET_NAME, name);
    puts(name);
}

FUNCTION void awaits_value(void)
{
    sigset_t only;
    siginfo_t info;
    sigemptyset(&only);
    sigaddset(&only, SIGUSR1);
    sigprocmask(SIG_BLOCK, &only, NULL);
    dprintf(STDOUT_FILENO, "ready\n");
    sigwaitinfo(&only, &info);
    printf("%d %d\n", info.si_value.sival_int, info.si_pid);
}

FUNCTION void signals_parent(void)
{
    kill(getppid(), SIGUSR1);
}

#define ON(call, action)                                                                           \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)

/* It forbids what an engine needs for itself, and one call that the program then makes. */
FUNCTION void filters(void)
{
    static const struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),       ON(futex, SECCOMP_RET_KILL_PROCESS),
        ON(getppid, SECCOMP_RET_KILL_PROCESS),       ON(mremap, SECCOMP_RET_KILL_PROCESS),
        ON(socketpair, SECCOMP_RET_KILL_PROCESS),    ON(chdir, SECCOMP_RET_ERRNO | EDOM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    static const struct sock_fprog filter = {sizeof rules / sizeof *rules, (void *)rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        exit(2);
    if (fork() == 0)
        _exit(!dlopen("libm.so.6", RTLD_LAZY));
    int status;
    wait(&status);
    dprintf(STDOUT_FILENO, "%d %d\n", status, chdir("/") ? errno : 0);
    execl("/bin/echo", "echo", "next", NULL);
}

static void load_as_plugin(const char *source)
{
    FILE *in = fopen(source, "r"), *out = fopen("plugin.so", "w");
    for (int byte; (byte = getc(in)) != EOF;)
        putc(byte, out);
    fclose(in), fclose(out);
    void *library = dlopen("./plugin.so", RTLD_NOW);
    sink = ((long (*)(long))dlsym(library, "helper_add"))(1);
    dlclose(library);
}

FUNCTION void cuts_its_library(void)
{
    load_as_plugin(rest[0]);
    if (truncate("plugin.so", 10) < 0 || unlink("plugin.so") < 0)
        exit(2);
}

/* The child fills all that it can write of the profiler's shared memory. */
FUNCTION void child_runs_wild(void)
{
    leaf();
    if (fork() == 0) {
        FILE *maps = fopen("/proc/self/maps", "r");
        char line[512], *starts[64], *ends[64];
        int count = 0;
        while (count < 64 && fgets(line, sizeof line, maps))
            if (strstr(line, " rw-s ") && strstr(line, "rtldsig") &&
                sscanf(line, "%p-%p", (void **)&starts[count], (void **)&ends[count]) == 2)
                count++;
        while (count--)
            memset(starts[count], 0x55,
                   ends[count] - starts[count] < 1 << 20 ? ends[count] - starts[count] : 1 << 20);
        _exit(0);
    }
    wait(NULL);
    leaf();
    CARRY_ON();
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {
        SCENARIO(closes_output),    SCENARIO(lowers_hard_limit), SCENARIO(shows_short_name),
        SCENARIO(awaits_value),     SCENARIO(signals_parent),    SCENARIO(filters),
        SCENARIO(cuts_its_library), SCENARIO(child_runs_wild),   {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
