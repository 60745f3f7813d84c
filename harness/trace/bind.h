/* One lazy bind, and how it is shown. */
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

typedef struct {
    GHashTable *by_caller, *by_library; /* name -> count */
    unsigned count;
} Tally;

void bind_append_text(GString *out, const Bind *bind);
void bind_append_json(GString *out, const Bind *bind);

void tally_init(Tally *tally);
void tally_clear(Tally *tally);
void tally_add(Tally *tally, const Bind *bind);
void tally_append(GString *out, const Tally *tally);

#endif
