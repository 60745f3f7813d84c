#include "arch/machines.h"

#include "util/bytes.h"

/* Rows leave out the members that they do not use. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

// clang-format off
static const Encoding aarch64[] = {
    {4, 0xfc000000, 0x94000000, FLOW_CALL, 0, {{0, 26}}, 4},                          /* bl */
    {4, 0xfc000000, 0x14000000, FLOW_JUMP, 0, {{0, 26}}, 4},                          /* b */
    {4, 0xff000000, 0x54000000, FLOW_JUMP, CONDITIONAL, {{5, 19}}, 4},                /* b.cond */
    {4, 0x7e000000, 0x34000000, FLOW_JUMP, CONDITIONAL, {{5, 19}}, 4},                /* cbz */
    {4, 0x7e000000, 0x36000000, FLOW_JUMP, CONDITIONAL, {{5, 14}}, 4},                /* tbz */
    {4, 0xffffffff, 0xd61f03c0, FLOW_RETURN},                                         /* br x30 */
    {4, 0xfefff000, 0xd61f0000, FLOW_INDIRECT_JUMP},                                  /* br */
    {4, 0xfefff000, 0xd63f0000, FLOW_INDIRECT_CALL},                                  /* blr */
    {4, 0xfffff000, 0xd65f0000, FLOW_RETURN},                                         /* ret */
    {4, 0x9f000000, 0x10000000, FLOW_NEXT, 0, {{5, 19}, {29, 2}}, 1},                 /* adr */
    {4, 0x9f000000, 0x90000000, FLOW_NEXT, HIGH_HALF, {{5, 19}, {29, 2}}},            /* adrp */
    {4, 0x3b000000, 0x18000000, FLOW_NEXT, 0, {{5, 19}}, 4},                          /* ldr label */
    {4, 0xffc00000, 0x91000000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* add */
    {4, 0x3b000000, 0x39000000, FLOW_NEXT, LOW_HALF, {{10, 12}}, .base_bit = 5},      /* ldr, str */
    {0}};

static const Encoding alpha[] = {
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

static const Encoding arc[] = {
    {4, 0xf8030020, 0x08020000, FLOW_CALL, WORD_ALIGNED, {{0, 4}, {6, 10}, {18, 9}}, 4}, /* bl */
    {4, 0xf8030020, 0x08020020, FLOW_CALL, WORD_ALIGNED | DELAYED, {{0, 4}, {6, 10}, {18, 9}}, 4},
    {2, 0xffff, 0x7ee0, FLOW_RETURN},                                                 /* j_s [blink] */
    {2, 0xffff, 0x7fe0, FLOW_RETURN, DELAYED},
    {2, 0xf8ff, 0x7800, FLOW_INDIRECT_JUMP},                                          /* j_s */
    {2, 0xf8ff, 0x7820, FLOW_INDIRECT_JUMP, DELAYED},
    {4, 0xfffff03f, 0x20200000, FLOW_INDIRECT_JUMP},                                  /* j */
    {4, 0xfffff03f, 0x20210000, FLOW_INDIRECT_JUMP, DELAYED},
    {0}};

/* The static linker turns bl into blx when the callee is Thumb code. */
static const Encoding arm[] = {
    {4, 0xff000000, 0xeb000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfa000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfb000000, FLOW_CALL, 0, {{0, 24}}, 4, 10, .also_varying = 0x11000000},
    {4, 0xff000000, 0xea000000, FLOW_JUMP, 0, {{0, 24}}, 4, 8},                       /* b */
    {4, 0x0f000000, 0x0a000000, FLOW_JUMP, CONDITIONAL, {{0, 24}}, 4, 8},
    {4, 0xffffffff, 0xe12fff1e, FLOW_RETURN},                                         /* bx lr */
    {4, 0xffffffff, 0xe1a0f00e, FLOW_RETURN},                                         /* mov pc, lr */
    {4, 0xffff8000, 0xe8bd8000, FLOW_RETURN},                                         /* pop {pc} */
    {4, 0xfffffff0, 0xe12fff10, FLOW_INDIRECT_JUMP},                                  /* bx */
    {4, 0xfffffff0, 0xe1a0f000, FLOW_INDIRECT_JUMP},                                  /* mov pc */
    {4, 0xfffffff0, 0xe12fff30, FLOW_INDIRECT_CALL},                                  /* blx */
    {0}};

#define HPPA_LONG {{0, 1}, {16, 5}, {2, 1}, {3, 10}}, 4, 8
#define HPPA_SHORT {{0, 1}, {2, 1}, {3, 10}}, 4, 8
static const Encoding hppa[] = {
    {4, 0xffe0e000, 0xe8000000, FLOW_JUMP, DELAYED, HPPA_LONG},                       /* b,l r0 */
    {4, 0xfc00e000, 0xe8000000, FLOW_CALL, DELAYED, HPPA_LONG},                       /* b,l */
    {4, 0xfffffffd, 0xe840c000, FLOW_RETURN, DELAYED},                                /* bv (rp) */
    {4, 0xfc00fffd, 0xe800c000, FLOW_INDIRECT_JUMP, DELAYED},                         /* bv */
    {4, 0xd0000000, 0x80000000, FLOW_JUMP, CONDITIONAL | DELAYED, HPPA_SHORT},        /* cmpb, addb */
    {4, 0xf0000000, 0xc0000000, FLOW_JUMP, CONDITIONAL | DELAYED, HPPA_SHORT},        /* bb, movb */
    {0}};

static const Encoding loongarch[] = {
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
    {0}};

static const Encoding m68k[] = {
    {6, 0xffff00000000, 0x61ff00000000, FLOW_CALL, 0, {{0, 32}}, 1, 2},               /* bsr.l */
    {4, 0xffff0000, 0x61000000, FLOW_CALL, 0, {{0, 16}}, 1, 2},                       /* bsr.w */
    {6, 0xf0ff00000000, 0x60ff00000000, FLOW_JUMP, CONDITIONAL, {{0, 32}}, 1, 2},     /* bcc.l */
    {4, 0xf0ff0000, 0x60000000, FLOW_JUMP, CONDITIONAL, {{0, 16}}, 1, 2},             /* bcc.w */
    {2, 0xf000, 0x6000, FLOW_JUMP, CONDITIONAL, {{0, 8}}, 1, 2},                      /* bcc.s */
    {2, 0xffc0, 0x4ec0, FLOW_INDIRECT_JUMP},                                          /* jmp */
    {2, 0xffc0, 0x4e80, FLOW_INDIRECT_CALL},                                          /* jsr */
    {2, 0xffff, 0x4e75, FLOW_RETURN},                                                 /* rts */
    {0}};

#define MIPS_HALVES HIGH_HALF | LOW_HALF, {{0, 16}}, .base_bit = 21, .result_bit = 16
static const Encoding mips[] = {
    {4, 0xffff0000, 0x04110000, FLOW_CALL, DELAYED, {{0, 16}}, 4, 4},                 /* bal */
    {4, 0xffff0000, 0x10000000, FLOW_JUMP, DELAYED, {{0, 16}}, 4, 4},                 /* b */
    {4, 0xb0000000, 0x10000000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 16}}, 4, 4},   /* beq... */
    {4, 0xfffffffe, 0x03e00008, FLOW_RETURN, DELAYED},                                /* jr ra */
    {4, 0xfc1ffffe, 0x00000008, FLOW_INDIRECT_JUMP, DELAYED},                         /* jr */
    {4, 0xfc1f07ff, 0x00000009, FLOW_INDIRECT_CALL, DELAYED},                         /* jalr */
    {4, 0xffff0000, 0x3c1c0000, FLOW_NEXT, 0, {{0, 16}}},                             /* lui gp */
    {4, 0xbc000000, 0x24000000, FLOW_NEXT, MIPS_HALVES},                              /* (d)addiu */
    {4, 0xfc000000, 0x8c000000, FLOW_NEXT, MIPS_HALVES},                              /* lw */
    {4, 0xfc000000, 0xdc000000, FLOW_NEXT, MIPS_HALVES},                              /* ld */
    {0}};

#define PPC_HIGH HIGH_HALF, {{0, 16}}, .result_bit = 21
static const Encoding ppc[] = {
    {4, 0xffffffff, 0x429f0005, FLOW_NEXT},                                 /* bcl: reads the pc */
    {4, 0xfc000003, 0x48000001, FLOW_CALL, 0, {{2, 24}}, 4},                          /* bl */
    {4, 0xfc000003, 0x48000000, FLOW_JUMP, 0, {{2, 24}}, 4},                          /* b */
    {4, 0xfc000003, 0x40000001, FLOW_CALL, CONDITIONAL, {{2, 14}}, 4},                /* bcl */
    {4, 0xfc000003, 0x40000000, FLOW_JUMP, CONDITIONAL, {{2, 14}}, 4},                /* bc */
    {4, 0xfe8007ff, 0x4e800020, FLOW_RETURN},                                         /* blr */
    {4, 0xfc0007ff, 0x4c000020, FLOW_RETURN, CONDITIONAL},                            /* bclr */
    {4, 0xfe8007ff, 0x4e800420, FLOW_INDIRECT_JUMP},                                  /* bctr */
    {4, 0xfc0007ff, 0x4c000420, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* bcctr */
    {4, 0xfe8003ff, 0x4e800021, FLOW_INDIRECT_CALL},                                  /* bctrl, blrl */
    {4, 0xfc0003ff, 0x4c000021, FLOW_INDIRECT_CALL, CONDITIONAL},
    {4, 0xfc000000, 0x3c000000, FLOW_NEXT, PPC_HIGH},                                 /* addis */
    {4, 0xfc000000, 0x38000000, FLOW_NEXT, LOW_HALF, {{0, 16}}, .base_bit = 16},      /* addi */
    {4, 0xfc000000, 0x80000000, FLOW_NEXT, LOW_HALF, {{0, 16}}, .base_bit = 16},      /* lwz */
    {4, 0xfc000000, 0xe8000000, FLOW_NEXT, LOW_HALF, {{2, 14}}, .base_bit = 16},      /* ld */
    {0}};

#define RISCV_JAL {{31, 1}, {12, 8}, {20, 1}, {21, 10}}, 2
#define RISCV_LOW LOW_HALF, {{20, 12}}, .base_bit = 15
static const Encoding riscv[] = {
    {4, 0x00000fff, 0x0000006f, FLOW_JUMP, 0, RISCV_JAL},                             /* j */
    {4, 0x0000007f, 0x0000006f, FLOW_CALL, 0, RISCV_JAL},                             /* jal */
    {4, 0x0000007f, 0x00000063, FLOW_JUMP, CONDITIONAL, {{31, 1}, {7, 1}, {25, 6}, {8, 4}}, 2},
    {4, 0xffffffff, 0x00008067, FLOW_RETURN},                                         /* ret */
    {4, 0x00007fff, 0x00000067, FLOW_INDIRECT_JUMP},                                  /* jr */
    {4, 0x0000707f, 0x00000067, FLOW_INDIRECT_CALL, RISCV_LOW},                       /* jalr */
    {4, 0x0000707f, 0x00000067, FLOW_INDIRECT_CALL},
    {4, 0x0000007f, 0x00000017, FLOW_NEXT, HIGH_HALF, {{12, 20}}, .result_bit = 7},   /* auipc */
    {4, 0x0000006f, 0x00000003, FLOW_NEXT, RISCV_LOW},                                /* addi, ld */
    {2, 0xffff, 0x8082, FLOW_RETURN},                                                 /* c.jr ra */
    {2, 0xf07f, 0x8002, FLOW_INDIRECT_JUMP},                                          /* c.jr */
    {2, 0xf07f, 0x9002, FLOW_INDIRECT_CALL},                                          /* c.jalr */
    {2, 0xe003, 0xa001, FLOW_JUMP, 0,                                                 /* c.j */
     {{12, 1}, {8, 1}, {9, 2}, {6, 1}, {7, 1}, {2, 1}, {11, 1}, {3, 3}}, 2},
    {2, 0xc003, 0xc001, FLOW_JUMP, CONDITIONAL, {{12, 1}, {5, 2}, {2, 1}, {10, 2}, {3, 2}}, 2},
    {0}};

static const Encoding s390[] = {
    {6, 0xff0f00000000, 0xc00500000000, FLOW_CALL, 0, {{0, 32}}, 2},                  /* brasl */
    {6, 0xff0f00000000, 0xc00400000000, FLOW_JUMP, CONDITIONAL, {{0, 32}}, 2},        /* brcl */
    {6, 0xff0f00000000, 0xc00000000000, FLOW_NEXT, 0, {{0, 32}}, 2},                  /* larl */
    {4, 0xffff0000, 0xa7f40000, FLOW_JUMP, 0, {{0, 16}}, 2},                          /* j */
    {4, 0xff0f0000, 0xa7040000, FLOW_JUMP, CONDITIONAL, {{0, 16}}, 2},                /* brc */
    {2, 0xffff, 0x07fe, FLOW_RETURN},                                                 /* br %r14 */
    {2, 0xfff0, 0x07f0, FLOW_INDIRECT_JUMP},                                          /* br */
    {2, 0xff0f, 0x0d00, FLOW_NEXT},                                         /* basr: reads the pc */
    {2, 0xbf00, 0x0d00, FLOW_INDIRECT_CALL},                                          /* basr, bas */
    {0}};

static const Encoding sh[] = {
    {2, 0xf900, 0x8900, FLOW_JUMP, CONDITIONAL, {{0, 8}}, 2, 4},                      /* bt, bf */
    {2, 0xf000, 0xa000, FLOW_JUMP, DELAYED, {{0, 12}}, 2, 4},                         /* bra */
    {2, 0xf000, 0xb000, FLOW_CALL, DELAYED, {{0, 12}}, 2, 4},                         /* bsr */
    {2, 0xf0ff, 0x400b, FLOW_INDIRECT_CALL, DELAYED},                                 /* jsr */
    {2, 0xf0ff, 0x402b, FLOW_INDIRECT_JUMP, DELAYED},                                 /* jmp */
    {2, 0xffff, 0x000b, FLOW_RETURN, DELAYED},                                        /* rts */
    {0}};

static const Encoding sparc[] = {
    {4, 0xc0000000, 0x40000000, FLOW_CALL, DELAYED, {{0, 30}}, 4},                    /* call */
    {4, 0xc1c00000, 0x00800000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 22}}, 4},      /* Bicc */
    {4, 0xc1c00000, 0x00400000, FLOW_JUMP, CONDITIONAL | DELAYED, {{0, 19}}, 4},      /* BPcc */
    {4, 0xc1c00000, 0x00c00000, FLOW_JUMP, CONDITIONAL | DELAYED, {{20, 2}, {0, 14}}, 4},
    {4, 0xfffbfffb, 0x81c3e008, FLOW_RETURN, DELAYED},                                /* ret, retl */
    {4, 0xfff80000, 0x81c00000, FLOW_INDIRECT_JUMP, DELAYED},                         /* jmp */
    {4, 0xc1f80000, 0x81c00000, FLOW_INDIRECT_CALL, DELAYED},                         /* jmpl */
    {0}};
// clang-format on

static unsigned arc_length(const uint8_t *bytes)
{
    uint64_t word = bytes_read(bytes, 2, false) << 16 | bytes_read(bytes + 2, 2, false);
    uint64_t major = word >> 27;
    if (major >= 8)
        return 2;
    /* Register 62 stands for a constant that follows the instruction. */
    bool constant_b = ((word >> 24 & 7) | (word >> 9 & 0x38)) == 62;
    bool constant_c = (word >> 6 & 63) == 62 && (major == 3 || (major >= 4 && !(word >> 22 & 3)));
    return major >= 2 && (constant_b || constant_c) ? 8 : 4;
}

static unsigned m68k_length(const uint8_t *bytes)
{
    /* Capstone is wrong about long branches. */
    return bytes[0] >> 4 == 6 && bytes[1] == 0xff ? 6 : 0;
}

static unsigned riscv_length(const uint8_t *bytes)
{
    return (bytes[0] & 3) == 3 ? 4 : 2;
}

static unsigned s390_length(const uint8_t *bytes)
{
    return bytes[0] < 0x40 ? 2 : bytes[0] < 0xc0 ? 4 : 6;
}

static unsigned sh_length(const uint8_t *bytes G_GNUC_UNUSED)
{
    return 2;
}

enum {
    PPC64_TOC = 1 << 2,
    MIPS_GP = 1 << 28,
    ALPHA_GP = 1 << 29
};

static const Machine machines[] = {
    {"aarch64", ORDER_LITTLE, aarch64, NULL, 0, true, CS_ARCH_ARM64, 0, aarch64_effects},
    {"alpha", ORDER_LITTLE, alpha, NULL, ALPHA_GP},
    {"arc", ORDER_HALVES_SWAPPED, arc, arc_length},
    {"arm", ORDER_LITTLE, arm, NULL, 0, true, CS_ARCH_ARM, CS_MODE_ARM},
    {"hppa", ORDER_BIG, hppa},
    {"loongarch64", ORDER_LITTLE, loongarch},
    {"m68k", ORDER_BIG, m68k, m68k_length, 0, true, CS_ARCH_M68K, CS_MODE_M68K_040},
    {"mips", ORDER_BIG, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS32},
    {"mips64", ORDER_BIG, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS64},
    {"mips64el", ORDER_LITTLE, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS64},
    {"mipsel", ORDER_LITTLE, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS32},
    {"mipsn32", ORDER_BIG, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS64},
    {"mipsn32el", ORDER_LITTLE, mips, NULL, MIPS_GP, true, CS_ARCH_MIPS, CS_MODE_MIPS64},
    {"ppc32", ORDER_BIG, ppc, NULL, 0, true, CS_ARCH_PPC, CS_MODE_32, ppc32_effects},
    {"ppc64", ORDER_BIG, ppc, NULL, PPC64_TOC, true, CS_ARCH_PPC, CS_MODE_64},
    {"ppc64le", ORDER_LITTLE, ppc, NULL, PPC64_TOC, true, CS_ARCH_PPC, CS_MODE_64},
    {"riscv64", ORDER_LITTLE, riscv, riscv_length},
    {"s390", ORDER_BIG, s390, s390_length, 0, true, CS_ARCH_SYSZ},
    {"s390x", ORDER_BIG, s390, s390_length, 0, true, CS_ARCH_SYSZ},
    {"sh4", ORDER_LITTLE, sh, sh_length},
    {"sparc", ORDER_BIG, sparc, NULL, 0, true, CS_ARCH_SPARC, CS_MODE_V9},
    {"sparc64", ORDER_BIG, sparc, NULL, 0, true, CS_ARCH_SPARC, CS_MODE_V9},
};

const Machine *machine_find(const char *arch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++)
        if (g_str_equal(machines[i].arch, arch))
            return &machines[i];
    return NULL;
}
