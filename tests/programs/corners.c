/* Rare things that real programs ask of the kernel. Each prints what it finds. */
#include "scenario.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/sched.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

/* The engine reads the arguments itself, and must not fault where the kernel would not. */
FUNCTION void blocks_faults(void)
{
    static const char path[] = "/bin/echo";
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *hole = pages + 4096;
    sigset_t all;
    mprotect(hole, 4096, PROT_NONE);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    printf("%ld %ld %ld", syscall(SYS_rt_sigaction, SIGUSR1, hole, NULL, 8),
           syscall(SYS_sigaltstack, NULL, hole), syscall(SYS_execve, hole, NULL, NULL));
    sigprocmask(SIG_BLOCK, NULL, &all);
    printf(" %d\n", sigismember(&all, SIGSEGV));
    fflush(stdout);
    execl(memcpy(hole - sizeof path, path, sizeof path), "echo", "ran", NULL);
}

/* As gdb does. Any signal would stop the child while its tracer waits for the exec. */
FUNCTION void debugs_child(void)
{
    const char *path = (const char *)getauxval(AT_EXECFN); /* the last text on the stack */
    int status;
    alarm(20);
    pid_t child = vfork(); // NOLINT: it is what is being tested
    if (!child) {
        ptrace(PTRACE_TRACEME, 0, 0, 0); // NOLINT
        _exit(execl(path, path, NULL));
    }
    waitpid(child, &status, 0);
    ptrace(PTRACE_CONT, child, 0, 0);
    printf("%d", WSTOPSIG(status));
    waitpid(child, &status, 0);
    printf(" %d\n", WEXITSTATUS(status));
}

/* Some are killed while the engine is being put into them. */
FUNCTION void kills_new_children(void)
{
    unsigned seed = 1;
    alarm(60);
    REPEAT (100) {
        pid_t child;
        posix_spawn(&child, "/bin/true", NULL, NULL, (char *[]){"true", NULL}, environ);
        usleep(rand_r(&seed) % 1500);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    puts("done");
}

FUNCTION int keep_engine_busy(void *has_begun)
{
    *(volatile bool *)has_begun = true;
    while (signal(SIGUSR1, SIG_IGN) != SIG_ERR)
        continue;
    return 1;
}

/* Kills children that share its memory; with a scale of 1, through a process that does not. */
FUNCTION void kills_sharers(void)
{
    static char stack[1 << 16];
    alarm(60);
    REPEAT (100) {
        volatile bool has_begun = false;
        pid_t child =
            clone(keep_engine_busy, stack + sizeof stack, CLONE_VM | SIGCHLD, (void *)&has_begun);
        while (!has_begun)
            usleep(100);
        if (!scale)
            kill(child, SIGKILL);
        else if (!fork())
            _exit(kill(child, SIGKILL));
        siginfo_t ending;
        waitid(P_PID, (id_t)child, &ending, WEXITED | WNOWAIT);
        signal(SIGUSR2, SIG_IGN);
        while (wait(NULL) > 0)
            continue;
    }
    puts("done");
}

FUNCTION void show_value(int number, siginfo_t *info, void *context)
{
    printf("%d %d %d,", number, info->si_code, info->si_value.sival_int);
}

/* These are signals that the engine needs for itself. */
FUNCTION void queues_faults(void)
{
    static const int numbers[] = {SIGSEGV, SIGTRAP, SIGBUS, SIGSYS};
    sigset_t all, pending;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    REPEAT (4) {
        sigaction(
            numbers[i],
            &(struct sigaction){.sa_sigaction = show_value, .sa_mask = all, .sa_flags = SA_SIGINFO},
            NULL);
        sigqueue(getpid(), numbers[i], (union sigval){(int)i + 1});
    }
    pid_t child = fork();
    sigpending(&pending);
    if (!child)
        _exit(sigismember(&pending, SIGSEGV));
    int status;
    waitpid(child, &status, 0);
    printf("%d %d ", status, sigismember(&pending, SIGSEGV));
    sigprocmask(SIG_UNBLOCK, &all, NULL);
}

static volatile char selector;

FUNCTION void serve_call(int number, siginfo_t *info, void *data)
{
    greg_t *registers = ((ucontext_t *)data)->uc_mcontext.gregs;
    selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    printf("%d %d %x %d %lld,", info->si_code, info->si_syscall, info->si_arch,
           info->si_call_addr == (void *)registers[REG_RIP], registers[REG_RAX]);
    registers[REG_RAX] = 77;
}

/* As Wine does. */
FUNCTION void dispatches_calls(void)
{
    sigaction(SIGSYS, &(struct sigaction){.sa_sigaction = serve_call, .sa_flags = SA_SIGINFO},
              NULL);
    printf("%d ", prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF, 1, 0, 0));
    printf("%d ", prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, 0, 0, &selector));
    selector = SYSCALL_DISPATCH_FILTER_BLOCK;
    printf(" %ld", syscall(SYS_sched_yield));
    prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, syscall, 256, &selector);
    selector = SYSCALL_DISPATCH_FILTER_BLOCK;
    long exempt = syscall(SYS_sched_yield);
    syscall(SYS_prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF, 0, 0, 0);
    printf(" %ld %d\n", exempt, sched_yield());
}

FUNCTION void clears_handlers(void)
{
    struct sigaction ignored, handled;
    signal(SIGFPE, SIG_IGN);
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = show_value}, NULL);
    struct clone_args arguments = {.flags = CLONE_CLEAR_SIGHAND, .exit_signal = SIGCHLD};
    if (syscall(SYS_clone3, &arguments, sizeof arguments)) {
        wait(NULL);
        return;
    }
    sigaction(SIGFPE, NULL, &ignored);
    sigaction(SIGUSR1, NULL, &handled);
    printf("%d %d\n", ignored.sa_handler == SIG_IGN, handled.sa_handler == SIG_DFL);
}

FUNCTION void *do_nothing(void *unused)
{
    return unused;
}

FUNCTION void locks_memory(void)
{
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 16);
    sink = setuid(65534); /* since root has no limit */
    printf("%d", mlockall(MCL_FUTURE));
    printf(" %d", mlockall(MCL_CURRENT | MCL_FUTURE));
    printf(" %d\n", pthread_create(&thread, &small, do_nothing, NULL));
}

/* As a compiler of regular expressions does, it writes one function after another in one place. */
FUNCTION void rewrites_code(void)
{
    static const char *const pieces[] = {
        "\xf9",                  /* stc */
        "\x48\x11\xf8",          /* adc rax, rdi */
        "\x48\x01\xc7",          /* add rdi, rax */
        "\x48\x39\xc7",          /* cmp rdi, rax */
        "\x48\x0f\x42\xc7",      /* cmovb rax, rdi */
        "\x72\x03\x48\xff\xc0",  /* jb +3; inc rax */
        "\xeb\x01\x06",          /* a jump over no instruction */
        "\x73\x03\x72\x01\x06",  /* the same, which looks as if it could be reached */
        "\x48\x8d\x44\x78\x07"}; /* lea rax, [rax + rdi * 2 + 7] */
    static const char start[] = "\x89\xf8\x39\xf7"; /* mov eax, edi; cmp edi, esi */
    /* mov [rip + 1], dil; add al, WHAT_THAT_WROTE; ret */
    static const char end[] = "\x40\x88\x3d\x01\x00\x00\x00\x04\x00\xc3";
    char *code =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    unsigned seed = 1;
    unsigned long sum = 0;
    REPEAT (3000) {
        char *at = stpcpy(code, start);
        for (int count = rand_r(&seed) % 12; count; count--)
            at = stpcpy(at, pieces[rand_r(&seed) % (sizeof pieces / sizeof *pieces)]);
        memcpy(at, end, sizeof end);
        sum = sum * 31 + ((unsigned long (*)(long, long))code)(rand_r(&seed), RAND_MAX / 2);
    }
    printf("%lx\n", sum);
}

static volatile int is_over, spinning;

FUNCTION void *spin(void *makes_calls)
{
    __atomic_add_fetch(&spinning, 1, __ATOMIC_SEQ_CST);
    while (!is_over)
        if (makes_calls)
            leaf();
    return NULL;
}

/* Each unloading flushes the cache, while the threads that do not run stay in old ones. */
FUNCTION void unloads_while_busy(void)
{
    pthread_t threads[12];
    REPEAT (12) {
        pthread_create(&threads[i], NULL, spin, (void *)scale);
        while (spinning <= i)
            usleep(100);
        dlclose(dlopen("libm.so.6", RTLD_NOW));
        dlclose(dlopen("libm.so.6", RTLD_NOW));
    }
    REPEAT (100) {
        char *code = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        *code = '\xc3';
        ((void (*)(void))code)();
        munmap(code, 4096);
    }
    is_over = 1;
    REPEAT (12)
        pthread_join(threads[i], NULL);
    puts("done");
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(blocks_faults),
                                   SCENARIO(queues_faults),
                                   SCENARIO(dispatches_calls),
                                   SCENARIO(clears_handlers),
                                   SCENARIO(locks_memory),
                                   SCENARIO(kills_new_children),
                                   SCENARIO(debugs_child),
                                   SCENARIO(rewrites_code),
                                   SCENARIO(unloads_while_busy),
                                   SCENARIO(kills_sharers),
                                   {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
