/*
 * rain SEED: signals land at random points of known computations, in two threads, while a third
 * makes the engine flush its cache. With a seed of 0 there are no signals.
 */
#include "scenario.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    ROUNDS = 300000,
    ALTERNATE_SIZE = 1 << 17,
    TRAP_FLAG = 0x100
};

extern char __executable_start[], etext[];
static char page[4096] __attribute__((aligned(4096), used));

/* What a compiler makes, with every kind of transfer in it. */
FUNCTION uint64_t mix(uint64_t value)
{
    return value * 0x9e3779b97f4a7c15 + (value >> 29) + (uint64_t)page[7];
}

FUNCTION uint64_t mix_twice(uint64_t value)
{
    return mix(mix(value));
}

FUNCTION uint64_t choose(uint64_t value)
{
    static uint64_t (*volatile const ways[])(uint64_t) = {mix, mix_twice};
    char from[96] = "1234", to[96] = "";
    void *source = from, *destination = to;
    size_t count = 8 + value % 88;
    switch (value >> 61) {
    case 0:
        return ways[value & 1](value);
    case 1:
        return ways[value & 1](value) + 1;
    case 2:
        return mix(value + (uint64_t)strtol(from, NULL, 10));
    case 3:
        __asm__ volatile("rep movsb" : "+S"(source), "+D"(destination), "+c"(count) : : "memory");
        return mix(value + (uint64_t)to[1]);
    case 4:
        return mix((uint64_t)((double)(value >> 20) * 1.5));
    case 5:
        return mix(value + (value % 64 ? 0 : (uint64_t)syscall(SYS_getuid)));
    case 6:
        return choose(mix(value)) ^ 3;
    default:
        return mix_twice(value);
    }
}

FUNCTION uint64_t compute(uint64_t value)
{
    REPEAT (ROUNDS)
        value = choose(value) + (uint64_t)i;
    return value;
}

/*
 * 6 instructions, and 18 a round. The carry flag, the red zone and a vector register live across a
 * call, a return, an indirect jump and a `rep`. It returns 3 for each round, and adds %r11 to
 * *gifts.
 */
typedef uint64_t Known(long rounds, long *gifts);
extern Known known;
extern char known_loop[], known_loop_end[], known_end[];
__asm__(".text; .p2align 4; .type known, @function\n"
        "known: xor %eax, %eax; xor %r11d, %r11d; mov %rdi, %r8; mov %rsi, %r9\n"
        "known_loop: movq $1, -32(%rsp); movq %rax, %xmm1; lea 2f(%rip), %rdx; stc; call 1f\n"
        "jmp *%rdx\n"
        "2: lea -32(%rsp), %rsi; lea -64(%rsp), %rdi; mov $1, %ecx; rep movsq\n"
        "movq %xmm1, %rax; adc -64(%rsp), %rax; adc $1, %rax; dec %r8; jnz known_loop\n"
        "known_loop_end: add %r11, (%r9); ret\n"
        "1: movq $0, -56(%rsp); ret\n"
        "known_end: .size known, . - known");

static char *generated; /* a copy of `known`, which the engine must check as it runs */
static bool was_hit[256];
static long ticks, strays;
static int working = 2;

static __thread struct {
    timer_t timers[2];
    unsigned seed;
    long gifts;
    char *stack, *alternate;
} own;

static void wind_timer(int number)
{
    long delay = (number == SIGALRM ? 1 : 8) * (10000L + rand_r(&own.seed) % 90000);
    timer_settime(own.timers[number == SIGALRM], 0, &(struct itimerspec){.it_value.tv_nsec = delay},
                  NULL);
}

static bool is_near(uintptr_t address, const void *place, uintptr_t distance)
{
    return address - ((uintptr_t)place - distance) < 2 * distance;
}

static bool is_programs_own(const greg_t *registers)
{
    uintptr_t pc = (uintptr_t)registers[REG_RIP], sp = (uintptr_t)registers[REG_RSP];
    return ((pc >= (uintptr_t)__executable_start && pc < (uintptr_t)etext) ||
            is_near(pc, stderr, 4 << 20) || is_near(pc, generated, 256) ||
            pc - getauxval(AT_BASE) < 1 << 20) &&
           (is_near(sp, own.stack, 1 << 20) || is_near(sp, own.alternate, ALTERNATE_SIZE)) &&
           !(registers[REG_EFL] & TRAP_FLAG);
}

/* It changes a register of `known`, which must then have the sum of all such changes. */
FUNCTION void on_tick(int number, siginfo_t *info, void *data)
{
    greg_t *registers = ((ucontext_t *)data)->uc_mcontext.gregs;
    char *pc = (char *)registers[REG_RIP];
    if (is_near((uintptr_t)pc, generated, 256))
        pc = (char *)known + (pc - generated);
    if (pc >= known_loop && pc < known_loop_end) {
        was_hit[pc - known_loop] = true;
        registers[REG_R11]++;
        __atomic_sub_fetch(&own.gifts, 1, __ATOMIC_RELAXED);
    }
    __atomic_add_fetch(&strays, !is_programs_own(registers) || info->si_code != SI_TIMER,
                       __ATOMIC_RELAXED);
    __atomic_add_fetch(&ticks, 1, __ATOMIC_RELAXED);
    __asm__ volatile("pcmpeqd %%xmm0, %%xmm0; pcmpeqd %%xmm1, %%xmm1" : : : "xmm0", "xmm1");
    wind_timer(number);
}

/* SIGTRAP is one that the engine uses itself. Each may interrupt the other's handler. */
static const int numbers[] = {SIGTRAP, SIGALRM};

FUNCTION void *work(void *index)
{
    long gifts = 0;
    sigset_t all;
    own.seed = (unsigned)(2 * scale + (long)index);
    own.stack = __builtin_frame_address(0);
    own.alternate = malloc(ALTERNATE_SIZE);
    if (index)
        sigaltstack(&(stack_t){.ss_sp = own.alternate, .ss_size = ALTERNATE_SIZE}, NULL);
    REPEAT (scale ? 2 : 0) {
        struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = numbers[i]};
        event._sigev_un._tid = gettid();
        timer_create(CLOCK_MONOTONIC, &event, &own.timers[i]);
    }
    REPEAT (scale ? 2 : 0)
        wind_timer(numbers[i]);
    uint64_t result = compute(1), plain = known(ROUNDS, &gifts),
             checked = ((Known *)generated)(ROUNDS, &gifts);
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    printf("%lx %lu %lu %ld\n", result, plain, checked, gifts + own.gifts);
    __atomic_sub_fetch(&working, 1, __ATOMIC_SEQ_CST);
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t threads[2];
    int places = 0;
    scale = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    generated = mmap((void *)0x70000000, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(generated, known, (size_t)(known_end - (char *)known));
    REPEAT (2)
        sigaction(numbers[i],
                  &(struct sigaction){.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_ONSTACK},
                  NULL);
    syscall(SYS_getuid); /* bound now, or the threads would race to bind it, and both may win */
    REPEAT (2)
        pthread_create(&threads[i], NULL, work, (void *)i);
    while (__atomic_load_n(&working, __ATOMIC_SEQ_CST)) {
        dlclose(dlopen("libm.so.6", RTLD_NOW));
        usleep(5000);
    }
    REPEAT (2)
        pthread_join(threads[i], NULL);
    REPEAT (256)
        places += was_hit[i];
    printf("%ld %ld %d\n", strays, ticks, places);
}
