/* Looks for signs that a range holds a trampoline that was missed, or matched only in part. */
#ifndef RTLDSIG_CHECKS_H
#define RTLDSIG_CHECKS_H

#include "inferred.h"

/* Adds the warnings to the findings. `inferred` may be NULL. Returns 0 or RTLDSIG_ERROR_MEMORY. */
int rtldsig_checks_run(struct findings *findings, enum rtldsig_status status,
                       const struct inferred_list *inferred);

#endif
