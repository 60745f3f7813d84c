/* Does one of the things that cannot be followed for certain without a stack pointer. */
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf buffer;
static volatile int depth;

static void descend(void)
{
    if (++depth == 2 && setjmp(buffer))
        return;
    if (depth == 5)
        longjmp(buffer, 1);
    descend();
    depth--;
}

static void handler(int number)
{
    if (number)
        _Exit(0);
}

int main(int count, char **words)
{
    void (*volatile pointer)(int) = handler;
    const char *way = words[count - 1];
    signal(SIGUSR1, handler);
    if (strcmp(way, "longjmp") == 0)
        descend();
    else if (strcmp(way, "signal") == 0)
        raise(SIGUSR1);
    else
        pointer(strcmp(way, "exit") == 0);
    return 0;
}
