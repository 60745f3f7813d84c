/*
 * The machines other than x86. Capstone gives their text where it can, but not which bits of an
 * instruction are a displacement, so each machine lists the few encodings that matter.
 */
#ifndef ARCH_MACHINES_H
#define ARCH_MACHINES_H

#include "arch/decoder.h"

#include <capstone.h>

enum {
    CONDITIONAL = 1 << 0,
    DELAYED = 1 << 1,     /* has a delay slot */
    HIGH_HALF = 1 << 2,   /* leaves part of an address in the register at `result_bit` */
    LOW_HALF = 1 << 3,    /* applies only if the register at `base_bit` holds such a part */
    WORD_ALIGNED = 1 << 4 /* relative to the address rounded down to 4 */
};

typedef struct {
    uint8_t lowest, width;
} BitField;

typedef struct {
    uint8_t length; /* how many leading bytes make up the word that is tested */
    uint64_t mask, value;
    Flow flow;
    unsigned flags;
    BitField displacement[8]; /* most significant first */
    uint8_t scale;            /* target = address + bias + scale * displacement; 0: no target */
    uint8_t bias;
    uint8_t base_bit, result_bit; /* where five-bit register numbers are */
    uint32_t also_varying;
} Encoding;

typedef enum {
    ORDER_LITTLE,
    ORDER_BIG,
    ORDER_HALVES_SWAPPED
} ByteOrder;

typedef struct {
    const char *arch;
    ByteOrder order;
    const Encoding *encodings; /* the first that fits is used; ends with a length of 0 */
    /* From the first four bytes, zero-padded. NULL: 4 bytes. A result of 0: ask Capstone. */
    unsigned (*length)(const uint8_t *bytes);
    uint32_t global_pointers; /* registers that always hold part of an address */
    bool has_capstone;
    cs_arch capstone_arch;
    unsigned capstone_mode;
    void (*effects)(uint32_t word, Effects *effects);
} Machine;

const Machine *machine_find(const char *arch);

void aarch64_effects(uint32_t word, Effects *effects);
void ppc32_effects(uint32_t word, Effects *effects);

#endif
