/* First calls from stacks that are known by construction. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FUNCTION static __attribute__((noipa))

static volatile long sink;

FUNCTION void inner(const char *text)
{
    sink = (long)strlen(text); /* an ifunc */
    sink = time(NULL);         /* an ifunc that chooses the vDSO */
}

FUNCTION void outer(const char *text)
{
    inner(text);
    sink++;
}

FUNCTION int compare(const void *a, const void *b)
{
    sink = getppid();
    return *(const int *)a - *(const int *)b;
}

FUNCTION void on_signal(int number)
{
    sink = number + (long)getuid();
}

FUNCTION void in_child(void)
{
    sink = getgid();
    execl("/usr/bin/objdump", "objdump", "--version", NULL);
    sink++;
}

FUNCTION void in_plugin(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY);
    sink = ((long (*)(const char *))dlsym(library, "helper_tail"))("1");
    sink = dlclose(library);
}

/* Its last instruction is a call, so its return address is already in the next function. */
FUNCTION void finish(void)
{
    exit(3);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    int numbers[] = {2, 1};
    outer(argv[0]);
    qsort(numbers, 2, sizeof *numbers, compare);
    signal(SIGTRAP, on_signal);
    raise(SIGTRAP);
    if (*mode == 'f' && fork() == 0)
        in_child();
    if (*mode == 'd') {
        in_plugin(argv[2]);
        in_plugin(argv[2]);
    }
    if (*mode == 'w') {
        printf("%d\n", getpid());
        fflush(stdout);
        getchar();
        puts("woken");
    }
    wait(NULL);
    finish();
}
