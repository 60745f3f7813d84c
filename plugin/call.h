/* Reads the target of a call out of the code. */
#ifndef RTLDSIG_CALL_H
#define RTLDSIG_CALL_H

#include "arch.h"
#include "code.h"

/* Finds where in `code` the function called from `offset` starts. False if it cannot tell. */
bool rtldsig_call_target(const struct arch *arch, const struct code *code, size_t offset,
                         size_t *target);

#endif
