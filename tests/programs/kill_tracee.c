/*
 * Preloaded into the tracer. Once the program has gone on from its bind of strlen, this kills it
 * just as the tracer begins to check the objects of the next bind.
 */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int armed;

ssize_t write(int fd, const void *data, size_t size)
{
    armed |=
        memmem(data, size, "\"strlen\"", strlen("\"strlen\"")) && memmem(data, size, "inner", 5);
    return syscall(SYS_write, fd, data, size);
}

ssize_t readlink(const char *path, char *target, size_t size)
{
    if (armed && strstr(path, "/map_files/")) {
        pid_t pid = (pid_t)strtol(path + strlen("/proc/"), NULL, 10);
        siginfo_t end;
        armed = 0;
        kill(pid, SIGKILL);
        waitid(P_PID, (id_t)pid, &end, WEXITED | WNOWAIT);
    }
    return syscall(SYS_readlink, path, target, size);
}
