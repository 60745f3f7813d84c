/* The routines that a host passes to routines_add. */
#ifndef RTLDSIG_INFERRED_H
#define RTLDSIG_INFERRED_H

#include "findings.h"

struct inferred_list {
    const struct rtldsig_inferred *const *items;
    size_t count;
};

/* Returns 0, or RTLDSIG_ERROR_ABI, _ARGUMENT or _LIMIT. */
int rtldsig_inferred_validate(const struct inferred_list *list,
                              const struct rtldsig_mapping *mapping);

/* Adds the sure ones to the findings, by the rules in rtldsig.h. */
int rtldsig_inferred_merge(struct findings *findings, const struct inferred_list *list);

#endif
