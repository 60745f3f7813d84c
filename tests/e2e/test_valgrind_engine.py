"""The Valgrind engine, against counts by construction and against Callgrind."""

import re

from profiling import *

COROUTINES = 10_000 if os.environ.get("FULL_SIZE") else 500
needs_i386 = unittest.skipUnless((BUILD / "rtldsig-x86-linux").exists(), "the build has no Valgrind engine for i386")


class Stacks:
    def stacks(self, *arguments, **more):
        return self.profile(build("stacks.c", arch=self.arch), *arguments, **more)

    def assert_coroutines(self, count):
        self.assert_calls({("body", "step"): 3 * count, ("step", "yield"): 3 * count, ("yield", "swapcontext"): 3 * count,
                           ("resume", "swapcontext"): 4 * count})
        self.assertEqual({callee for caller, callee in self.calls if caller == "swapcontext"} & {"body", "yield", "resume"}, set())
        self.assert_adds_up("step", "yield", "resume")
        self.assertLess(self.cost["body", "step"], 500 * count + 3000, "it is not charged for burn, or for the others")

    def test_coroutines(self):
        for name, count in ("coroutines", COROUTINES), ("nested", 20):
            with self.subTest(name):
                self.stacks(name, count)
                self.assert_coroutines(count)
                self.assert_adds_up("main", "schedule")

    def test_coroutine_that_moves_between_threads(self):
        self.stacks("migrates")
        self.assert_coroutines(1)

    def test_alternate_signal_stack(self):
        self.stacks("alternate", 100)
        self.assert_calls({("(signal)", "on_signal"): 200, ("alternate", "descend"): 200, ("alternate", "burn"): 1})
        self.assert_adds_up("main", "alternate", "descend", "on_signal")

    def test_handler_may_change_the_mask_that_it_returns_to(self):
        program = build("masking.c", arch=self.arch)
        self.profile(program)
        self.assertEqual(self.done.stdout, "01\n11\n")

    def test_longjmp_in_a_program_with_no_symbols(self):
        program = build("stacks.c", "-static", arch=self.arch)
        names = {f"bare+{int(address, 16):#x}": name for address, name in re.findall(r"(\w+) t (\w+)", run("nm", program).stdout)}
        run("strip", "-o", "bare", program)
        self.profile("./bare", "jumps_out", 9)
        cost = {(names.get(caller), names.get(callee)): value for (caller, callee), value in self.cost.items()}
        self.assertLess(cost["recurse", "detour"], cost["recurse", "burn"] / 20, "detour is left before burn runs")


class Amd64(Scenarios, Stacks, UnderValgrind):
    pass


@needs_i386
class X86(Scenarios, Stacks, UnderValgrind):
    arch = "x86"


class AgainstCallgrind(UnderValgrind):
    def callgrind(self, *command, options=()):
        rtldsig("callgrind", "-q", "--callgrind-out-file=theirs", *options, "--", *command)
        return callgraph.read(Path("theirs"))

    def test_regions(self):
        for name, option in (("twice", "--toggle-collect=work"), ("toggles", "--collect-atstart=no"), ("instruments", "--instr-atstart=no")):
            with self.subTest(option):
                theirs = self.callgrind(build("regions.c"), name, options=[option])
                ours = self.profile(build("regions.c"), name, options=[option])
                self.assertEqual(+ours.self_cost, +theirs.self_cost)
                self.assert_calls({(name, "work"): 2 if name == "twice" else 1})

    def test_dumps(self):
        self.callgrind(build("regions.c"), "dumps")
        self.profile(build("regions.c"), "dumps")
        for suffix, leaves in (".1", 2), (".2", 3), ("", 4):
            ours = callgraph.read(Path(f"{self.output}{suffix}"))
            self.assertEqual(by_name(ours.calls)["work", "leaf"], leaves)
        self.assertEqual(+callgraph.read(Path(f"{self.output}.1")).self_cost, +callgraph.read(Path("theirs.1")).self_cost)
        self.assertIn("Client Request: second\\x0afn=x", Path(f"{self.output}.2").read_text())

    def test_real_programs(self):
        self.write("text", (SOURCE / "harness/graph/tally.h").read_text() * 40)
        # Debian's `valgrind` is a script that adds to the environment, and so to the count.
        callgrind = shutil.which("valgrind.bin") or "valgrind", "--tool=callgrind", "--callgrind-out-file=theirs"
        # The size of the environment aligns the stack, and so chooses the paths of string functions.
        self.profile("env")
        their_padding, our_padding = ({"PAD": "x" * (9000 - len(shown))} for shown in (run(*callgrind, "env").stdout, self.done.stdout))
        for command in ["/bin/bzip2", "-c", "text"], ["/bin/objdump", "-d", "/bin/ls"], [build("exceptions.cc")]:
            with self.subTest(command[0]):
                run(*callgrind, *command, env=their_padding)
                theirs, ours = callgraph.read(Path("theirs")), self.profile(*command, env=our_padding)
                print(f"# {command[0]}: {ours.self_cost.total()} instructions, and Callgrind {theirs.self_cost.total()}")
                self.assertAlmostEqual(ours.self_cost.total() / theirs.self_cost.total(), 1, delta=1e-4)
                self.assert_same_functions(ours, theirs)

    def assert_same_functions(self, ours, theirs):
        """But for the kinds of difference that docs/profile.md lists."""
        def plain(function):
            return function[0], function[1].split("@")[0]

        their_costs, their_calls = Counter(), Counter()
        for function, cost in theirs.self_cost.items():
            their_costs[plain(function)] += cost
        for (caller, callee), calls in theirs.calls.items():
            their_calls[plain(caller), plain(callee)] += calls
        seen_otherwise = {function for edge in set(ours.calls) ^ set(their_calls) for function in edge}
        seen_otherwise |= {function for edge in ours.calls if ".cold" in edge[1][1] for function in edge}
        compared = {function for function in set(ours.self_cost) & set(their_costs)
                    if function not in seen_otherwise and not callgraph.in_linker(function) and not re.search("getenv|str|mem|_Exit", function[1])}
        self.assertEqual({f: ours.self_cost[f] for f in compared}, {f: their_costs[f] for f in compared})
        edges = [edge for edge in ours.calls if set(edge) <= compared]
        self.assertEqual({edge: ours.calls[edge] for edge in edges}, {edge: their_calls[edge] for edge in edges})
        print(f"# {len(compared)} functions and {len(edges)} edges agree")
        self.assertGreater(len(compared), 30)


class Exec(UnderValgrind):
    def tree(self, *command, **more):
        """The command of each file, by its name with PID for the number."""
        self.profile(*command, options=["--trace-children=yes"], **more)
        return sorted((re.sub(r"\.\d+", ".PID", path.name), Path(re.search(r"^cmd: +(\S+)", path.read_text(), re.M)[1]).name)
                      for path in self.output.parent.iterdir())

    def test_script_behind_env(self):
        script = self.write("script", '#!/usr/bin/env sh\necho "$0 $1"\nexec true\n', 0o755)
        self.assertEqual(self.tree(script, "a b"), [("profile", "env"), ("profile.PID.exec1", "sh"), ("profile.PID.exec2", "true")])
        self.assertEqual(self.done.stdout, f"{script} a b\n")
        for name in "env", "sh", "true":
            self.assertRegex(self.done.stderr, rf"(?m)^  .*\b{name}\b")

    def test_make_and_a_compiler(self):
        self.write("Makefile", "all: a.o b.o\n%.o: %.s\n\t/usr/bin/gcc -c $<\n")
        for name in "ab":
            self.write(name + ".s", "nop\n")
        programs = Counter(program for name, program in self.tree("make", "-j2") if name.endswith("exec1"))
        self.assertEqual(programs, {"gcc": 2, "as": 2})
        self.assertTrue(Path("b.o").exists())

    @needs_i386
    def test_amd64_program_starts_an_i386_one(self):
        self.tree("env", scenarios("x86"), "calls")
        (path,) = self.output.parent.glob("*.exec1")
        self.assertEqual(by_name(callgraph.read(path).calls)["calls", "helper_add"], 5)

    def test_other_ways_to_exec(self):
        program = shutil.copy(build("unruly.c"), "unruly")
        for arguments in ["execs_at", "unruly"], ["execs_descriptor", "unruly"], ["execs_memory", "unruly"], ["execs_itself"]:
            with self.subTest(arguments[0]):
                self.assertEqual(self.tree("./" + program, *arguments, "shows_name"), [("profile", "unruly"), ("profile.PID.exec1", "renamed")])
                self.assertEqual(self.done.stdout, "renamed\n")
                self.profile("./" + program, *arguments, "shows_name")
                self.assertEqual(self.done.stdout, "renamed\n")

    def test_program_that_cannot_be_followed_still_runs(self):
        Path(shutil.copy("/bin/echo", "privileged")).chmod(0o4755)
        self.tree("env", "./privileged", "ran", status=2)
        self.assertEqual(self.done.stdout, "ran\n")
        self.assertRegex(self.done.stderr, "privileged has no profile: .*gains rights")

    def test_next_program_inherits_what_it_would_by_itself(self):
        command = "sh", "-c", "ulimit -Sn 77; ulimit -Ss 4096; exec sh -c 'ulimit -Sn; ulimit -Ss; exec env'"
        self.profile(*command)
        self.assertEqual(self.done.stdout, run(*command).stdout)
        self.tree(*command)
        self.assertEqual(self.done.stdout.split()[:2], ["77", "4096"])
        self.assertNotIn("VALGRIND", self.done.stdout)


class Setting(UnderValgrind):
    def test_options_for_another_tool_do_no_harm(self):
        self.write(".valgrindrc", "--leak-check=full\n")
        self.scenario("calls", env={"VALGRIND_OPTS": "--track-origins=yes", "VALGRIND_LIB": "/nowhere", "HOME": str(self.directory)})
        self.assert_calls({("middle", "leaf"): 27})

    def test_needs_nothing_of_the_installed_valgrind(self):
        home = self.directory / "a b:c"
        shutil.copytree(BUILD / ".libs", home / ".libs", ignore=shutil.ignore_patterns("*.a", "*.o", "qemu*"))
        for name in "rtldsig", "vgpreload_core-amd64-linux.so":
            shutil.copy(BUILD / name, home if name == "rtldsig" else home / ".libs")
        done = run(home / "rtldsig", "profile", "-q", "-o", "out", "--", "/bin/echo", "ran", env={"PATH": "/nowhere"})
        self.assertEqual((done.stdout, done.stderr), ("ran\n", ""))
        self.assertIn("valgrind", Path("out").read_text())

    def test_run_that_counts_nothing_says_so(self):
        for option in "--collect-atstart=no", "--instr-atstart=no":
            self.assertIn("nothing was counted", rtldsig("profile", "-q", "-o", "empty", option, "true").stderr)

    def test_needs_no_temporary_directory(self):
        self.profile("cat", "/proc/self/cmdline", env={"TMPDIR": "/nowhere"})
        self.assertTrue(self.done.stdout.endswith("cat\0/proc/self/cmdline\0"))

    def test_failure_of_the_core_is_told(self):
        script = self.write("script", "#!/nowhere\n", 0o755)
        self.profile("sh", "-c", f"{script}; true", status=2)
        self.assertRegex(self.done.stderr, "EXEC FAILED(.|\n)*cut short: Valgrind failed in execve")

    def test_handler_that_mends_a_fault_unforeseen_is_told_of(self):
        self.profile(build("unruly.c"), "mends_fault", 1)
        self.assertNotIn("warning", self.done.stderr)
        self.profile(build("unruly.c"), "mends_fault", 0, status=None)
        self.assertIn("stale registers", self.done.stderr)

    def test_instruction_that_valgrind_lacks_is_named(self):
        self.profile(build("unruly.c"), "uses_avx512", status=-signal.SIGILL)
        self.assertRegex(self.done.stderr, r"does not know the instruction vpaddd .*62 f1 7d 48 fe c0\) in uses_avx512; try --engine qemu")
        self.profile(build("unruly.c"), "traps", status=-signal.SIGILL)
        self.assertNotIn("does not know", self.done.stderr)
        self.assertIn("killed by SIGILL in traps", self.done.stderr)

    def test_functions_that_share_a_name_stay_apart(self):
        for name in "ab":
            self.write(name + ".c", f"static void same(void) {{}}\nvoid {name}(void) {{ same(); }}\n")
        self.write("main.c", "void a(void), b(void); int main(void) { a(); b(); }")
        run("gcc", "-o", "twins", "main.c", "a.c", "b.c")
        self.profile("./twins")
        self.assertEqual(len(set(re.findall(r"fn=\((\d+)\) same\n", self.output.read_text()))), 2)
