/* A library for plugins.c. Builds with names of one length for CALLER differ in nothing else. */
#include <unistd.h>

#ifndef CALLER
#define CALLER caller
#endif

int entry(void);

static __attribute__((noipa)) int CALLER(void)
{
    return getpid() > 0;
}

int entry(void)
{
    return CALLER();
}
