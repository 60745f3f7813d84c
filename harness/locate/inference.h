/* Finds trampolines in a stripped file by what their code does. */
#ifndef LOCATE_INFERENCE_H
#define LOCATE_INFERENCE_H

#include "locate/candidate.h"

typedef struct Inference {
    const Architecture *architecture;
    GPtrArray *routines; /* Candidate, by address: those that it is sure of */
    GArray *suspects;    /* Range: code that may be a trampoline, or whose range is not sure */
} Inference;

/* Finds nothing on an architecture that has no convention. */
Inference *inference_run(const Code *code);
void inference_free(Inference *inference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inference, inference_free)

#endif
