/* One lazy bind. */
#ifndef TRACE_BIND_H
#define TRACE_BIND_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t address;              /* that the call will return to */
    const char *function, *object; /* each may be NULL */
} StackFrame;

typedef struct {
    pid_t pid, tid;
    const char *symbol, *object, *resolver; /* the first two may be NULL */
    GArray *stack;                          /* StackFrame, innermost first */
} Bind;

#endif
