"""Inference on resolvers that no release has, through the command and through librtldsig-infer."""

import random
import re
import struct

import resolvers
import truth
import variants
from support import *

XSAVEC = "_dl_runtime_resolve_xsavec"
MACHINES = [arch for arch in resolvers.ALL if variants.can_assemble(arch)]
PACKAGED = {"arm": "arm-linux-gnueabihf/lib/ld-linux-armhf.so.3", "mips": "mips-linux-gnu/lib/ld.so.1",
            "ppc64le": "powerpc64le-linux-gnu/lib/ld64.so.2", "s390x": "s390x-linux-gnu/lib/ld64.so.1",
            "riscv64": "riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1"}
PACKAGED = {arch: Path("/usr", path) for arch, path in PACKAGED.items()}


def link(arch, lines, **options):
    return variants.link(arch, {resolvers.ALL[arch].symbol: lines}, **options)


def changed(arch, old, new):
    return variants.replace(resolvers.ALL[arch].lines(arch), old, new)


def warnings(result):
    return [(warning["kind"], int(warning["vaddr"], 16)) for warning in result["warnings"]]


class Inference(TestCase):
    def check(self, arch, lines, **options):
        """Returns the routine as its learnt pattern gives it."""
        linker, expected = link(arch, lines, **options)
        result = scan("--no-builtin", linker)
        self.assertEqual((ranges(result), warnings(result)), (expected, []))
        self.assertEqual(ranges(scan(linker)), expected)
        rtldsig("learn", "-o", "new.pat", linker)
        result = scan("--no-builtin", "--no-infer", "--patterns", "new.pat", linker)
        self.assertEqual(ranges(result), expected)
        return result["routines"][0]

    def test_exact_on_rewritten_resolvers(self):
        generator = random.Random(41)
        for arch in MACHINES * 6:
            lines = resolvers.rewritten(arch, generator)
            with self.subTest(arch=arch, lines=lines):
                self.check(arch, lines)

    def test_every_change_alone(self):
        cases = [(arch, change, *link(arch, changed(arch, *change))) for arch in MACHINES for change in resolvers.ALL[arch].changes]
        for (arch, change, _, expected), result in zip(cases, scan_all("--no-builtin", *(case[2] for case in cases), status=None)):
            with self.subTest(arch=arch, change=change):
                self.assertEqual(ranges(result), expected)

    def test_broken_resolver_is_refused_with_a_warning(self):
        for arch in MACHINES:
            for name, fault in resolvers.ALL[arch].faults.items():
                with self.subTest(arch=arch, fault=name):
                    linker, ((_, address, _),) = link(arch, changed(arch, *fault), records=True)
                    result = scan("--no-builtin", linker, status=1)
                    self.assertEqual((result["routines"], warnings(result)), ([], [("stray-caller", address), ("unrecognised", 0)]))

    def test_other_idioms(self):
        for arch, old, new in [
                ("amd64", "push %rbx", "testb $1, datum(%rip); jz 1f; jmp lookup; 1: push %rbx"),
                ("amd64", "call lookup", "call lookup; mov %rax, 0x38(%rsp); xor %eax, %eax; mov 0x38(%rsp), %rax"),
                ("amd64", "call lookup", "jmp 2f; 1: call lookup; jmp 3f; 2: jmp 1b; 3:"),
                ("amd64", "push %rbx", "pushf; popf; push %rbx"),
                ("x86", "push %edx", "push %edx; call 1f; 1: pop %ecx"),
                ("x86", "push %edx", "push %edx; pusha; popa"),
                ("x86", "call lookup", "call 1f; .subsection 1; 1: mov (%esp), %ecx; ret; .previous; call lookup"),
                ("ppc32", "bl lookup", "bcl 20, 31, 1f; 1: mflr r5; bl lookup")]:
            with self.subTest(new):
                self.check(arch, changed(arch, old, new))

    def test_plain_return_as_the_exit(self):
        for arch, old, new, size in [("amd64", r"jmp \*%r11", "push %r11; ret", 1), ("aarch64", "br x16", "ret x16", 4),
                                     ("x86", r"ret \$0xc", "pop 8(%esp); add $8, %esp; ret", 1),
                                     ("arm", "bx ip", "push {ip}; pop {pc}", 4)]:
            with self.subTest(arch):
                routine = self.check(arch, changed(arch, old, new))
                self.assertEqual(routine["exits"], [{"offset": routine["length"] - size, "kind": "ret"}])

    def test_literals_after_the_code_belong_to_it(self):
        self.check("arm", [*changed("arm", "bl lookup", "ldr r2, 1f; ldr r3, 2f; bl lookup"), "2: .word 5; 1: .word 0xe1a00000"])

    def test_with_no_record_and_no_reference_it_is_exact_or_unsure(self):
        generator = random.Random(42)
        cases = [link(arch, resolvers.rewritten(arch, generator), records=False, referenced=False, padding=padding)
                 for arch in MACHINES for padding in ("", ", 0") * 2]
        results = scan_all("--no-builtin", *(linker for linker, _ in cases), status=None)
        for (_, expected), result in zip(cases, results):
            self.assertIn(ranges(result), (expected, set()), result)
            self.assertEqual(bool(result["warnings"]), not result["routines"])
        self.assertGreater(sum(bool(result["routines"]) for result in results), 0.75 * len(results))

    def test_reference_tells_a_first_no_op_from_padding(self):
        for arch in "arm", "mips":
            for count in 1, 4:
                self.check(arch, ["nop"] * count + resolvers.ALL[arch].lines(arch), padding="")

    def test_uclibc_has_its_own_symbol_and_passes_the_words_on_the_stack(self):
        lines = ["push %ebp; mov %esp, %ebp; pushl 8(%ebp); pushl 4(%ebp); call lookup; leave; mov %eax, 4(%esp); add $4, %esp; ret"]
        linker, expected = variants.link("x86", {"_dl_linux_resolve": lines}, records=False)
        self.assertEqual(ranges(scan(shutil.copy(linker, "ld-uClibc-1.0.99.so"))), expected)

    def test_variant_that_cannot_be_decoded_is_not_silent(self):
        known = "_dl_runtime_resolve_fxsave"
        linker, expected = variants.link("amd64", {
            known: variants.instructions("amd64", known),
            XSAVEC: [".byte 0x06", *variants.instructions("amd64", XSAVEC)[1:]]})  # no instruction in 64-bit code
        (address,) = [address for name, address, _ in expected if name == XSAVEC]
        for command in "scan", "learn":
            self.assertIn(f"unsure whether the code at {address:#x}", rtldsig(command, linker).stderr)
        self.assertIn(f"before {address:#x}, where decoding stops", rtldsig("learn", "--at", address, linker, status=2).stderr)

    def test_known_variant_does_not_hide_a_new_one(self):
        known = "_dl_runtime_resolve_fxsave"
        linker, expected = variants.link("amd64", {known: variants.instructions("amd64", known),
                                                   XSAVEC: changed("amd64", "call lookup", "nop; call lookup")})
        done = rtldsig("scan", "--json", "--strict", linker)
        result = json.loads(done.stdout)
        self.assertEqual(ranges(result), expected)
        self.assertEqual([routine["evidence"] for routine in result["routines"]], ["pattern", "inferred"])
        self.assertRegex(done.stderr, rf"^[^\n]*inferred.*rtldsig learn {linker}\n$")
        self.assertEqual(len(scan("--no-infer", linker)["routines"]), 1)

    def test_new_first_instruction_does_not_give_a_late_start(self):
        for arch in LINKERS:
            linker, expected = link(arch, [resolvers.ALL[arch].harmless[1], *resolvers.ALL[arch].lines(arch)])
            self.assertEqual(ranges(scan(linker)), expected)

    def test_ordinary_tail_call_of_a_result_is_no_trampoline(self):
        for arch, lines in [("amd64", "sub $8,%rsp; call lookup; add $8,%rsp; jmp *%rax"), ("x86", "call lookup; jmp *%eax"),
                            ("ppc32", "mflr r0; bl lookup; mtctr r3; bctr"), ("aarch64", "bl lookup; mov x16, x0; br x16"),
                            ("arm", "push {r0-r4, lr}; bl lookup; mov ip, r0; pop {r0-r4, lr}; bx ip"),
                            ("mips", "move $16, $31; bal lookup; move $31, $16; move $25, $2; jr $25")]:
            result = scan(variants.link(arch, {"thunk": [lines]})[0], status=1)
            self.assertEqual((result["routines"], warnings(result)), ([], [("unrecognised", 0)]))

    def test_nothing_in_a_c_library(self):
        # scan would not even search a library, so this asks learn, which does.
        for linker in *LINKERS.values(), *PACKAGED.values():
            log = rtldsig("learn", linker.resolve().parent / "libc.so.6", status=1).stderr
            self.assertRegex(log, "^[^\n]*no trampoline found[^\n]*\n$")

    def test_damaged_resolver_never_gives_a_wrong_range(self):
        generator = random.Random(43)
        for arch, linker in PACKAGED.items():
            known = scan("--no-infer", linker)
            self.assertEqual(ranges(scan("--no-builtin", linker)), ranges(known))
            places = [(int(r["vaddr"], 16), r["length"]) for r in known["routines"] if r["kind"] == "resolve"]
            copies = [self.write(f"{arch}/{index}", variants.damaged(linker, *generator.choice(places), generator)) for index in range(12)]
            for result in scan_all("--no-builtin", *copies, status=None):
                self.assertLessEqual({found[1:] for found in ranges(result)}, {routine[1:] for routine in ranges(known)}, result)

    def test_damaged_mips_resolver_beside_a_sound_one_is_not_silent(self):
        for linker in PACKAGED["mips"], Path("/usr/mips64el-linux-gnuabi64/lib64/ld.so.1"):
            known, contents, copies = ranges(scan("--no-infer", linker)), linker.read_bytes(), {}
            self.assertEqual(len(known), 2)
            for _, address, size in known:  # its code's addresses are also offsets in the file
                for at in range(address, address + size, 4):
                    copies[self.write(f"{at}/ld.so.1", contents[:at] + bytes(4) + contents[at + 4:])] = range(address, address + size)
            missed = [(result, damaged) for result, damaged in zip(scan_all("--no-builtin", *copies), copies.values()) if ranges(result) != known]
            self.assertGreater(len(missed), len(copies) / 4)
            for result, damaged in missed:
                self.assertEqual([address in damaged for _, address in warnings(result)], [True], result)


class Dispatch(TestCase):
    """As in glibc 2.25, a stub branches to one resolver or falls into another."""

    STUB = "_dl_runtime_resolve_avx_opt"
    CHOOSE = "push %rax; push %rcx; push %rdx; xor %ecx, %ecx; xgetbv; mov %eax, %r11d; pop %rdx; pop %rcx; pop %rax; and $1, %r11d"

    def linker(self):
        other = "_dl_runtime_resolve_fxsave"
        return variants.link("amd64", {other: variants.instructions("amd64", other), self.STUB: [self.CHOOSE, f"{{disp32}} jz {other}"],
                                       XSAVEC: variants.instructions("amd64", XSAVEC)}, padding="", gap=0)

    def test_scan_disasm_learn_and_patterns(self):
        linker, expected = self.linker()
        rtldsig("learn", "-o", "new.pat", linker)
        self.assertTrue(Path("new.pat").read_text().startswith("format 2\n"))
        learnt = "--no-builtin", "--patterns", "new.pat"
        for options in ["--no-builtin"], [*learnt, "--no-infer"]:
            result = scan("--strict", *options, linker)
            self.assertEqual(ranges(result), expected)
            self.assertEqual([(r["symbol"], r["exits"], "fixup" in r) for r in result["routines"] if r["kind"] == "dispatch"],
                             [(self.STUB, [], False)])
            self.assertRegex(rtldsig("scan", *options, linker).stdout, rf"{self.STUB} +dispatch +\w+ +\d+ +- +- ")
            self.assertRegex(rtldsig("disasm", *options, linker).stdout, rf"{self.STUB}, .*\n +# dispatch stub")
        self.assertRegex(rtldsig("patterns", *learnt).stdout, rf"dispatch +{self.STUB}")
        self.assertIn("kind    dispatch", rtldsig("learn", linker.with_name("full")).stdout)

    def test_stub_that_leads_elsewhere_is_not_one(self):
        linker, expected = variants.link("amd64", {"leaf": ["ret"], "other": [self.CHOOSE, "jz leaf"],
                                                   XSAVEC: variants.instructions("amd64", XSAVEC)}, padding="", gap=0)
        self.assertEqual(ranges(scan("--no-builtin", linker)), expected)


class Library(TestCase):
    SHARED = BUILD / ".libs/librtldsig-infer.so.1"

    def ask(self, code, path, like=None):
        """The status, and the routines, of the code of a file that is laid out `like` another."""
        header = Path(like or code).read_bytes()[:64]
        order = "<" if header[5] == 1 else ">"
        machine, flags = struct.unpack_from(order + "H", header, 18) + struct.unpack_from(order + "I", header, 48 if header[4] == 2 else 36)
        host = build("infer_host.c", f"-I{SOURCE}/plugin", *SANITIZE, self.SHARED, f"-Wl,-rpath,{self.SHARED.parent}")
        done = run(host, code, path, *truth.code_segment(like or code), machine, header[4], header[5], flags)
        self.assertEqual(done.stderr, "")
        status, *lines = done.stdout.splitlines()
        return status, {(symbol, int(address), int(size)) for symbol, address, size in map(str.split, lines)}

    def test_exports_one_symbol_and_can_neither_print_nor_exit(self):
        self.assertEqual(re.findall(r" [BDRT] (\w+)", run("nm", "-D", "--defined-only", self.SHARED).stdout), ["rtldsig_get_api"])
        self.assertNotRegex(run("nm", "-D", "--undefined-only", self.SHARED).stdout, r" (_?exit|abort|f?printf|f?puts|f?write|g_log|g_print\w*)\b")
        self.assertIn("[librtldsig-infer.so.1]", run("readelf", "-d", self.SHARED).stdout)
        self.assertIn("-lrtldsig-infer", run("pkg-config", "--libs", BUILD / "rtldsig-infer.pc").stdout)

    def test_finds_what_the_patterns_do(self):
        for linker in *LINKERS.values(), *PACKAGED.values():
            self.assertEqual(self.ask(linker, linker), ("found", ranges(scan("--no-infer", linker))))

    def test_first_release_sees_no_dispatch_stub(self):
        linker, expected = Dispatch().linker()
        self.assertEqual(self.ask(linker, linker), ("found", {routine for routine in expected if routine[0] != Dispatch.STUB}))

    def test_bad_or_stale_file_leaves_the_code_alone_to_judge_by(self):
        linker = PACKAGED["mips"]
        contents, expected = linker.read_bytes(), ranges(scan("--no-infer", linker))
        os.mkfifo("fifo")
        for path in ("", "missing", "fifo", "/dev/zero", ".", self.write("empty", ""), self.write("cut", contents[:5000]),
                     self.write("noise", contents[:20] + random.Random(1).randbytes(9999)), PACKAGED["arm"], f"{linker} (deleted)"):
            with self.subTest(path):
                self.assertEqual(self.ask(linker, path), ("found", expected))

    def test_file_is_not_believed_against_the_code(self):
        linker = PACKAGED["riscv64"]
        self.assertEqual(self.ask(self.write("zeros", bytes(linker.stat().st_size)), linker, like=linker), ("unrecognised", set()))

    def test_command_can_load_it_as_its_module(self):
        self.assertEqual(ranges(scan("--plugin", self.SHARED, "--no-builtin", "--no-infer", LINKERS["ppc32"])), truth.routines("ppc32"))
