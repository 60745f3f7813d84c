/* The start of the tool, which undoes what the core would change for the program: its name, for
 * one. */
#ifndef ENGINE_VALGRIND_START_H
#define ENGINE_VALGRIND_START_H

#include "engine/valgrind/core.h"

/* The tool's options. All else comes through the store. */
#define OPTION_STORE "--store="
#define OPTION_LEASE "--lease="
#define OPTION_NAME "--name="
#define OPTION_CALLED "--called="
extern struct StartOptions {
    Int store; /* its descriptor */
    ULong lease;
    const HChar *name;   /* the program's argv[0] */
    const HChar *called; /* the path that was given to exec, which may be a script's */
} start_options;

/* False if it is none of ours. */
Bool start_take_option(const HChar *option);

/* Opens the channel, or exits. */
void start_process(void);

#endif
