/*
 * Breakpoints on the trampolines' exits. They are never lifted, so no thread can slip past one: the
 * tracer does what the exit would.
 */
#ifndef TRACE_EXITS_H
#define TRACE_EXITS_H

#include "arch/decoder.h"
#include "locate/scan.h"
#include "object/space.h"

#include <sys/user.h>

typedef struct {
    uint64_t address; /* an ELF address, until it is planted */
    const char *resolver;
    bool is_profile;
    Effects effects;
    uint8_t bytes[INSTRUCTION_MAX_LENGTH];
    unsigned length;
    uint64_t spare; /* where an intact copy is; every planted exit that reads memory has one */
} Exit;

/* An array of Exit. A dispatch stub has none: it leaves through the resolver that it leads to. */
GArray *exits_of_scan(const Scan *scan, GError **error);

/* Just after an exec. Returns them with their addresses in that process. */
GArray *exits_plant(const GArray *exits, const Space *space, pid_t tid, GError **error);

const Exit *exits_find(const GArray *exits, uint64_t address);

/*
 * Changes the registers to those on entry to the target. If that takes memory which cannot be read
 * (`space` may be NULL), it sends the thread to the spare copy instead, and returns false.
 */
bool exits_take(const Exit *exit, const Space *space, struct user_regs_struct *registers);

#endif
