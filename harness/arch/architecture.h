/* All that the harness knows of one architecture. Each family's file fills in a few of these. */
#ifndef ARCH_ARCHITECTURE_H
#define ARCH_ARCHITECTURE_H

#include "arch/convention.h"
#include "arch/decoder.h"
#include "arch/guest_abi.h"

typedef enum {
    ORDER_LITTLE,
    ORDER_BIG,
    ORDER_HALVES_SWAPPED
} ByteOrder;

/* The first instruction of a routine built for branch-target checking, read as little-endian. */
typedef struct {
    uint32_t value, mask;
    const char *text;
} LandingPad;

/*
 * glibc gives a routine's name a suffix for the registers that it saves. A routine is that variant
 * if an instruction's assembly contains `text` or, with no text, its first word has `value` under
 * `mask`.
 */
typedef struct {
    const char *suffix;
    const char *text;
    uint32_t mask, value;
} Variant;

/* Where the linker leaves the trampoline's address: word `index` of the table that `tag` gives. */
typedef struct {
    uint64_t tag;
    unsigned index;
} ResolverSlot;

typedef struct Encoding Encoding;

/* An instruction of up to eight bytes as one number. */
typedef struct {
    uint64_t bits;
    unsigned length;
    unsigned pointer_size; /* a narrower load, store or move loses a value */
} InstructionWord;

/* What the architectures of a family share. All members but `alignment` are optional. */
typedef struct {
    /* NULL: decode by `encodings`. */
    Decoder *(*new_decoder)(const Architecture *architecture);
    const Encoding *encodings; /* the first that fits is used; ends with a length of 0 */
    /*
     * An instruction's length, from its first four bytes (zero-padded), or 0 to ask Capstone. NULL
     * if all instructions have 4 bytes.
     */
    unsigned (*length)(const uint8_t *bytes);
    void (*effects)(InstructionWord word, Effects *effects);
    unsigned alignment; /* of instructions; required */

    /* An unwind record may start on the padding before its routine. */
    bool records_start_on_padding;
    /* A prefix that some builds put on a routine's exits: x86's bnd. */
    uint8_t optional_prefix;
    /*
     * The mask that xsave takes differs by release. So in a routine whose assembly contains `text`,
     * a pattern leaves out the operand of each instruction that starts with `opcode`.
     */
    struct {
        const char *text;
        uint8_t opcode;
    } state_mask;
} InstructionSet;

struct Architecture {
    const char *name; /* as the module spells it */
    unsigned pointer_size;
    ByteOrder order; /* of instructions */
    const InstructionSet *instructions;
    struct {
        bool is_known;
        unsigned arch, mode;
    } capstone;
    uint64_t global_pointers; /* registers that always hold part of an address */
    ResolverSlot resolver_slot;
    const LandingPad *landing_pad;
    const Variant *variants; /* the first that fits is used; ends with no suffix */
    /* The size of a table that follows `code_size` bytes of code, and that their symbol covers. */
    size_t (*trailer_size)(const uint8_t *bytes, size_t available, size_t code_size,
                           bool big_endian);
    const Convention *convention; /* NULL: no inference */
    const GuestAbi *guest;        /* NULL: no engine runs it */
};

/* Each family's file defines FAMILY_architectures, which ends with a nameless entry. */
#define ARCHITECTURE_FAMILIES(X)                                                                   \
    X(aarch64)                                                                                     \
    X(alpha)                                                                                       \
    X(arc)                                                                                         \
    X(arm)                                                                                         \
    X(hppa)                                                                                        \
    X(loongarch)                                                                                   \
    X(m68k)                                                                                        \
    X(mips)                                                                                        \
    X(ppc)                                                                                         \
    X(riscv)                                                                                       \
    X(s390)                                                                                        \
    X(sh)                                                                                          \
    X(sparc)                                                                                       \
    X(x86)

#define DECLARE_FAMILY(family) extern const Architecture family##_architectures[];
ARCHITECTURE_FAMILIES(DECLARE_FAMILY)
#undef DECLARE_FAMILY

/* NULL if there is no table for it, or `name` is NULL. */
const Architecture *architecture_find(const char *name);

/* Which byte in memory holds byte `index` of a word, counting from the least significant. */
size_t architecture_byte_position(const Architecture *architecture, size_t length, size_t index);

uint64_t architecture_read_word(const Architecture *architecture, const uint8_t *bytes,
                                size_t length);

#endif
