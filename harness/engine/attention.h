/* How the command reaches threads that are running: through a word that their calls test. */
#ifndef ENGINE_ATTENTION_H
#define ENGINE_ATTENTION_H

#include "engine/lease.h"
#include "engine/probe/protocol.h"

typedef struct {
    unsigned live, running; /* the second leaves out those in system calls */
    bool has_open_region;   /* collection has been toggled, and not yet back */
} ThreadCensus;

ThreadCensus attention_census(const Lease *lease);

/*
 * No call begins or ends until the release, so counts that are read meanwhile agree with each
 * other. A thread in a system call is not disturbed. `asking` threads are known to stand still.
 */
void attention_hold(const Lease *lease, unsigned asking);
void attention_release(const Lease *lease);

/* The process takes it at its next return or system call, and then clears its header's `order`. */
void attention_order(const Lease *lease, InstrumentOrder order);

#endif
