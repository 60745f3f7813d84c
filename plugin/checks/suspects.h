/* Looks for code that may be a trampoline, but is in no routine. */
#ifndef RTLDSIG_SUSPECTS_H
#define RTLDSIG_SUSPECTS_H

#include "checks/unwind.h"
#include "inferred.h"

/* Warns once of each. `inferred` may be NULL. Returns 0 or RTLDSIG_ERROR_MEMORY. */
int rtldsig_suspects_warn(struct findings *findings, const struct unwind_table *unwind,
                          const struct inferred_list *inferred);

#endif
