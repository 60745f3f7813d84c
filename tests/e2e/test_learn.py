"""`rtldsig learn`, and inference on resolvers that no release has."""

import random
import re

import truth
import variants
from support import *

RESOLVERS = {"amd64": "_dl_runtime_resolve_xsavec", "x32": "_dl_runtime_resolve_xsave", "x86": "_dl_runtime_resolve",
             "ppc32": "_dl_runtime_resolve", "aarch64": "_dl_runtime_resolve"}
X86_EXTRAS = ["nop", "lfence", "vzeroupper", "fnop", "jc 1f; nop; 1:", "jmp 1f; int3; 1:"]
HARMLESS = {
    "amd64": [*X86_EXTRAS, "mov %r12, %r12", "mov %r10, 0x38(%rsp)", "cmpb $0, datum(%rip)"],
    "x32": [*X86_EXTRAS, "test %r10d, %r10d"],
    "x86": [*X86_EXTRAS, "push %esi; pop %esi", "sub $16, %esp; movups %xmm0, (%esp); add $16, %esp"],
    "ppc32": ["nop", "isync", "stfd f1, 56(r1)", "cmpwi cr7, r9, 0", "beq 1f; nop; 1:", "rlwinm r9, r9, 0, 0, 31"],
    "aarch64": ["nop", "isb", "mrs x15, tpidr_el0", "stp q8, q9, [sp, #-32]!; ldp q8, q9, [sp], #32",
                "adrp x15, datum; ldr w15, [x15, :lo12:datum]", "cbz x15, 1f; nop; 1:"],
}
# Saves and restores of argument registers, which do not depend on each other.
INDEPENDENT = r"mov %(rcx|rdx|r8|r9),\w+\(%.sp\)|mov \w+\(%.sp\),%(rcx|r8|r9|edx)|mov 0xc\(%esp\)|(stw|lwz) r([5-9]|10),|(stp|ldp) (q|x[246])"
CHANGES = {
    "amd64": [("%r11", "%r10"), ("%rbx", "%rbp"), (r"jmp \*", "notrack jmp *"), (r"add \$0x18,%rsp", "lea 0x18(%rsp),%rsp"),
              (r"xsavec 0x40", "xsavec64 0x80"), ("call lookup", "call lookup; mov %rax,%r10; call lookup; mov %r10,%rax")],
    "x32": [("%r11", "%r10"), (r"\$0xffffffc0", "$0xffffff80")],
    "x86": [(r"pop %edx", "mov (%esp),%edx; add $4,%esp"), (r"push %ecx", "sub $4,%esp; mov %ecx,(%esp)")],
    "ppc32": [("r1,-64", "r1,-96"), ("mtctr r3", "mr r12,r3; mtctr r12"), ("mr r3,r12", "addi r3,r12,0")],
    "aarch64": [(r"(mov|br) x16", r"\1 x14"), ("#(-?)208", r"#\g<1>240"), ("mov x16, x0", "add x16, x0, #0")],
}


def rewritten(arch, generator):
    lines = variants.instructions(arch, RESOLVERS[arch])
    for index in range(len(lines) - 1):
        if all(re.search(INDEPENDENT, line) for line in lines[index:index + 2]) and generator.random() < 0.5:
            lines[index:index + 2] = lines[index + 1], lines[index]
    for _ in range(3):
        lines.insert(generator.randrange(len(lines)), generator.choice(HARMLESS[arch]))
    return variants.replace(lines, *generator.choice(CHANGES[arch]))


class Inference(TestCase):
    def check(self, arch, lines):
        """Returns the routine as its learnt pattern gives it."""
        linker, expected = variants.link(arch, {RESOLVERS[arch]: lines})
        for options in [], ["--no-builtin"]:
            self.assertEqual(ranges(scan(*options, linker)), expected)
        rtldsig("learn", "-o", "new.pat", linker)
        result = scan("--no-builtin", "--no-infer", "--patterns", "new.pat", linker)
        self.assertEqual(ranges(result), expected)
        return result["routines"][0]

    def test_exact_on_rewritten_resolvers(self):
        generator = random.Random(41)
        for arch in list(RESOLVERS) * 15:
            lines = rewritten(arch, generator)
            with self.subTest(arch=arch, lines=lines):
                self.check(arch, lines)

    def test_other_idioms(self):
        for arch, old, new in [
                ("amd64", "push %rbx", "testb $1, datum(%rip); jz 1f; jmp lookup; 1: push %rbx"),
                ("amd64", "call lookup", "call lookup; mov %rax, 0x38(%rsp); xor %eax, %eax; mov 0x38(%rsp), %rax"),
                ("amd64", "push %rbx", "pushf; popf; push %rbx"),
                ("x86", "push %edx", "push %edx; call 1f; 1: pop %ecx"),
                ("x86", "push %edx", "push %edx; pusha; popa"),
                ("ppc32", "bl lookup", "bcl 20, 31, 1f; 1: mflr r5; bl lookup")]:
            with self.subTest(new):
                self.check(arch, variants.replace(variants.instructions(arch, RESOLVERS[arch]), old, new))

    def test_plain_return_as_the_exit(self):
        for arch, old, new, size in [("amd64", r"jmp \*%r11", "push %r11; ret", 1), ("aarch64", "br x16", "ret x16", 4),
                                     ("x86", r"ret \$0xc", "pop 8(%esp); add $8, %esp; ret", 1)]:
            with self.subTest(arch):
                routine = self.check(arch, variants.replace(variants.instructions(arch, RESOLVERS[arch]), old, new))
                self.assertEqual(routine["exits"], [{"offset": routine["length"] - size, "kind": "ret"}])

    def test_variant_that_cannot_be_decoded_is_not_silent(self):
        known, new = "_dl_runtime_resolve_fxsave", "_dl_runtime_resolve_xsavec"
        linker, expected = variants.link("amd64", {
            known: variants.instructions("amd64", known),
            new: [".byte 0x06", *variants.instructions("amd64", new)[1:]]})  # no instruction in 64-bit code
        (address,) = [address for name, address, _ in expected if name == new]
        for command in "scan", "learn":
            self.assertIn(f"unsure whether the code at {address:#x}", rtldsig(command, linker).stderr)
        self.assertIn(f"before {address:#x}, where decoding stops", rtldsig("learn", "--at", address, linker, status=2).stderr)

    def test_known_variant_does_not_hide_a_new_one(self):
        known, new = "_dl_runtime_resolve_fxsave", "_dl_runtime_resolve_xsavec"
        linker, expected = variants.link("amd64", {
            known: variants.instructions("amd64", known),
            new: variants.replace(variants.instructions("amd64", new), "call lookup", "nop; call lookup")})
        done = rtldsig("scan", "--json", linker)
        result = json.loads(done.stdout)
        self.assertEqual(ranges(result), expected)
        self.assertEqual([routine["evidence"] for routine in result["routines"]], ["pattern", "inferred"])
        self.assertRegex(done.stderr, rf"^[^\n]*inferred.*rtldsig learn {linker}\n$")
        self.assertEqual(len(scan("--no-infer", linker)["routines"]), 1)

    def test_new_first_instruction_does_not_give_a_late_start(self):
        for arch, symbol in RESOLVERS.items():
            linker, expected = variants.link(arch, {symbol: [HARMLESS[arch][1], *variants.instructions(arch, symbol)]})
            self.assertEqual(ranges(scan(linker)), expected)

    def test_unsure_reports_nothing_and_says_so(self):
        symbol = RESOLVERS["amd64"]
        lines = variants.replace(variants.instructions("amd64", symbol), "mov %rax,%r11", "mov %rax,%r11; ror $17,%r11")
        linker, ((_, address, _),) = variants.link("amd64", {symbol: lines})
        done = rtldsig("scan", "--json", linker, status=1)
        self.assertEqual(json.loads(done.stdout)["routines"], [])
        self.assertIn(f"unsure whether the code at {address:#x}", done.stderr)

    def test_ordinary_tail_call_of_a_result_is_no_trampoline(self):
        for arch, lines in [("amd64", "sub $8,%rsp; call lookup; add $8,%rsp; jmp *%rax"), ("x86", "call lookup; jmp *%eax"),
                            ("ppc32", "mflr r0; bl lookup; mtctr r3; bctr"), ("aarch64", "bl lookup; mov x16, x0; br x16")]:
            self.assertEqual(scan(variants.link(arch, {"thunk": [lines]})[0], status=1)["routines"], [])

    def test_nothing_in_libc_or_libm(self):
        # scan would not even search a library, so this asks learn, which does.
        for directory in {linker.resolve().parent for linker in LINKERS.values()}:
            for name in "libc.so.6", "libm.so.6":
                self.assertEqual(scan("--no-builtin", directory / name, status=1)["routines"], [])
                self.assertRegex(rtldsig("learn", directory / name, status=1).stderr, "^[^\n]*no trampoline found[^\n]*\n$")


class Learning(TestCase):
    def check(self, arguments, means, arch, only=None):
        done = rtldsig("learn", *arguments)
        self.assertRegex(done.stderr, f"^(.*located by {means}.*: already in the table as {arch}-.*\n)+$")
        found = ranges(scan("--no-builtin", "--no-infer", "--patterns", self.write("new.pat", done.stdout), LINKERS[arch]))
        self.assertEqual(found, only or truth.routines(arch))

    def test_by_symbols(self):
        self.check([LINKERS["amd64"]], "its symbol in the debug file", "amd64")
        self.check([build("scenarios.c", SOURCE / "tests/programs/helper.c", "-static")], "its symbol", "amd64")

    def test_by_relocations(self):
        for arch in LINKERS:
            for source in truth.ARCHIVES[arch], truth.trampoline_object(arch):
                self.check([source], "its symbol and relocations", arch)

    def test_relocation_in_an_instruction_that_the_decoder_takes_for_constant(self):
        self.write("t.s", ".type _dl_runtime_resolve, @function\n_dl_runtime_resolve: push %rbx; mov %rsp,%rbx; mov $far,%r10d\n"
                          "and $-64,%rsp; call elsewhere; mov %rax,%r11; jmp *%r11\n.size _dl_runtime_resolve, . - _dl_runtime_resolve\n")
        run("gcc", "-c", "t.s")
        self.assertIn("41 ba ?? ?? ?? ??", rtldsig("learn", "t.o").stdout)

    def test_by_shape(self):
        for arch, linker in {**LINKERS, "amd64": stripped_linker()}.items():
            self.check([linker], "its shape", arch)

    def test_by_slot(self):
        for arch in "amd64", "x86":
            process = self.start(build("idle.c", arch=arch))
            slot = int(process.stdout.readline(), 16)
            active = {routine for routine in truth.routines(arch) if (routine[1] - slot) % 4096 == 0}
            self.check(["--pid", process.pid], "the GOT slot", arch, active)
        process = self.start("env", "LD_BIND_NOW=1", build("idle.c"))
        process.stdout.readline()
        self.assertIn("binds everything at start", rtldsig("learn", "--pid", process.pid, status=1).stderr)

    def test_by_address(self):
        routine = min(truth.routines("ppc32"), key=lambda routine: routine[1])
        for place in hex(routine[1]), f"{routine[1]}:{routine[2]:#x}":
            self.check(["--at", place, LINKERS["ppc32"]], "the address given", "ppc32", {routine})

    def test_address_that_contradicts_the_unwind_record_gets_a_warning(self):
        _, start, size = min(truth.routines("ppc32"), key=lambda routine: routine[1])
        for place in f"{start + 4}", f"{start}:{size + 8}":
            self.assertIn(f"record there says {start:#x} and {size}", rtldsig("learn", "--at", place, LINKERS["ppc32"]).stderr)

    def test_pattern_that_matches_twice_is_not_written(self):
        lines = [line.split(":", 1)[1] for line in variants.instructions("x86", RESOLVERS["x86"])]
        linker, both = variants.link("x86", {"_dl_runtime_resolve": lines, "_dl_runtime_resolve_again": lines})
        done = rtldsig("learn", "-o", "new.pat", "--at", min(both)[1], linker, status=2)
        self.assertIn("matches 2 times", done.stderr)
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_refusals(self):
        alien = bytearray(LINKERS["x86"].read_bytes())
        alien[18] = 92
        linker = shutil.copy(LINKERS["x86"], "ld.so")
        for arguments, cause in [
                ([self.write("dyld", b"\xcf\xfa\xed\xfe" + bytes(99))], "Mach-O"), ([self.write("a.dll", b"MZ" + bytes(99))], "PE"),
                ([self.write("alien", alien)], "machine 92 is not supported"),
                (["/usr/s390x-linux-gnu/lib/ld64.so.1"], "no shape search for s390x; use .*--at"),
                (["/usr/lib/x86_64-linux-gnu/libz.a"], "no member dl-trampoline"),
                (["--at", "12:x", linker], "--at takes"), (["--at", "0xffffff00", linker], "nothing is loaded"),
                (["-o", linker, linker], "will not overwrite"), ([], "either a FILE or --pid")]:
            done = rtldsig("learn", *arguments, status=2)
            self.assertRegex(done.stderr, cause)
            self.assertEqual(done.stdout, "")
