/* What the user has asked `profile` to run. */
#ifndef ENGINE_REQUEST_H
#define ENGINE_REQUEST_H

#include "engine/engine.h"
#include "locate/session.h"

typedef struct {
    SessionOptions session;
    char **command, **environment;
    const Engine *engine;     /* NULL: the first that can run the program */
    const char *executable;   /* the engine's, or NULL */
    const GPtrArray *toggles; /* patterns of function names, or NULL */
    unsigned cpu_level;       /* a CpuLevel */
    bool ignores_exits, follows_exec, separates_threads, has_addresses;
    bool is_stable;
    bool starts_uncollected, starts_uninstrumented;
    /*
     * As under Valgrind: the program takes the command's place, its requests are heard, and no
     * process ends before its profiles have been taken. The run goes on in a new process, and ends
     * with EVENT_IDLE alone.
     */
    bool stands_in_for_valgrind;
} RunRequest;

#endif
