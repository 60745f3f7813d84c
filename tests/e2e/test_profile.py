"""`rtldsig profile`, against counts that the test programs have by construction."""

import os
import pty
import re
import signal
import subprocess
from collections import Counter
from pathlib import Path

import callgraph
from support import *

NOW = {"LD_BIND_NOW": "1"}


def by_name(edges):
    named = Counter()
    for (caller, callee), value in edges.items():
        named[caller[1], callee[1]] += value
    return named


@needs_qemu_plugins
class Profiling(TestCase):
    arch = "amd64"
    options = ()

    def profile(self, *command, options=(), **more):
        self.output = fresh_directory() / "profile"
        self.done = rtldsig("profile", "-o", self.output, *self.options, *options, "--", *command, **more)
        graph = callgraph.read(self.output)
        self.calls, self.cost = by_name(graph.calls), by_name(graph.edge_cost)
        self.own = Counter({function[1]: cost for function, cost in graph.self_cost.items()})
        return graph

    def scenario(self, *arguments, **more):
        return self.profile(scenarios(self.arch), *arguments, **more)

    def assert_calls(self, expected):
        self.assertEqual({edge: self.calls[edge] for edge in expected}, expected)

    def assert_adds_up(self, *functions):
        """Outside a recursion, the calls to a function cost what it and its own calls do."""
        for function in functions:
            into = sum(cost for (_, callee), cost in self.cost.items() if callee == function)
            out = sum(cost for (caller, _), cost in self.cost.items() if caller == function)
            self.assertEqual(into, self.own[function] + out, function)

    def resolver_calls(self, caller):
        return sum(n for (source, callee), n in self.calls.items()
                   if source == caller and callee.startswith("_dl_runtime_resolve"))


class Scenarios:
    def test_calls(self):
        graph = self.scenario("calls")
        self.assert_calls({
            ("main", "calls"): 1, ("calls", "middle"): 9, ("middle", "leaf"): 27,
            ("calls", "jumper"): 4, ("jumper", "leaf"): 4, ("calls", "leaf"): 0,
            ("calls", "helper_add"): 5, ("calls", "helper_tail"): 6, ("helper_tail", "strtol"): 6,
            ("calls", "chosen_variant"): 8, ("calls", "fibonacci"): 1, ("fibonacci", "fibonacci"): 176,
            ("calls", "ping"): 1, ("ping", "pong"): 1000, ("pong", "ping"): 1000, ("step", "step"): 6})
        self.assertEqual(self.resolver_calls("calls"), 3)
        self.assertEqual(self.resolver_calls("helper_tail"), 1)
        self.assert_adds_up("main", "calls", "middle", "jumper", "helper_tail", "fibonacci")
        self.assertEqual(self.cost["calls", "ping"], self.own["ping"] + self.own["pong"])
        called = {callee for caller, callee in self.calls if caller == "calls" and "_dl_" not in callee}
        self.assertEqual(called, {"middle", "jumper", "helper_add", "helper_tail", "chosen_variant", "fibonacci", "ping", "step"},
                         "no stub or thunk is a node")
        binds = sum(self.resolver_calls(caller) for caller in self.own)
        self.assertRegex(self.done.stderr, rf"{binds} lazy binds, [\d.]+% of {graph.self_cost.total()} instructions")

    def test_instruction_counts(self):
        self.scenario("exact")
        self.assertEqual((self.own["ten"], self.own["many"]), (50, 5 * 3001))
        self.assertEqual(self.cost["exact", "ten"], 50 + 5 * 3001)

    def test_lazy_run_equals_eager_run(self):
        for arguments in ["calls"], ["longjmps"], ["signals"], ["plugins", library("helper.c", "-DCOPY", arch=self.arch)]:
            with self.subTest(arguments[0]):
                oracle = self.scenario(*arguments, env=NOW)
                self.assertIn("0 lazy binds", self.done.stderr)
                self.assertEqual(callgraph.faults(oracle, self.scenario(*arguments)), {})
                self.assertIn("false", callgraph.faults(oracle, self.scenario(*arguments, options=["--no-resolver"])))

    def test_inferred_resolver(self):
        self.scenario("calls", options=["--no-builtin"])
        self.assert_calls({("calls", "helper_add"): 5})
        self.assertIn("inferred", self.done.stderr)

    def test_threads(self):
        self.scenario("threads")
        self.assert_calls({("worker", "middle"): 240000, ("middle", "leaf"): 720000, ("worker", "helper_add"): 12})
        self.assert_adds_up("worker", "middle", "threads")

    def test_fork(self):
        self.scenario("forks")
        self.assert_calls({("middle", "leaf"): 3, ("forks", "jumper"): 1, ("in_child", "leaf"): 0})
        (path,) = self.output.parent.glob("profile.*")
        self.calls = by_name(callgraph.read(path).calls)
        self.assert_calls({("middle", "leaf"): 0, ("forks", "in_child"): 1, ("in_child", "leaf"): 11})

    def test_signals(self):
        self.scenario("signals")
        self.assert_calls({
            ("(signal)", "on_signal"): 5, ("signals", "on_signal"): 5, ("on_signal", "leaf"): 10,
            ("(signal)", "on_signal_escape"): 4, ("signals", "raise"): 9, ("(signal)", "on_fault"): 1,
            ("touch_then_call", "leaf"): 1, ("signals", "burn"): 1})
        self.assert_adds_up("main", "signals", "on_signal", "raise", "touch_then_call")

    def test_signals_at_any_moment(self):
        self.scenario("timer")
        rounds, ticks = map(int, self.done.stdout.split())
        self.assert_calls({
            ("(signal)", "on_tick"): ticks, ("timer", "middle"): rounds, ("middle", "leaf"): 3 * rounds,
            ("jumper", "leaf"): rounds, ("timer", "helper_tail"): rounds, ("helper_tail", "strtol"): rounds})
        self.assert_adds_up("timer", "middle", "helper_tail")

    def test_longjmp_out_of_a_recursion(self):
        self.scenario("longjmps")
        self.assert_calls({("descend", "descend"): 6, ("descend", "detour"): 12, ("descend", "burn"): 2, ("longjmps", "middle"): 1})
        self.assertLess(self.cost["descend", "detour"], self.own["burn"] / 4, "detour is left before burn runs")
        self.assert_adds_up("main", "longjmps")

    def test_exceptions(self):
        program = build("exceptions.cc", "-fno-reorder-blocks-and-partition", arch=self.arch)
        graph = self.profile(program)
        descend, detour = "game::descend(int)", "game::detour(int)"
        self.assert_calls({("main", descend): 3, (descend, detour): 3, (descend, descend): 21,
                           (descend, "game::burn()"): 3, ("game::thrower()", "game::tidy()"): 3})
        self.assertLess(self.cost[descend, detour], self.own["game::burn()"] / 4, "detour is left before burn runs")
        self.assert_adds_up("main")
        self.assertEqual(callgraph.faults(self.profile(program, env=NOW), graph), {})

    def test_dlopen_and_dlclose(self):
        self.scenario("plugins", library("helper.c", "-DCOPY", arch=self.arch), options=["--stats"])
        self.assert_calls({("plugins", "helper_tail"): 6, ("helper_tail", "strtol"): 6})
        self.assertEqual(self.resolver_calls("helper_tail"), 3)
        self.assertRegex(self.done.stderr, r" 3 .*% +unmapped")

    def test_profile_survives_any_end(self):
        for name, status in ("crashes", -signal.SIGSEGV), ("aborts", -signal.SIGABRT), ("killed", -signal.SIGKILL), ("execs", 7):
            with self.subTest(name):
                self.scenario(name, status=status)
                self.assert_calls({("main", name): 1, ("middle", "leaf"): 3})
                self.assert_adds_up("main", name)


class Amd64(Scenarios, Profiling):
    pass


class X86(Scenarios, Profiling):
    arch = "x86"


class Ppc32(Scenarios, Profiling):
    arch = "ppc32"


class Aarch64(Scenarios, Profiling):
    arch = "aarch64"


@unittest.skipUnless(os.environ.get("QEMU10_AARCH64"), "QEMU10_AARCH64 names no emulator")
class Aarch64UnderQemu10(Aarch64):
    options = ("--qemu", os.environ.get("QEMU10_AARCH64"))


class Command(Profiling):
    def test_other_ways_of_linking(self):
        for flags in ["-no-pie"], ["-fuse-ld=lld"], ["-fcf-protection", "-Wl,-z,ibtplt"], ["-fno-plt"], ["-fuse-ld=lld", "-Wl,-z,retpolineplt"]:
            with self.subTest(flags[0]):
                self.profile(scenarios("amd64", *flags), "calls")
                self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})
        self.profile(build("scenarios.c", SOURCE / "tests/programs/helper.c", "-static"), "calls")
        self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})

    def test_other_plts_of_ppc32(self):
        for flags in ["-fuse-ld=gold"], ["-mbss-plt", "-Wl,--bss-plt"]:
            with self.subTest(flags[0]):
                self.profile(scenarios("ppc32", *flags), "calls")
                self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})
                self.assertEqual(self.resolver_calls("calls"), 3)

    def test_resolver_that_leaves_by_a_plain_return(self):
        self.profile(with_plain_return(scenarios("x86")), "calls")
        self.assertIn("inferred", self.done.stderr)
        self.assert_calls({("calls", "helper_add"): 5, ("helper_tail", "strtol"): 6})

    def test_library_that_cannot_be_read_is_not_silent(self):
        descriptor = os.memfd_create("in memory")
        self.addCleanup(os.close, descriptor)
        os.write(descriptor, library("helper.c", "-DCOPY").read_bytes())
        self.scenario("plugins", f"/proc/self/fd/{descriptor}", pass_fds=[descriptor])
        self.assertEqual(self.done.stderr.count("cannot read /memfd:in memory"), 1)

    def test_under_an_auditor(self):
        self.scenario("calls", env={"LD_AUDIT": str(library("auditor.c")), "ASAN_OPTIONS": "verify_asan_link_order=0"})
        self.assert_calls({("calls", "helper_add"): 5, ("helper_tail", "strtol"): 6})
        self.assertTrue(any(callee.startswith("_dl_runtime_profile") for _, callee in self.calls))

    def test_sysroot(self):
        self.profile(scenarios("x86"), "calls", options=["--sysroot", "/usr/i686-linux-gnu"])
        self.assertIn("/usr/i686-linux-gnu/lib/libc.so.6", self.output.read_text())
        message = rtldsig("profile", "--sysroot", ".", "--", scenarios("ppc32"), status=2).stderr
        self.assertRegex(message, "ld.so.1 is missing.*--sysroot.*libc6-powerpc-cross")

    def test_nameless_functions_go_by_their_unwind_records(self):
        run("strip", "-o", "bare", scenarios())
        leaf, middle = (int(re.search(rf"(\w+) t {name}\n", run("nm", scenarios()).stdout)[1], 16) for name in ("leaf", "middle"))
        self.profile("./bare", "calls")
        self.assert_calls({(f"bare+{middle:#x}", f"bare+{leaf:#x}"): 27})

    def test_callgrind_annotate_reads_it(self):
        graph = self.scenario("calls")
        shown = run("callgrind_annotate", "--inclusive=yes", "--threshold=100", self.output, cwd="/")
        self.assertEqual(shown.stderr, "")
        self.assertRegex(shown.stdout, rf"{graph.self_cost.total():,} \(100.0%\) +PROGRAM TOTALS")
        self.assertRegex(shown.stdout, rf"{self.cost['main', 'calls']:,} .*scenarios.c:calls ")
        self.assertRegex(shown.stdout, r"helper_add\(1\);\n(.*\n)?.*=> .*helper.c:helper_add \(5x\)")

    def test_names_stay_text(self):
        odd = 'a"b\\N\x1b[1m\nfn=(1) x,y'
        shutil.copy(scenarios(), odd)
        run("strip", odd)
        self.profile("./" + odd, "calls", options=["--dot", "graph.dot"])
        self.assertNotIn("\x1b", self.done.stderr + self.output.read_text())
        self.assertNotIn("\nfn=(1) x", self.output.read_text())
        drawn = run("dot", "-Tsvg", "graph.dot").stdout
        self.assertIn("a&quot;b\\N", drawn)
        self.assertIn("_dl_runtime_resolve", drawn)

    def test_input_environment_and_status_pass_through(self):
        script = self.write("script", '#!/bin/sh\nread line; echo "$line $WORD $1 $LD_WORD"; exit 5\n', 0o755)
        self.profile(script, "-x", input="hello\n", env={"WORD": "a,b", "LD_WORD": "c"}, status=5)
        self.assertEqual(self.done.stdout, "hello a,b -x c\n")

    def test_signal_reaches_the_program(self):
        process = self.start(RTLDSIG, "profile", "-o", "out", "--", build("idle.c"), stderr=subprocess.DEVNULL)
        process.stdout.readline()
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual(by_name(callgraph.read(Path("out")).calls)["main", "fflush"], 1)

    def test_child_that_outlives_the_program(self):
        self.scenario("orphan")
        self.assertIn("still running", self.done.stderr)
        (path,) = self.output.parent.glob("profile.*")
        self.assertEqual(by_name(callgraph.read(path).calls)["in_child", "leaf"], 11)

    def test_sign_of_life_only_on_a_terminal(self):
        controller, terminal = pty.openpty()
        process = self.start(RTLDSIG, "profile", "--", build("idle.c"), stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(controller, 200).decode(), r"profiling: \d+ s")
        process.communicate("")
        self.profile("sleep", "2.3")
        self.assertNotIn("profiling:", self.done.stderr)

    def test_memory_does_not_follow_the_length_of_the_run(self):
        def peak_kilobytes(*command):
            return int(run("/usr/bin/time", "-f", "%M", *command).stderr.split()[-1])

        def share(name, scale):
            """QEMU 7.2 grows by itself, with every thread that has ever started."""
            program = [scenarios("x86"), name, scale]
            return (peak_kilobytes(RTLDSIG, "profile", "-o", "out", "--", *program) -
                    peak_kilobytes("qemu-i386", *program))

        # A peak varies by half a megabyte between runs; a stack kept for each thread adds fifty.
        for name, scale in ("calls", 2000), ("longjmps", 100), ("threads", 4):
            self.assertLess(share(name, 10 * scale) - share(name, scale), 3000, name)

    def test_emulator_trouble_says_what_to_do(self):
        def message(*options, **more):
            return rtldsig("profile", *options, "--", scenarios(), status=2, **more).stderr

        self.assertRegex(message(env={"PATH": "/nonexistent"}), "qemu-x86_64 was not found; install .*qemu-user")
        static = self.write("static", "#!/bin/sh\necho 'qemu: unknown option' >&2; exit 1\n", 0o755)
        self.assertRegex(message("--qemu", static), "no plugin support; install")
        self.assertRegex(message("--qemu", build("future_qemu.c", "-rdynamic")), "API version 99(.|\n)*install a QEMU 7.2 to 10")
        self.assertEqual(list(self.directory.glob("callgrind.*")), [])

    def test_unwritable_output_is_refused_before_the_run(self):
        done = rtldsig("profile", "-o", "missing/out", "--", "echo", "ran", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("cannot write missing/out", done.stderr)
        self.assertIn("No space left", rtldsig("profile", "-o", "/dev/full", "--", "true", status=2).stderr)
