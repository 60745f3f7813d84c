/* The architectures, all present in every build. */
#ifndef RTLDSIG_ARCH_H
#define RTLDSIG_ARCH_H

#include "slice.h"

#include <stdint.h>

/* How the call marked `fixup` holds its target. */
enum call_encoding {
    CALL_OPAQUE, /* through a register that is loaded from elsewhere */
    CALL_AARCH64,
    CALL_ALPHA,
    CALL_ARC,
    CALL_ARM,
    CALL_HPPA,
    CALL_LOONGARCH,
    CALL_M68K,
    CALL_MIPS,
    CALL_PPC,
    CALL_S390,
    CALL_S390X,
    CALL_SPARC,
    CALL_X86
};

struct arch {
    char name[12];
    uint16_t elf_machine;
    uint8_t bits;
    bool big_endian; /* of instructions */
    uint8_t alignment;
    uint8_t call_encoding;
    /* Bytes that the trampolines have and the rest of a linker seldom does, best first. */
    char rare_bytes[4];
};

enum {
    ARCH_COUNT = 25
};
extern const struct arch rtldsig_arches[];

/* Both return an index into rtldsig_arches, or -1. */
int rtldsig_arch_by_name(struct slice name);
int rtldsig_arch_by_elf(uint16_t machine, uint8_t elf_class, uint8_t elf_data, uint32_t flags);

#endif
