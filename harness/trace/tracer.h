/* Runs a program under ptrace, and stops it only where a trampoline exits. */
#ifndef TRACE_TRACER_H
#define TRACE_TRACER_H

#include "locate/scan.h"
#include "trace/bind.h"

typedef struct {
    Session *session;
    void (*on_bind)(void *user, const Bind *bind);
    void (*on_scan)(void *user, const Scan *scan); /* once for each linker */
    /* The binds of this process cannot be seen. */
    void (*on_miss)(void *user, pid_t pid, const GError *cause);
    /* The program has ended, and processes that it started have not. */
    void (*on_outlived)(void *user);
    void *user;
    /* Results. */
    pid_t pid;           /* the program's; set before any callback */
    int status;          /* the program's wait status */
    bool started;        /* its exec succeeded */
    char *eager_because; /* why the first program would not bind lazily, or NULL; to be freed */
} Trace;

/* Returns once the program and all that it started have ended. */
bool tracer_run(Trace *trace, const char *path, char **argv, GError **error);

#endif
