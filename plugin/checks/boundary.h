/* Tells from the bytes before a place whether a function may start there. */
#ifndef RTLDSIG_BOUNDARY_H
#define RTLDSIG_BOUNDARY_H

#include "arch.h"
#include "code.h"

/* False if those bytes seem to be instructions that run on into `offset`. */
bool rtldsig_boundary_is_at(const struct arch *arch, const struct code *code, size_t offset);

#endif
