/* One address space. */
#ifndef RTLDSIG_CONTEXT_H
#define RTLDSIG_CONTEXT_H

#include "counters.h"
#include "routines.h"

struct rtldsig_context {
    struct rtldsig_options host;
    struct table table;
    struct routines routines;
    uint64_t counters[COUNTERS];
    enum vectors vectors;
};

#endif
