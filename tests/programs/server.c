/* Does what each line of its input says, and answers with a line. Between them it is blocked. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

#define REAL __attribute__((noinline, noclone))

static volatile long sink;
static volatile int should_stop;

REAL static void leaf(void)
{
    for (int i = 0; i < 20; i++)
        sink++;
}

REAL static void handle(int leaves)
{
    while (leaves--)
        leaf();
    sink++;
}

REAL static void hang(void)
{
    puts("hanging");
    pause();
    sink++;
}

REAL static void *spin(void *rounds)
{
    pthread_setname_np(pthread_self(), "spinner");
    for (; !should_stop; ++*(long *)rounds)
        handle(3);
    return NULL;
}

/* Unlike read, epoll_wait is not restarted after a stop or a signal, so any such would show. */
static void wait_for_input(void)
{
    struct epoll_event event = {.events = EPOLLIN};
    int set = epoll_create1(0);
    if (epoll_ctl(set, EPOLL_CTL_ADD, 0, &event) == 0 && epoll_wait(set, &event, 1, -1) < 0)
        exit(errno);
    close(set);
}

int main(int argc, char **argv)
{
    pthread_t threads[2] = {0};
    long rounds[2] = {0};
    char line[100];
    setbuf(stdin, NULL);
    setlinebuf(stdout);
    for (long answer = getpid();
         printf("%ld\n", answer), wait_for_input(), fgets(line, sizeof line, stdin);) {
        *strchrnul(line, '\n') = '\0';
        answer = 0;
        if (strcmp(line, "spin") == 0) {
            for (int i = 0; i < 2; i++)
                pthread_create(&threads[i], NULL, spin, &rounds[i]);
        } else if (strcmp(line, "stop") == 0) {
            should_stop = 1;
            for (int i = 0; i < 2; answer += rounds[i++])
                pthread_join(threads[i], NULL);
        } else if (strcmp(line, "fork") == 0) {
            if (fork())
                pause();
            answer = getpid();
        } else if (strcmp(line, "exec") == 0) {
            execv(argv[0], argv);
        } else if (strcmp(line, "hang") == 0) {
            hang();
        } else if (strcmp(line, "toggle") == 0) {
            CALLGRIND_TOGGLE_COLLECT;
        } else if (line[0] == '!') {
            answer = (long)VALGRIND_MONITOR_COMMAND(line + 1);
        } else {
            handle((int)strtol(line, NULL, 10));
        }
    }
    return argc - 1;
}
