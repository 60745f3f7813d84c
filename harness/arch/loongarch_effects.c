/* Where 64-bit LoongArch instructions move integer values. */
#include "arch/effects.h"
#include "util/bytes.h"

static Place reg(unsigned number)
{
    return place_unless_zero(place_register(number));
}

static bool writes_integer_register(uint32_t word)
{
    // clang-format off
    static const uint32_t ranges[][2] = {
        {0x00000000, 0x002a0000}, /* arithmetic */
        {0x002c0000, 0x01000000}, /* shifts and bit fields */
        {0x0114b400, 0x0114c000}, /* movfr2gr */
        {0x0114c800, 0x0114cc00}, /* movfcsr2gr */
        {0x0114dc00, 0x0114e000}, /* movcf2gr */
        {0x02000000, 0x04000000}, /* arithmetic with a constant */
        {0x10000000, 0x25000000}, /* large constants, pc-relative addresses, ll, sc, ldptr.w */
        {0x2a000000, 0x2ac00000}, /* unsigned loads */
        {0x38000000, 0x38100000}, /* indexed loads */
        {0x38200000, 0x382c0000},
        {0x38570000, 0x38720000}, /* atomic operations */
        {0x72ef8000, 0x72f00000}, /* vpickve2gr */
        {0x76efc000, 0x76f00000}};
    // clang-format on
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (word >= ranges[i][0] && word < ranges[i][1])
            return true;
    return false;
}

void loongarch_effects(InstructionWord instruction, Effects *effects)
{
    uint32_t word = (uint32_t)instruction.bits;
    unsigned rd = word & 31, rj = word >> 5 & 31, rk = word >> 10 & 31;
    int64_t immediate = (int64_t)bits_sign_extend(word >> 10 & 0xfff, 12);
    bool is_store = word >> 24 & 1;
    if ((word & 0xfe000000) == 0x28000000) { /* ld and st */
        effects_access(effects, is_store, reg(rd), place_unless_zero(place_memory(rj, immediate)),
                       (word >> 22 & 3) == 3);
    } else if ((word & 0xfe000000) == 0x26000000) { /* ldptr.d and stptr.d */
        int64_t offset = 4 * (int64_t)bits_sign_extend(word >> 10 & 0x3fff, 14);
        effects_access(effects, is_store, reg(rd), place_unless_zero(place_memory(rj, offset)),
                       true);
    } else if (word >> 22 == 0x0b || word >> 10 == 0xe000) { /* addi.d, or ori of 0 */
        effects_move(effects, reg(rd), reg(rj), immediate);
    } else if ((word >> 15 == 0x2a || word >> 15 == 0x21) && (!rj || !rk)) {
        effects_move(effects, reg(rd), reg(rj | rk), 0); /* `or` or add.d of the zero register */
    } else if (word >> 26 == 0x13) {                     /* jirl */
        effects->destination = word & 0x03fffc00 ? (Place){0} : reg(rj);
    } else if (writes_integer_register(word)) {
        effects->clobbered = REGISTER(rd);
    }
}
