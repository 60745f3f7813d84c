/*
 * Prints its id, and then the number of each signal that it catches, until its input ends. It
 * leaves the action of SIGTSTP alone, or ignores it; and may leave its process group first.
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void tell(int number)
{
    char line[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\n'};
    if (write(STDOUT_FILENO, line, sizeof line) < 0)
        _exit(1);
}

int main(int argc, char **argv)
{
    struct sigaction action = {.sa_handler = tell};
    sigfillset(&action.sa_mask);
    const int caught[] = {SIGINT, SIGTERM, SIGWINCH, SIGRTMIN + 2};
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        sigaction(caught[i], &action, NULL);
    if (argc > 1 && strcmp(argv[1], "ignore") == 0)
        signal(SIGTSTP, SIG_IGN);
    if (argc > 1 && strcmp(argv[1], "leave") == 0)
        setpgid(0, 0);
    printf("%d\n", getpid());
    fflush(stdout);
    char byte;
    for (ssize_t count; (count = read(STDIN_FILENO, &byte, 1)) != 0;)
        if (count < 0 && errno != EINTR)
            return 1;
    return 0;
}
