#include "matcher/call.h"

/* Gives 0, which is no call on any machine, outside the code. */
static uint32_t read_word(const struct arch *arch, const struct code *code, size_t offset)
{
    return code_number(code, offset, 4, arch->big_endian);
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

/* Where a call leads, counted from the call. */
struct destination {
    int64_t distance; /* 0 if the code does not tell */
    bool is_got_slot; /* it is not the function, but a word that holds the function's address */
};

/* jirl through a register that was set by pcaddi, or by a page and then an addi.d or ld.d. */
static struct destination loongarch_jirl(const struct arch *arch, const struct code *code,
                                         size_t offset)
{
    uint32_t jirl = read_word(arch, code, offset), last = read_word(arch, code, offset - 4);
    uint32_t base = field(jirl, 5, 5), page = read_word(arch, code, offset - 8);
    if (jirl >> 26 != 0x13 || field(last, 0, 5) != base)
        return (struct destination){0};
    if (last >> 25 == 0x0c) /* pcaddi */
        return (struct destination){
            .distance = 4 * (sign_extend(last >> 5, 20) + sign_extend(jirl >> 10, 16)) - 4};
    bool is_load = last >> 22 == 0xa3, is_add = last >> 22 == 0x0b;
    bool is_pcalau12i = page >> 25 == 0x0d, is_pcaddu12i = page >> 25 == 0x0e;
    if (!(is_load || is_add) || !(is_pcalau12i || is_pcaddu12i) || field(page, 0, 5) != base)
        return (struct destination){0};
    int64_t distance = 4096 * sign_extend(page >> 5, 20) + sign_extend(last >> 10, 12) - 8;
    if (is_pcalau12i)
        distance -= (int64_t)((code->address + offset - 8) & 4095);
    return (struct destination){distance, is_load};
}

/* c.jalr through a register that was set by auipc and then an addi or ld. */
static struct destination riscv_jalr(const struct arch *arch, const struct code *code,
                                     size_t offset)
{
    uint32_t jalr = code_number(code, offset, 2, false), base = field(jalr, 7, 5) << 7;
    if ((jalr & 0xf07f) != 0x9002)
        return (struct destination){0};
    uint32_t auipc = read_word(arch, code, offset - 8), last = read_word(arch, code, offset - 4);
    bool is_load = (last & 0x7fff) == (0x3003 | base), is_add = (last & 0x7fff) == (0x13 | base);
    if ((auipc & 0xfff) != (0x17 | base) || !(is_load || is_add))
        return (struct destination){0};
    return (struct destination){
        4096 * sign_extend(auipc >> 12, 20) + sign_extend(last >> 20, 12) - 8, is_load};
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

/* The distance that a call instruction holds, or 0 if there is none at `offset`. */
static int64_t direct_distance(const struct arch *arch, const struct code *code, size_t offset)
{
    uint32_t word = read_word(arch, code, offset);
    switch (arch->isa) {
    case ISA_AARCH64: /* bl */
        return word >> 26 == 0x25 ? 4 * sign_extend(word, 26) : 0;
    case ISA_ALPHA: /* bsr */
        return word >> 26 == 0x34 ? 4 + 4 * sign_extend(word, 21) : 0;
    case ISA_ARC: /* bl: halves swapped, and relative to the aligned address */
        word = word << 16 | word >> 16;
        if ((word & 0xf8030000) != 0x08020000)
            return 0;
        word = field(word, 0, 4) << 19 | field(word, 6, 10) << 9 | field(word, 18, 9);
        return 4 * sign_extend(word, 23) - (int64_t)((code->address + offset) & 3);
    case ISA_ARM: /* bl, or blx into Thumb code */
        if (word >> 25 == 0x7d)
            return 8 + 4 * sign_extend(word, 24) + (word >> 23 & 2);
        return word >> 24 == 0xeb ? 8 + 4 * sign_extend(word, 24) : 0;
    case ISA_HPPA: /* b,l */
        if ((word & 0xfc00e000) != 0xe8000000)
            return 0;
        word = field(word, 0, 1) << 16 | field(word, 16, 5) << 11 | field(word, 2, 1) << 10 |
               field(word, 3, 10);
        return 8 + 4 * sign_extend(word, 17);
    case ISA_LOONGARCH: /* bl */
        if (word >> 26 != 0x15)
            return 0;
        return 4 * sign_extend(field(word, 0, 10) << 16 | field(word, 10, 16), 26);
    case ISA_M68K: /* bsr.l */
        return word >> 16 == 0x61ff ? 2 + sign_extend(read_word(arch, code, offset + 2), 32) : 0;
    case ISA_MIPS: /* bal */
        return word >> 16 == 0x0411 ? 4 + 4 * sign_extend(word, 16) : 0;
    case ISA_PPC: /* bl */
        return (word & 0xfc000003) == 0x48000001 ? sign_extend(word & ~3U, 26) : 0;
    case ISA_S390:
        return s390_literal_distance(arch, code, offset);
    case ISA_S390X: /* brasl %r14 */
        return word >> 16 == 0xc0e5 ? 2 * sign_extend(read_word(arch, code, offset + 2), 32) : 0;
    case ISA_SPARC: /* call */
        return word >> 30 == 1 ? 4 * sign_extend(word, 30) : 0;
    case ISA_X86: /* call rel32 */
        return (word & 0xff) == 0xe8 ? 5 + sign_extend(read_word(arch, code, offset + 1), 32) : 0;
    default:
        return 0;
    }
}

static struct destination decode(const struct arch *arch, const struct code *code, size_t offset)
{
    int64_t distance = direct_distance(arch, code, offset);
    if (!distance && arch->isa == ISA_LOONGARCH)
        return loongarch_jirl(arch, code, offset);
    if (arch->isa == ISA_RISCV)
        return riscv_jalr(arch, code, offset);
    return (struct destination){.distance = distance};
}

/* Local calls on Alpha and ELFv2 skip the two instructions that set up the global pointer. */
static bool is_local_entry(const struct arch *arch, const struct code *code, size_t target)
{
    uint32_t opcode = read_word(arch, code, target - 8) >> 16;
    if (arch->isa == ISA_ALPHA)
        return opcode == 0x27bb;                                         /* ldah gp, (t12) */
    return arch->isa == ISA_PPC && arch->bits == 64 && opcode == 0x3c4c; /* addis r2, r12 */
}

bool rtldsig_call_target(const struct arch *arch, const struct code *code, size_t offset,
                         size_t *target)
{
    struct destination call = decode(arch, code, offset);
    uint64_t destination = (uint64_t)offset + (uint64_t)call.distance;
    if (call.distance == 0 || call.is_got_slot || destination >= code->size)
        return false;
    *target = (size_t)destination;
    if (is_local_entry(arch, code, *target))
        *target -= 8;
    return true;
}

uint64_t rtldsig_call_callee(const struct arch *arch, const struct code *code, size_t offset)
{
    int64_t distance = decode(arch, code, offset).distance;
    return distance ? code->address + offset + (uint64_t)distance : 0;
}
