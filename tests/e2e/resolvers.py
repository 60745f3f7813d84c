"""Resolvers that no release has, with changes that keep them working and changes that break them.

Those of the machines in LINKERS are the installed ones. The others are written here from each ABI's
rules, in other ways than glibc's, so that nothing but their behaviour can give them away.
"""

import re
from dataclasses import dataclass

import variants


@dataclass
class Resolver:
    harmless: list  # instructions that may go anywhere
    changes: list  # (pattern, replacement): other ways to do the same
    faults: dict  # {name: (pattern, replacement)}
    source: str = ""
    symbol: str = "_dl_runtime_resolve"

    def lines(self, arch):
        return self.source.split("; ") if self.source else variants.instructions(arch, self.symbol)


def each(template, numbers):
    """The instruction for each register, with {r} its number and {at} a word of its own."""
    return "; ".join(template.format(r=number, at=8 * index) for index, number in enumerate(numbers, 2))


X86_EXTRAS = ["nop", "lfence", "vzeroupper", "fnop", "jc 1f; nop; 1:", "jmp 1f; int3; 1:"]

AMD64 = Resolver(
    [*X86_EXTRAS, "mov %r12, %r12", "mov %r10, 0x38(%rsp)", "cmpb $0, datum(%rip)"],
    [("%r11", "%r10"), ("%rbx", "%rbp"), (r"jmp \*", "notrack jmp *"), (r"add \$0x18,%rsp", "lea 0x18(%rsp),%rsp"),
     (r"(xsavec|xrstor) 0x40", r"\g<1>64 0x40"),
     ("call lookup", "call lookup; push %rax; push %rax; call lookup; pop %rax; pop %rax")],
    {"result in a scratch register across a call": ("call lookup", "call lookup; mov %rax,%r10; call lookup; mov %r10,%rax"),
     "result below the stack across a call": ("call lookup", "call lookup; mov %rax,-8(%rsp); call lookup; mov -8(%rsp),%rax"),
     "result cut to 32 bits": ("mov %rax,%r11", "mov %eax,%r11d"),
     "result changed": ("mov %rax,%r11", "mov %rax,%r11; ror $17,%r11"),
     "frame pointer in a scratch register": ("%rbx", "%r10"),
     "argument lost": (r"mov \w+\(%rsp\),%r9", "nop"),
     "arguments swapped": ("jmp ", "xchg %rdi,%rsi; jmp "),
     "stack left aligned": ("mov %rbx,%rsp", "nop"),
     "a word left on the stack": (r"add \$0x18", "add $0x10")},
    symbol="_dl_runtime_resolve_xsavec")

X32 = Resolver(
    [*X86_EXTRAS, "test %r10d, %r10d"], [("%r11", "%r10"), (r"\$0xffffffc0", "$0xffffff80")],
    {"a word left on the stack": (r"add \$0x18", "add $0x10")}, symbol="_dl_runtime_resolve_xsave")

X86 = Resolver(
    [*X86_EXTRAS, "push %esi; pop %esi", "sub $16, %esp; movups %xmm0, (%esp); add $16, %esp"],
    [(r"pop %edx", "mov (%esp),%edx; add $4,%esp"), (r"push %ecx", "sub $4,%esp; mov %ecx,(%esp)")],
    {"result in a scratch register across a call": ("call lookup", "call lookup; mov %eax,%ecx; call lookup; mov %ecx,%eax"),
     "a word left on the stack": (r"ret \$0xc", "ret $8")})

PPC32 = Resolver(
    ["nop", "isync", "stfd f1, 56(r1)", "cmpwi cr7, r9, 0", "beq 1f; nop; 1:", "rlwinm r9, r9, 0, 0, 31"],
    [(r"(r1,-|r1,r1,)64", r"\g<1>96"), ("mtctr r3", "mr r12,r3; mtctr r12"), ("mr r3,r12", "addi r3,r12,0")],
    {"result in a scratch register across a call": ("mtctr r3", "mtctr r3; bl lookup"),
     "frame not all removed": ("r1,-64", "r1,-96"), "return address lost": ("mtlr r0", "nop")})

AARCH64 = Resolver(
    ["nop", "isb", "mrs x15, tpidr_el0", "stp q8, q9, [sp, #-32]!; ldp q8, q9, [sp], #32",
     "adrp x15, datum; ldr w15, [x15, :lo12:datum]", "cbz x15, 1f; nop; 1:"],
    [(r"(mov|br) x16", r"\1 x14"), ("#(-?)208", r"#\g<1>240"), ("mov x16, x0", "add x16, x0, #0")],
    {"result in a scratch register across a call": ("mov x16, x0", "mov x16, x0; bl lookup"),
     "return address lost": ("ldp x17, x30", "ldp x17, x15")})

ARM = Resolver(
    ["dmb ish", "cmp r0, #0", "vpush {d8-d9}; vpop {d8-d9}", "str r5, [sp, #-8]!; ldr r5, [sp], #8", "tst r1, #1; beq 1f; nop; 1:"],
    [("bx ip", "mov pc, ip"), ("bl lookup", "mov r3, #0; blx r3"), ("bl lookup", "mov r3, #0; mov lr, pc; bx r3"),
     (r"ldm sp, \{r0-r3\}", "ldrd r0, r1, [sp]; ldrd r2, r3, [sp, #8]"),
     ("bx ip", "str ip, [sp, #-4]; ldr pc, [sp, #-4]")],
    {"result in a scratch register across a call": ("mov ip, r0", "mov ip, r0; bl lookup"),
     "return address lost": (r"ldr lr, \[sp\], #4", "add sp, sp, #4"), "argument lost": (r"ldm sp, \{r0-r3\}", "ldm sp, {r0-r2}")},
    "sub sp, sp, #20; stm sp, {r0-r3}; rsb r1, lr, ip; sub r0, lr, #4; ldr r0, [r0]; lsl r1, r1, #1; sub r1, r1, #8; "
    "bl lookup; mov ip, r0; ldm sp, {r0-r3}; add sp, sp, #20; ldr lr, [sp], #4; bx ip")

RISCV64 = Resolver(
    ["nop", "fence", "li t6, 4096", "addi sp, sp, -512; addi sp, sp, 512", "beqz a0, 1f; nop; 1:", "csrr t5, fcsr"],
    [("t2", "t3"), ("call lookup", "lla t4, lookup; jalr t4"), ("mv (..), (..)", r"addi \1, \2, 0"),
     (r"([ls]d \w+), (\d+)", r".option norvc; \1, \2"), (r"(d a\d, \d+)\(sp\)", r"\1-96(s0)")],
    {"result in a scratch register across a call": ("mv t2, a0", "mv t2, a0; call lookup"),
     "return address lost": ("ld ra.*", "nop"), "argument lost": ("ld a7.*", "nop")},
    f"addi sp, sp, -96; sd ra, 0(sp); sd s0, 8(sp); addi s0, sp, 96; {each('sd a{r}, {at}(sp)', range(8))}; mv a0, t0; "
    f"slli a1, t1, 2; sub a1, a1, t1; call lookup; mv t2, a0; {each('ld a{r}, {at}(sp)', range(8))}; ld s0, 8(sp); "
    "ld ra, 0(sp); addi sp, sp, 96; jr t2")

PPC64 = Resolver(
    ["nop", "isync", "cmpdi 7, 9, 0", "beq 1f; nop; 1:", "xxlor 0, 1, 1"],
    [("mr 12, 3", "ld 12, 0(3)"), ("bl lookup", "bl lookup; nop"), (r"addi 1, 1, 256", "ld 1, 0(1)"),
     (r"(st|l)d 0, 272\(1\)", r"\1d 0, 272(1); hashst 0, -8(1)")],
    {"result in a scratch register across a call": ("mtctr 12", "mtctr 12; bl lookup"),
     "return address lost": ("mtlr 0", "nop"), "argument lost": ("ld 10.*", "nop")},
    f"stdu 1, -256(1); {each('std {r}, 112+{at}(1)', range(3, 11))}; mulli 4, 0, 24; mflr 0; std 0, 272(1); mr 3, 11; "
    f"bl lookup; mr 12, 3; mtctr 12; {each('ld {r}, 112+{at}(1)', range(3, 11))}; ld 0, 272(1); mtlr 0; addi 1, 1, 256; bctr")

S390X = Resolver(
    ["bcr 14, 0", "cghi %r2, 0", "ldr %f1, %f0", "je 1f; ldr %f3, %f0; 1:", "lghi %r0, 7"],
    [(r"lay %r15, (-?\d+)\(%r15\)", r"aghi %r15, \1"), ("brasl %r14, lookup", "larl %r1, lookup; basr %r14, %r1"),
     ("lgr %r1, %r2", "la %r1, 0(%r2)")],
    {"result in a scratch register across a call": ("lgr %r1, %r2", "lgr %r1, %r2; brasl %r14, lookup"),
     "return address lost": ("lg %r14.*", "nopr"), "argument lost": ("lmg %r2, %r5", "lmg %r2, %r4")},
    "lay %r15, -224(%r15); stmg %r2, %r5, 160(%r15); stg %r14, 200(%r15); lg %r2, 272(%r15); lg %r3, 280(%r15); "
    "brasl %r14, lookup; lgr %r1, %r2; lg %r14, 200(%r15); lmg %r2, %r5, 160(%r15); lay %r15, 224(%r15); br %r1")

LOONGARCH64 = Resolver(
    ["nop", "dbar 0", "li.w $t8, 5", "beqz $a0, 1f; nop; 1:", "movfcsr2gr $t7, $fcsr0"],
    [(r"(st|ld)\.d", r"\1ptr.d"), ("bl lookup", "la.local $t5, lookup; jirl $ra, $t5, 0"), (r"move (\S+), (\S+)", r"addi.d \1, \2, 0")],
    {"result in a scratch register across a call": (r"move \$t3, \$a0", "move $t3, $a0; bl lookup"),
     "return address lost": (r"ld.d \$ra.*", "nop"), "argument lost": (r"ld.d \$a7.*", "nop")},
    f"addi.d $sp, $sp, -80; {each('st.d $a{r}, $sp, {at}', range(8))}; st.d $ra, $sp, 8; move $a0, $t0; "
    f"alsl.d $a1, $t1, $t1, 1; bl lookup; move $t3, $a0; {each('ld.d $a{r}, $sp, {at}', range(8))}; ld.d $ra, $sp, 8; "
    "addi.d $sp, $sp, 80; jr $t3")


def mips(add, store, load, arguments):
    """The assembler fills the delay slots."""
    return Resolver(
        ["sync", "mfhi $3", "beqz $4, 1f; sync; 1:", "bltz $5, 1f; sync; 1:", "li $3, 9"],
        [("bal lookup", "li $25, 0; jalr $25"), (r"move (\S+), (\S+)", rf"{add} \1, \2, 0"), (r"jr \$25", "jalr $0, $25")],
        {"result in a scratch register across a call": (r"move \$25, \$2", "move $25, $2; bal lookup"),
         "return address lost": (rf"{load} \$31.*", "sync"), "frame not all removed": (r"\$sp, 96", "$sp, 88")},
        f"{add} $sp, $sp, -96; {each(store + ' ${r}, {at}($sp)', arguments)}; {store} $15, 88($sp); move $5, $28; move $4, $24; "
        f"bal lookup; move $25, $2; {each(load + ' ${r}, {at}($sp)', arguments)}; {load} $31, 88($sp); {add} $sp, $sp, 96; jr $25")


O32, N64 = mips("addiu", "sw", "lw", range(4, 8)), mips("daddiu", "sd", "ld", range(4, 12))

ALL = {"amd64": AMD64, "x32": X32, "x86": X86, "ppc32": PPC32, "aarch64": AARCH64, "arm": ARM, "armeb": ARM,
       "riscv64": RISCV64, "ppc64": PPC64, "ppc64le": PPC64, "s390x": S390X, "loongarch64": LOONGARCH64,
       "mips": O32, "mipsel": O32, "mips64": N64, "mips64el": N64}

# Saves and restores of argument registers, which do not depend on each other.
INDEPENDENT = (r"mov %(rcx|rdx|r8|r9),\w+\(%.sp\)|mov \w+\(%.sp\),%(rcx|r8|r9|edx)|mov 0xc\(%esp\)|(stw|lwz) r([5-9]|10),"
               r"|(stp|ldp) (q|x[246])|^(sd|ld|sw|lw|std|st\.d|ld\.d) (\$?a\d|\$?[4-9]),")


def rewritten(arch, generator):
    resolver = ALL[arch]
    lines = resolver.lines(arch)
    for index in range(len(lines) - 1):
        if all(re.search(INDEPENDENT, line) for line in lines[index:index + 2]) and generator.random() < 0.5:
            lines[index:index + 2] = lines[index + 1], lines[index]
    lines = variants.replace(lines, *generator.choice(resolver.changes))
    for _ in range(3):
        lines.insert(generator.randrange(len(lines)), generator.choice(resolver.harmless))
    return lines
