/* The stacks that no thread is running, in order of where their stack pointers stood. */
#ifndef GRAPH_PARKED_H
#define GRAPH_PARKED_H

#include "graph/tally.h"

/* A node of a treap, whose priority is a hash of its key. */
typedef struct Parked Parked;
struct Parked {
    uint64_t sp;
    bool by_signal;
    Stack stack;
    Parked *lower, *higher;
};

/* A stack that stood at the same place is dead, and is replaced. */
void parked_add(Parked **root, const Memory *memory, uint64_t sp, Stack stack, bool by_signal);

/* The one that stood highest, but not above `sp`; or NULL. */
Parked *parked_at_or_below(Parked *root, uint64_t sp);

/* Frees the node, and returns its stack. */
Stack parked_take(Parked **root, const Memory *memory, Parked *node);

void parked_clear(Parked **root, const Memory *memory);

#endif
