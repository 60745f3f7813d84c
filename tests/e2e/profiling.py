"""What the profiler's tests share, and the scenarios that every engine and machine must pass."""

import resource
import signal
from collections import Counter

import callgraph
from support import *

TRIPLETS.update(arm="arm-linux-gnueabihf", armel="arm-linux-gnueabi", riscv64="riscv64-linux-gnu",
                ppc64le="powerpc64le-linux-gnu")

# Both runs get one variable of the same length and first letters, which is all that getenv looks at.
NOW, LAZY = {"LD_BIND_NOW": "1"}, {"LD_BIND_NOX": "1"}


def with_limits(**limits):
    def apply():
        for name, (soft, hard) in limits.items():
            which = getattr(resource, "RLIMIT_" + name)
            resource.setrlimit(which, (soft, hard or resource.getrlimit(which)[1]))
    return {"preexec_fn": apply}


def by_name(edges):
    named = Counter()
    for (caller, callee), value in edges.items():
        named[caller[1], callee[1]] += value
    return named


class Profiling(TestCase):
    arch = "amd64"
    options = ()
    flags = ()

    def profile(self, *command, options=(), **more):
        self.output = fresh_directory() / "profile"
        self.done = rtldsig("profile", "-o", self.output, *self.options, *options, "--", *command, **more)
        graph = callgraph.read(self.output)
        self.calls, self.cost = by_name(graph.calls), by_name(graph.edge_cost)
        self.own = Counter({function[1]: cost for function, cost in graph.self_cost.items()})
        return graph

    def scenario(self, *arguments, **more):
        return self.profile(scenarios(self.arch, *self.flags), *arguments, **more)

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


@unittest.skipUnless((BUILD / "native-runtime.so").exists(), "the build has no native engine")
class Natively(Profiling):
    options = ("--engine", "native")


@unittest.skipUnless((BUILD / "rtldsig-amd64-linux").exists(), "the build has no Valgrind engine")
class UnderValgrind(Profiling):
    options = ("--engine", "valgrind")


@needs_qemu_plugins
class UnderQemu(Profiling):
    options = ("--engine", "qemu")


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
                self.assertEqual(callgraph.faults(oracle, self.scenario(*arguments, env=LAZY)), {})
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
        graph = self.profile(program, env=LAZY)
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
        # Where aarch64's libc checks branch targets, the linker maps its code a second time.
        self.assertRegex(self.done.stderr, rf" {'[34]' if self.arch == 'aarch64' else 3} .*% +unmapped")

    def test_library_with_no_path_has_names(self):
        descriptor = os.memfd_create("in memory")
        self.addCleanup(os.close, descriptor)
        os.write(descriptor, library("helper.c", "-DCOPY", arch=self.arch).read_bytes())
        self.scenario("plugins", f"/proc/self/fd/{descriptor}", pass_fds=[descriptor])
        self.assert_calls({("plugins", "helper_tail"): 6})

    def test_root_is_the_entry_point(self):
        graph = self.scenario("calls")
        (root,) = {caller for caller, _ in graph.calls} - {callee for _, callee in graph.calls}
        self.assertEqual((root[1], callgraph.in_linker(root)), ("_start", True))
        self.assertEqual(graph.calls[root, ("scenarios", "_start")], 1)

    def test_profile_survives_any_end(self):
        for name, status in ("crashes", -signal.SIGSEGV), ("aborts", -signal.SIGABRT), ("killed", -signal.SIGKILL), ("execs", 7):
            with self.subTest(name):
                self.scenario(name, status=status)
                self.assert_calls({("main", name): 1, ("middle", "leaf"): 3})
                self.assert_adds_up("main", name)
                if status < 0:
                    cause = f"killed by {signal.Signals(-status).name} in " + ("crashes" if name == "crashes" else "")
                    self.assertIn(cause, self.done.stderr)
                    self.assertIn(cause, self.output.read_text())
        self.assertRegex(self.done.stderr, "/bin/sh; add --trace-children=yes.*\n$")
