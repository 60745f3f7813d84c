/* MIPS: o32, n32 and n64. Not MIPS16 or microMIPS. */
#include "arch/effects.h"
#include "arch/encoding.h"

#include <elf.h>

enum {
    V0 = 2,
    A0 = 4,
    T8 = 24,
    T9,
    GP = 28,
    SP,
    RA = 31
};

// clang-format off
#define MIPS_HALVES HIGH_HALF | LOW_HALF, {{0, 16}}, .base_bit = 21, .result_bit = 16
static const Encoding encodings[] = {
    {4, 0xffff0000, 0x04110000, FLOW_CALL, DELAYED, {{0, 16}}, 4, 4},                 /* bal */
    {4, 0xffff0000, 0x10000000, FLOW_JUMP, DELAYED, {{0, 16}}, 4, 4},                 /* b */
    {4, 0xfc1c0000, 0x04000000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 16}}, 4, 4},   /* bltz... */
    {4, 0xb0000000, 0x10000000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 16}}, 4, 4},   /* beq... */
    {4, 0xfffffffe, 0x03e00008, FLOW_RETURN, DELAYED},                                /* jr ra */
    {4, 0xfc1ffffe, 0x00000008, FLOW_INDIRECT_JUMP, DELAYED},                         /* jr */
    {4, 0xfc1f07ff, 0x00000009, FLOW_INDIRECT_CALL, DELAYED},                         /* jalr */
    {4, 0xfc000000, 0xe8000000, FLOW_CALL, 0, {{0, 26}}, 4, 4},                       /* balc */
    {4, 0xfc000000, 0xc8000000, FLOW_JUMP, 0, {{0, 26}}, 4, 4},                       /* bc */
    {4, 0xffffffff, 0xd81f0000, FLOW_RETURN},                                         /* jrc ra */
    {4, 0xffe0ffff, 0xd8000000, FLOW_INDIRECT_JUMP},                                  /* jrc */
    {4, 0xffe0ffff, 0xf8000000, FLOW_INDIRECT_CALL},                                  /* jalrc */
    {4, 0xdc000000, 0xd8000000, FLOW_JUMP, CONDITIONAL, {{0, 21}}, 4, 4},             /* beqzc... */
    {4, 0xfc000000, 0x0c000000, FLOW_INDIRECT_CALL, DELAYED, {{0, 26}}},              /* jal */
    {4, 0xffffffff, 0x00000000, FLOW_NEXT, NO_OP},                                    /* nop */
    {4, 0xffff0000, 0x3c1c0000, FLOW_NEXT, 0, {{0, 16}}},                             /* lui gp */
    {4, 0xbc000000, 0x24000000, FLOW_NEXT, MIPS_HALVES},                              /* (d)addiu */
    {4, 0xfc000000, 0x8c000000, FLOW_NEXT, MIPS_HALVES},                              /* lw */
    {4, 0xfc000000, 0xdc000000, FLOW_NEXT, MIPS_HALVES},                              /* ld */
    {0}};
// clang-format on

static const InstructionSet instructions = {
    .encodings = encodings, .effects = mips_effects, .alignment = 4};

/*
 * There are two ways in. A library's stub passes its global pointer and a symbol's index. A
 * program's PLT passes the address of its table, whose second word is the link map, and a
 * relocation's index. Both move the return address to $15.
 */
// clang-format off
#define CONVENTION(link_map, last_argument) {                                                      \
    .entries = {                                                                                   \
        {"_dl_runtime_resolve", NULL, "__dl_runtime_resolve", IN_REGISTER(GP), IN_REGISTER(T8)},   \
        {"_dl_runtime_pltresolve", NULL, "_dl_fixup", link_map, IN_REGISTER(T8)}},                 \
    .return_address = IN_REGISTER(15),                                                             \
    .sp = SP,                                                                                      \
    .result = V0,                                                                                  \
    .arguments = {IN_REGISTER(A0), IN_REGISTER(A0 + 1), IN_REGISTER(A0 + 2), IN_REGISTER(A0 + 3)}, \
    .link = IN_REGISTER(RA),                                                                       \
    .scratch = REGISTERS(1, 15) | REGISTERS(T8, T9) | REGISTER(RA),                                \
    .preserved = REGISTERS(A0, last_argument) | REGISTERS(16, 23) | REGISTER(30)}

static const Convention o32 = CONVENTION(IN_MEMORY(GP, 4), A0 + 3);
static const Convention n32 = CONVENTION(IN_MEMORY(14, 4), A0 + 7);
static const Convention n64 = CONVENTION(IN_MEMORY(14, 8), A0 + 7);

#define MIPS(name, pointer_size, order, mode, abi)                                                 \
    {name, pointer_size, order, &instructions, CAPSTONE(CS_ARCH_MIPS, mode), REGISTER(GP),         \
     .resolver_slot = {DT_PLTGOT, 0}, .convention = &(abi)}
// clang-format on

const Architecture mips_architectures[] = {MIPS("mips", 4, ORDER_BIG, CS_MODE_MIPS32, o32),
                                           MIPS("mipsel", 4, ORDER_LITTLE, CS_MODE_MIPS32, o32),
                                           MIPS("mipsn32", 4, ORDER_BIG, CS_MODE_MIPS64, n32),
                                           MIPS("mipsn32el", 4, ORDER_LITTLE, CS_MODE_MIPS64, n32),
                                           MIPS("mips64", 8, ORDER_BIG, CS_MODE_MIPS64, n64),
                                           MIPS("mips64el", 8, ORDER_LITTLE, CS_MODE_MIPS64, n64),
                                           {0}};
