/* A follower for each of the program's threads. The emulator runs each in a thread of its own. */
#ifndef ENGINE_QEMU_THREADS_H
#define ENGINE_QEMU_THREADS_H

#include "graph/follow_order.h"

/* Until a thread's first block it is one that no short cut fits, so those need no test for it. */
extern __thread __attribute__((tls_model("initial-exec"))) OrderFollower *current;

/* False if there is no memory for it. */
bool threads_prepare(void);
void threads_start(Graph *graph);

/* The thread's own, made if need be. */
OrderFollower *threads_follower(void);

void threads_add_handler(uint64_t address);

/* Whether the system call that has just returned was a fork. */
bool threads_take_fork(void);

#endif
