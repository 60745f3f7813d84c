"""`rtldsig callgrind` and `symbols`, with the real Valgrind, perf and gdb on a stripped linker."""

import re
import resource
import shlex
import signal
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import callgraph
import truth
import variants
from support import *
from test_trace import linker_with_dispatch_stubs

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
            self.assertIn("did not take effect", profile([*FIXED, "--no-builtin", "--no-infer"], [program, "calls"]).log)
            self.assertIn("nothing was bound lazily", profile(FIXED, [program, "calls"], EAGER).log)
        self.assertIn("did not take effect", profile(FIXED, [scenarios("x86"), "calls"], {"XDG_CACHE_HOME": "/dev/null"}).log)

    def test_says_when_valgrind_passes_over_the_debug_file(self):
        self.write("bin/valgrind", f'#!/bin/sh\nrm -r "$XDG_CACHE_HOME"\nexec {shutil.which("valgrind")} "$@"\n', 0o755)
        env = {"PATH": f"{self.directory}/bin:{os.environ['PATH']}", "XDG_CACHE_HOME": str(self.directory / "cache")}
        self.assertIn("did not read the debug file", profile(FIXED, [scenarios("x86"), "calls"], env).log)

    def test_linker_with_no_section_headers(self):
        linker = self.write("ld-linux.so.2", variants.without_sections(LINKERS["x86"]), 0o755)
        log = profile(FIXED, [with_linker(scenarios("x86"), linker), "calls"]).log
        self.assertRegex(log, r"^rtldsig: .*no section headers.*rtldsig profile.*\n$")

    def test_dispatch_stubs(self):
        options, linker = linker_with_dispatch_stubs()
        command = with_linker(scenarios(), linker), "calls"
        fixed = profile([*FIXED, *options], command)
        self.assertEqual(callgraph.faults(profile(PLAIN, command, EAGER), fixed), {})
        self.assertIn((linker.name, "_dl_runtime_resolve_avx_opt"), fixed.self_cost)

    def functions(self, *options, env={}):
        """Of a stripped program on a stripped linker, where only debug files give names."""
        graph = profile([*FIXED, *options], [self.directory / "app", 1], {"HOME": str(self.directory / "home"), **env})
        self.assertEqual(graph.log, "")
        names = {name for _, name in graph.self_cost}
        self.assertTrue(any(name.startswith("_dl_runtime_resolve") for name in names))
        return names & {"main", "_dl_relocate_object"}

    def strip_program_and_linker(self):
        """Returns the linker's real debug file, made to fit the copy."""
        linker, debug = self.directory / "lib/ld-linux-x86-64.so.2", self.directory / "ld.debug"
        linker.parent.mkdir()
        run("objcopy", "-R", ".note.gnu.build-id", "-R", ".debug_*", truth.system_debug_file(), debug)
        run("objcopy", "-R", ".gnu_debuglink", stripped_linker(), linker)
        run("objcopy", f"--add-gnu-debuglink={debug}", linker)
        shutil.copy(build("rebind.c", f"-Wl,--dynamic-linker={linker}"), "app")
        theirs = self.directory / "theirs" / self.directory.relative_to("/") / "app.debug"
        theirs.parent.mkdir(parents=True)
        run("objcopy", "--only-keep-debug", "app", theirs)
        run("objcopy", "--strip-all", f"--add-gnu-debuglink={theirs}", "app")
        return debug

    def test_users_own_debug_files_are_still_read(self):
        debug = self.strip_program_and_linker()
        option = "--extra-debuginfo-path=theirs"
        before = sorted(Path("theirs").rglob("*"))
        self.assertEqual(self.functions(), set())
        self.assertEqual(self.functions(option), {"main"})
        self.assertEqual(self.functions(env={"VALGRIND_OPTS": f"--callgrind:{option[2:]}"}), {"main"})
        self.assertEqual(self.functions("--debug-dir", "theirs"), {"main"})
        self.assertEqual(sorted(Path("theirs").rglob("*")), before)
        self.write("home/.valgrindrc", option)
        self.write(f"theirs{self.directory}/lib/ld.debug", debug.read_bytes())
        self.assertEqual(self.functions(), {"main", "_dl_relocate_object"})

    def test_debuginfod_comes_first(self):
        debug = self.strip_program_and_linker()
        self.write("bin/debuginfod-find", f'#!/bin/sh\n[ -e "{debug}" ] && echo "{debug}"\n', 0o755)
        env = {"DEBUGINFOD_URLS": "file:///nonexistent", "PATH": f"{self.directory}/bin:{os.environ['PATH']}"}
        self.assertEqual(self.functions(env=env), {"_dl_relocate_object"})
        debug.unlink()
        self.assertEqual(self.functions(env=env), set())

    def test_finds_the_profile_however_it_was_named(self):
        home = {"HOME": str(self.directory / "home"), "RANK": "[7]"}
        self.write("home/.valgrindrc", "--callgrind-out-file=from-home --memcheck:callgrind-out-file=no")
        self.write(".valgrindrc", "-q\r\n--callgrind:callgrind-out-file=rc.%q{RANK}.%n.%%p\r\n")
        for options, name in [([], "rc.[[]7].?.%p"), (["--callgrind:callgrind-out-file=a.%p", "--separate-threads=yes"], "a.*-01"),
                              (["--callgrind-out-file=b", "--instr-atstart=no"], "b"), (["--callgrind-out-file=/dev/null"], ".valgrindrc")]:
            self.assertEqual(rtldsig("callgrind", *options, "--", build("rebind.c", arch="x86"), 1, env=home).stderr, "")
            self.assertTrue(list(self.directory.glob(name)))

    def test_lost_profile_gives_status_2(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

        self.assertIn("cut short", rtldsig("callgrind", "--", "true", status=2, preexec_fn=small_disk).stderr)
        self.assertIn("--trace-children=yes", rtldsig("callgrind", "--", "env", "true", status=2).stderr)
        self.assertIn("cut short", rtldsig("callgrind", "--", "sh", "-c", "trap '' XFSZ; (ulimit -f 8); :", status=2).stderr)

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


UCLIBC = {arch: path for path, (arch, _) in truth.corpus().items() if "uClibc" in path.name and arch in ("amd64", "x86")}


@unittest.skipUnless(UCLIBC, "CORPUS has no linker of uClibc")
class UClibc(TestCase):
    def test_trace_callgrind_and_symbols(self):
        for arch, path in UCLIBC.items():
            linker = self.write(path.name, path.read_bytes(), 0o755)
            flags = "-nostdlib", "-Wl,--hash-style=both,--allow-shlib-undefined"
            helper = library("helper.c", *flags, arch=arch)
            program = build("no_libc.c", helper, *flags, f"-Wl,-e,start,--dynamic-linker={linker}", arch=arch)
            (bind,) = map(json.loads, rtldsig("trace", "--json", "--", program).stderr.splitlines())
            self.assertEqual((bind["symbol"], bind["object"], bind["stack"][0]["function"]), ("helper_add", str(helper), "count_to"))
            edge = (program.name, "count_to"), (helper.name, "helper_add")
            self.assertEqual((profile(PLAIN, [program]).calls[edge], profile(FIXED, [program]).calls[edge]), (6, 7))
            rtldsig("symbols", "-o", "debug", linker)
            exported = re.findall(r"(?m)^(\w+) (\w+) T (\w+)$", run("nm", "-DS", linker).stdout)
            self.assertEqual({name[:2] for name in truth.symbols("debug", r"\w+")}, {(name, int(at, 16)) for at, _, name in exported})


@needs_qemu_plugins
class OurProfiler(TestCase):
    """Every difference from Callgrind between named functions is of a kind that docs/profile.md lists."""

    def check(self, *command):
        # Both emulate a processor, and libc chooses its string functions by the model.
        env = {**LAZY, "QEMU_CPU": "Haswell,-rtm,-hle,check=off"}
        rtldsig("profile", "--engine", "qemu", "-o", "ours", "--", *command, env=env)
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
        env = {"HOME": str(self.directory), "XDG_CACHE_HOME": str(self.directory / "it's here")}
        return shlex.split(rtldsig("symbols", "--for", tool, program, env=env).stdout)

    def test_printed_options_work_for_callgrind(self):
        command = scenarios("x86"), "calls"
        fixed = profile([*PLAIN, *self.options_for("callgrind", command[0])], command)
        self.assertEqual(callgraph.faults(profile(PLAIN, command, EAGER), fixed), {})

    def test_perf(self):
        """Every page fault is a sample, and the program takes one in each function that we look for."""
        program = with_linker(build("page_faults.c"), stripped_linker())
        home = {"HOME": str(self.directory)}
        record = "perf", "record", "-o", "samples", "-e", "page-faults:u", "-c", "1"
        if run(*record, "true", env=home, status=None).returncode:
            self.skipTest("the kernel forbids perf")
        # In a root with no /sys, perf succeeds and records nothing.
        if not run("perf", "script", "-i", "samples", "-F", "ip", env=home, status=None).stdout.strip():
            self.skipTest("perf records no samples here")
        run(*record, program, env=home)
        program.unlink()  # so its names can come only from perf's own cache
        report = "report", "-i", "samples", "--stdio", "--sort", "dso,symbol"
        self.assertNotIn("_dl_runtime_resolve", run("perf", *report, env=home).stdout)
        cached = sorted(Path(".debug").rglob("*"))
        after = run("perf", *self.options_for("perf", stripped_linker()), *report, env=home).stdout
        for name in r"ld-linux.*_dl_runtime_resolve_", r"ld-linux.*_dl_fixup", "touch_fresh_page":
            self.assertRegex(after, name)
        self.assertEqual(sorted(Path(".debug").rglob("*")), cached)

    def test_gdb(self):
        program = with_linker(build("idle.c"), stripped_linker())
        table = int(re.search(r"\(PLTGOT\) +(\w+)", run("readelf", "-d", program).stdout)[1], 16)
        ((_, main, _),) = truth.symbols(program, "main")
        slot = table + 2 * 8 - main
        script = "-nx", "-batch", "-ex", "break main", "-ex", "run", "-ex", f"info symbol *(long *)((char *)main + {slot})", program
        self.assertNotIn("_dl_runtime_resolve", run("gdb", *script).stdout)
        self.assertRegex(run("gdb", *self.options_for("gdb", program), *script).stdout, r"_dl_runtime_resolve_\w+ in section .text")
        self.write(".gdbinit", "set debug-file-directory /mine:/usr/lib/debug\n")
        self.assertIn(" /mine:/usr/lib/debug:", self.options_for("gdb", program)[1])
