/* The architectures, all present in every build. */
#ifndef RTLDSIG_ARCH_H
#define RTLDSIG_ARCH_H

#include "slice.h"

#include <stdint.h>

/* An instruction set: what call.c and boundary.c need to tell apart. */
enum isa {
    ISA_AARCH64,
    ISA_ALPHA,
    ISA_ARC,
    ISA_ARM,
    ISA_HPPA,
    ISA_LOONGARCH,
    ISA_M68K,
    ISA_MIPS,
    ISA_PPC,
    ISA_RISCV,
    ISA_S390,
    ISA_S390X,
    ISA_SH,
    ISA_SPARC,
    ISA_X86,
    ISA_COUNT
};

struct arch {
    char name[12];
    uint16_t elf_machine;
    uint8_t bits;
    bool big_endian;           /* of instructions */
    uint8_t alignment;         /* of instructions */
    uint8_t routine_alignment; /* that glibc gives its trampolines */
    uint8_t isa;
    /* Bytes that the trampolines have and the rest of a linker seldom does, best first. */
    char rare_bytes[4];
};

enum {
    ARCH_COUNT = 26,
    PADDED_ALIGNMENT = 16
};

/* Whether glibc pads this machine's trampolines to an alignment, and `address` has it. */
static inline bool arch_aligns_to(const struct arch *arch, uint64_t address)
{
    return arch->routine_alignment == PADDED_ALIGNMENT && address % PADDED_ALIGNMENT == 0;
}

extern const struct arch rtldsig_arches[];

/* Both return an index into rtldsig_arches, or -1. */
int rtldsig_arch_by_name(struct slice name);
int rtldsig_arch_by_elf(uint16_t machine, uint8_t elf_class, uint8_t elf_data, uint32_t flags);

#endif
