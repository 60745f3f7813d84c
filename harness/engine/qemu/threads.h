/* A follower for each of the program's threads. The emulator runs each in a thread of its own. */
#ifndef ENGINE_QEMU_THREADS_H
#define ENGINE_QEMU_THREADS_H

#include "graph/follow_order.h"

/* Until a thread's first block it is one that no short cut fits, so those need no test for it. */
extern __thread __attribute__((tls_model("initial-exec"))) OrderFollower *current;

/*
 * A copy of its `tally.counts`, which saves the commonest step a load. No short cut changes that,
 * so threads_refresh_counts need follow only the long way, and a system call.
 */
extern __thread __attribute__((tls_model("initial-exec"))) uint64_t *current_counts;

static inline void threads_refresh_counts(void)
{
    current_counts = current->tally.counts;
}

/* False if there is no memory for it. */
bool threads_prepare(void);
void threads_start(Graph *graph);

/* The thread's own, made if need be. */
OrderFollower *threads_follower(void);

void threads_add_handler(uint64_t address);

/* Whether the system call that has just returned was a fork. */
bool threads_take_fork(void);

#endif
