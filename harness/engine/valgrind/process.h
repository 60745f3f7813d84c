/*
 * The life of a process: its start, its exec and its end. This is also where the program is kept
 * from what Valgrind would otherwise change for it: its name, its limits, its standard error.
 */
#ifndef ENGINE_VALGRIND_PROCESS_H
#define ENGINE_VALGRIND_PROCESS_H

#include "engine/valgrind/core.h"

/* The tool's two options. All else comes through the store. */
#define OPTION_STORE "--store="
#define OPTION_NAME "--name="
extern struct ProcessOptions {
    Int store;         /* its descriptor */
    const HChar *name; /* the program's argv[0] */
} process_options;

/* Returns what Linux does: an error is a negative errno. */
long process_syscall(long number, long a1, long a2, long a3, long a4);

/* Opens the channel, or exits. */
void process_start(void);

/* In place of the core's execve, which is past the point of no return. Returns only on failure. */
long process_exec(const HChar *path, HChar **argv, HChar **environment);

/* The program has ended. The core may yet raise the signal that ended it. */
void process_end(void);

#endif
