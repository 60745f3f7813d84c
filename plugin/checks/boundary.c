/*
 * If a release adds an instruction at the start of a routine, the old pattern still matches, a few
 * bytes late. Where glibc aligns its trampolines to 16 bytes, the odd address gives that away.
 * Elsewhere we look at what precedes the match: a true start follows a jump, a return, a call that
 * never returns, padding or data.
 */
#include "checks/boundary.h"

#include "libc.h"

/* One thing that may come before a function. */
struct ending {
    uint8_t isa;
    uint8_t back;      /* how many bytes before the function it starts */
    uint8_t length;    /* of `value` */
    uint8_t alignment; /* that the function must have: a no-op is padding only if it aligns */
    uint32_t value, mask;
};

static const struct ending endings[] = {
    {ISA_AARCH64, 4, 4, 1, 0x14000000, 0x7c000000}, /* b, bl */
    {ISA_AARCH64, 4, 4, 1, 0xd61f0000, 0xfe9f0000}, /* br, blr, ret */
    {ISA_AARCH64, 4, 4, 1, 0xd4200000, 0xffe00000}, /* brk */
    {ISA_AARCH64, 4, 4, 1, 0xd503201f, 0xffffffff}, /* nop */

    {ISA_ARC, 2, 2, 4, 0, 0}, /* too many endings to tell, so only the alignment counts */

    /* Constants and Thumb code: anything but an ARM instruction with the condition "always", e. */
    {ISA_ARM, 4, 4, 1, 0x00000000, 0x80000000},
    {ISA_ARM, 4, 4, 1, 0x80000000, 0xa0000000},
    {ISA_ARM, 4, 4, 1, 0xa0000000, 0xe0000000},
    {ISA_ARM, 4, 4, 1, 0xf0000000, 0xf0000000},
    {ISA_ARM, 4, 4, 1, 0xe6000000, 0xfe000000}, /* Thumb's b */
    {ISA_ARM, 4, 4, 1, 0xea000000, 0xfe000000}, /* b, bl */
    {ISA_ARM, 4, 4, 1, 0xe8108000, 0xfe108000}, /* pop {..., pc} */
    {ISA_ARM, 4, 4, 1, 0xe000f000, 0xf000f000}, /* bx, nop, or anything else that writes pc */

    {ISA_HPPA, 4, 4, 1, 0xe0000000, 0xf0000000}, /* a branch */
    {ISA_HPPA, 8, 4, 1, 0xe800c000, 0xfc00e000}, /* bv, and its delay slot */
    {ISA_HPPA, 8, 4, 1, 0xe8000000, 0xffe0e000}, /* b, and its delay slot */
    {ISA_HPPA, 4, 4, 1, 0x08000240, 0xffffffff}, /* nop */

    {ISA_LOONGARCH, 4, 4, 1, 0x4c000000, 0xfc000000}, /* jirl */
    {ISA_LOONGARCH, 4, 4, 1, 0x50000000, 0xf8000000}, /* b, bl */
    {ISA_LOONGARCH, 4, 4, 1, 0x002a0000, 0xffff8000}, /* break */
    {ISA_LOONGARCH, 4, 4, 8, 0x03400000, 0xffffffff}, /* nop */
    {ISA_LOONGARCH, 4, 4, 8, 0x00000000, 0xffffffff},

    {ISA_M68K, 2, 2, 1, 0x4e75, 0xffff}, /* rts */
    {ISA_M68K, 2, 2, 1, 0x4e80, 0xff80}, /* jsr or jmp through a register */
    {ISA_M68K, 2, 2, 1, 0x6000, 0xff00}, /* bra.s */
    {ISA_M68K, 4, 2, 1, 0x6000, 0xfeff}, /* bra.w, bsr.w */
    {ISA_M68K, 6, 2, 1, 0x60ff, 0xfeff}, /* bra.l, bsr.l */
    {ISA_M68K, 2, 2, 4, 0x4e71, 0xffff}, /* nop */

    {ISA_MIPS, 4, 4, 1, 0x00000000, 0xffffffff}, /* nop */
    {ISA_MIPS, 8, 4, 1, 0x00000008, 0xfc00003e}, /* jr, jalr, and their delay slot */
    {ISA_MIPS, 8, 4, 1, 0x10000000, 0xffff0000}, /* b */
    {ISA_MIPS, 8, 4, 1, 0x04110000, 0xffff0000}, /* bal */
    {ISA_MIPS, 8, 4, 1, 0x08000000, 0xf8000000}, /* j, jal */
    {ISA_MIPS, 4, 4, 1, 0xc8000000, 0xcc000000}, /* release 6: bc, balc, jic, jialc */

    {ISA_PPC, 4, 4, 1, 0x48000000, 0xfc000000}, /* b, bl */
    {ISA_PPC, 4, 4, 1, 0x4e800020, 0xfffffbfe}, /* blr, bctr, and with a link */
    {ISA_PPC, 4, 4, 1, 0x7fe00008, 0xffffffff}, /* trap */
    {ISA_PPC, 4, 4, 8, 0x60000000, 0xffffffff}, /* nop */

    {ISA_RISCV, 2, 2, 1, 0x8002, 0xe07f},         /* c.jr, c.jalr, c.ebreak */
    {ISA_RISCV, 2, 2, 1, 0xa001, 0xe003},         /* c.j */
    {ISA_RISCV, 4, 2, 1, 0x0067, 0x0077},         /* jal, jalr */
    {ISA_RISCV, 2, 2, 4, 0x0000, 0xfffe},         /* zeros, c.nop */
    {ISA_RISCV, 4, 4, 8, 0x00000013, 0xffffffff}, /* nop */

    /* uClibc does not align its resolver. */
    {ISA_X86, 1, 1, 1, 0xc3, 0xff},     /* ret */
    {ISA_X86, 2, 1, 1, 0xeb, 0xff},     /* jmp */
    {ISA_X86, 5, 1, 1, 0xe8, 0xfe},     /* call, jmp */
    {ISA_X86, 2, 2, 1, 0xe0ff, 0xf8ff}, /* jmp through a register */
    {ISA_X86, 2, 2, 1, 0x0b0f, 0xffff}, /* ud2 */
};

enum {
    FILLER_LENGTH = 12 /* of equal bytes; the longest x86 nop ends in only five */
};

static bool follows_filler(const struct code *code, size_t offset)
{
    if (offset < FILLER_LENGTH)
        return offset == 0;
    const uint8_t *first = code->bytes + offset - FILLER_LENGTH;
    return memcmp(first, first + 1, FILLER_LENGTH - 1) == 0;
}

bool rtldsig_boundary_is_at(const struct arch *arch, const struct code *code, size_t offset)
{
    uint32_t address = (uint32_t)(code->address + offset);
    if (follows_filler(code, offset) || arch_aligns_to(arch, address))
        return true;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        const struct ending *ending = &endings[i];
        if (ending->isa == arch->isa && !(address & (ending->alignment - 1U)) &&
            offset >= ending->back &&
            (code_number(code, offset - ending->back, ending->length, arch->big_endian) &
             ending->mask) == ending->value)
            return true;
    }
    return false;
}
