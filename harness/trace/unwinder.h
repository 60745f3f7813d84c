/* The stack of a stopped thread that is about to enter a function. */
#ifndef TRACE_UNWINDER_H
#define TRACE_UNWINDER_H

#include "trace/layout.h"

#include <sys/user.h>

enum {
    UNWINDER_MAX_FRAMES = 1024
};

typedef struct {
    uint64_t address;
    bool was_interrupted; /* by a signal: the address is then no return address */
} ReturnPoint;

/*
 * `caller` holds the registers as they will be when that function returns. Starting there keeps
 * clear of the PLT, whose unwind records some linkers leave out. Returns an array of ReturnPoint,
 * which has at least the first.
 */
GArray *unwind_amd64(const Space *space, Layout *layout, const struct user_regs_struct *caller);

/* Through libdw, since the amd64 libunwind cannot. */
GArray *unwind_i386(const Space *space, Layout *layout, pid_t tid,
                    const struct user_regs_struct *caller);

#endif
