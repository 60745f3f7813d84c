#include "arch.h"

enum {
    EM_SPARC = 2,
    EM_386 = 3,
    EM_68K = 4,
    EM_MIPS = 8,
    EM_PARISC = 15,
    EM_SPARC32PLUS = 18,
    EM_PPC = 20,
    EM_PPC64 = 21,
    EM_S390 = 22,
    EM_ARM = 40,
    EM_SH = 42,
    EM_SPARCV9 = 43,
    EM_X86_64 = 62,
    EM_AARCH64 = 183,
    EM_ARCV2 = 195,
    EM_RISCV = 243,
    EM_LOONGARCH = 258,
    EM_ALPHA = 0x9026,
    EF_ARM_BE8 = 0x00800000,
    /* ELF tells n32 from o32 by a flag. Here it is a machine of its own. */
    EF_MIPS_ABI2 = 0x20,
    MACHINE_MIPS_N32 = 0xffff,
};

enum {
    LITTLE,
    BIG
};

const struct arch rtldsig_arches[] = {
    {"aarch64", EM_AARCH64, 64, LITTLE, 4, 4, ISA_AARCH64, "\x0f\xd1"},
    {"alpha", EM_ALPHA, 64, LITTLE, 4, 16, ISA_ALPHA, "\xfb\x1b"},
    {"amd64", EM_X86_64, 64, LITTLE, 1, 16, ISA_X86, "\xe3\x7c"},
    {"arc", EM_ARCV2, 32, LITTLE, 2, 4, ISA_ARC, "\xb2\xb1"},
    {"arm", EM_ARM, 32, LITTLE, 2, 4, ISA_ARM, "\x1e\x1f"},
    {"armeb", EM_ARM, 32, BIG, 2, 4, ISA_ARM, "\x1e\x1f"},
    {"hppa", EM_PARISC, 32, BIG, 4, 4, ISA_HPPA, "\xf3\xea"},
    {"loongarch64", EM_LOONGARCH, 64, LITTLE, 4, 4, ISA_LOONGARCH, "\xb4\x6a"},
    {"m68k", EM_68K, 32, BIG, 2, 2, ISA_M68K, "\xf0\x09"},
    {"mips", EM_MIPS, 32, BIG, 2, 4, ISA_MIPS, "\x39\xa7"},
    {"mips64", EM_MIPS, 64, BIG, 4, 4, ISA_MIPS, "\xaa\xab"},
    {"mips64el", EM_MIPS, 64, LITTLE, 4, 4, ISA_MIPS, "\xaa\xab"},
    {"mipsel", EM_MIPS, 32, LITTLE, 2, 4, ISA_MIPS, "\x39\xa7"},
    {"mipsn32", MACHINE_MIPS_N32, 32, BIG, 4, 4, ISA_MIPS, "\xab\xaa"},
    {"mipsn32el", MACHINE_MIPS_N32, 32, LITTLE, 4, 4, ISA_MIPS, "\xab\xaa"},
    {"ppc32", EM_PPC, 32, BIG, 4, 4, ISA_PPC, "\xf1\x5b"},
    {"ppc64", EM_PPC64, 64, BIG, 4, 16, ISA_PPC, "\x13\x5b"},
    {"ppc64le", EM_PPC64, 64, LITTLE, 4, 16, ISA_PPC, "\x13\x5b"},
    {"riscv64", EM_RISCV, 64, LITTLE, 2, 2, ISA_RISCV, "\x9a\xac"},
    {"s390", EM_S390, 32, BIG, 2, 16, ISA_S390, "\xee\xef"},
    {"s390x", EM_S390, 64, BIG, 2, 16, ISA_S390X, "\xfb\xef"},
    {"sh4", EM_SH, 32, LITTLE, 2, 16, ISA_SH, "\xbb\x9b"},
    {"sparc", EM_SPARC, 32, BIG, 4, 16, ISA_SPARC, "\x93\x9d"},
    {"sparc64", EM_SPARCV9, 64, BIG, 4, 16, ISA_SPARC, "\x93\x59"},
    {"x32", EM_X86_64, 32, LITTLE, 1, 16, ISA_X86, "\xe3\x7b"},
    {"x86", EM_386, 32, LITTLE, 1, 16, ISA_X86, "\x52\x54"},
};

_Static_assert(sizeof rtldsig_arches / sizeof *rtldsig_arches == ARCH_COUNT, "see arch.h");

int rtldsig_arch_by_name(struct slice name)
{
    for (int i = 0; i < ARCH_COUNT; i++)
        if (slice_is_keyword(name, rtldsig_arches[i].name))
            return i;
    return -1;
}

int rtldsig_arch_by_elf(uint16_t machine, uint8_t elf_class, uint8_t elf_data, uint32_t flags)
{
    if ((elf_data != 1 && elf_data != 2) || machine == MACHINE_MIPS_N32)
        return -1;
    /* On AArch64, and on ARM since BE8, instructions are little-endian whatever the data is. */
    bool big_endian =
        elf_data == 2 && machine != EM_AARCH64 && !(machine == EM_ARM && flags & EF_ARM_BE8);
    if (machine == EM_SPARC32PLUS)
        machine = EM_SPARC;
    if (machine == EM_MIPS && flags & EF_MIPS_ABI2)
        machine = MACHINE_MIPS_N32;
    for (int i = 0; i < ARCH_COUNT; i++) {
        const struct arch *arch = &rtldsig_arches[i];
        if (arch->elf_machine == machine && arch->bits == 32 * elf_class &&
            arch->big_endian == big_endian)
            return i;
    }
    return -1;
}
