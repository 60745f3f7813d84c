"""Scenarios for the two engines that follow the stack pointer, and hear a program's requests."""

import re

from profiling import *

COROUTINES = 10_000 if os.environ.get("FULL_SIZE") else 500
needs_i386 = unittest.skipUnless((BUILD / "rtldsig-x86-linux").exists(), "the build has no Valgrind engine for i386")


@functools.cache
def go_program(arch):
    output = fresh_directory() / "goroutines"
    run("go", "build", "-o", output, SOURCE / "tests/programs/goroutines.go", env={"GOARCH": arch, "CGO_ENABLED": "0", "GOCACHE": str(SCRATCH / "go")})
    return output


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

    def test_moved_stack_keeps_its_callers(self):
        self.stacks("moves_while_parked")
        self.assert_calls({("outer", "inner"): 1, ("inner", "burn"): 1, ("outer", "burn"): 1})
        self.assert_adds_up("outer", "inner")
        self.assertNotIn("warning", self.done.stderr)

    @unittest.skipUnless(shutil.which("go"), "Go is not installed")
    def test_goroutines_keep_their_callers(self):
        """Their stacks grow and shrink, they change threads, and a signal preempts them."""
        self.profile(go_program({"amd64": "amd64", "x86": "386"}[self.arch]))
        self.assert_calls({("main.worker", "main.outer"): 8, ("main.deep", "main.leaf"): 8})
        self.assertGreater(self.cost["main.outer", "main.deep"], self.own["main.leaf"])
        self.assertGreater(self.cost["main.worker", "main.outer"], self.own["main.leaf"])
        self.assertNotIn("may be wrong", self.done.stderr)

    def test_guess_is_told(self):
        self.stacks("swaps_contents")
        self.assertIn("inclusive costs may be wrong", self.output.read_text())

    def test_calls_on_ever_higher_stacks(self):
        self.stacks("climbs", 20)
        self.assertGreater(self.cost["main", "climbs"], self.own["burn"])

    def test_return_below_its_call(self):
        self.stacks("borrowed_prologue")
        self.assertEqual(self.cost["call_in_frame", "burn"], self.own["burn"])
        self.assert_adds_up("main", "borrowed_prologue", "call_in_frame")
        self.assertNotIn("may be wrong", self.done.stderr)

    def test_large_frame_is_no_change_of_stack(self):
        program = build("stacks.c", arch=self.arch)
        self.assertIn("large_switch.cold", run("nm", program).stdout)
        self.stacks("large_frames")
        self.assert_calls({("large_frames", "large_switch"): 70, ("large_switch.cold", "rarely"): 10})
        self.assert_adds_up("main", "large_frames")


class Requests:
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

    def test_stop_inside_a_toggled_function(self):
        self.profile(build("regions.c"), "stops_inside", options=["--toggle-collect=pauses"])
        self.assertEqual((self.own["work"], self.own["leaf"]), (0, 0))
        self.assertGreater(self.own["pauses"], 0)

    def test_printed_lines_are_shown(self):
        self.profile(build("regions.c"), "prints")
        self.assertEqual(re.findall(r"progress (\d+) of all", self.done.stderr), [str(i) for i in range(300)])

    def test_run_that_counts_nothing_says_so(self):
        for option in "--collect-atstart=no", "--instr-atstart=no":
            self.assertIn("nothing was counted", rtldsig("profile", *self.options, "-q", "-o", "empty", option, "true").stderr)


class Execs:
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
