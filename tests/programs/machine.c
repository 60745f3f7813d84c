/* amd64 programs that look closely at the processor and the kernel. Each prints what it finds. */
#include "scenario.h"

#include <asm/prctl.h>
#include <cpuid.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/rseq.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

typedef void Handler(int number, siginfo_t *info, void *context);

static void handle(int number, Handler *handler, int flags)
{
    sigaction(number, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags},
              NULL);
}

extern char faulting_load[], faulting_call[], faulting_jump[], __executable_start[], etext[];
static char page[4096] __attribute__((aligned(4096), used));

FUNCTION void skip_fault(int number, siginfo_t *info, void *data)
{
    greg_t *registers = ((ucontext_t *)data)->uc_mcontext.gregs;
    char *pc = (char *)registers[REG_RIP];
    printf("%d %d %d %llx %llx\n", number,
           pc == faulting_load   ? 1
           : pc == faulting_call ? 2
           : pc == faulting_jump ? 3
                                 : 0,
           info->si_addr == page, registers[REG_RAX], registers[REG_RDI]);
    registers[REG_RIP] += 6;
    registers[REG_RAX]++;
}

/* Each of the three is six bytes long, and needs a borrowed register when it is copied. */
FUNCTION void faults(void)
{
    long rax = 0x77;
    handle(SIGSEGV, skip_fault, 0);
    mprotect(page, sizeof page, PROT_NONE);
    __asm__ volatile("faulting_load: addl page(%%rip), %%ecx\n"
                     "faulting_call: call *page(%%rip)\n"
                     "faulting_jump: jmp *page(%%rip)"
                     : "+a"(rax)
                     : "D"(0x1234)
                     : "rcx", "memory");
    printf("%lx\n", rax);
}

static sigjmp_buf escape;

FUNCTION void leave_fault(int number, siginfo_t *info, void *data)
{
    printf("%d %d %d\n", number, info->si_code,
           info->si_addr == (void *)((ucontext_t *)data)->uc_mcontext.gregs[REG_RIP]);
    siglongjmp(escape, 1);
}

FUNCTION void overflow(void)
{
    volatile char frame[512];
    frame[0] = 1;
    if (frame[0])
        overflow();
    CARRY_ON();
}

FUNCTION void traps(void)
{
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (int number = SIGILL; number <= SIGSEGV; number++)
        handle(number, leave_fault, SA_ONSTACK);
    if (!sigsetjmp(escape, 1))
        __asm__ volatile("ud2");
    if (!sigsetjmp(escape, 1))
        __asm__ volatile("int3");
    if (!sigsetjmp(escape, 1))
        __asm__ volatile("div %%ecx" : : "a"(1), "c"(0), "d"(0));
    if (!sigsetjmp(escape, 1))
        ((void (*)(void))page)();
    if (!sigsetjmp(escape, 1))
        ((void (*)(void))sink)();
    if (!sigsetjmp(escape, 1))
        overflow();
}

/* The flags, the red zone and the return address, across a call, a jump through a table and a
 * return. */
FUNCTION void keeps_state(void)
{
    long carry, below, returned;
    __asm__ volatile("sub $256, %%rsp; movq $7, -64(%%rsp); lea 2f(%%rip), %%rcx; stc; call 1f\n"
                     "3: setc %b0; mov -64(%%rsp), %1; lea 3b(%%rip), %%rcx; sub -8(%%rsp), %%rcx\n"
                     "add $256, %%rsp; jmp 4f\n"
                     "1: jmp *%%rcx\n 2: ret\n 4:"
                     : "=&a"(carry), "=&d"(below), "=&c"(returned)
                     :
                     : "memory");
    printf("%d %ld %ld\n", (char)carry, below, returned);
}

FUNCTION void uses_gs(void)
{
    static long words[2] = {5, (long)leaf};
    long base = -1, read;
    syscall(SYS_arch_prctl, ARCH_GET_GS, &base);
    syscall(SYS_arch_prctl, ARCH_SET_GS, words);
    __asm__ volatile("incq %%gs:0; mov %%gs:0, %0; call *%%gs:8" : "=b"(read) : : "memory");
    printf("%ld %ld", base, read);
    __asm__ volatile("wrgsbase %1; rdgsbase %0" : "=r"(base) : "r"(77L));
    printf(" %ld\n", base);
}

static int pipe_ends[2];

FUNCTION void feed_pipe(int number, siginfo_t *info, void *data)
{
    sigset_t now;
    sigprocmask(SIG_BLOCK, NULL, &now);
    const char *pc = (const char *)((ucontext_t *)data)->uc_mcontext.gregs[REG_RIP];
    printf("%d %d%d %d,", info->si_code, sigismember(&now, number), sigismember(&now, SIGUSR2),
           memcmp(pc, "\x0f\x05", 2) == 0);
    sink = write(pipe_ends[1], "x", 1);
}

/* The child signals it once it sleeps. */
static void signal_when_blocked(void)
{
    char path[64], status[256];
    snprintf(path, sizeof path, "/proc/%d/stat", getpid());
    if (fork())
        return;
    for (int sleeps = 0; sleeps < 20; usleep(2000)) {
        int fd = open(path, O_RDONLY);
        sleeps = read(fd, status, sizeof status) > 0 && strstr(status, ") S") ? sleeps + 1 : 0;
        close(fd);
    }
    _exit(kill(getppid(), SIGUSR1));
}

FUNCTION void interrupts(void)
{
    char byte;
    sigset_t other;
    sink = pipe(pipe_ends);
    for (int flags = SA_RESTART; flags >= 0; flags -= SA_RESTART) {
        handle(SIGUSR1, feed_pipe, flags);
        signal_when_blocked();
        printf(" %zd\n", read(pipe_ends[0], &byte, 1));
    }
    sigemptyset(&other);
    sigaddset(&other, SIGUSR2);
    handle(SIGUSR1, feed_pipe, SA_RESETHAND | SA_NODEFER);
    signal_when_blocked();
    printf(" %d", sigsuspend(&other));
    printf(" %d\n", signal(SIGUSR1, SIG_IGN) == SIG_DFL);
}

FUNCTION void spawns(void)
{
    pid_t pid;
    int status;
    printf("%d", posix_spawn(&pid, "/no/program", NULL, NULL, (char *[]){"x", NULL}, environ));
    if (vfork() == 0)       // NOLINT: it is what is being tested
        sink = 5, _exit(0); // NOLINT
    printf(" %ld", sink);
    posix_spawn(&pid, "/bin/false", NULL, NULL, (char *[]){"false", NULL}, environ);
    waitpid(pid, &status, 0);
    execl(rest[0], "script", NULL);
    printf(" %d %d\n", status, errno);
}

FUNCTION void *exec_echo(void *unused)
{
    execl("/bin/echo", "echo", "from a thread", NULL);
    return unused;
}

FUNCTION void thread_execs(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, exec_echo, NULL);
    pause();
}

FUNCTION void knows_itself(void)
{
    char path[4096] = "";
    sink = readlink("/proc/self/exe", path, sizeof path - 1);
    int open_count = 0;
    REPEAT (5000)
        open_count += fcntl((int)i, F_GETFD) >= 0;
    printf("%s %d %x %u %d\n", path, open_count, personality(0xffffffff), __rseq_size,
           time(NULL) > 0);
}

FUNCTION void limits_memory(void)
{
    struct rlimit limit = {100 << 20, 200 << 20};
    setrlimit(RLIMIT_AS, &limit);
    getrlimit(RLIMIT_AS, &limit);
    void *volatile small = malloc(50 << 20), *volatile large = malloc(150 << 20);
    printf("%ld %ld %d %d\n", (long)limit.rlim_cur, (long)limit.rlim_max, !!small, !!large);
    fflush(stdout);
    execl("/bin/sh", "sh", "-c", "ulimit -Sv; ulimit -Hv", NULL);
}

static void write_constant(unsigned char *code, int value)
{
    memcpy(code, (unsigned char[]){0xb8, (unsigned char)value, 0, 0, 0, 0xc3}, 6);
}

FUNCTION int constant(void)
{
    return 1;
}

FUNCTION void changes_code(void)
{
    int fd = memfd_create("code", 0);
    sink = ftruncate(fd, 4096);
    unsigned char *written = mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, fd, 0);
    int (*second)(void) = mmap(NULL, 4096, PROT_EXEC, MAP_SHARED, fd, 0);
    unsigned char *own = (unsigned char *)constant,
                  *own_page = (unsigned char *)((uintptr_t)own & -4096);
    REPEAT (4) {
        write_constant(written, (int)i);
        unsigned char *fresh = mmap((void *)0x70000000, 4096, PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
        write_constant(fresh, (int)i);
        mprotect(fresh, 4096, PROT_EXEC);
        printf("%d%d%d ", second(), ((int (*)(void))fresh)(), constant());
        mprotect(own_page, 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
        write_constant(own, (int)i + 5);
        mprotect(own_page, 8192, PROT_READ | PROT_EXEC);
    }
}

FUNCTION void steps_itself(void)
{
    handle(SIGTRAP, leave_fault, 0);
    if (!sigsetjmp(escape, 1))
        __asm__ volatile("pushf; orl $0x100, (%rsp); popf; nop; nop");
}

FUNCTION void shows_cpu(void)
{
    printf("%d%d%d\n", !!__builtin_cpu_supports("sse4.2"), !!__builtin_cpu_supports("avx2"),
           !!__builtin_cpu_is("intel"));
}

static long per_cpu[4096];

/* A load and a store far apart, which lose counts unless an interrupted sequence is aborted. */
FUNCTION void *count_per_cpu(void *unused)
{
    struct rseq *area = (struct rseq *)((char *)__builtin_thread_pointer() + __rseq_offset);
    REPEAT (scale)
        __asm__ volatile(
            ".pushsection .data; .balign 32; 9: .long 0, 0; .quad 1f, 2f - 1f, 4f; .popsection\n"
            "0: lea 9b(%%rip), %%rax; mov %%rax, 8(%0)\n"
            "1: mov 4(%0), %%eax; mov (%1,%%rax,8), %%rdx; mov $200, %%ecx\n"
            "5: add page(%%rip), %%rdx; dec %%ecx; jnz 5b\n"
            "inc %%rdx; mov %%rdx, (%1,%%rax,8)\n"
            "2: jmp 3f; .long 0x53053053\n"
            "4: jmp 0b\n 3:"
            :
            : "r"(area), "D"(per_cpu)
            : "rax", "rcx", "rdx", "memory");
    return unused;
}

FUNCTION void restarts(void)
{
    pthread_t threads[8];
    long total = 0;
    REPEAT (8)
        pthread_create(&threads[i], NULL, count_per_cpu, NULL);
    REPEAT (8)
        pthread_join(threads[i], NULL);
    REPEAT (4096)
        total += per_cpu[i];
    printf("%ld\n", total);
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(faults),        SCENARIO(traps),
                                   SCENARIO(keeps_state),   SCENARIO(uses_gs),
                                   SCENARIO(interrupts),    SCENARIO(spawns),
                                   SCENARIO(thread_execs),  SCENARIO(knows_itself),
                                   SCENARIO(limits_memory), SCENARIO(changes_code),
                                   SCENARIO(steps_itself),  SCENARIO(shows_cpu),
                                   SCENARIO(restarts),      {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
