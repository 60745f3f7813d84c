/* Alpha. */
#include "arch/encoding.h"

#include <elf.h>

enum {
    GP = 29
};

// clang-format off
static const Encoding encodings[] = {
    {4, 0xffffffff, 0xc3a00000, FLOW_NEXT},                                           /* br gp, .+4 */
    {4, 0xfc000000, 0xd0000000, FLOW_CALL, 0, {{0, 21}}, 4, 4},                       /* bsr */
    {4, 0xfc000000, 0xc0000000, FLOW_JUMP, 0, {{0, 21}}, 4, 4},                       /* br */
    {4, 0xc0000000, 0xc0000000, FLOW_JUMP, CONDITIONAL, {{0, 21}}, 4, 4},             /* beq... */
    {4, 0xfc00c000, 0x68000000, FLOW_INDIRECT_JUMP},                                  /* jmp */
    {4, 0xfc00c000, 0x68004000, FLOW_INDIRECT_CALL, 0, {{0, 14}}},                    /* jsr, hint */
    {4, 0xfc00c000, 0x68008000, FLOW_RETURN},                                         /* ret */
    {4, 0xffe00000, 0x27a00000, FLOW_NEXT, 0, {{0, 16}}},                             /* ldah gp */
    {4, 0x78000000, 0x20000000, FLOW_NEXT, LOW_HALF, {{0, 16}}, .base_bit = 16},      /* lda, ldq */
    {0}};
// clang-format on

static const InstructionSet instructions = {.encodings = encodings, .alignment = 4};

const Architecture alpha_architectures[] = {{"alpha", 8, ORDER_LITTLE, &instructions,
                                             .resolver_slot = {DT_PLTGOT, 2},
                                             .global_pointers = REGISTER(GP)},
                                            {0}};
