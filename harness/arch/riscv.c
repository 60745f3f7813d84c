/* RISC-V. */
#include "arch/effects.h"
#include "arch/encoding.h"
#include "util/bytes.h"

#include <elf.h>

enum {
    RA = 1,
    SP,
    T0 = 5,
    T1,
    T2,
    S0,
    A0 = 10,
    A7 = 17,
    T3 = 28
};

// clang-format off
#define RISCV_JAL {{31, 1}, {12, 8}, {20, 1}, {21, 10}}, 2
#define RISCV_LOW LOW_HALF, {{20, 12}}, .base_bit = 15
static const Encoding encodings[] = {
    {4, 0x00000fff, 0x0000006f, FLOW_JUMP, 0, RISCV_JAL},                             /* j */
    {4, 0x0000007f, 0x0000006f, FLOW_CALL, 0, RISCV_JAL},                             /* jal */
    {4, 0x0000007f, 0x00000063, FLOW_JUMP, CONDITIONAL, {{31, 1}, {7, 1}, {25, 6}, {8, 4}}, 2},
    {4, 0xffffffff, 0x00008067, FLOW_RETURN},                                         /* ret */
    {4, 0x00007fff, 0x00000067, FLOW_INDIRECT_JUMP},                                  /* jr */
    {4, 0x0000707f, 0x00000067, FLOW_INDIRECT_CALL, RISCV_LOW},                       /* jalr */
    {4, 0x0000707f, 0x00000067, FLOW_INDIRECT_CALL},
    {4, 0xffffffff, 0x00000013, FLOW_NEXT, NO_OP},                                    /* nop */
    {4, 0x0000007f, 0x00000017, FLOW_NEXT, HIGH_HALF, {{12, 20}}, .result_bit = 7},   /* auipc */
    {4, 0x0000006f, 0x00000003, FLOW_NEXT, RISCV_LOW},                                /* addi, ld */
    {2, 0xffff, 0x0001, FLOW_NEXT, NO_OP},                                            /* c.nop */
    {2, 0xffff, 0x8082, FLOW_RETURN},                                                 /* c.jr ra */
    {2, 0xf07f, 0x8002, FLOW_INDIRECT_JUMP},                                          /* c.jr */
    {2, 0xf07f, 0x9002, FLOW_INDIRECT_CALL},                                          /* c.jalr */
    {2, 0xe003, 0xa001, FLOW_JUMP, 0,                                                 /* c.j */
     {{12, 1}, {8, 1}, {9, 2}, {6, 1}, {7, 1}, {2, 1}, {11, 1}, {3, 3}}, 2},
    {2, 0xc003, 0xc001, FLOW_JUMP, CONDITIONAL, {{12, 1}, {5, 2}, {2, 1}, {10, 2}, {3, 2}}, 2},
    {0}};
// clang-format on

static unsigned length(const uint8_t *bytes)
{
    return (bytes[0] & 3) == 3 ? 4 : 2;
}

static const InstructionSet instructions = {
    .encodings = encodings, .length = length, .effects = riscv_effects, .alignment = 2};

static const LandingPad landing_pad = {0x00000017, 0x00000fff, "lpad, in Zicfilp builds"};

static const Convention convention = {
    .entries = {{USUAL_NAMES, IN_REGISTER(T0), IN_REGISTER(T1)}},
    .return_address = IN_REGISTER(RA),
    .sp = SP,
    .result = A0,
    .arguments = {IN_REGISTER(A0), IN_REGISTER(A0 + 1), IN_REGISTER(A0 + 2)},
    .link = IN_REGISTER(RA),
    .scratch = REGISTER(RA) | REGISTERS(T0, T2) | REGISTERS(A0, A7) | REGISTERS(T3, 31),
    .preserved = REGISTERS(S0, T3 - 1),
    .profile_symbol = "_dl_runtime_profile",
};

/* A direct call or jump beyond the reach of jal is an auipc and a jalr through its register. */
static void read_far_branch(const GuestBlock *block, BlockReading *reading)
{
    uint32_t high = guest_block_word(block, 1, false), jalr = guest_block_word(block, 0, false);
    if ((high & 0x7f) != 0x17 || (jalr & 0x707f) != 0x67 || (high >> 7 & 31) != (jalr >> 15 & 31))
        return;
    reading->flow = jalr >> 7 & 31 ? FLOW_CALL : FLOW_JUMP;
    reading->target = block->address + block->size - 8 + bits_sign_extend(high & 0xfffff000, 32) +
                      bits_sign_extend(jalr >> 20, 12);
}

static BlockReading read_block(const GuestBlock *block)
{
    enum {
        JR_T0 = 0x00028067,
        COMPRESSED_JR_T0 = 0x8282
    };
    BlockReading reading = guest_block_read_end(block, block->decoder);
    uint32_t last = guest_block_word(block, 0, false);
    /* Millicode is called with t0 as its link, so that it can save ra. */
    if (last == JR_T0 || last == COMPRESSED_JR_T0)
        reading.flow = FLOW_RETURN;
    read_far_branch(block, &reading);
    return reading;
}

static Place int_loaded_by(uint32_t word)
{
    if ((word & 0x707f) == 0x2003) /* lw */
        return place_memory(word >> 15 & 31, (int64_t)bits_sign_extend(word >> 20, 12));
    return (Place){0}; /* c.lw cannot reach as far into a jmp_buf */
}

static const GuestAbi guest = {
    .arch = "riscv64",
    .emulator = "riscv64",
    .debian_libc = "libc6-riscv64-cross",
    .word_size = 8,
    .sp = SP,
    .syscalls = {-1, 134, -1, 139, 222, 215, 221, 281, 94, -1, 56, 57, 226, 216},
    .limited = &generic_limited_syscalls,
    .request_marks = {"\x13\x50\x30\x00\x13\x50\xd0\x00"},
    .read_block = read_block,
    .int_loaded_by = int_loaded_by,
};

const Architecture riscv_architectures[] = {
    {"riscv64", 8, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 0},
     .landing_pad = &landing_pad, .convention = &convention, .guest = &guest},
    {0}};
