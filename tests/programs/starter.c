/* Starts another program, or looks at a file, in the way that the first argument names. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int look_at(const char *path)
{
    struct stat status;
    char text[64] = "";
    FILE *file = fopen(path, "r");
    if (!file || !fgets(text, sizeof text, file) || stat(path, &status) < 0 ||
        faccessat(AT_FDCWD, path, R_OK, 0) < 0)
        return 1;
    return printf("%s %ld\n", text, (long)status.st_size) < 0;
}

static int show_self(char **argv)
{
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (; *argv; argv++)
        printf("%s ", *argv);
    int next = dup(0);
    return printf("%d%d %d\n", sigismember(&blocked, SIGUSR1), sigismember(&blocked, SIGUSR2),
                  next) < 0;
}

int main(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[1], "show") == 0)
        return show_self(argv);
    const char *way = argv[1];
    char **command = argv + 2;
    if (strcmp(way, "look") == 0)
        return look_at(*command);

    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, SIGUSR1);
    sigprocmask(SIG_BLOCK, &one, NULL);
    if (strcmp(way, "search") == 0) {
        execvp(*command, command);
    } else if (strcmp(way, "at") == 0) {
        syscall(SYS_execveat, open(*command, O_RDONLY | O_CLOEXEC), "", command, environ,
                AT_EMPTY_PATH);
    } else if (strcmp(way, "memory") == 0) {
        int copy = memfd_create("copy", MFD_CLOEXEC);
        sendfile(copy, open(*command, O_RDONLY | O_CLOEXEC), NULL, 1 << 30);
        fexecve(copy, command, environ);
    } else {
        execv(*command, command);
    }
    return errno;
}
