"""`rtldsig learn`."""

import truth
import variants
from support import *


def in_archive(arch):
    """The linker's routines that its libc.a has too."""
    named = {name for name, _, _ in truth.symbols(truth.trampoline_object(arch))}
    return {routine for routine in truth.routines(arch) if routine[0] in named}


class Learning(TestCase):
    def check(self, arguments, means, arch, only=None):
        done = rtldsig("learn", *arguments)
        self.assertRegex(done.stderr, f"^(.*located by {means}.*: already in the table as {arch}-.*\n)+$")
        found = ranges(scan("--no-builtin", "--no-infer", "--patterns", self.write("new.pat", done.stdout), LINKERS[arch]))
        self.assertEqual(found, only or truth.routines(arch))

    def test_by_symbols(self):
        self.check([LINKERS["amd64"]], "its symbol in the debug file", "amd64")
        self.check([build("scenarios.c", SOURCE / "tests/programs/helper.c", "-static")], "its symbol", "amd64", in_archive("amd64"))

    def test_by_relocations(self):
        for arch in LINKERS:
            for source in truth.ARCHIVES[arch], truth.trampoline_object(arch):
                self.check([source], "its symbol and relocations", arch, in_archive(arch))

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
        lines = [line.split(":", 1)[1] for line in variants.instructions("x86", "_dl_runtime_resolve")]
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
                (["/usr/sparc64-linux-gnu/lib64/ld-linux.so.2"], "no shape search for sparc64; use .*--at"),
                (["/usr/lib/x86_64-linux-gnu/libz.a"], "no member dl-trampoline"),
                (["--at", "12:x", linker], "--at takes"), (["--at", "0xffffff00", linker], "nothing is loaded"),
                (["-o", linker, linker], "will not overwrite"), ([], "either a FILE or --pid")]:
            done = rtldsig("learn", *arguments, status=2)
            self.assertRegex(done.stderr, cause)
            self.assertEqual(done.stdout, "")
