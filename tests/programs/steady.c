/* For --stable: asks for what differs from run to run, and does what no option can make steady. */
#include "scenario.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

FUNCTION void *show_draw(void *unused)
{
    uint64_t word = 0;
    sink = getrandom(&word, sizeof word, 0);
    printf("%lx\n", word);
    return unused;
}

FUNCTION void runs_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, show_draw, NULL);
    pthread_join(thread, NULL);
}

FUNCTION void forks(void)
{
    if (!fork())
        _exit(!!show_draw(NULL));
    wait(NULL);
}

FUNCTION void draws(void)
{
    uint64_t words[3] = {0};
    sink = read(open("/dev/urandom", O_RDONLY), words, sizeof *words);
    sink =
        readv(open("/dev/random", O_RDONLY), (struct iovec[]){{words + 1, 5}, {words + 2, 7}}, 2);
    printf("%lx %lx %lx %lx %x\n", words[0], words[1], words[2], *(uint64_t *)getauxval(AT_RANDOM),
           arc4random());
    REPEAT (2) {
        show_draw(NULL);
        runs_thread();
        forks();
    }
}

FUNCTION void looks_around(void)
{
    cpu_set_t cpus;
    pthread_attr_t stack;
    struct sigaction action;
    sched_getaffinity(0, sizeof cpus, &cpus);
    pthread_getattr_np(pthread_self(), &stack);
    sigaction(SIGINT, NULL, &action);
    printf("%d %ld %d %p %p %p\n", CPU_COUNT(&cpus), sysconf(_SC_NPROCESSORS_ONLN),
           action.sa_handler == SIG_IGN, (void *)&cpus, (void *)*environ,
           mmap(NULL, 4 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

FUNCTION void reads_clock(void)
{
    sink = time(NULL);
}

FUNCTION void reads_counter(void)
{
    sink = (long)__rdtsc();
}

FUNCTION void reads_noise(void)
{
    __asm__ volatile("rdrand %%rax" : : : "rax", "cc");
}

FUNCTION void on_signal(int number)
{
    sink = number;
}

FUNCTION void takes_signal(void)
{
    signal(SIGUSR1, on_signal);
    kill(getpid(), SIGUSR1);
}

FUNCTION void reads_files(void)
{
    char text[4096];
    sink = (long)readdir(opendir(getcwd(text, sizeof text)));
    sink = open("/proc/cpuinfo", O_RDONLY);
}

FUNCTION void reads_input(void)
{
    sink = isatty(STDIN_FILENO) + getchar();
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {SCENARIO(draws),
                                   SCENARIO(looks_around),
                                   SCENARIO(runs_thread),
                                   SCENARIO(forks),
                                   SCENARIO(reads_clock),
                                   SCENARIO(reads_counter),
                                   SCENARIO(reads_noise),
                                   SCENARIO(takes_signal),
                                   SCENARIO(reads_files),
                                   SCENARIO(reads_input),
                                   {0}};
    setlinebuf(stdout);
    return argc > 1 ? run_scenario(all, argv) : 99;
}
