/* SuperH. */
#include "arch/encoding.h"

#include <elf.h>

// clang-format off
static const Encoding encodings[] = {
    {2, 0xf900, 0x8900, FLOW_JUMP, CONDITIONAL, {{0, 8}}, 2, 4},                      /* bt, bf */
    {2, 0xf000, 0xa000, FLOW_JUMP, DELAYED, {{0, 12}}, 2, 4},                         /* bra */
    {2, 0xf000, 0xb000, FLOW_CALL, DELAYED, {{0, 12}}, 2, 4},                         /* bsr */
    {2, 0xf0ff, 0x400b, FLOW_INDIRECT_CALL, DELAYED},                                 /* jsr */
    {2, 0xf0ff, 0x402b, FLOW_INDIRECT_JUMP, DELAYED},                                 /* jmp */
    {2, 0xffff, 0x000b, FLOW_RETURN, DELAYED},                                        /* rts */
    {0}};
// clang-format on

static unsigned length(const uint8_t *bytes G_GNUC_UNUSED)
{
    return 2;
}

static const InstructionSet instructions = {
    .encodings = encodings, .length = length, .alignment = 2};

const Architecture sh_architectures[] = {
    {"sh4", 4, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 2}}, {0}};
