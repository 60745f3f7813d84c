/* Where each family's instructions move integer values, and what those functions share. */
#ifndef ARCH_EFFECTS_H
#define ARCH_EFFECTS_H

#include "arch/architecture.h"

enum {
    PPC_LR = 32,
    PPC_CTR
};

/* If one of these does not model an instruction, it marks each register that may change as lost. */
void aarch64_effects(InstructionWord instruction, Effects *effects);
void arm_effects(InstructionWord instruction, Effects *effects);
void loongarch_effects(InstructionWord instruction, Effects *effects);
void mips_effects(InstructionWord instruction, Effects *effects);
void ppc_effects(InstructionWord instruction, Effects *effects);
void riscv_effects(InstructionWord instruction, Effects *effects);
void s390_effects(InstructionWord instruction, Effects *effects);

static inline Place place_register(unsigned reg)
{
    return (Place)IN_REGISTER((uint8_t)reg);
}

static inline Place place_memory(unsigned base, int64_t offset)
{
    return (Place)IN_MEMORY((uint8_t)base, (int32_t)offset);
}

/* For machines whose register 0 is always zero: gives "unknown" for a place that uses it. */
static inline Place place_unless_zero(Place place)
{
    return place.reg ? place : (Place){0};
}

static inline void effects_move(Effects *effects, Place to, Place from, int64_t addend)
{
    effects->moves[effects->move_count++] = (Move){to, from, addend};
}

/* A load or a store. Unless it moves a `whole` pointer, what it writes is unknown. */
static inline void effects_access(Effects *effects, bool is_store, Place reg, Place memory,
                                  bool whole)
{
    Place from = is_store ? reg : memory;
    effects_move(effects, is_store ? memory : reg, whole ? from : (Place){0}, 0);
}

#endif
