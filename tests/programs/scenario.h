/* For programs whose first argument names a function to run, and whose second is a number. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <stdlib.h>
#include <string.h>

#define FUNCTION static __attribute__((noipa, unused))
/* After a call, keeps it from becoming a tail call. */
#define CARRY_ON() __asm__ volatile("" ::: "memory")
#define REPEAT(count) for (long i = 0; i < (count); i++)

static long scale;
static char **rest; /* the arguments from the second on */
static volatile long sink;

FUNCTION void leaf(void)
{
    CARRY_ON();
}

FUNCTION void burn(void)
{
    REPEAT (10000)
        sink = i;
}

typedef struct {
    const char *name;
    void (*run)(void);
} Scenario;

// clang-format off
#define SCENARIO(name) {#name, name}
// clang-format on

/* The list ends with an empty one. */
__attribute__((always_inline)) static inline int run_scenario(const Scenario *scenario, char **argv)
{
    while (scenario->name && strcmp(scenario->name, argv[1]) != 0)
        scenario++;
    if (!scenario->name)
        return 99;
    rest = argv + 2;
    scale = *rest ? strtol(*rest, NULL, 10) : 1;
    scenario->run();
    return 0;
}

#endif
