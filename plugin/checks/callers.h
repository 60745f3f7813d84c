/* Finds every call of a few functions in a range of code, without decoding the rest. */
#ifndef RTLDSIG_CALLERS_H
#define RTLDSIG_CALLERS_H

#include "arch.h"
#include "code.h"
#include "vectors.h"

/* A linker has up to two lookup functions. */
enum {
    MAX_CALLEES = 2
};

struct callers {
    const struct arch *arch;
    const struct code *code;
    enum vectors *vectors;
    uint64_t callees[MAX_CALLEES]; /* as rtldsig_call_callee gives them; 0 for none */
    /* Gets the offset of each call, in rising order. Returns false to end the search. */
    bool (*found)(void *user, size_t call);
    void *user;
};

void rtldsig_callers_find(const struct callers *callers);

#endif
