/* Programs that change stacks. */
#include "scenario.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <ucontext.h>

enum {
    STACK = 16384,
    ROUNDS = 3
};

static ucontext_t scheduler, *contexts;
static long turn;

FUNCTION void yield(void)
{
    swapcontext(&contexts[turn], &scheduler);
    CARRY_ON();
}

FUNCTION void step(void)
{
    leaf();
    yield();
    CARRY_ON();
}

FUNCTION void body(void)
{
    REPEAT (ROUNDS)
        step();
    CARRY_ON();
}

FUNCTION void resume(long which)
{
    turn = which;
    swapcontext(&scheduler, &contexts[which]);
    CARRY_ON();
}

FUNCTION void make(long which, char *stack)
{
    getcontext(&contexts[which]);
    contexts[which].uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK};
    contexts[which].uc_link = &scheduler;
    makecontext(&contexts[which], body, 0);
}

FUNCTION void schedule(char *stacks)
{
    contexts = calloc(scale, sizeof *contexts);
    REPEAT (scale)
        make(i, stacks + i * STACK);
    for (int round = 0; round <= ROUNDS; round++) {
        REPEAT (scale)
            resume(i);
        burn();
    }
}

FUNCTION void coroutines(void)
{
    schedule(malloc(scale * STACK));
    CARRY_ON();
}

/* Their stacks lie within a frame of the scheduler's own. */
FUNCTION void nested(void)
{
    char stacks[20 * STACK];
    schedule(stacks);
    CARRY_ON();
}

FUNCTION void *resume_first(void *unused)
{
    resume(0);
    return unused;
}

/* One coroutine, resumed by a new thread each time. */
FUNCTION void migrates(void)
{
    contexts = calloc(1, sizeof *contexts);
    make(0, malloc(STACK));
    REPEAT (ROUNDS + 1) {
        pthread_t thread;
        pthread_create(&thread, NULL, resume_first, NULL);
        pthread_join(thread, NULL);
        burn();
    }
}

static sigjmp_buf escape;

FUNCTION void on_signal(int number)
{
    leaf();
    if (number == SIGUSR2)
        siglongjmp(escape, 1);
}

FUNCTION void descend(long depth, int number)
{
    if (depth)
        descend(depth - 1, number);
    else
        raise(number);
    CARRY_ON();
}

/* The handler's stack lies above the frames that it interrupts. */
FUNCTION void alternate(void)
{
    char stack[4 * STACK];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGUSR2, &action, NULL);
    for (volatile long round = 0; round < scale; round++) {
        descend(round % 40, SIGUSR1);
        if (!sigsetjmp(escape, 1))
            descend(round % 40, SIGUSR2);
    }
    burn();
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}

static jmp_buf middle;

FUNCTION void recurse(long depth);

FUNCTION void detour(long depth)
{
    recurse(depth);
    CARRY_ON();
}

FUNCTION void recurse(long depth)
{
    if (depth == 3 && setjmp(middle))
        burn();
    else if (depth == scale)
        longjmp(middle, 1);
    else
        (depth == 3 ? detour : recurse)(depth + 1);
    CARRY_ON();
}

FUNCTION void jumps_out(void)
{
    recurse(0);
    CARRY_ON();
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(coroutines), SCENARIO(nested),    SCENARIO(migrates),
                                   SCENARIO(alternate),  SCENARIO(jumps_out), {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
