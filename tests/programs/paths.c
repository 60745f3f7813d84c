/* Functions that are reached by several paths, at costs that the source shows. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INLINED static inline __attribute__((always_inline))
#define REAL __attribute__((noinline, noclone))

static volatile long sink;

INLINED void left(int rounds)
{
    for (int i = 0; i < rounds; i++)
        sink += i;
}

INLINED void right(int rounds)
{
    for (int i = 0; i < rounds; i++)
        sink ^= i;
}

REAL static void work(int goes_left, int rounds)
{
    if (goes_left)
        left(rounds);
    else
        right(rounds);
}

REAL static void cheap(int rounds)
{
    work(1, rounds);
    sink++;
}

REAL static void dear(int rounds)
{
    work(0, 7 * rounds);
    sink++;
}

REAL static void even(int depth);

REAL static void odd(int depth)
{
    even(depth - 1);
    sink++;
}

static void even(int depth)
{
    if (depth)
        odd(depth - 1);
    else
        cheap(10);
    sink++;
}

/* Each level calls the next from four places, so there are four times as many stacks. */
#define LEVEL(name, next)                                                                          \
    REAL static void name(void)                                                                    \
    {                                                                                              \
        next();                                                                                    \
        next();                                                                                    \
        next();                                                                                    \
        next();                                                                                    \
        sink++;                                                                                    \
    }

REAL static void bottom(void)
{
    sink++;
}
LEVEL(level1, bottom)
LEVEL(level2, level1)
LEVEL(level3, level2)
LEVEL(level4, level3)
LEVEL(level5, level4)
LEVEL(level6, level5)
LEVEL(level7, level6)
LEVEL(level8, level7)
LEVEL(level9, level8)
LEVEL(level10, level9)

REAL static void asks(void)
{
    for (int i = 0; i < 100; i++)
        getppid();
}

REAL static void sleeps(void)
{
    usleep(600000);
    sink++;
}

REAL static void late(void)
{
    for (int i = 0; i < 1000; i++)
        dear(1000);
}

REAL static void later(void)
{
    late();
    sink++;
}

int main(int argc, char **argv)
{
    const char *wanted = argv[1];
    int times = argc > 2 ? atoi(argv[2]) : 0, rounds = argc > 3 ? atoi(argv[3]) : 0;
    for (int i = 0; i < times; i++) {
        if (strchr(wanted, 'c'))
            cheap(rounds);
        if (strchr(wanted, 'd'))
            dear(rounds);
    }
    if (strchr(wanted, 'r'))
        even(1000);
    if (strchr(wanted, 't')) {
        level10();
        later();
    }
    if (strchr(wanted, 's')) {
        asks();
        sleeps();
    }
    return 0;
}
