/* A program that does things at random, and knows what each of them costs. */
#ifndef TESTS_GRAPH_MODEL_H
#define TESTS_GRAPH_MODEL_H

#include "graph_player.h"

enum {
    MODEL_MOST_EVENTS = 4000
};

typedef struct {
    Event events[MODEL_MOST_EVENTS];
    size_t count;
    Costs costs;
} History;

/* It has coroutines only for the follower that can tell them apart. Lasts until the next call. */
const History *model_run(uint64_t seed, Setup setup);

#endif
