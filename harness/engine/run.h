/*
 * The launcher, which both engines share. It starts a program under one, answers the questions of
 * its processes, and hands out what happens as events.
 */
#ifndef ENGINE_RUN_H
#define ENGINE_RUN_H

#include "engine/engine.h"
#include "locate/scan.h"
#include "profile/profile.h"

typedef struct {
    SessionOptions session;
    char **command, **environment;
    const Engine *engine;     /* NULL: the first that can run the program */
    const char *executable;   /* the engine's, or NULL */
    const GPtrArray *toggles; /* patterns of function names, or NULL */
    bool ignores_exits, follows_exec, separates_threads, has_addresses;
    bool starts_uncollected, starts_uninstrumented;
} RunRequest;

typedef enum {
    EVENT_PROFILE,
    EVENT_SCAN,         /* of a linker that the run has not met before */
    EVENT_LOG,          /* text */
    EVENT_LOST,         /* text: something that should have been counted was not */
    EVENT_NOT_FOLLOWED, /* text: a program, which only the lack of --trace-children left out */
    EVENT_COUNTERS,     /* the module's, in the first program */
    EVENT_TICK,         /* nothing has happened for a tenth of a second */
    EVENT_ENDED,        /* the first process has; others may still run */
    EVENT_IDLE          /* they have all ended, and this is the last event */
} EventKind;

/* It lasts until the next. A process that caused one waits for that long. */
typedef struct {
    EventKind kind;
    char *text;
    const Scan *scan;
    GArray *counters; /* struct rtldsig_counter */
    int status;       /* the wait status, for EVENT_ENDED */

    Profile *profile;
    bool is_first;        /* of the first process */
    unsigned exec_number; /* of programs that its process ran before */
    bool is_dump;         /* the program asked for it, and goes on */
} Event;

typedef struct Run Run;

/* Chooses the engine and checks the request. A run lasts as long as the process. */
Run *run_new(const RunRequest *request, GError **error);

bool run_start(Run *run, GError **error);

/* NULL, with the error, if the engine ended before the program started. */
const Event *run_next(Run *run, GError **error);

/* So far, in the processes that are running. */
uint64_t run_instructions(const Run *run);

/* The patterns of --toggle-collect that no function has matched. */
GPtrArray *run_unmatched_toggles(const Run *run);

/* Like fork. From then on only the child may use the run. */
pid_t run_detach(Run *run);

#endif
