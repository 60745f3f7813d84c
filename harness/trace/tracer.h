/* Runs a program under ptrace, and stops it only where a trampoline exits. */
#ifndef TRACE_TRACER_H
#define TRACE_TRACER_H

#include "locate/session.h"
#include "trace/bind.h"

typedef struct {
    Session *session;
    void (*on_bind)(void *user, const Bind *bind);
    void *user;
    /* Results. */
    int status;          /* the program's wait status */
    bool started;        /* its exec succeeded */
    bool missed;         /* some process could not be traced, as standard error has said */
    char *eager_because; /* why the first program would not bind lazily, or NULL; to be freed */
} Trace;

/* Returns once the program and all that it started have ended. */
bool tracer_run(Trace *trace, const char *path, char **argv, GError **error);

#endif
