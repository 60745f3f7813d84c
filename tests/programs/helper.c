/* A library for the test programs to bind lazily, and to dlopen. */
#include <stddef.h>

/* From glibc 2.38 on, <stdlib.h> would turn it into __isoc23_strtol. */
long strtol(const char *digits, char **end, int base);

int helper_add(int value)
{
    return value + 1;
}

/* A tail call through the PLT. */
long helper_tail(const char *digits)
{
    return strtol(digits, NULL, 10);
}

static __attribute__((noipa)) int chosen_variant(int value)
{
    return value + 2;
}

static int (*choose_variant(void))(int)
{
    return chosen_variant;
}

int helper_ifunc(int value) __attribute__((ifunc("choose_variant")));
