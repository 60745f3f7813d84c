/* Makes the routines that a host sees. */
#ifndef RTLDSIG_ROUTINE_H
#define RTLDSIG_ROUTINE_H

#include "findings.h"
#include "matcher/match.h"

struct routine {
    struct rtldsig_routine info;
    const struct pattern *pattern; /* NULL if it is inferred */
    uint64_t absent;
    uint32_t exit_offsets[RTLDSIG_MAX_EXITS];
};

/* These return 0 or RTLDSIG_ERROR_MEMORY. The routine must overlap none of the findings. */
int rtldsig_routine_add_match(struct findings *findings, const struct match *match);
int rtldsig_routine_add_inferred(struct findings *findings, const struct rtldsig_inferred *given);

#endif
