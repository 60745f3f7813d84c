/* PowerPC, 32- and 64-bit. */
#include "arch/effects.h"
#include "arch/encoding.h"
#include "util/bytes.h"

#include <elf.h>

enum {
    SP = 1,
    TOC
};

// clang-format off
#define PPC_HIGH HIGH_HALF, {{0, 16}}, .result_bit = 21
static const Encoding encodings[] = {
    {4, 0xffffffff, 0x429f0005, FLOW_NEXT},                                 /* bcl: reads the pc */
    {4, 0xfc000003, 0x48000001, FLOW_CALL, 0, {{2, 24}}, 4},                          /* bl */
    {4, 0xfc000003, 0x48000000, FLOW_JUMP, 0, {{2, 24}}, 4},                          /* b */
    {4, 0xfc000003, 0x40000001, FLOW_CALL, CONDITIONAL, {{2, 14}}, 4},                /* bcl */
    {4, 0xfc000003, 0x40000000, FLOW_JUMP, CONDITIONAL, {{2, 14}}, 4},                /* bc */
    {4, 0xfe8007ff, 0x4e800020, FLOW_RETURN},                                         /* blr */
    {4, 0xfc0007ff, 0x4c000020, FLOW_RETURN, CONDITIONAL},                            /* bclr */
    {4, 0xfe8007ff, 0x4e800420, FLOW_INDIRECT_JUMP},                                  /* bctr */
    {4, 0xfc0007ff, 0x4c000420, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* bcctr */
    {4, 0xfe8003ff, 0x4e800021, FLOW_INDIRECT_CALL},                                  /* bctrl, blrl */
    {4, 0xfc0003ff, 0x4c000021, FLOW_INDIRECT_CALL, CONDITIONAL},
    {4, 0xfc000000, 0x3c000000, FLOW_NEXT, PPC_HIGH},                                 /* addis */
    {4, 0xfc000000, 0x38000000, FLOW_NEXT, LOW_HALF, {{0, 16}}, .base_bit = 16},      /* addi */
    {4, 0xfc000000, 0x80000000, FLOW_NEXT, LOW_HALF, {{0, 16}}, .base_bit = 16},      /* lwz */
    {4, 0xfc000000, 0xe8000000, FLOW_NEXT, LOW_HALF, {{2, 14}}, .base_bit = 16},      /* ld */
    {4, 0xffffffff, 0x60000000, FLOW_NEXT, NO_OP},                                    /* nop */
    {4, 0xffffffff, 0x60420000, FLOW_NEXT, NO_OP},                                    /* ori r2 */
    {0}};
// clang-format on

static const InstructionSet instructions = {
    .encodings = encodings, .effects = ppc_effects, .alignment = 4};

/* A traceback table as glibc writes it: a zero, two words of flags, the code's size and a name. */
static size_t traceback_size(const uint8_t *bytes, size_t available, size_t code_size,
                             bool big_endian)
{
    enum {
        CODE_SIZE_AT = 12,
        NAME_LENGTH_AT = 16,
        NAME_AT = 18
    };
    if (available < NAME_AT || bytes_read(bytes, 4, big_endian) != 0 ||
        bytes_read(bytes + CODE_SIZE_AT, 4, big_endian) != code_size)
        return 0;
    size_t size = NAME_AT + bytes_read(bytes + NAME_LENGTH_AT, 2, big_endian);
    return MIN(available, (size + 3) / 4 * 4);
}

#define SCRATCH (REGISTER(0) | REGISTERS(3, 12) | REGISTER(PPC_LR) | REGISTER(PPC_CTR))
#define PRESERVED (REGISTERS(3, 10) | REGISTERS(14, 31))

static const Convention convention_32 = {
    .entries = {{USUAL_NAMES, IN_REGISTER(12), IN_REGISTER(11)}},
    .return_address = IN_REGISTER(PPC_LR),
    .sp = SP,
    .result = 3,
    .arguments = {IN_REGISTER(3), IN_REGISTER(4), IN_REGISTER(5)},
    .link = IN_REGISTER(PPC_LR),
    .scratch = SCRATCH,
    .preserved = PRESERVED,
    .profile_symbol = "_dl_prof_resolve",
};

static const Convention convention_64 = {
    .entries = {{USUAL_NAMES, IN_REGISTER(11), IN_REGISTER(0)}},
    .return_address = IN_REGISTER(PPC_LR),
    .sp = SP,
    .result = 3,
    .arguments = {IN_REGISTER(3), IN_REGISTER(4), IN_REGISTER(5)},
    .link = IN_REGISTER(PPC_LR),
    .scratch = SCRATCH,
    .preserved = PRESERVED,
    .has_descriptors = true,
    .profile_symbol = "_dl_profile_resolve",
};

enum {
    BCTR = 0x4e800420,
    BLRL = 0x4e800021,
    BCL_NEXT = 0x429f0005,
    NOP = 0x60000000
};

/* [addis r11, ...;] lwz r11, ...; mtctr r11; bctr */
static bool is_call_stub_32(const uint8_t *bytes, size_t size)
{
    if (size == 4) /* by which older code finds its GOT */
        return bytes_read(bytes, 4, true) == BLRL;
    if (size == 16 && bytes_read(bytes, 4, true) >> 21 == 0x1eb) {
        bytes += 4;
        size -= 4;
    }
    return size == 12 && bytes_read(bytes, 4, true) >> 21 == 0x40b &&
           bytes_read(bytes + 4, 8, true) == 0x7d6903a64e800420;
}

static BlockReading read_block_32(const GuestBlock *block)
{
    BlockReading reading = guest_block_read_end(block, block->decoder);
    reading.is_stub = is_call_stub_32(block->bytes, block->size);
    /* bcl 20,31 only reads the pc, even where it skips a word of data. */
    if (guest_block_word(block, 0, true) == 0x429f0009)
        reading.flow = FLOW_JUMP;
    return reading;
}

static const uint32_t SAVE_TOC = 0xf8410018; /* std r2, 24(r1) */

static bool may_be_in_call_stub_64(uint32_t word)
{
    static const struct {
        uint32_t mask, value;
    } parts[] = {
        {0xffe00000, 0x3d800000}, /* addis r12 */
        {0xffe00000, 0x39800000}, /* addi r12 */
        {0xffe00003, 0xe9800000}, /* ld r12 */
        {0xfdf00000, 0x04100000}, /* the prefix of pld or pla */
        {0xffe00000, 0xe5800000}, /* pld r12 */
        {0xffffffff, 0x7d8903a6}, /* mtctr r12 */
        {0xffffffff, NOP},
        /* For a caller with no TOC, on a processor with no pld: */
        {0xffffffff, 0x7d8802a6}, /* mflr r12 */
        {0xffffffff, BCL_NEXT},
        {0xffffffff, 0x7d6802a6}, /* mflr r11 */
        {0xffffffff, 0x7d8803a6}, /* mtlr r12 */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if ((word & parts[i].mask) == parts[i].value)
            return true;
    return word == SAVE_TOC;
}

/*
 * Whether the block is a PLT call stub. The static linker puts those among the code, with no
 * symbol. A stub may go on past the end of the block.
 */
static bool is_call_stub_64(const GuestBlock *block)
{
    size_t at = 0;
    while (at + 4 < block->after && may_be_in_call_stub_64(bytes_read(block->bytes + at, 4, false)))
        at += 4;
    /* gold leaves them after _fini, whose symbol has no size. */
    uint64_t first = bytes_read(block->bytes, 4, false);
    bool uses_toc = first == SAVE_TOC || (first >> 16 & 31) == TOC;
    return (!block->is_named || (block->before && uses_toc)) && at >= 8 && at + 4 <= block->after &&
           bytes_read(block->bytes + at, 4, false) == BCTR;
}

/* A caller that shares the function's TOC skips the two instructions that work it out. */
static bool is_local_entry(const GuestBlock *block)
{
    if (block->before != 8)
        return false;
    uint64_t second = bytes_read(block->bytes - 4, 4, false);
    return second >> 16 == 0x3842 /* addi r2, r2 */ || second == 0x7c426214 /* add r2, r2, r12 */;
}

static BlockReading read_block_64(const GuestBlock *block)
{
    BlockReading reading = guest_block_read_end(block, block->decoder);
    reading.is_stub = is_call_stub_64(block);
    reading.is_second_entry = is_local_entry(block);
    return reading;
}

static Place int_loaded_by(uint32_t word)
{
    return word >> 26 == 32 /* lwz */ ? place_memory(word >> 16 & 31, (int16_t)word) : (Place){0};
}

/*
 * Names the newer forms of mffs, which QEMU 7.2 refuses. Older processors run them as plain mffs,
 * so glibc uses them without checking.
 */
static const char *name_instruction(uint32_t word)
{
    static const char *const names[32] = {[1] = "mffsce",   [20] = "mffscdrn", [21] = "mffscdrni",
                                          [22] = "mffscrn", [23] = "mffscrni", [24] = "mffsl"};
    return (word & 0xfc0007ff) == 0xfc00048e ? names[word >> 16 & 31] : NULL;
}

static const LimitedSyscalls limited = {.clone = 120,
                                        .unshare = 282,
                                        .prctl = 171,
                                        .seccomp = 358,
                                        .setrlimit = 75,
                                        .prlimit = 325,
                                        .kill = 37,
                                        .tgkill = 250,
                                        .sigqueue = 177,
                                        .unasked = {300, 387}};

static const GuestAbi guest_32 = {
    .arch = "ppc32",
    .emulator = "ppc",
    .debian_libc = "libc6-powerpc-cross",
    .word_size = 4,
    .big_endian = true,
    .sp = SP,
    .syscalls = {67, 173, 119, 172, 192, 91, 11, 362, 234, 5, 286, 6, 125, 163},
    .limited = &limited,
    .request_marks = {"\x54\x00\x18\x3e\x54\x00\x68\x3e"},
    .read_block = read_block_32,
    .name_instruction = name_instruction,
};

static const GuestAbi guest_64le = {
    .arch = "ppc64le",
    .emulator = "ppc64le",
    .debian_libc = "libc6-ppc64el-cross",
    .word_size = 8,
    .sp = SP,
    .syscalls = {-1, 173, -1, 172, 90, 91, 11, 362, 234, 5, 286, 6, 125, 163},
    .limited = &limited,
    .request_marks = {"\x00\x18\x00\x78\x00\x68\x00\x78"},
    .read_block = read_block_64,
    .name_instruction = name_instruction,
    .int_loaded_by = int_loaded_by,
};

const Architecture ppc_architectures[] = {
    {"ppc32", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PPC_GOT, 1},
     .capstone = CAPSTONE(CS_ARCH_PPC, CS_MODE_32), .convention = &convention_32,
     .guest = &guest_32},
    {"ppc64", 8, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 0},
     .capstone = CAPSTONE(CS_ARCH_PPC, CS_MODE_64), .global_pointers = REGISTER(TOC),
     .trailer_size = traceback_size, .convention = &convention_64},
    {"ppc64le", 8, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 0},
     .capstone = CAPSTONE(CS_ARCH_PPC, CS_MODE_64), .global_pointers = REGISTER(TOC),
     .trailer_size = traceback_size, .convention = &convention_64, .guest = &guest_64le},
    {0}};
