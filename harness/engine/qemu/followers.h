/* A follower for each of the program's threads. The emulator runs each in a thread of its own. */
#ifndef ENGINE_QEMU_FOLLOWERS_H
#define ENGINE_QEMU_FOLLOWERS_H

#include "graph/follow_order.h"

/*
 * This thread's follower. Before the thread's first block it is a dummy on which every short cut
 * fails, so the short cuts need not test for NULL.
 */
extern __thread __attribute__((tls_model("initial-exec"))) OrderFollower *current;

/*
 * A copy of current->tally.counts, which saves a load in the commonest callback. The short cuts
 * never move the counts, so call followers_refresh_counts only after follow_order_transfer or a
 * system call.
 */
extern __thread __attribute__((tls_model("initial-exec"))) uint64_t *current_counts;

static inline void followers_refresh_counts(void)
{
    current_counts = current->tally.counts;
}

/* False if there is no memory for it. */
bool followers_prepare(void);
void followers_start(Graph *graph);

/* The thread's own, made if need be. */
OrderFollower *followers_own(void);

void followers_add_handler(uint64_t address);

/* The caller holds the platform's lock. */
void followers_add_block(const Block *block);

/* If the system call that has just returned was a fork, tells the command, and returns true. */
bool followers_note_fork(int64_t result);

#endif
