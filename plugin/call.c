#include "call.h"

/* Gives 0, which is no call on any machine, outside the code. */
static uint32_t read_word(const struct arch *arch, const struct code *code, size_t offset)
{
    if (!code_holds(code, offset, 4))
        return 0;
    const uint8_t *b = code->bytes + offset;
    return arch->big_endian
               ? (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3]
               : (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0];
}

static uint32_t field(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

static int64_t sign_extend(uint32_t value, unsigned width)
{
    uint32_t sign = 1U << (width - 1);
    return (int64_t)((value & (sign | (sign - 1))) ^ sign) - sign;
}

/* pcaddi into a register, then jirl through it. */
static int64_t loongarch_pair_distance(const struct arch *arch, const struct code *code,
                                       size_t offset)
{
    uint32_t pcaddi = read_word(arch, code, offset - 4), jirl = read_word(arch, code, offset);
    if (pcaddi >> 25 != 0x0c || jirl >> 26 != 0x13 || field(pcaddi, 0, 5) != field(jirl, 5, 5))
        return 0;
    return 4 * (sign_extend(pcaddi >> 5, 20) + sign_extend(jirl >> 10, 16)) - 4;
}

/* basr %r1, 0; l %r14, LITERAL(%r1); bas %r14, 0(%r14, %r1). The literal counts from the load. */
static int64_t s390_literal_distance(const struct arch *arch, const struct code *code,
                                     size_t offset)
{
    uint32_t load = read_word(arch, code, offset - 4);
    size_t literal = offset - 4 + field(load, 0, 12);
    if (read_word(arch, code, offset - 6) >> 16 != 0x0d10 || load >> 12 != 0x58e01 ||
        read_word(arch, code, offset) != 0x4dee1000 || !code_holds(code, literal, 4))
        return 0;
    return sign_extend(read_word(arch, code, literal), 32) - 4;
}

/* The distance from the call to its target, or 0 if the code does not tell. */
static int64_t call_distance(const struct arch *arch, const struct code *code, size_t offset)
{
    uint32_t word = read_word(arch, code, offset);
    switch (arch->call_encoding) {
    case CALL_AARCH64: /* bl */
        return word >> 26 == 0x25 ? 4 * sign_extend(word, 26) : 0;
    case CALL_ALPHA: /* bsr */
        return word >> 26 == 0x34 ? 4 + 4 * sign_extend(word, 21) : 0;
    case CALL_ARC: /* bl: halves swapped, and relative to the aligned address */
        word = word << 16 | word >> 16;
        if ((word & 0xf8030000) != 0x08020000)
            return 0;
        word = field(word, 0, 4) << 19 | field(word, 6, 10) << 9 | field(word, 18, 9);
        return 4 * sign_extend(word, 23) - (int64_t)((code->address + offset) & 3);
    case CALL_ARM: /* bl, or blx into Thumb code */
        if (word >> 25 == 0x7d)
            return 8 + 4 * sign_extend(word, 24) + (word >> 23 & 2);
        return word >> 24 == 0xeb ? 8 + 4 * sign_extend(word, 24) : 0;
    case CALL_HPPA: /* b,l */
        if ((word & 0xfc00e000) != 0xe8000000)
            return 0;
        word = field(word, 0, 1) << 16 | field(word, 16, 5) << 11 | field(word, 2, 1) << 10 |
               field(word, 3, 10);
        return 8 + 4 * sign_extend(word, 17);
    case CALL_LOONGARCH: /* bl */
        if (word >> 26 != 0x15)
            return loongarch_pair_distance(arch, code, offset);
        return 4 * sign_extend(field(word, 0, 10) << 16 | field(word, 10, 16), 26);
    case CALL_M68K: /* bsr.l */
        return word >> 16 == 0x61ff ? 2 + sign_extend(read_word(arch, code, offset + 2), 32) : 0;
    case CALL_MIPS: /* bal */
        return word >> 16 == 0x0411 ? 4 + 4 * sign_extend(word, 16) : 0;
    case CALL_PPC: /* bl */
        return (word & 0xfc000003) == 0x48000001 ? sign_extend(word & ~3U, 26) : 0;
    case CALL_S390:
        return s390_literal_distance(arch, code, offset);
    case CALL_S390X: /* brasl %r14 */
        return word >> 16 == 0xc0e5 ? 2 * sign_extend(read_word(arch, code, offset + 2), 32) : 0;
    case CALL_SPARC: /* call */
        return word >> 30 == 1 ? 4 * sign_extend(word, 30) : 0;
    case CALL_X86: /* call rel32 */
        return (word & 0xff) == 0xe8 ? 5 + sign_extend(read_word(arch, code, offset + 1), 32) : 0;
    default:
        return 0;
    }
}

/* Local calls on Alpha and ELFv2 skip the two instructions that set up the global pointer. */
static bool is_local_entry(const struct arch *arch, const struct code *code, size_t target)
{
    uint32_t opcode = read_word(arch, code, target - 8) >> 16;
    if (arch->call_encoding == CALL_ALPHA)
        return opcode == 0x27bb; /* ldah gp, (t12) */
    return arch->call_encoding == CALL_PPC && arch->bits == 64 &&
           opcode == 0x3c4c; /* addis r2, r12 */
}

bool rtldsig_call_target(const struct arch *arch, const struct code *code, size_t offset,
                         size_t *target)
{
    int64_t distance = call_distance(arch, code, offset);
    uint64_t destination = (uint64_t)offset + (uint64_t)distance;
    if (distance == 0 || destination >= code->size)
        return false;
    *target = (size_t)destination;
    if (is_local_entry(arch, code, *target))
        *target -= 8;
    return true;
}
