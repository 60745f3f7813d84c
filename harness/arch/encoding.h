/*
 * How the families other than x86 are decoded. Capstone gives their text where it can, but not
 * which bits of an instruction are a displacement, so each family lists the few encodings that
 * matter.
 */
#ifndef ARCH_ENCODING_H
#define ARCH_ENCODING_H

#include "arch/architecture.h"

#include <capstone.h>

/* Capstone 6 renamed these. Its early previews have CS_API_MAJOR 5, so this macro tells. */
#if CS_NEXT_VERSION < 6
#define CS_ARCH_AARCH64 CS_ARCH_ARM64
#define CS_ARCH_SYSTEMZ CS_ARCH_SYSZ
#endif

/* Rows leave out the members that they do not use. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum {
    CONDITIONAL = 1 << 0,
    DELAYED = 1 << 1,      /* has a delay slot */
    HIGH_HALF = 1 << 2,    /* leaves part of an address in the register at `result_bit` */
    LOW_HALF = 1 << 3,     /* applies only if the register at `base_bit` holds such a part */
    WORD_ALIGNED = 1 << 4, /* relative to the address rounded down to 4 */
    FORWARD = 1 << 5,      /* loads a literal that lies ahead: the displacement has no sign */
    NO_OP = 1 << 6,
    SETS_LINK = 1 << 7 /* makes the indirect jump that follows it a call */
};

typedef struct {
    uint8_t lowest, width;
} BitField;

struct Encoding {
    uint8_t length; /* how many leading bytes make up the word that is tested */
    uint64_t mask, value;
    Flow flow;
    unsigned flags;
    BitField displacement[8]; /* most significant first */
    uint8_t scale;            /* target = address + bias + scale * displacement; 0: no target */
    uint8_t bias;
    uint8_t base_bit, result_bit; /* where five-bit register numbers are */
    uint32_t also_varying;
};

// clang-format off
#define CAPSTONE(arch, mode) {true, arch, mode}
// clang-format on

#endif
