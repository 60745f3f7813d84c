/* Breakpoints on the trampolines' exits. They are never lifted: the tracer does what the exit
 * would. */
#ifndef TRACE_EXITS_H
#define TRACE_EXITS_H

#include "arch/decoder.h"
#include "locate/scan.h"
#include "object/space.h"

#include <sys/user.h>

typedef struct {
    uint64_t address;
    const char *resolver;
    bool is_profile;
    Effects effects;
    uint64_t spare; /* where an intact copy of the instruction is, or 0 */
} Exit;

/* Returns an array of Exit, or NULL if the thread's memory cannot be written. */
GArray *exits_plant(const Scan *scan, pid_t tid, GError **error);

const Exit *exits_find(const GArray *exits, uint64_t address);

/*
 * Changes the registers to those on entry to the target. If that takes memory which cannot be read
 * (`space` may be NULL), it sends the thread to the spare copy instead, and returns false.
 */
bool exits_take(const Exit *exit, const Space *space, struct user_regs_struct *registers);

#endif
