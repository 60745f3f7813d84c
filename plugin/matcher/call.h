/* Reads the target of a call out of the code, on every machine but sh4. */
#ifndef RTLDSIG_CALL_H
#define RTLDSIG_CALL_H

#include "arch.h"
#include "code.h"

/* Finds where in `code` the function called from `offset` starts. False if it cannot tell. */
bool rtldsig_call_target(const struct arch *arch, const struct code *code, size_t offset,
                         size_t *target);

/*
 * An address that is the same for all calls of one function, or 0: where the call lands, or the GOT
 * slot that it goes through.
 */
uint64_t rtldsig_call_callee(const struct arch *arch, const struct code *code, size_t offset);

#endif
