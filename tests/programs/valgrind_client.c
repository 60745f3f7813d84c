/* What a benchmark does under Callgrind. Its arguments are the steps, taken in order. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

static volatile int sum;

__attribute__((noipa)) static void *work(void *unused)
{
    for (int i = 0; i < 1000; i++)
        sum += i;
    return unused;
}

static void *spin(void *unused)
{
    for (;;)
        work(unused);
    return NULL;
}

static void print_summary(const char *format, int pid)
{
    char path[64], line[256];
    snprintf(path, sizeof path, format, pid);
    FILE *file = fopen(path, "r");
    if (!file)
        exit(EXIT_FAILURE);
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "summary:", strlen("summary:")) == 0)
            fputs(line, stdout);
    fclose(file);
}

static void measure(void)
{
    CALLGRIND_ZERO_STATS;
    work(NULL);
    CALLGRIND_DUMP_STATS_AT("measured");
}

static void fork_and_wait(int reads_profile)
{
    pid_t child = fork();
    if (child == 0) {
        work(NULL);
        _exit(EXIT_SUCCESS);
    }
    while (wait(NULL) > 0)
        continue;
    if (reads_profile)
        print_summary("callgrind.out.%d", child);
}

int main(int argc, char **argv)
{
    pthread_t thread;
    for (int i = 1; i < argc; i++) {
        const char *step = argv[i];
        if (!strcmp(step, "work"))
            work(NULL);
        else if (!strcmp(step, "measure"))
            measure();
        else if (!strcmp(step, "read-dump"))
            print_summary("callgrind.out.%d.1", getpid());
        else if (!strcmp(step, "thread") && !pthread_create(&thread, NULL, work, NULL))
            pthread_join(thread, NULL);
        else if (!strcmp(step, "spin"))
            pthread_create(&thread, NULL, spin, NULL);
        else if (!strcmp(step, "fork") || !strcmp(step, "fork-and-read"))
            fork_and_wait(strcmp(step, "fork"));
        else if (!strcmp(step, "start"))
            CALLGRIND_START_INSTRUMENTATION;
        else if (!strcmp(step, "print"))
            VALGRIND_PRINTF("running on %d\n", (int)RUNNING_ON_VALGRIND);
        else if (!strcmp(step, "pause") && puts("paused") >= 0 && !fflush(stdout))
            getchar();
        else if (!strcmp(step, "abort"))
            abort();
        else if (!strcmp(step, "exec"))
            execv(argv[0], argv + i);
        else
            return (int)strtol(step, NULL, 10);
    }
    return EXIT_SUCCESS;
}
