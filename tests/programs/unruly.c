/* Programs that do much of something, or take away what a profiler might count on. */
#include "scenario.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_barrier_t barrier;

FUNCTION void *worker(void *waits)
{
    leaf();
    if (waits)
        pthread_barrier_wait(&barrier);
    return NULL;
}

FUNCTION void live_threads(void)
{
    pthread_t *threads = calloc(scale, sizeof *threads);
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    pthread_barrier_init(&barrier, NULL, scale);
    REPEAT (scale)
        pthread_create(&threads[i], &small, worker, &barrier);
    REPEAT (scale)
        pthread_join(threads[i], NULL);
}

FUNCTION void short_threads(void)
{
    REPEAT (scale) {
        pthread_t thread;
        pthread_create(&thread, NULL, worker, NULL);
        pthread_join(thread, NULL);
    }
}

FUNCTION void *call_leaf_often(void *unused)
{
    REPEAT (100000000)
        leaf();
    return unused;
}

FUNCTION void busy_threads(void)
{
    pthread_t *threads = calloc(scale, sizeof *threads);
    REPEAT (scale)
        pthread_create(&threads[i], NULL, call_leaf_often, NULL);
    REPEAT (scale)
        pthread_join(threads[i], NULL);
}

FUNCTION void in_child(void)
{
    leaf();
    _exit(7);
}

FUNCTION void fork_once(void)
{
    int status;
    if (fork() == 0)
        in_child();
    wait(&status);
    if (status != 7 << 8)
        exit(1);
}

FUNCTION void forks(void)
{
    REPEAT (scale)
        fork_once();
}

FUNCTION void threads_then_forks(void)
{
    live_threads();
    REPEAT (20)
        fork_once();
}

FUNCTION void descend(long depth)
{
    if (depth)
        descend(depth - 1);
    CARRY_ON();
}

FUNCTION void deep(void)
{
    descend(scale);
    CARRY_ON();
}

/* mov $N, %eax; ret */
FUNCTION void rewrites(void)
{
    unsigned char *code =
        mmap(NULL, 1, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    code[0] = 0xb8;
    code[5] = 0xc3;
    REPEAT (scale) {
        memcpy(code + 1, &(int){(int)i}, sizeof(int));
        if (((int (*)(void))code)() != i)
            exit(1);
    }
}

FUNCTION void on_signal(int number)
{
    sink = number;
}

FUNCTION void signals(void)
{
    signal(SIGUSR1, on_signal);
    REPEAT (scale)
        raise(SIGUSR1);
}

FUNCTION void daemonises(void)
{
    if (daemon(1, 1) == 0)
        in_child();
}

FUNCTION void closes_all(void)
{
    for (int fd = 0; fd < 70000; fd++)
        close(fd);
    syscall(SYS_close_range, 0, ~0U, 0);
    fork_once();
    CARRY_ON();
}

FUNCTION void lowers_limits(void)
{
    if (setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) < 0 ||
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16}) < 0)
        exit(2);
    int last = -1;
    for (int fd; (fd = open("/dev/null", O_RDONLY)) >= 0;)
        last = fd;
    if (last != 15)
        exit(3);
    fork_once();
    CARRY_ON();
}

FUNCTION void raises_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    printf("%ld\n", (long)limit.rlim_cur);
    limit.rlim_cur = 1500;
    if (setrlimit(RLIMIT_NOFILE, &limit) < 0 || dup2(0, 1499) < 0)
        exit(2);
}

FUNCTION void changes_user(void)
{
    if (chroot(".") < 0 || setuid(65534) < 0)
        exit(2);
    fork_once();
    CARRY_ON();
}

FUNCTION void new_namespace(void)
{
    if (unshare(CLONE_NEWPID) < 0)
        exit(2);
    fork_once();
    CARRY_ON();
}

FUNCTION void child_crashes(void)
{
    if (fork() == 0)
        *(volatile int *)sink = 0;
    wait(NULL);
}

/* These run the rest of the command line, under the name "renamed". */
FUNCTION void execs_at(void)
{
    syscall(SYS_execveat, AT_FDCWD, rest[0], (char *[]){"renamed", rest[1], NULL}, environ, 0);
    exit(2);
}

FUNCTION void execs_descriptor(void)
{
    fexecve(open(rest[0], O_RDONLY | O_CLOEXEC), (char *[]){"renamed", rest[1], NULL}, environ);
    exit(2);
}

FUNCTION void execs_memory(void)
{
    int fd = memfd_create("copy", MFD_CLOEXEC);
    sendfile(fd, open(rest[0], O_RDONLY), NULL, 1 << 30);
    fexecve(fd, (char *[]){"renamed", rest[1], NULL}, environ);
    exit(2);
}

FUNCTION void execs_itself(void)
{
    execv("/proc/self/exe", (char *[]){"renamed", rest[0], NULL});
    exit(2);
}

FUNCTION void shows_name(void)
{
    puts(rest[-2]);
}

/* vpaddd %zmm0, %zmm0, %zmm0, which neither engine knows. */
FUNCTION void uses_avx512(void)
{
    __asm__ volatile(".byte 0x62, 0xf1, 0x7d, 0x48, 0xfe, 0xc0");
}

static char *hole;

FUNCTION void fill_hole(int number)
{
    // NOLINTNEXTLINE: a plain system call
    sink = (long)mmap(hole, number, PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

FUNCTION void fill_hole_with_context(int number, siginfo_t *info, void *context)
{
    (void)info, (void)context;
    fill_hole(number);
}

/* Faults on a page that it has given back, and maps that again. With 1 it asks for the context. */
FUNCTION void mends_fault(void)
{
    struct sigaction action = {.sa_handler = fill_hole};
    if (scale)
        action = (struct sigaction){.sa_sigaction = fill_hole_with_context, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    hole = mmap(NULL, 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(hole, 1);
    *(volatile char *)hole = 1;
}

FUNCTION void traps(void)
{
    __builtin_trap();
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(live_threads),
                                   SCENARIO(short_threads),
                                   SCENARIO(busy_threads),
                                   SCENARIO(forks),
                                   SCENARIO(threads_then_forks),
                                   SCENARIO(deep),
                                   SCENARIO(rewrites),
                                   SCENARIO(signals),
                                   SCENARIO(daemonises),
                                   SCENARIO(closes_all),
                                   SCENARIO(lowers_limits),
                                   SCENARIO(raises_limit),
                                   SCENARIO(changes_user),
                                   SCENARIO(new_namespace),
                                   SCENARIO(child_crashes),
                                   SCENARIO(execs_at),
                                   SCENARIO(execs_descriptor),
                                   SCENARIO(execs_memory),
                                   SCENARIO(execs_itself),
                                   SCENARIO(shows_name),
                                   SCENARIO(uses_avx512),
                                   SCENARIO(mends_fault),
                                   SCENARIO(traps),
                                   {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
