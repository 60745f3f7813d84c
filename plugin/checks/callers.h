/* Finds every call of a few functions in a range of code, without decoding the rest. */
#ifndef RTLDSIG_CALLERS_H
#define RTLDSIG_CALLERS_H

#include "arch.h"
#include "code.h"

/* A linker has up to two lookup functions. */
enum {
    MAX_CALLEES = 2
};

struct callers {
    const struct arch *arch;
    const struct code *code;
    uint64_t callees[MAX_CALLEES]; /* as rtldsig_call_callee gives them; 0 for none */
    size_t next;                   /* where to go on; start at 0 */
};

/* Finds the offset of the next call. False if there are no more. */
bool rtldsig_callers_next(struct callers *callers, size_t *call);

#endif
