/*
 * The inside of a run. Its files call each other in one direction: run.c waits, questions.c
 * and control.c answer, family.c keeps track of the processes, and results.c turns their counts
 * into events.
 */
#ifndef ENGINE_RUN_STATE_H
#define ENGINE_RUN_STATE_H

#include "engine/run.h"
#include "engine/task.h"

/* See control.h. */
typedef struct {
    int poll_fd;    /* of the listeners */
    int listener;   /* for the whole run */
    GQueue replies; /* that are not yet complete */
} Control;

struct Run {
    RunRequest request;
    Session *session;
    Store *store;
    Catalogue *catalogue;
    GArray *watches; /* Watch */
    Launch launch;

    Process *first;         /* NULL once it has ended */
    GHashTable *processes;  /* a set of Process */
    uint64_t id;            /* as in a Lineage */
    unsigned process_count; /* that there have been */
    unsigned profile_count; /* that have been given */
    unsigned lost;          /* processes for which the store had no room */
    int poll_fd;
    GQueue askers;     /* Task, with a question that has not been looked at */
    GQueue ready;      /* the sources that poll_fd has reported, to see to after those */
    Task *waiting;     /* to be let go once its events have been taken */
    Entering entering; /* the exec that `waiting` is about to make; its pid is 0 if none */
    Process *entered;  /* the process that makes it */
    Control control;
    gint64 next_tick, next_look;
    GQueue events;
    Event *current;
};

#endif
