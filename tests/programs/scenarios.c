/*
 * Control flow with call counts that are known by construction. The first argument names a
 * scenario; the second scales it. tests/e2e/profiling.py holds the expected counts.
 */
#include "scenario.h"

#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

int helper_add(int value);
long helper_tail(const char *digits);
int helper_ifunc(int value);

FUNCTION void middle(void)
{
    REPEAT (3)
        leaf();
    CARRY_ON();
}

FUNCTION void jumper(void)
{
    leaf();
}

FUNCTION long fibonacci(long n)
{
    long sum = n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    CARRY_ON();
    return sum;
}

FUNCTION void pong(long left);

FUNCTION void ping(long left)
{
    if (left)
        pong(left - 1);
}

FUNCTION void pong(long left)
{
    ping(left);
}

/* As a threaded interpreter goes from one operation to the same one. */
FUNCTION void step(long left)
{
    static void (*volatile next)(long) = step;
    if (left)
        next(left - 1);
}

FUNCTION void calls(void)
{
    void (*volatile pointer)(void) = middle;
    REPEAT (7)
        middle();
    REPEAT (2)
        pointer();
    REPEAT (4)
        jumper();
    REPEAT (5)
        helper_add(1);
    REPEAT (6)
        helper_tail("12");
    REPEAT (8)
        helper_ifunc(1);
    fibonacci(10);
    ping(1000 * scale);
    step(6);
    CARRY_ON();
}

FUNCTION void *worker(void *unused)
{
    REPEAT (20000)
        middle();
    helper_add(1);
    return unused;
}

FUNCTION void threads(void)
{
    pthread_t started[4];
    for (long round = 0; round < 3 * scale; round++) {
        REPEAT (4)
            pthread_create(&started[i], NULL, worker, NULL);
        REPEAT (4)
            pthread_join(started[i], NULL);
    }
}

FUNCTION void in_child(void)
{
    REPEAT (11)
        leaf();
    exit(0);
}

FUNCTION void forks(void)
{
    middle();
    if (fork() == 0)
        in_child();
    wait(NULL);
    jumper();
    CARRY_ON();
}

FUNCTION void orphan(void)
{
    if (fork() == 0) {
        for (int fd = 0; fd < 64; fd++)
            close(fd);
        sleep(2);
        in_child();
    }
}

enum {
    TICKS = 500
};
static volatile sig_atomic_t ticks;
static sigjmp_buf escape;
static char *guarded;

FUNCTION void on_signal(int number)
{
    (void)number;
    leaf();
    CARRY_ON();
}

FUNCTION void on_tick(int number)
{
    (void)number;
    if (++ticks == TICKS)
        alarm(0); /* where a signal takes longer than the interval, nothing else would ever run */
}

FUNCTION void on_signal_escape(int number)
{
    siglongjmp(escape, number);
}

FUNCTION void on_fault(int number)
{
    (void)number;
    mprotect(guarded, 1, PROT_READ | PROT_WRITE); // NOLINT: a plain system call
    CARRY_ON();
}

FUNCTION void touch_then_call(void)
{
    *(volatile char *)guarded = 1;
    leaf();
    CARRY_ON();
}

FUNCTION void signals(void)
{
    void (*volatile pointer)(int) = on_signal;
    signal(SIGUSR1, on_signal);
    REPEAT (5)
        raise(SIGUSR1);
    REPEAT (2)
        on_signal(0);
    REPEAT (3)
        pointer(0);

    signal(SIGUSR2, on_signal_escape);
    for (volatile int left = 4; left > 0; left--)
        if (!sigsetjmp(escape, 1))
            raise(SIGUSR2);

    signal(SIGSEGV, on_fault);
    guarded = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    touch_then_call();
    burn();
    CARRY_ON();
}

/* Signals that arrive between any two blocks. Prints how many rounds and signals there were. */
FUNCTION void timer(void)
{
    void (*volatile pointer)(void) = middle;
    long rounds = 0;
    signal(SIGALRM, on_tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    for (; ticks < TICKS; rounds++) {
        pointer();
        jumper();
        helper_tail("1");
    }
    signal(SIGALRM, SIG_IGN);
    printf("%ld %d\n", rounds, ticks);
}

static jmp_buf buffers[10];

FUNCTION void descend(int depth);

FUNCTION void detour(int depth)
{
    descend(depth);
    CARRY_ON();
}

/* Every level calls setjmp at one address, and the jump goes to a level in the middle. */
FUNCTION void descend(int depth)
{
    if (setjmp(buffers[depth])) {
        burn();
    } else if (depth == 9) {
        longjmp(buffers[3], 1);
    } else {
        (depth < 3 ? descend : detour)(depth + 1);
    }
    CARRY_ON();
}

FUNCTION void longjmps(void)
{
    REPEAT (2 * scale)
        descend(0);
    middle();
    CARRY_ON();
}

FUNCTION void plugins(void)
{
    REPEAT (3) {
        void *library = dlopen(rest[0], RTLD_LAZY);
        long (*tail)(const char *) = (long (*)(const char *))dlsym(library, "helper_tail");
        tail("1");
        tail("2");
        dlclose(library);
    }
}

FUNCTION void crashes(void)
{
    middle();
    *(volatile char *)guarded = 0;
}

FUNCTION void aborts(void)
{
    middle();
    abort();
}

FUNCTION void killed(void)
{
    middle();
    raise(SIGKILL);
    CARRY_ON();
}

FUNCTION void execs(void)
{
    middle();
    execl("/bin/sh", "sh", "-c", "exit 7", NULL);
    CARRY_ON();
}

#if defined __powerpc__
#define RETURN "blr"
#elif defined __arm__
#define RETURN "bx lr"
#else
#define RETURN "ret"
#endif
#if defined __x86_64__ || defined __i386__
#define LONG_NOP ".byte 0x0f, 0x1f, 0x80, 1, 1, 1, 1" /* so that some straddle a page */
#else
#define LONG_NOP "nop"
#endif

/* Ten instructions that fall into a function of 3000 and a return. */
void ten(void);
__asm__(".text; .balign 4\n"
        ".type ten, %function; ten: .rept 10; nop; .endr; .size ten, . - ten\n"
        ".type many, %function; many: .rept 3000; " LONG_NOP "; .endr; " RETURN "\n"
        ".size many, . - many");

FUNCTION void exact(void)
{
    REPEAT (5)
        ten();
    CARRY_ON();
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(calls),    SCENARIO(threads),
                                   SCENARIO(forks),    SCENARIO(orphan),
                                   SCENARIO(signals),  SCENARIO(timer),
                                   SCENARIO(longjmps), SCENARIO(plugins),
                                   SCENARIO(crashes),  SCENARIO(aborts),
                                   SCENARIO(killed),   SCENARIO(execs),
                                   SCENARIO(exact),    {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
