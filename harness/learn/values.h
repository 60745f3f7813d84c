/* Follows values through a routine, to see whether it behaves as a trampoline does. */
#ifndef LEARN_VALUES_H
#define LEARN_VALUES_H

#include "isa/decoder.h"

typedef struct Convention Convention;

/* How the PLT of that architecture enters a trampoline, or NULL if we do not know. */
const Convention *convention_find(const char *arch);

typedef struct {
    bool reaches_exit;
    bool exit_is_result; /* it jumps to what one of its calls returned */
    bool pops_plt_words; /* it leaves the stack as it was before the PLT pushed */
    /* Of the call whose result it jumps to; failing that, of one that gets the PLT's words. */
    uint64_t call_address;
    bool passes_plt_words;
    bool passes_return_address; /* as the profiling twin does */
} Behaviour;

/* Takes the path on which no conditional branch is taken, up to the first exit or return. */
Behaviour values_follow(Decoder *decoder, const Convention *convention, const uint8_t *bytes,
                        size_t size, uint64_t address);

/* An indirect jump, or x86's `ret $N`. */
bool is_exit(const Instruction *instruction);

#endif
