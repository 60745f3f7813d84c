/* LoongArch. */
#include "arch/effects.h"
#include "arch/encoding.h"

#include <elf.h>

enum {
    RA = 1,
    SP = 3,
    A0,
    A7 = 11,
    T0,
    T1,
    T8 = 20
};

// clang-format off
static const Encoding encodings[] = {
    {4, 0xfc000000, 0x54000000, FLOW_CALL, 0, {{0, 10}, {10, 16}}, 4},                /* bl */
    {4, 0xfc000000, 0x50000000, FLOW_JUMP, 0, {{0, 10}, {10, 16}}, 4},                /* b */
    {4, 0xffffffff, 0x4c000020, FLOW_RETURN},                                         /* ret */
    {4, 0xfc00001f, 0x4c000000, FLOW_INDIRECT_JUMP},                                  /* jr */
    {4, 0xfc000000, 0x4c000000, FLOW_INDIRECT_CALL, LOW_HALF, {{10, 16}}, .base_bit = 5},
    {4, 0xfc000000, 0x4c000000, FLOW_INDIRECT_CALL},                                  /* jirl */
    {4, 0xf0000000, 0x40000000, FLOW_JUMP, CONDITIONAL, {{0, 5}, {10, 16}}, 4},       /* beqz... */
    {4, 0xc0000000, 0x40000000, FLOW_JUMP, CONDITIONAL, {{10, 16}}, 4},               /* beq... */
    {4, 0xf8000000, 0x18000000, FLOW_NEXT, HIGH_HALF, {{5, 20}}},                     /* pcaddu12i... */
    {4, 0xffc00000, 0x02c00000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* addi.d */
    {4, 0xff000000, 0x28000000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* ld */
    {4, 0xffffffff, 0x03400000, FLOW_NEXT, NO_OP},                                    /* nop */
    {0}};
// clang-format on

static const InstructionSet instructions = {
    .encodings = encodings, .effects = loongarch_effects, .alignment = 4};

/* A variant is known by its vector stores: xvst for LASX, and vst for LSX. */
static const Variant variants[] = {
    {"_lasx", NULL, 0xffc00000, 0x2cc00000}, {"_lsx", NULL, 0xffc00000, 0x2c400000}, {0}};

static const Convention convention = {
    .entries = {{USUAL_NAMES, IN_REGISTER(T0), IN_REGISTER(T1)}},
    .return_address = IN_REGISTER(RA),
    .sp = SP,
    .result = A0,
    .arguments = {IN_REGISTER(A0), IN_REGISTER(A0 + 1), IN_REGISTER(A0 + 2)},
    .link = IN_REGISTER(RA),
    .scratch = REGISTER(RA) | REGISTERS(A0, T8),
    .preserved = REGISTERS(A0, A7) | REGISTERS(22, 31),
    .profile_symbol = "_dl_runtime_profile",
};

const Architecture loongarch_architectures[] = {{"loongarch64", 8, ORDER_LITTLE, &instructions,
                                                 .resolver_slot = {DT_PLTGOT, 0},
                                                 .variants = variants, .convention = &convention},
                                                {0}};
