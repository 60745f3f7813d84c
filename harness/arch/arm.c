/* 32-bit ARM. */
#include "arch/effects.h"
#include "arch/encoding.h"

#include <elf.h>

enum {
    IP = 12,
    SP,
    LR
};

// clang-format off
/* The static linker turns bl into blx when the callee is Thumb code. */
static const Encoding encodings[] = {
    {4, 0xff000000, 0xeb000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfa000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfb000000, FLOW_CALL, 0, {{0, 24}}, 4, 10, .also_varying = 0x11000000},
    {4, 0xff000000, 0xea000000, FLOW_JUMP, 0, {{0, 24}}, 4, 8},                       /* b */
    {4, 0x0f000000, 0x0a000000, FLOW_JUMP, CONDITIONAL, {{0, 24}}, 4, 8},
    {4, 0x0f000000, 0x0b000000, FLOW_CALL, CONDITIONAL, {{0, 24}}, 4, 8},             /* blne... */
    {4, 0xffffffff, 0xe12fff1e, FLOW_RETURN},                                         /* bx lr */
    {4, 0xffffffff, 0xe1a0f00e, FLOW_RETURN},                                         /* mov pc, lr */
    {4, 0xffff8000, 0xe8bd8000, FLOW_RETURN},                                         /* pop {pc} */
    {4, 0xffffffff, 0xe49df004, FLOW_RETURN},                                         /* pop {pc} */
    {4, 0xfffffff0, 0xe12fff10, FLOW_INDIRECT_JUMP},                                  /* bx */
    {4, 0xfffffff0, 0xe1a0f000, FLOW_INDIRECT_JUMP},                                  /* mov pc */
    {4, 0xfffffff0, 0xe12fff30, FLOW_INDIRECT_CALL},                                  /* blx */
    {4, 0xfc50f000, 0xe410f000, FLOW_INDIRECT_JUMP},                                  /* ldr pc */
    {4, 0xfe108000, 0xe8108000, FLOW_INDIRECT_JUMP},                                  /* ldm {pc} */
    {4, 0x0fffffff, 0x012fff1e, FLOW_RETURN, CONDITIONAL},                            /* bxne lr */
    {4, 0x0fff8000, 0x08bd8000, FLOW_RETURN, CONDITIONAL},                            /* popne */
    {4, 0x0ffffff0, 0x012fff10, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* bxne */
    {4, 0x0ffffff0, 0x01a0f000, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* movne pc */
    {4, 0xffffffff, 0xe1a0e00f, FLOW_NEXT, SETS_LINK},                                /* mov lr, pc */
    {4, 0xffff0000, 0xe59f0000, FLOW_NEXT, FORWARD, {{0, 12}}, 1, 8},                 /* ldr label */
    {4, 0xffb00000, 0xe3000000, FLOW_NEXT, 0, {{16, 4}, {0, 12}}},                    /* movw, movt */
    {4, 0xffffffff, 0xe320f000, FLOW_NEXT, NO_OP},                                    /* nop */
    {4, 0xffffffff, 0xe1a00000, FLOW_NEXT, NO_OP},                                    /* mov r0, r0 */
    {0}};
// clang-format on

static const InstructionSet instructions = {
    .encodings = encodings, .effects = arm_effects, .alignment = 4};

/* The PLT pushes the return address, and points lr at GOT[2] and ip at the slot. */
static const Convention convention = {
    .entries = {{USUAL_NAMES, IN_MEMORY(LR, -4)}},
    .plt_bytes = 4,
    .return_address = IN_MEMORY(SP, 0),
    .sp = SP,
    .result = 0,
    .arguments = {IN_REGISTER(0), IN_REGISTER(1), IN_REGISTER(2)},
    .link = IN_REGISTER(LR),
    .scratch = REGISTERS(0, 3) | REGISTER(IP) | REGISTER(LR),
    .preserved = REGISTERS(0, 8) | REGISTERS(10, 11),
    .profile_symbol = "_dl_runtime_profile",
};

const Architecture arm_architectures[] = {
    {"arm", 4, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_ARM, CS_MODE_ARM), .convention = &convention},
    {"armeb", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_ARM, CS_MODE_ARM), .convention = &convention},
    {0}};
