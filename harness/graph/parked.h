/*
 * The stacks that no thread is running, found by where their stack pointers stood. A stack with
 * several segments has a place for each. A goroutine, for one, is left from the scheduler's real
 * stack, and later goes on in its own.
 */
#ifndef GRAPH_PARKED_H
#define GRAPH_PARKED_H

#include "graph/stack.h"

typedef struct Parked Parked;

/* A node of a treap, whose priority is a hash of `sp`. */
typedef struct Place Place;
struct Place {
    uint64_t sp;
    Parked *parked; /* NULL once another stack has taken the place */
    Place *lower, *higher;
};

struct Parked {
    Stack stack;
    bool by_signal;
    unsigned place_count;
    Place places[]; /* the first is where the thread stood */
};

enum {
    /* No real stack lies this low. These places are for stacks whose whereabouts are unknown. */
    LOST_PLACES = 1 << 16
};

/*
 * Takes over any place that another stack had. A stack that is left with none is dead, and is
 * freed; unless it has several segments, as a goroutine that may have been moved. That gets a lost
 * place.
 */
void parked_add(Place **root, const Memory *memory, uint64_t sp, Stack stack, bool by_signal);

/* The highest place that is not above `sp`; or NULL. */
Place *parked_at_or_below(Place *root, uint64_t sp);

/* Frees `parked`, and returns its stack. */
Stack parked_take(Place **root, const Memory *memory, Parked *parked);

void parked_clear(Place **root, const Memory *memory);

#endif
