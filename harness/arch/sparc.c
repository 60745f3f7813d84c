/* SPARC, 32- and 64-bit. */
#include "arch/encoding.h"

#include <elf.h>

// clang-format off
static const Encoding encodings[] = {
    {4, 0xc0000000, 0x40000000, FLOW_CALL, DELAYED, {{0, 30}}, 4},                    /* call */
    {4, 0xc1c00000, 0x00800000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 22}}, 4},      /* Bicc */
    {4, 0xc1c00000, 0x00400000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 19}}, 4},      /* BPcc */
    {4, 0xc1c00000, 0x00c00000, FLOW_JUMP, CONDITIONAL | DELAYED, {{20, 2}, {0, 14}}, 4},
    {4, 0xfffbfffb, 0x81c3e008, FLOW_RETURN, DELAYED},                                /* ret, retl */
    {4, 0xfff80000, 0x81c00000, FLOW_INDIRECT_JUMP, DELAYED},                         /* jmp */
    {4, 0xc1f80000, 0x81c00000, FLOW_INDIRECT_CALL, DELAYED},                         /* jmpl */
    {0}};
// clang-format on

static const InstructionSet instructions = {.encodings = encodings, .alignment = 4};

const Architecture sparc_architectures[] = {
    {"sparc", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_SPARC, CS_MODE_V9)},
    {"sparc64", 8, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_SPARC, CS_MODE_V9)},
    {0}};
