"""`rtldsig scan` and `disasm` on this machine's linkers, processes and cores."""

import itertools
import pty
import re
import resource

import truth
import variants
from support import *

XSAVEC = "_dl_runtime_resolve_xsavec"


def resolver_of(linker):
    (routine,) = [routine for routine in ranges(scan(linker)) if "resolve" in routine[0]]
    return routine


class Files(TestCase):
    def test_system_linker_agrees_with_its_debug_file(self):
        result = scan("--no-infer")
        self.assertEqual(ranges(result), truth.symbols(truth.system_debug_file()))
        self.assertEqual((result["arch"], result["status"]), ("amd64", "found"))
        self.assertIn(result["build_id"][2:], truth.system_debug_file().name)
        fixups = {name: address for name, address, _ in truth.symbols(truth.system_debug_file(), r"_dl_\w*fixup")}
        for routine in result["routines"]:
            name = "_dl_fixup" if routine["kind"] == "resolve" else "_dl_profile_fixup"
            self.assertEqual(int(routine["fixup"], 16), fixups[name])
            self.assertEqual(routine["evidence"], "pattern")
            self.assertNotIn("address", routine)

    def test_linkers_agree_with_their_libc_archives(self):
        for (arch, linker), means in itertools.product(LINKERS.items(), ["--no-infer", "--no-builtin"]):
            with self.subTest(arch=arch, means=means):
                self.assertEqual(ranges(scan(means, linker)), truth.routines(arch))
                bare = self.write("bare", variants.without_sections(linker))
                self.assertEqual(scan(means, bare)["routines"], scan(means, linker)["routines"])

    def test_exits_are_where_objdump_shows_them(self):
        for arch, linker in LINKERS.items():
            for routine in scan(linker)["routines"]:
                start = int(routine["vaddr"], 16)
                listing = run(f"{TOOLS[arch]}-objdump", "-d", "--no-show-raw-insn", f"--start-address={start}",
                              f"--stop-address={start + routine['length']}", linker).stdout
                shown = re.findall(r"(\w+):\t(jmp +\*|ret +\$|bctr$|br\tx16)", listing, re.MULTILINE)
                self.assertEqual(routine["exits"], [
                    {"offset": int(address, 16) - start, "kind": "ret" if "ret" in text else "jump"} for address, text in shown])

    def test_other_architectures(self):
        for arch, path in [("arm", "arm-linux-gnueabihf/lib/ld-linux-armhf.so.3"), ("mips", "mips-linux-gnu/lib/ld.so.1"),
                           ("ppc64le", "powerpc64le-linux-gnu/lib/ld64.so.2"), ("s390x", "s390x-linux-gnu/lib/ld64.so.1"),
                           ("riscv64", "riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1"),
                           ("sparc64", "sparc64-linux-gnu/lib64/ld-linux.so.2")]:
            with self.subTest(arch):
                result = scan(f"/usr/{path}")
                self.assertEqual(result["arch"], arch)
                if arch not in ("arm", "mips"):  # these have no unwind records
                    self.assertIn(min(address for _, address, _ in ranges(result)), truth.unwind_records(f"/usr/{path}"))

    def test_new_variant_beside_a_known_one_is_not_silent_on_any_machine(self):
        linker = Path("/usr/s390x-linux-gnu/lib/ld64.so.1")
        known = scan(linker)
        fixup, place = int(known["routines"][0]["fixup"], 16), max(truth.unwind_records(linker))
        offset, address, _ = truth.code_segment(linker)
        # brasl %r14, _dl_fixup; lgr %r1, %r2; br %r1
        variant = b"\xc0\xe5" + ((fixup - place) // 2).to_bytes(4, signed=True) + bytes.fromhex("b9040012 07f1")
        contents, start = bytearray(linker.read_bytes()), place - address + offset
        contents[start:start + len(variant)] = variant
        done = rtldsig("scan", "--json", self.write("ld64.so.1", contents))
        self.assertEqual(ranges(json.loads(done.stdout)), ranges(known))
        self.assertIn(f"unsure whether the code at {place:#x}", done.stderr)

    def test_late_start_is_not_silent_on_any_machine(self):
        linker = Path("/usr/riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1")
        _, start, size = resolver_of(linker)
        text = re.sub(r"(?m)^    (\[.*\n)?    75 71 .*\n", "", (SOURCE / "patterns/riscv64.pat").read_text())
        late = "--no-builtin", "--patterns", self.write("late.pat", text), linker
        self.assertIn((start, size), {routine[1:] for routine in ranges(scan(*late))})
        done = rtldsig("scan", "--no-infer", *late)
        self.assertIn(f"gives {start + 2:#x} and {size - 2} bytes, but the unwind record says {start:#x} and {size}", done.stderr)

    def test_riscv64_landing_pad(self):
        linker = Path("/usr/riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1")
        symbol, start, size = resolver_of(linker)
        offset, address, _ = truth.code_segment(linker)
        contents, place = bytearray(linker.read_bytes()), start - address + offset
        contents[place - 4:place] = bytes.fromhex("17100000")
        self.assertEqual(resolver_of(self.write("ld.so.1", contents)), (symbol, start - 4, size + 4))

    def test_exit_mark_on_several_instructions_is_not_silent(self):
        text = re.sub(r"8b 44 24 04 .*\n +(\[f2\] )?", "8b 44 24 04 ", (SOURCE / "patterns/x86.pat").read_text())
        done = rtldsig("scan", "--patterns", self.write("joined.pat", text), LINKERS["x86"])
        self.assertIn("marks an exit at +23 that is no indirect jump or return", done.stderr)

    def test_build_options_in_every_combination(self):
        for arch, symbol in [(arch, name) for arch in ("amd64", "x32", "x86") for name, _, _ in truth.routines(arch)]:
            if symbol == "_dl_runtime_profile_shstk":  # it branches into its neighbour
                continue
            for endbr, bnd, mask in itertools.product([False, True], [False, True], ["0xee", "0x1800ee"]):
                if mask != "0xee" and "_xsave" not in symbol:
                    continue
                lines = [line.replace("$0xee", "$" + mask) for line in variants.instructions(arch, symbol)]
                if bnd:
                    lines = variants.replace(lines, r": (jmp \*|call \*|ret|jns)", r": bnd \1")
                if endbr:
                    lines.insert(0, "endbr32" if arch == "x86" else "endbr64")
                with self.subTest(arch=arch, symbol=symbol, endbr=endbr, bnd=bnd, mask=mask):
                    linker, expected = variants.link(arch, {symbol: lines})
                    result = scan("--no-infer", linker, status=0 if "resolve" in symbol else 1)
                    self.assertEqual(ranges(result), expected)
                    if "resolve" in symbol:
                        last = {"x86": 3 if symbol.endswith("resolve") else 2}.get(arch, 3) + bnd
                        self.assertEqual(result["routines"][0]["exits"][0]["offset"], result["routines"][0]["length"] - last)

    def test_aarch64_landing_pads(self):
        body = [line for line in variants.instructions("aarch64", "_dl_runtime_resolve") if not re.search("nop|bti", line)]
        for first in [], ["nop"], ["hint 34"]:
            linker, expected = variants.link("aarch64", {"_dl_runtime_resolve": first + body})
            self.assertEqual(ranges(scan("--no-infer", linker)), expected)

    def test_padding_that_looks_like_a_landing_pad_is_not_silent(self):
        body = variants.instructions("aarch64", "_dl_runtime_resolve")[1:]
        linker, expected = variants.link("aarch64", {"_dl_runtime_resolve": body}, padding="")
        self.assertIn("the unwind record says", rtldsig("scan", linker).stderr)
        self.assertEqual(ranges(scan("--no-builtin", linker)), expected)

    def test_callgrinds_older_patterns(self):
        def as_data(text):
            return [".byte " + ", ".join("0x" + byte for byte in text.split())]

        old_x86 = "50 51 52 8b 54 24 10 8b 44 24 0c e8 01 02 03 04 5a 59 87 04 24 c2 08 00"
        old_amd64 = ("48 83 ec 38 48 89 04 24 48 89 4c 24 08 48 89 54 24 10 48 89 74 24 18 48 89 7c 24 20 4c 89 44 24 28 "
                     "4c 89 4c 24 30 48 8b 74 24 40 49 89 f3 4c 01 de 4c 01 de 48 c1 e6 03 48 8b 7c 24 38 e8 01 02 03 04 "
                     "49 89 c3 4c 8b 4c 24 30 4c 8b 44 24 28 48 8b 7c 24 20 48 8b 74 24 18 48 8b 54 24 10 48 8b 4c 24 08 "
                     "48 8b 04 24 48 83 c4 48 41 ff e3")
        ppc32 = variants.instructions("ppc32", "_dl_runtime_resolve")
        for arch, lines, size in [("x86", as_data(old_x86), 24), ("amd64", as_data(old_amd64), 110),
                                  ("ppc32", variants.replace(ppc32, "bl lookup", "bl . + 0x100"), 132),
                                  ("ppc32", variants.replace(ppc32, r"r0,48\(", "r0,68("), 132)]:
            linker, expected = variants.link(arch, {"_dl_runtime_resolve": lines})
            for means in "--no-infer", "--no-builtin":
                self.assertEqual(ranges(scan(means, linker)), expected)
            self.assertEqual(next(iter(expected))[2], size)

    def test_no_other_shared_library_matches(self):
        roots = ["/usr/lib/x86_64-linux-gnu", "/usr/lib32", *(LINKERS[arch].parent for arch in ("x32", "ppc32", "aarch64"))]
        libraries = [path for root in roots for path in Path(root).glob("lib*.so*") if not path.is_symlink()]
        results = scan_all(*libraries, status=None)
        self.assertGreater(sum(result["status"] == "not-a-linker" for result in results), 100)
        self.assertEqual([result["input"] for result in results if result["routines"]], [])

    def test_unusual_libraries_are_neither_programs_nor_linkers(self):
        self.write("runnable.c", f'const char path[] __attribute__((section(".interp"))) = "{LINKERS["amd64"]}";')
        self.write("alone.c", "int value;")
        for name in "runnable", "alone":
            run("gcc", "-shared", "-o", name, f"{name}.c")
            self.assertEqual(scan(name, status=1)["status"], "not-a-linker")

    def test_programs_scripts_and_odd_names(self):
        expected = truth.routines("x86")
        script = self.write("script", f"#! {scenarios('x86')}\t-x y\r\n")
        for path in scenarios("x86"), script, self.write("outer", f"#!{script}\n"), shutil.copy(LINKERS["x86"], "ld-musl-i386.so.1"):
            self.assertEqual(ranges(scan(path)), expected)
        self.assertEqual(ranges(scan(scenarios("ppc32"))), truth.routines("ppc32"))

    def test_static_program_is_scanned_itself(self):
        program = build("scenarios.c", SOURCE / "tests/programs/helper.c", "-static")
        for means in "--no-infer", "--no-builtin":
            self.assertEqual(ranges(scan(means, program)), truth.symbols(program))

    def test_statuses(self):
        on_musl = with_linker(build("idle.c"), MUSL)
        results = scan_all(MUSL, shutil.copy(MUSL, "renamed"), on_musl, "/lib/x86_64-linux-gnu/libc.so.6", LINKERS["x86"], status=1)
        self.assertEqual([result["status"] for result in results], ["no-lazy-binding"] * 3 + ["not-a-linker", "found"])
        done = rtldsig("scan", "--no-builtin", "--no-infer", status=1)
        self.assertIn("unrecognised", done.stdout)
        self.assertIn("warning", done.stderr)

    def test_warnings_are_listed_and_fail_a_strict_scan(self):
        self.assertEqual(scan("--strict")["warnings"], [])
        known = "_dl_runtime_resolve_fxsave"
        linker, expected = variants.link("amd64", {
            known: variants.instructions("amd64", known),
            XSAVEC: variants.replace(variants.instructions("amd64", XSAVEC), "%r11", "%r10")})
        (address,) = [address for name, address, _ in expected if name == XSAVEC]
        done = rtldsig("scan", "--json", "--no-infer", linker)
        (warning,) = json.loads(done.stdout)["warnings"]
        self.assertEqual((warning["kind"], warning["vaddr"]), ("stray-caller", hex(address)))
        self.assertEqual(done.stderr, f"rtldsig: warning: {warning['message']}\n")
        self.assertEqual(scan("--strict", "--no-infer", linker, status=1)["status"], "found")
        self.assertEqual(rtldsig("scan", "-v", "--no-infer", linker).stderr.count("warning"), 1)
        self.assertEqual(scan("--strict", linker)["warnings"], [])
        self.assertEqual(scan("--strict", "missing", status=2)["warnings"], [])

    def test_profile_routine_alone_is_unrecognised(self):
        symbol = "_dl_runtime_profile_sse"
        linker, expected = variants.link("amd64", {
            symbol: variants.instructions("amd64", symbol),
            XSAVEC: variants.replace(variants.instructions("amd64", XSAVEC), "mov %rax,%r11", "mov %rdx,%r11")})
        for options in [], ["--no-infer"]:
            done = rtldsig("scan", "--json", "-vv", *options, linker, status=1)
            result = json.loads(done.stdout)
            self.assertEqual((result["status"], [name for name, _, _ in ranges(result)]), ("unrecognised", [symbol]))
            self.assertIn("unrecognised", [warning["kind"] for warning in result["warnings"]])
            self.assertRegex(done.stderr, rf"nearest pattern is \S+-xsavec at {max(address for _, address, _ in expected):#x}")
        self.assertIn(symbol, rtldsig("disasm", linker, status=1).stdout)

    def test_machine_with_no_table_gets_advice(self):
        contents = bytearray(LINKERS["x86"].read_bytes())
        contents[18] = 92
        result = scan(self.write("alien", contents), status=1)
        self.assertEqual((result["arch"], result["status"]), (None, "unrecognised"))
        self.assertRegex(result["warnings"][0]["message"], "machine 92 .*LD_BIND_NOW=1")

    def test_paths_stay_text(self):
        name = os.fsdecode(b'"\x1b[2J\n%s\xff')
        shutil.copy(LINKERS["x86"], name)
        self.assertEqual(scan(name)["path"], '"\x1b[2J\n%s\ufffd')
        for command in "scan", "disasm", "learn":
            done = rtldsig(command, "-vv", name)
            self.assertNotIn("\x1b", done.stdout + done.stderr)


class Logs(TestCase):
    def test_levels(self):
        self.assertEqual(rtldsig("scan").stderr, "")
        lines = rtldsig("scan", "-v", LINKERS["x86"]).stderr.splitlines()
        self.assertEqual(len(lines), len(truth.routines("x86")))
        for (symbol, address, size), line in zip(sorted(truth.routines("x86"), key=lambda r: r[1]), lines):
            self.assertRegex(line, rf"{LINKERS['x86']}: {symbol} matches x86-\S+: offset {address:#x}, address {address:#x}, length {size}$")
        tried = re.findall(r"tried (\S+):", rtldsig("scan", "-vv", LINKERS["x86"]).stderr)
        self.assertEqual(tried, re.findall(r"(?m)^pattern (\S+)", (SOURCE / "patterns/x86.pat").read_text()))

    def test_miss_names_the_nearest_pattern(self):
        lines = variants.replace(variants.instructions("amd64", XSAVEC), r"mov %rsp,%rbx", "mov %rsp,%rbp")
        linker, ((_, address, _),) = variants.link("amd64", {XSAVEC: lines})
        log = rtldsig("scan", "-vv", "--no-infer", linker, status=1).stderr
        self.assertIn("no pattern matches this runtime linker", log)
        self.assertRegex(log, rf"nearest pattern is amd64-\S+-xsavec at {address:#x} .* differs at offset 3,")

    def test_stats(self):
        text = rtldsig("scan", "--stats", "--no-infer").stderr
        self.assertIn("objects skipped: all zero", text)
        offset, _, size = truth.code_segment(LINKERS["amd64"])
        self.assertRegex(text, rf" {size} +100.0% +scanned")
        self.assertRegex(text, rf" {LINKERS['amd64'].read_bytes()[offset:offset + size].count(0xe3)} +100.0% +anchor bytes")
        rows = re.findall(r"(\d+) +([\d.]+)%", text.split("rejections:")[1].split("matches:")[0])
        self.assertEqual([int(n) for n, _ in rows], sorted((int(n) for n, _ in rows), reverse=True))
        self.assertAlmostEqual(sum(float(share) for _, share in rows), 100, delta=0.3)

    def test_disasm(self):
        text = rtldsig("disasm", stripped_linker()).stdout
        expected = truth.routines("amd64")
        headers = re.findall(rf"routine \d of {len(expected)}: (\w+), pattern \S+ (\w+)-\w+, (\d+) bytes", text)
        self.assertEqual({(name, int(start, 16), int(size)) for name, start, size in headers}, expected)
        self.assertRegex(text, r"# fixup call.*\n +# masked: e8 \?\? \?\? \?\? \?\?\n.*call 0x\w+ <_dl_fixup>")
        self.assertRegex(text, r"# exit \(jump\).*\n.*41 ff e3 +jmp \*%r11")
        self.assertRegex(text, r"# gap: (.|\n)*# chunk 2: ")
        self.assertRegex(text, r"jns 0x\w+ <_dl_runtime_profile_sse\+0x\w+>")
        self.assertIn(f"total size: {sum(size for _, _, size in expected)} bytes", text)
        self.assertNotIn("\x1b", text)
        self.assertEqual(rtldsig("scan", "--dump-disasm", stripped_linker()).stderr, text)

    def test_disasm_of_a_machine_that_capstone_lacks(self):
        text = rtldsig("disasm", "/usr/riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1").stdout
        self.assertRegex(text, r"# exit \(jump\).*\n.*: 02 83 +(\?|c\.jr)")

    def test_colour_on_a_terminal(self):
        controller, terminal = pty.openpty()
        process = subprocess.Popen([RTLDSIG, "disasm", LINKERS["x86"]], stdout=terminal, env={**os.environ, "TERM": "xterm"})
        seen = b""
        while b"total size" not in seen:
            seen += os.read(controller, 4096)
        process.wait()
        self.assertIn(b"\x1b[1mroutine 1 of", seen)


class Processes(TestCase):
    def assert_active(self, result, arch, slot):
        self.assertEqual(ranges(result), truth.routines(arch))
        self.assertEqual([int(r["address"], 16) for r in result["routines"] if r["active"]], [int(slot, 16)] if "0x" in slot else [])

    def check(self, process, arch="amd64"):
        slot = process.stdout.readline()
        for means in "--no-infer", "--no-builtin":
            self.assert_active(scan(means, "--pid", process.pid), arch, slot)

    def test_resolver_in_the_got_is_the_active_one(self):
        for arch in "amd64", "x86":
            self.check(self.start(build("idle.c", arch=arch)), arch)
        self.check(self.start(build("idle.c", "-no-pie")))
        self.check(self.start(LINKERS["amd64"], build("idle.c")))
        self.check(self.start("env", "LD_BIND_NOW=1", build("idle.c")))

    def test_resolver_in_use_that_nothing_explains_is_not_silent(self):
        process = self.start(with_plain_return(build("idle.c", arch="x86")))
        process.stdout.readline()
        result = scan("--no-infer", "--pid", process.pid, status=None)
        (address,) = [address for name, address, _ in truth.routines("x86") if name == "_dl_runtime_resolve"]
        self.assertIn(("unknown-resolver", hex(address)), [(warning["kind"], warning["vaddr"]) for warning in result["warnings"]])
        self.assertNotIn("unknown-resolver", [warning["kind"] for warning in scan("--pid", process.pid)["warnings"]])

    def test_process_whose_first_thread_has_ended(self):
        process = self.start(build("awkward.c"), "leaderless")
        process.stdout.readline()
        self.assertEqual(ranges(scan("--pid", process.pid)), truth.routines("amd64"))

    def test_linker_replaced_since(self):
        linker = Path(shutil.copy(LINKERS["amd64"], self.directory / "odd name"))
        process = self.start(with_linker(build("idle.c"), linker))
        slot = process.stdout.readline()
        linker.unlink()
        shutil.copy(LINKERS["x86"], linker)
        self.assert_active(scan("--pid", process.pid), "amd64", slot)

    def test_linker_in_another_mount_namespace(self):
        self.need_mount_namespace()
        decoy = shutil.copy(LINKERS["x86"], self.directory / "ld.so")
        script = 'mount --bind "$0" "$1" && exec "$2"'
        self.check(self.start("unshare", "-rm", "sh", "-c", script, LINKERS["amd64"], decoy, with_linker(build("idle.c"), decoy)))

    def test_other_objects_are_skipped_and_logged(self):
        process = self.start(build("idle.c"))
        process.stdout.readline()
        done = rtldsig("scan", "-vv", "--pid", process.pid)
        self.assertRegex(done.stderr, r"libc.so.6: skipped: not the interpreter")
        self.assertIn("(active)", done.stdout)

    def test_process_that_is_gone_or_going(self):
        process = self.start("true")
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        self.assertIn("exited", rtldsig("scan", "--pid", process.pid, status=2).stderr)
        for delay in range(40):
            process = self.start("sleep", f"{delay / 2000}")
            done = rtldsig("scan", "--json", "--pid", process.pid, status=None)
            result = json.loads(done.stdout)
            if done.returncode:
                self.assertEqual((done.returncode, result["routines"]), (2, []))
                self.assertRegex(done.stderr, "exited")
            else:
                self.assertEqual(ranges(result), truth.routines("amd64"))

    def gdb_core(self, program):
        done = run("gdb", "-nx", "-batch", "-ex", "run", "-ex", "gcore core", "--args", program, "abort")
        return re.search(r"(?m)^0x\w+$", done.stdout)[0]

    def test_core_written_by_gdb(self):
        for arch in "amd64", "x86":
            slot = self.gdb_core(build("idle.c", arch=arch))
            self.assert_active(scan("--core", "core"), arch, slot)

    def test_core_written_by_the_kernel(self):
        def allow_core():
            resource.setrlimit(resource.RLIMIT_CORE, (resource.getrlimit(resource.RLIMIT_CORE)[1],) * 2)

        if not Path("/proc/sys/kernel/core_pattern").read_text().startswith("core"):
            self.skipTest("the kernel sends cores elsewhere")
        for arch in "amd64", "x86":
            slot = run(build("idle.c", arch=arch), "abort", status=-6, preexec_fn=allow_core).stdout
            (core,) = self.directory.glob("core*")
            self.assert_active(scan("--core", core), arch, slot)
            self.assertEqual(scan("--core", core)["path"], str(LINKERS[arch].resolve()))
            core.unlink()
            linker = Path(shutil.copy(LINKERS[arch], self.directory / "my linker"))
            slot = run(with_linker(build("idle.c", arch=arch), linker), "abort", status=-6, preexec_fn=allow_core).stdout
            (core,) = self.directory.glob("core*")
            self.assert_active(scan("--core", core), arch, slot)
            self.assertIn("use scan --core", rtldsig("scan", core, status=2).stderr)
            anonymous_linker.copy(LINKERS[arch], linker)
            self.assertIn("different build", rtldsig("scan", "--core", core, status=2).stderr)
            self.assertIn("truncated", rtldsig("scan", "--core", self.write("cut", core.read_bytes()[:20000]), status=2).stderr)
            core.unlink()
