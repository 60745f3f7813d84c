/* AArch64, whose instructions are little-endian whatever its data is. */
#include "arch/effects.h"
#include "arch/encoding.h"

#include <elf.h>

enum {
    IP0 = 16,
    LR = 30,
    SP = 31
};

// clang-format off
static const Encoding encodings[] = {
    {4, 0xfc000000, 0x94000000, FLOW_CALL, 0, {{0, 26}}, 4},                          /* bl */
    {4, 0xfc000000, 0x14000000, FLOW_JUMP, 0, {{0, 26}}, 4},                          /* b */
    {4, 0xff000000, 0x54000000, FLOW_JUMP, CONDITIONAL, {{5, 19}}, 4},                /* b.cond */
    {4, 0x7e000000, 0x34000000, FLOW_JUMP, CONDITIONAL, {{5, 19}}, 4},                /* cbz */
    {4, 0x7e000000, 0x36000000, FLOW_JUMP, CONDITIONAL, {{5, 14}}, 4},                /* tbz */
    {4, 0xffffffff, 0xd61f03c0, FLOW_RETURN},                                         /* br x30 */
    {4, 0xfefff000, 0xd61f0000, FLOW_INDIRECT_JUMP},                                  /* br */
    {4, 0xfefff000, 0xd63f0000, FLOW_INDIRECT_CALL},                                  /* blr */
    {4, 0xfffff000, 0xd65f0000, FLOW_RETURN},                                         /* ret */
    {4, 0x9f000000, 0x10000000, FLOW_NEXT, 0, {{5, 19}, {29, 2}}, 1},                 /* adr */
    {4, 0x9f000000, 0x90000000, FLOW_NEXT, HIGH_HALF, {{5, 19}, {29, 2}}},            /* adrp */
    {4, 0x3b000000, 0x18000000, FLOW_NEXT, 0, {{5, 19}}, 4},                          /* ldr label */
    {4, 0xffc00000, 0x91000000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* add */
    {4, 0x3b000000, 0x39000000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* ldr, str */
    {4, 0xffffffff, 0xd503201f, FLOW_NEXT, NO_OP},                                    /* nop */
    {0}};
// clang-format on

static const InstructionSet instructions = {
    .encodings = encodings, .effects = aarch64_effects, .alignment = 4};

static const LandingPad landing_pad = {0xd503201f, 0xfffffbbf, "bti c, or a nop in its place"};

/* The PLT pushes the address of the slot and the return address, and points ip0 at GOT[2]. */
static const Convention convention = {
    .entries = {{USUAL_NAMES, IN_MEMORY(IP0, -8)}},
    .plt_bytes = 16,
    .return_address = IN_MEMORY(SP, 8),
    .plt_keeps_link = true,
    .sp = SP,
    .result = 0,
    .arguments = {IN_REGISTER(0), IN_REGISTER(1), IN_REGISTER(2)},
    .link = IN_REGISTER(LR),
    .scratch = REGISTERS(0, 18) | REGISTER(LR),
    .preserved = REGISTERS(0, 7) | REGISTERS(19, 29),
    .profile_symbol = "_dl_runtime_profile",
};

static Place int_loaded_by(uint32_t word)
{
    if ((word & 0xffc00000) == 0xb9400000) /* ldr w */
        return place_memory(word >> 5 & 31, (int64_t)(word >> 10 & 0xfff) * 4);
    return (Place){0};
}

static const GuestAbi guest = {
    .arch = "aarch64",
    .emulator = "aarch64",
    .debian_libc = "libc6-arm64-cross",
    .word_size = 8,
    .sp = SP,
    .syscalls = {-1, 134, -1, 139, 222, 215, 221, 281, 94, -1, 56, 57, 226, 216},
    .limited = &generic_limited_syscalls,
    .request_marks = {"\x8c\x0d\xcc\x93\x8c\x35\xcc\x93"},
    .int_loaded_by = int_loaded_by,
};

const Architecture aarch64_architectures[] = {
    {"aarch64", 8, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_AARCH64, 0), .landing_pad = &landing_pad,
     .convention = &convention, .guest = &guest},
    {0}};
