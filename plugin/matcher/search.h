/* Finds the places in some code where an anchor byte has the right neighbours. */
#ifndef RTLDSIG_SEARCH_H
#define RTLDSIG_SEARCH_H

#include "code.h"
#include "vectors.h"

enum {
    SEARCH_BATCH = 64,
    SEARCH_STRIDE = 128,
    SEARCH_AHEAD = 3
};

struct search {
    uint8_t anchor;
    /* The byte before a hit and the one SEARCH_AHEAD past it must have a bit in common here. */
    uint8_t before[256], ahead[256];
    size_t next;    /* where to go on */
    size_t anchors; /* seen so far */
    size_t count;   /* of hits in this batch */
    const uint8_t *hits[SEARCH_BATCH + SEARCH_STRIDE];
};

/* Fills in the next batch. There are more while `next` is inside the code. */
void rtldsig_search_batch(struct search *search, const struct code *code, enum vectors *vectors);

#endif
