/* The functions that are to blame for the difference between two profiles. */
#ifndef ANALYSIS_CAUSES_H
#define ANALYSIS_CAUSES_H

#include "analysis/matching.h"

/* A function whose own cost or own calls changed. */
typedef struct {
    const Node *node; /* from the new profile if it is there */
    int64_t change;   /* with the cost of the calls that it added or dropped */
    int64_t self_change;
    const char *inlined; /* the inlined function that has most of the change, or NULL */
    /* The callee that brought most, if that is a fifth of the change or more; or NULL. */
    const Node *callee;
    uint64_t calls[SIDES]; /* from `node` to `callee` */
} Cause;

/* An array of Cause, the largest first. Those under a hundredth of the largest are left out. */
GArray *causes_find(const Matching *matching);

#endif
