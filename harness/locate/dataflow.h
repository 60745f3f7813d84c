/* Follows values through a routine, to see whether it behaves as a trampoline does. */
#ifndef LOCATE_DATAFLOW_H
#define LOCATE_DATAFLOW_H

#include "arch/decoder.h"

typedef struct Convention Convention;

/* How the PLT of that architecture enters a trampoline, or NULL if we do not know. */
const Convention *convention_find(const char *arch);

typedef struct {
    /*
     * Where it jumps or returns to what one of its calls returned, or 0. It counts only if that
     * call got the PLT's words, or the stack is left as it was before the PLT pushed them.
     */
    uint64_t exit_address;
    /* Of the call whose result it jumps to; failing that, of one that gets the PLT's words. */
    uint64_t call_address;
    bool passes_plt_words;
    bool passes_return_address; /* as the profiling twin does */
} Behaviour;

/* Tries a few paths, first the one with no conditional branch taken, until one has an exit. */
Behaviour dataflow_follow(Decoder *decoder, const Convention *convention, const uint8_t *bytes,
                          size_t size, uint64_t address);

#endif
