/* Motorola 68000. */
#include "arch/encoding.h"

#include <elf.h>

// clang-format off
static const Encoding encodings[] = {
    {6, 0xffff00000000, 0x61ff00000000, FLOW_CALL, 0, {{0, 32}}, 1, 2},               /* bsr.l */
    {4, 0xffff0000, 0x61000000, FLOW_CALL, 0, {{0, 16}}, 1, 2},                       /* bsr.w */
    {6, 0xf0ff00000000, 0x60ff00000000, FLOW_JUMP, CONDITIONAL, {{0, 32}}, 1, 2},     /* bcc.l */
    {4, 0xf0ff0000, 0x60000000, FLOW_JUMP, CONDITIONAL, {{0, 16}}, 1, 2},             /* bcc.w */
    {2, 0xf000, 0x6000, FLOW_JUMP, CONDITIONAL, {{0, 8}}, 1, 2},                      /* bcc.s */
    {2, 0xffc0, 0x4ec0, FLOW_INDIRECT_JUMP},                                          /* jmp */
    {2, 0xffc0, 0x4e80, FLOW_INDIRECT_CALL},                                          /* jsr */
    {2, 0xffff, 0x4e75, FLOW_RETURN},                                                 /* rts */
    {0}};
// clang-format on

static unsigned length(const uint8_t *bytes)
{
    /* Capstone is wrong about long branches. */
    return bytes[0] >> 4 == 6 && bytes[1] == 0xff ? 6 : 0;
}

static const InstructionSet instructions = {
    .encodings = encodings, .length = length, .alignment = 2};

const Architecture m68k_architectures[] = {{"m68k", 4, ORDER_BIG, &instructions,
                                            .resolver_slot = {DT_PLTGOT, 2},
                                            .capstone = CAPSTONE(CS_ARCH_M68K, CS_MODE_M68K_040)},
                                           {0}};
