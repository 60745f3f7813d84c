/* What a decoder for one family of machines provides. */
#ifndef ARCH_BACKEND_H
#define ARCH_BACKEND_H

#include "arch/architecture.h"

struct Decoder {
    /* The instruction arrives zeroed, with its address and bytes. */
    bool (*decode)(Decoder *decoder, size_t size, Instruction *instruction);
    /* NULL for an instruction that it does not know. */
    char *(*text)(Decoder *decoder, const Instruction *instruction);
    void (*effects)(Decoder *decoder, const Instruction *instruction, Effects *effects);
    void (*release)(Decoder *decoder);
    uint64_t placed_registers; /* those that hold the high half of an address */
};

Decoder *x86_32_decoder_new(const Architecture *architecture);
Decoder *x86_64_decoder_new(const Architecture *architecture);
Decoder *table_decoder_new(const Architecture *architecture);

#endif
