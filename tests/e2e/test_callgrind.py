"""`rtldsig callgrind` and `symbols`, with the real Valgrind, perf and gdb on a stripped linker."""

import shlex
import signal
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import callgraph
import truth
import variants
from support import *

# The two runs get environments of one size, so that their stacks and strings are aligned alike.
EAGER, LAZY = ({name: "1", "PYTHONHASHSEED": "0"} for name in ("LD_BIND_NOW", "LD_BIND_OFF"))
PLAIN, FIXED = ["valgrind", "--tool=callgrind"], [RTLDSIG, "callgrind"]


def profile(tool, command, env=LAZY):
    output = fresh_directory() / "out"
    done = run(*tool, "-q", f"--callgrind-out-file={output}", "--", *command, env=env)
    graph = callgraph.read(output)
    graph.log = done.stderr
    return graph


class Callgrind(TestCase):
    def check(self, *command, env={}):
        with ThreadPoolExecutor(2) as pool:
            oracle, plain, fixed = pool.map(lambda run: profile(run[0], command, {**run[1], **env}),
                                            [(PLAIN, EAGER), (PLAIN, LAZY), (FIXED, LAZY)])
        self.assertEqual(callgraph.faults(oracle, fixed), {})
        self.assertNotIn("rtldsig", fixed.log)
        self.assertIn("missing", callgraph.faults(oracle, plain))

    def test_objdump(self):
        self.check(with_linker("/usr/bin/objdump", stripped_linker()), "-d", "/bin/true")

    def test_python(self):
        python = with_linker("/usr/bin/python3", stripped_linker())
        self.check(python, "-S", "-c", "print(sum(map(float, range(99))))", env={"PYTHONHOME": "/usr"})

    def test_i386(self):
        self.check(scenarios("x86"), "calls")

    def test_any_debuglink(self):
        for name in None, "../" * 12 + str(self.directory / "escaped"), "/a b/c", "ld.so":
            with self.subTest(name):
                linker = fresh_directory() / "ld-linux.so.2"
                contents = name and name.encode().ljust((len(name) + 4) // 4 * 4, b"\0") + b"\1\2\3\4"
                add = ["--add-section", f".gnu_debuglink={self.write('link', contents)}"] if name else []
                run("objcopy", "-R", ".gnu_debuglink", LINKERS["x86"], linker)
                run("objcopy", *add, linker)
                self.check(with_linker(scenarios("x86"), linker), "calls")
                self.assertFalse((self.directory / "escaped").exists())

    def test_inferred_routines(self):
        command = scenarios("x86"), "calls"
        self.assertEqual(callgraph.faults(profile(PLAIN, command, EAGER), profile([*FIXED, "--no-builtin"], command)), {})

    def test_under_an_auditor(self):
        program = with_linker(scenarios("amd64", f"-Wl,--audit={library('auditor.c')}"), stripped_linker())
        calls = {(a[1], b[1]): n for (a, b), n in profile(FIXED, [program, "calls"]).calls.items()}
        self.assertEqual(calls["calls", "helper_add"], 5)

    def test_concurrent_runs_share_the_cache(self):
        env = {**LAZY, "XDG_CACHE_HOME": str(self.directory)}
        with ThreadPoolExecutor(6) as pool:
            logs = [graph.log for graph in pool.map(lambda _: profile(FIXED, [scenarios("x86"), "calls"], env), range(6))]
        self.assertEqual(logs, [""] * 6)
        (cached,) = [path for path in self.directory.rglob("*") if path.is_file()]
        cached.write_text("damaged")
        self.assertEqual(profile(FIXED, [scenarios("x86"), "calls"], env).log, "")

    def test_says_when_the_fix_did_not_take_effect(self):
        for program in scenarios("x86"), with_linker(scenarios(), stripped_linker()):
            for options in ["--extra-debuginfo-path=/nonexistent"], ["--no-builtin", "--no-infer"]:
                self.assertIn("did not take effect", profile([*FIXED, *options], [program, "calls"]).log)
            self.assertIn("nothing was bound lazily", profile(FIXED, [program, "calls"], EAGER).log)
        self.assertIn("did not take effect", profile(FIXED, [scenarios("x86"), "calls"], {"XDG_CACHE_HOME": "/dev/null"}).log)

    def test_says_when_a_traced_child_has_another_linker(self):
        self.assertIn("did not take effect", profile([*FIXED, "--trace-children=yes"], ["env", scenarios("x86"), "calls"]).log)

    def test_missing_valgrind_or_program(self):
        self.assertIn("install valgrind", rtldsig("callgrind", "--", "/bin/true", env={"PATH": "/nonexistent"}, status=2).stderr)
        self.assertIn("not found", rtldsig("callgrind", "--", "no-such-program", status=127).stderr)

    def test_input_environment_status_and_signals_pass_through(self):
        done = rtldsig("callgrind", "-q", "sh", "-c", 'read line; echo "$line $WORD"; exit 5', input="a\n", env={"WORD": "b"}, status=5)
        self.assertEqual(done.stdout, "a b\n")
        process = self.start(*FIXED, "-q", "--", build("idle.c"))
        process.stdout.readline()
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)


@needs_qemu_plugins
class OurProfiler(TestCase):
    """Every difference from Callgrind between named functions is of a kind that docs/profile.md lists."""

    def check(self, *command):
        # Both emulate a processor, and libc chooses its string functions by the model.
        env = {**LAZY, "QEMU_CPU": "Haswell,-rtm,-hle,check=off"}
        rtldsig("profile", "-o", "ours", "--", *command, env=env)
        ours, theirs = callgraph.read(Path("ours")).program_edges(), Counter()
        for edge, calls in profile(FIXED, command, env).program_edges().items():
            theirs[tuple((library, name.split("@")[0]) for library, name in edge)] += calls
        named = {function for edge in ours for function in edge} & {function for edge in theirs for function in edge}

        def through_nameless(edges, caller):
            reached = {callee for source, callee in edges if source == caller and callee not in named}
            for _ in range(2):
                reached |= {callee for source, callee in edges if source in reached and source not in named}
            return reached

        equal = 0
        for edge in {edge for edge in {*ours, *theirs} if set(edge) <= named}:
            caller, callee = edge
            if ours.get(edge, 0) == theirs[edge]:
                equal += 1
            elif callee[1] == "__unregister_atfork":
                self.assertEqual(ours[edge] + 1, theirs[edge], "once more, for Valgrind's own preloaded library")
            elif edge not in ours:
                self.assertIn(callee, through_nameless(ours, caller), f"{edge}: after a tail call to a nameless function")
            elif not caller[1].startswith("__mempcpy"):  # which jumps into the middle of memcpy
                self.assertEqual(theirs[edge], 0, edge)
                self.assertIn(callee, through_nameless(theirs, caller), f"{edge}: through a stub that Callgrind shows")
        print(f"# {command[0]}: {equal} edges agree")
        self.assertGreater(equal, 100)

    def test_objdump(self):
        self.check("objdump", "-d", "/bin/true")

    def test_cxx_program(self):
        self.check(build("exceptions.cc"))


class Symbols(TestCase):
    def test_debug_file_names_the_routines(self):
        for arch, linker in LINKERS.items():
            with self.subTest(arch):
                rtldsig("symbols", "-o", "out.debug", linker)
                self.assertEqual(truth.symbols("out.debug"), truth.routines(arch))
                link = linker.read_bytes()[anonymous_linker.section(linker, ".gnu_debuglink")]
                crc = zlib.crc32(Path("out.debug").read_bytes())
                self.assertIn(link[-4:], (b"", crc.to_bytes(4, "big" if arch == "ppc32" else "little")))
                self.assertLess(Path("out.debug").stat().st_size, 8192)
                rtldsig("symbols", self.write("bare", variants.without_sections(linker)))
                self.assertEqual(truth.symbols("bare.debug"), truth.routines(arch))
        rtldsig("symbols", "-o", "out.debug")
        self.assertEqual(truth.symbols("out.debug", r"_dl_\w*fixup"), truth.symbols(truth.system_debug_file(), r"_dl_\w*fixup"))

    def test_real_debug_information_is_never_overwritten(self):
        real = truth.system_debug_file()
        copy = self.write(real.relative_to("/usr/lib/debug"), real.read_bytes())
        for options in ["-o", copy], ["--for", "gdb", "-o", "."]:
            self.assertIn("will not overwrite", rtldsig("symbols", *options, status=2).stderr)
        self.assertEqual(copy.read_bytes(), real.read_bytes())

    def test_nothing_is_written_without_a_trampoline(self):
        self.assertIn("no-lazy-binding", rtldsig("symbols", MUSL, status=1).stderr)
        self.assertEqual(list(self.directory.iterdir()), [])

    def options_for(self, tool, program):
        return shlex.split(rtldsig("symbols", "--for", tool, program, env={"XDG_CACHE_HOME": str(self.directory / "it's here")}).stdout)

    def test_printed_options_work_for_callgrind(self):
        command = scenarios("x86"), "calls"
        fixed = profile([*PLAIN, *self.options_for("callgrind", command[0])], command)
        self.assertEqual(callgraph.faults(profile(PLAIN, command, EAGER), fixed), {})

    def test_perf(self):
        program = with_linker(build("rebind.c"), stripped_linker())
        home = {"HOME": str(self.directory)}
        if run("perf", "record", "-o", "samples", "-e", "cpu-clock:u", "true", env=home, status=None).returncode:
            self.skipTest("the kernel forbids perf")
        run("perf", "record", "-o", "samples", "-e", "cpu-clock:u", "env", "LD_BIND_NOT=1", program, 1000000, env=home)
        report = "report", "-i", "samples", "--stdio", "--sort", "dso,symbol"
        self.assertNotIn("_dl_runtime_resolve", run("perf", *report, env=home).stdout)
        after = run("perf", *self.options_for("perf", program), *report, env=home).stdout
        self.assertRegex(after, r"ld-linux.*_dl_runtime_resolve_")
        self.assertIn("_dl_fixup", after)

    def test_gdb(self):
        program = with_linker(build("idle.c"), stripped_linker())
        script = "-nx", "-batch", "-ex", "break main", "-ex", "run", "-ex", "info symbol ((long *)&_GLOBAL_OFFSET_TABLE_)[2]", program
        self.assertNotIn("_dl_runtime_resolve", run("gdb", *script).stdout)
        self.assertRegex(run("gdb", *self.options_for("gdb", program), *script).stdout, r"_dl_runtime_resolve_\w+ in section .text")
