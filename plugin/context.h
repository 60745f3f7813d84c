/* One address space. */
#ifndef RTLDSIG_CONTEXT_H
#define RTLDSIG_CONTEXT_H

#include "counters.h"
#include "matcher/table.h"
#include "spans.h"
#include "vectors.h"

struct rtldsig_context {
    struct rtldsig_options host;
    struct table table;
    struct spans routines; /* of struct routine */
    struct spans warnings; /* of struct warning */
    uint64_t counters[COUNTERS];
    enum vectors vectors;
};

#endif
