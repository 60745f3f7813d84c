/* Whether the two passes over a linker's code may use AVX2. */
#ifndef RTLDSIG_VECTORS_H
#define RTLDSIG_VECTORS_H

#include <stdbool.h>

/* Asking the processor is slow, so a context keeps the answer. */
enum vectors {
    VECTORS_UNKNOWN,
    VECTORS_ABSENT,
    VECTORS_PRESENT
};

/* __SSE2__ is not defined if the host has forbidden vector registers. */
#if defined __x86_64__ && defined __SSE2__
#define RTLDSIG_BUILDS_AVX2 1

bool rtldsig_vectors_present(enum vectors *known);
#endif

#endif
