/* IBM Z, 31- and 64-bit. */
#include "arch/effects.h"
#include "arch/encoding.h"

#include <elf.h>

enum {
    LINK = 14,
    SP
};

// clang-format off
static const Encoding encodings[] = {
    {6, 0xff0f00000000, 0xc00500000000, FLOW_CALL, 0, {{0, 32}}, 2},                  /* brasl */
    {6, 0xff0f00000000, 0xc00400000000, FLOW_JUMP, CONDITIONAL, {{0, 32}}, 2},        /* brcl */
    {6, 0xff0f00000000, 0xc00000000000, FLOW_NEXT, 0, {{0, 32}}, 2},                  /* larl */
    {4, 0xffff0000, 0xa7f40000, FLOW_JUMP, 0, {{0, 16}}, 2},                          /* j */
    {4, 0xff0f0000, 0xa7040000, FLOW_JUMP, CONDITIONAL, {{0, 16}}, 2},                /* brc */
    {4, 0xff0e0000, 0xa7060000, FLOW_JUMP, CONDITIONAL, {{0, 16}}, 2},                /* brct(g) */
    {2, 0xffff, 0x0707, FLOW_NEXT, NO_OP},                                            /* nopr %r7 */
    {2, 0xffff, 0x0700, FLOW_NEXT, NO_OP},                                            /* nopr */
    {2, 0xffff, 0x07fe, FLOW_RETURN},                                                 /* br %r14 */
    {2, 0xfff0, 0x07f0, FLOW_INDIRECT_JUMP},                                          /* br */
    {2, 0xff0f, 0x0d00, FLOW_NEXT},                                         /* basr: reads the pc */
    {2, 0xbf00, 0x0d00, FLOW_INDIRECT_CALL},                                          /* basr, bas */
    {0}};
// clang-format on

static unsigned length(const uint8_t *bytes)
{
    return bytes[0] < 0x40 ? 2 : bytes[0] < 0xc0 ? 4 : 6;
}

static const InstructionSet instructions = {.encodings = encodings,
                                            .length = length,
                                            .effects = s390_effects,
                                            .records_start_on_padding = true,
                                            .alignment = 2};

/* The _vx variant is the one that has a vector instruction. */
static const Variant variants[] = {{"_vx", NULL, 0xff000000, 0xe7000000}, {0}};

/* The PLT stores its two words in the caller's frame. */
// clang-format off
#define CONVENTION(word)                                                                           \
    .entries = {{USUAL_NAMES, IN_MEMORY(SP, 6 * (word)), IN_MEMORY(SP, 7 * (word))}},              \
    .return_address = IN_REGISTER(LINK),                                                           \
    .sp = SP,                                                                                      \
    .result = 2,                                                                                   \
    .arguments = {IN_REGISTER(2), IN_REGISTER(3), IN_REGISTER(4)},                                 \
    .link = IN_REGISTER(LINK),                                                                     \
    .scratch = REGISTERS(0, 5) | REGISTER(LINK),                                                   \
    .preserved = REGISTERS(2, 13),                                                                 \
    .profile_symbol = "_dl_runtime_profile"
// clang-format on

static const Convention convention_31 = {CONVENTION(4), .needs_unwind_record = true};
static const Convention convention_64 = {CONVENTION(8)};

const Architecture s390_architectures[] = {
    {"s390", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_SYSTEMZ, 0), .variants = variants, .convention = &convention_31},
    {"s390x", 8, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_SYSTEMZ, 0), .variants = variants, .convention = &convention_64},
    {0}};
