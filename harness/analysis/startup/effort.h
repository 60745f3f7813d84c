/* The steps that the linker takes to relocate an object, and what each costs. */
#ifndef ANALYSIS_STARTUP_EFFORT_H
#define ANALYSIS_STARTUP_EFFORT_H

#include <stdint.h>

typedef enum {
    /* Within the function that looks up a symbol: */
    STEP_LOOKUP,
    STEP_HASHED_BYTE,
    STEP_OBJECT, /* one of the scope is tried */
    STEP_BUCKET, /* its Bloom filter lets the name pass */
    STEP_LINK,   /* of the bucket's chain */
    STEP_CANDIDATE,
    STEP_COMPARISON,
    STEP_COMPARED_BYTE,
    STEP_VERSION,
    STEP_UNIQUE,
    /* Around it: */
    STEP_START,
    STEP_LOOKED_UP, /* a relocation that takes a lookup */
    STEP_CACHED,    /* one that has the same symbol as the one before */
    STEP_PLAIN,     /* one that needs no lookup, as for an ifunc */
    STEP_LAZY_SLOT,
    STEP_RELATIVE,   /* in the run of them at the table's start */
    STEP_STRAY,      /* a relative one elsewhere */
    STEP_PACKED,     /* a relative relocation in RELR's form */
    STEP_PACKED_GAP, /* a clear bit of a bitmap */
    STEP_PACKED_BITMAP,
    STEP_PACKED_ADDRESS,
    STEP_EARLY_BIND, /* what -z now adds for a slot, less the stubs that its lazy bind took */
    STEP_KINDS
} Step;

typedef struct {
    uint64_t steps[STEP_KINDS];
} Effort;

void effort_add(Effort *sum, const Effort *effort);

/* In instructions of a typical glibc, to be scaled by what the run measured. `machine` is ELF's. */
double effort_of_lookups(const Effort *effort);
double effort_around_lookups(const Effort *effort, unsigned machine);
double effort_price(Step step, unsigned machine);

#endif
