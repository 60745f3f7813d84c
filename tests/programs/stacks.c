/* Programs that change stacks. */
#include "scenario.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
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

#ifdef __x86_64__
#define ARGUMENTS "mov %rdi, %rax; mov %rsi, %rdx\n"
#else
#define ARGUMENTS "mov 4(%esp), %eax; mov 8(%esp), %edx\n"
#endif
#define ROUTINE(name, code)                                                                        \
    __asm__(".text; .type " name ", @function\n" name ":" ARGUMENTS code "; .size " name           \
            ", . - " name)

/* Saves the stack pointer and takes up another. Its callers keep nothing in registers. */
void switch_stack(char **old, char *next);
#ifdef __x86_64__
ROUTINE("switch_stack", "mov %rsp, (%rax); mov %rdx, %rsp; ret");
#else
ROUTINE("switch_stack", "mov %esp, (%eax); mov %edx, %esp; ret");
#endif

static char *main_sp, *other_sp, areas[2][STACK] __attribute__((aligned(16)));

FUNCTION void inner(void)
{
    switch_stack(&other_sp, main_sp);
    burn();
    CARRY_ON();
}

FUNCTION void outer(void)
{
    inner();
    burn();
    CARRY_ON();
}

FUNCTION void impostor(void)
{
    inner();
    leaf();
    CARRY_ON();
}

static void (*first_call)(void);

FUNCTION void other_root(void)
{
    first_call();
    switch_stack(&other_sp, main_sp);
    CARRY_ON();
}

FUNCTION void start_other(char *area, void (*function)(void))
{
    void (**top)(void) = (void (**)(void))(area + STACK) - 4;
    *top = other_root;
    first_call = function;
    switch_stack(&main_sp, (char *)top);
    CARRY_ON();
}

FUNCTION void go_on_in(char *area, const char *old_area)
{
    switch_stack(&main_sp, area + (other_sp - old_area));
    CARRY_ON();
}

/* As Go's collector does to a goroutine that waits. */
FUNCTION void moves_while_parked(void)
{
    start_other(areas[0], outer);
    memcpy(areas[1], areas[0], STACK);
    go_on_in(areas[1], areas[0]);
    CARRY_ON();
}

/* As greenlet does: two coroutines take turns in one area. */
FUNCTION void swaps_contents(void)
{
    start_other(areas[0], outer);
    memcpy(areas[1], areas[0], STACK);
    start_other(areas[0], impostor);
    memcpy(areas[0], areas[1], STACK);
    go_on_in(areas[0], areas[0]);
    CARRY_ON();
}

/* Calls the function on another stack. */
void call_on(void (*function)(void), char *top);
#ifdef __x86_64__
ROUTINE("call_on",
        "mov %rsp, %rcx; mov %rdx, %rsp; push %rcx; push %rcx; call *%rax; pop %rsp; ret");
#else
ROUTINE("call_on",
        "mov %esp, %ecx; mov %edx, %esp; sub $12, %esp; push %ecx; call *%eax; pop %esp; ret");
#endif

/* As in V8: a function's frame is made by another, which so returns lower than it was called. */
void call_in_frame(void (*function)(void), size_t size);
#ifdef __x86_64__
ROUTINE("call_in_frame", "push %rbp; mov %rsp, %rbp; call make_frame; call *%rax; leave; ret");
__asm__(".type make_frame, @function; make_frame: pop %rcx; sub %rdx, %rsp; push %rcx; ret");
#else
ROUTINE("call_in_frame",
        "push %ebp; mov %esp, %ebp; push %eax; push %eax; call make_frame; call *%eax; leave; ret");
__asm__(".type make_frame, @function; make_frame: pop %ecx; sub %edx, %esp; push %ecx; ret");
#endif
__asm__(".size make_frame, . - make_frame");

FUNCTION void borrowed_prologue(void)
{
    REPEAT (6)
        call_in_frame(burn, i % 2 ? 64 : 8192);
}

static char *ladder;

FUNCTION void climbs(void)
{
    ladder = (ladder ? ladder : malloc((scale + 1) * STACK)) + STACK;
    if (scale--)
        call_on(climbs, ladder);
    else
        burn();
    CARRY_ON();
}

FUNCTION __attribute__((cold)) void rarely(const char *text)
{
    burn();
    sink = (unsigned char)*text;
}

FUNCTION void fill(char *text, int value)
{
    *text = (char)value;
}

FUNCTION int large_switch(int choice)
{
    char path[4096];
    path[0] = 0;
    switch (choice) {
    case 0:
        fill(path, 3);
        break;
    case 1:
        fill(path, 9), sink++;
        break;
    case 2:
        sink += 5, fill(path, 1);
        break;
    case 3:
        sink *= 3;
        break;
    case 4:
        rarely(path);
        break;
    case 5:
        sink ^= 7, fill(path, 2);
        break;
    default:
        sink -= 9;
    }
    fill(path, choice);
    return path[0];
}

FUNCTION void large_frames(void)
{
    REPEAT (70)
        large_switch((int)i % 7);
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(coroutines),
                                   SCENARIO(nested),
                                   SCENARIO(migrates),
                                   SCENARIO(alternate),
                                   SCENARIO(jumps_out),
                                   SCENARIO(moves_while_parked),
                                   SCENARIO(swaps_contents),
                                   SCENARIO(climbs),
                                   SCENARIO(large_frames),
                                   SCENARIO(borrowed_prologue),
                                   {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
