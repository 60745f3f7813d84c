"""What must hold under every engine: regions, sizes, and programs that get in a profiler's way."""

import re

from profiling import *

# FULL_SIZE=1 runs the sizes that the manual gives.
DIVISOR = 1 if os.environ.get("FULL_SIZE") else 20


class Any:
    def unruly(self, *arguments, **more):
        return self.profile(build("unruly.c"), *arguments, **more)

    def children(self):
        return [by_name(callgraph.read(path).calls) for path in self.output.parent.glob("profile.*")]

    def test_toggle_collect(self):
        self.profile(build("regions.c"), "twice")
        whole = self.cost["twice", "work"]
        graph = self.profile(build("regions.c"), "twice", options=["--toggle-collect=w?rk*", "--toggle-collect=absent"])
        self.assertEqual(graph.self_cost.total(), whole)
        self.assert_calls({("twice", "work"): 2, ("work", "work"): 8, ("work", "leaf"): 10, ("twice", "leaf"): 0, ("main", "twice"): 1})
        self.assertEqual(re.findall(r"no function matches --toggle-collect=(\w+)", self.done.stderr), ["absent"])
        graph = self.profile(build("regions.c"), "twice", options=["--toggle-collect=work", "--collect-atstart=yes"])
        self.assertEqual((self.own["work"], self.calls["twice", "leaf"]), (0, 2))

    def test_separate_threads(self):
        rtldsig("profile", *self.options, "--separate-threads=yes", "-o", "out", "--", build("regions.c"), "threads")
        leaves = {path.name: by_name(callgraph.read(path).calls)["work", "leaf"] for path in self.directory.iterdir()}
        self.assertEqual(leaves, {"out-01": 1, "out-02": 10, "out-03": 20})
        self.assertIn("\nthread: 3\n", Path("out-03").read_text())

    def test_dump_instr(self):
        program = build("regions.c")
        self.profile(program, "twice", options=["--dump-instr=yes"])
        listing = run("objdump", "-d", "--no-show-raw-insn", "--disassemble=burn", program).stdout
        expected = {int(address, 16) for address in re.findall(r"^ +(\w+):", listing, re.M)}
        costs = callgraph.instruction_costs(self.output, "burn")
        self.assertEqual(set(costs), expected)
        self.assertEqual((min(costs.values()), costs.total()), (2, self.own["burn"]))
        self.assertIn(max(costs.values()), (20000, 10000), "its loop, which may be unrolled")

    def test_live_threads(self):
        self.unruly("live_threads", 200)
        self.assert_calls({("worker", "leaf"): 200})

    def test_short_threads(self):
        self.unruly("short_threads", 10_000 // DIVISOR)
        self.assert_calls({("worker", "leaf"): 10_000 // DIVISOR})

    def test_forks(self):
        self.unruly("forks", 1000 // DIVISOR)
        self.assertEqual([calls["in_child", "leaf"] for calls in self.children()], [1] * (1000 // DIVISOR))

    def test_deep_recursion(self):
        depth = 10_000_000 // DIVISOR
        self.unruly("deep", depth, **with_limits(STACK=(1 << 29, None)))
        self.assert_calls({("descend", "descend"): depth})
        self.assert_adds_up("deep")

    def test_many_functions_and_handlers(self):
        count = 50_000 // DIVISOR * (1 if DIVISOR == 1 else 8)
        self.write("many.s", "".join(f".type f{i},@function\nf{i}: ret\n.size f{i},1\n" for i in range(count)) +
                   ".globl all, table\nall:\n" + "".join(f"call f{i}\n" for i in range(count)) + "ret\n.data\ntable:\n" +
                   "".join(f".quad f{i}\n" for i in range(300)) + '.section .note.GNU-stack,"",@progbits\n')
        self.write("main.c", """#include <signal.h>
            void all(void); extern void (*table[])(int);
            int main(void) {
                all(); signal(SIGUSR1, table[0]);
                for (int i = 1; i < 300; i++) signal(SIGUSR2, table[i]);
                return raise(SIGUSR1);
            }""")
        run("gcc", "-o", "many", "main.c", "many.s")
        self.profile("./many")
        self.assert_calls({("(signal)", "f0"): 1, **{("all", f"f{i}"): 1 for i in range(count)}})

    def test_rewritten_code(self):
        self.unruly("rewrites", 100_000 // DIVISOR)
        self.assert_calls({("rewrites", "(anonymous code)"): 100_000 // DIVISOR})
        self.assertEqual(self.own["(anonymous code)"], 2 * 100_000 // DIVISOR)

    def test_many_signals(self):
        self.unruly("signals", 100_000 // DIVISOR)
        self.assert_calls({("(signal)", "on_signal"): 100_000 // DIVISOR})

    def test_child_has_its_profile_whatever_the_parent_gave_up(self):
        as_root = ["changes_user", "new_namespace"] if run("unshare", "-p", "true", status=None).returncode == 0 else []
        for name in "daemonises", "closes_all", "lowers_limits", *as_root:
            with self.subTest(name):
                self.unruly(name)
                self.assertEqual([calls["in_child", "leaf"] for calls in self.children()], [1])
                self.assertNotIn("partial", self.done.stderr)

    def test_program_may_raise_its_limit(self):
        self.unruly("raises_limit", **with_limits(NOFILE=(100, 2000)))
        self.assertEqual(self.done.stdout, "100\n")

    def test_crashed_child_is_partial(self):
        self.unruly("child_crashes")
        (child,) = self.output.parent.glob("profile.*")
        self.assertRegex(child.read_text(), "killed by (SIGSEGV|a signal) in child_crashes")
        rtldsig("report", "--check", child, status=1)
        self.assertNotIn("Partial", self.output.read_text())
        self.assertIn(f"{child}: partial", rtldsig("report", "--check", self.output, status=1).stderr)

    def test_limit_stops_the_counting_and_not_the_program(self):
        script = "nest() { [ $1 = 0 ] || (nest $(($1 - 1)); :); echo $1; }; nest 9"
        done = rtldsig("profile", *self.options, "-o", "out", "--", "sh", "-c", script, status=2, **with_limits(FSIZE=(5 << 20, None)))
        self.assertEqual(done.stdout.split(), list("0123456789"))
        self.assertIn("ulimit -f", done.stderr)
        self.assertRegex(rtldsig("profile", *self.options, "--", "true", status=2, **with_limits(FSIZE=(1000, None))).stderr, "ulimit -f")

    def test_processes_in_turn_fit_under_a_limit(self):
        self.unruly("forks", 30, **with_limits(FSIZE=(6 << 20, None)))
        self.assertEqual([calls["in_child", "leaf"] for calls in self.children()], [1] * 30)

    def test_lost_file_of_a_child_gives_status_2(self):
        self.write("dir/keep", "")
        script = "rm -r dir; (true); mkdir dir"
        self.assertIn("cannot write", rtldsig("profile", *self.options, "-o", "dir/out", "--", "sh", "-c", script, status=2).stderr)

    def test_clean_environment(self):
        def total(**variables):
            return self.profile(build("regions.c"), "twice", options=["--clean-env"], env=variables).self_cost.total()

        self.assertEqual(total(), total(ONE_MORE="x" * 77, LANG="de_DE.UTF-8"))
        self.profile("env", options=["--clean-env", "--env", "A=b=c", "--env", "TZ=CET"], env={"SECRET": "1"})
        lines = {line for line in self.done.stdout.splitlines() if not line.startswith("LD_PRELOAD=")}
        self.assertEqual(lines, {"A=b=c", "TZ=CET", "LC_ALL=C", "PATH=/usr/local/bin:/usr/bin:/bin"})

    def test_objects_with_no_section_headers(self):
        bare = {}
        for name, original in ("linker", stripped_linker()), ("library", library("helper.c", "-DCOPY")):
            contents = bytearray(original.read_bytes())
            contents[40:48], contents[60:64] = bytes(8), bytes(4)
            bare[name] = self.write(original.name, bytes(contents), 0o755)
        program = with_linker(scenarios(), bare["linker"])
        oracle = self.profile(program, "plugins", bare["library"], env=NOW)
        graph = self.profile(program, "plugins", bare["library"], env=LAZY, options=["-v"])
        self.assert_calls({("plugins", "helper_tail"): 6, ("helper_tail", "strtol"): 6})
        self.assertEqual(callgraph.faults(oracle, graph), {})
        self.assertRegex(self.done.stderr, rf"{bare['linker']}: _dl_runtime_resolve_xsave matches")

    def test_unrecognised_linker_is_logged(self):
        self.scenario("calls", options=["-v", "--no-builtin", "--no-infer"])
        self.assertIn("unrecognised", self.done.stderr)
        self.assertIn("number of binds is unknown", self.done.stderr)

    def test_users_patterns_and_module(self):
        patterns = rtldsig("learn", LINKERS["amd64"]).stdout
        for options in ["--patterns", "/dev/stdin"], ["--patterns", "/dev/stdin", "--plugin", BUILD / ".libs/librtldsig.so"]:
            self.scenario("calls", options=["-v", "--stats", "--no-builtin", "--no-infer", *options], input=patterns)
            self.assert_calls({("calls", "helper_add"): 5})
            self.assertEqual(len(re.findall("_dl_runtime_resolve_fxsave matches", self.done.stderr)), 1)


class Native(Any, Natively):
    pass


class Valgrind(Any, UnderValgrind):
    pass


@needs_qemu_plugins
class Qemu(Any, Profiling):
    options = ("--engine", "qemu")

    def test_option_that_needs_requests_is_refused(self):
        for option in "--instr-atstart=no", "--collect-atstart=no":
            self.assertRegex(rtldsig("profile", *self.options, option, "--", "true", status=2).stderr, option + ".*use --toggle-collect")
