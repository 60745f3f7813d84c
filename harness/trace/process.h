/* A traced process, between one exec and the next. */
#ifndef TRACE_PROCESS_H
#define TRACE_PROCESS_H

#include "trace/exits.h"
#include "trace/inspect.h"

typedef struct {
    pid_t pid;
    Subject *subject;    /* NULL if its memory cannot be read */
    GArray *exits;       /* NULL if it has no breakpoints */
    GHashTable *audited; /* the PltWords that have been through a profile routine */
} Process;

Process *process_new(pid_t pid);
void process_unref(Process *process);

/*
 * The same process for a thread; for a fork, a new one that has inherited the breakpoints. It is
 * returned even with an error, which says that its binds cannot be seen.
 */
Process *process_for_new_thread(Process *parent, Inspector *inspector, pid_t tid, GError **error);

/* Just after an exec: returns the linker, from its file if possible. */
LoadedObject process_open(Process *process, Inspector *inspector, GError **error);

/* Why this program would not bind lazily, or NULL. */
char *process_why_eager(const Process *process);

/* Fills in `bind`, unless this is a later call of a function that is already bound. */
bool process_describe_bind(Process *process, Inspector *inspector, const Exit *exit,
                           const struct user_regs_struct *registers, Bind *bind);

#endif
