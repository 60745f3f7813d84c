/* What a decoder for one family of machines provides. */
#ifndef ARCH_BACKEND_H
#define ARCH_BACKEND_H

#include "arch/decoder.h"

struct Decoder {
    /* The instruction arrives zeroed, with its address and bytes. */
    bool (*decode)(Decoder *decoder, size_t size, Instruction *instruction);
    /* NULL for an instruction that it does not know. */
    char *(*text)(Decoder *decoder, const Instruction *instruction);
    void (*effects)(Decoder *decoder, const Instruction *instruction, Effects *effects);
    void (*release)(Decoder *decoder);
    uint32_t placed_registers; /* those that hold the high half of an address */
};

/* Each returns NULL for an architecture that is not its own. */
Decoder *x86_decoder_new(const char *arch);
Decoder *table_decoder_new(const char *arch);

static inline Place place_register(unsigned reg)
{
    return (Place){.known = true, .reg = reg};
}

static inline Place place_memory(unsigned base, int64_t offset)
{
    return (Place){true, true, base, offset};
}

static inline void effects_move(Effects *effects, Place to, Place from, int64_t addend)
{
    effects->moves[effects->move_count++] = (Move){to, from, addend};
}

#endif
