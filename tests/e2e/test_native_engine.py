"""The native engine: against counts by construction, the Valgrind engine, and the program run alone."""

from stack_pointer import *


class Amd64(Scenarios, Stacks, Requests, Execs, Natively):
    pass


class Machine(Natively):
    def test_program_cannot_tell(self):
        script = self.write("script", "#!/nowhere\n", 0o755)
        for flags in [], ["-no-pie", "-fno-pie"]:
            for arguments in (["faults"], ["traps"], ["keeps_state"], ["uses_gs"], ["interrupts"], ["spawns", script], ["thread_execs"],
                              ["knows_itself"], ["limits_memory"], ["changes_code"], ["restarts", 20000]):
                command = build("machine.c", "-mno-red-zone", *flags), *arguments
                for options in [], *[["--trace-children=yes"]] * (arguments[0] in ("spawns", "thread_execs", "limits_memory")):
                    with self.subTest(f"{arguments[0]} {flags} {options}"):
                        self.profile(*command, options=options)
                        self.assertEqual(self.done.stdout, run(*command).stdout)
                        self.assertNotIn("partial", self.done.stderr)

    def test_rare_requests_to_the_kernel(self):
        for arguments in (["blocks_faults"], ["queues_faults"], ["dispatches_calls"], ["clears_handlers"], ["locks_memory"],
                          ["rewrites_code"], ["debugs_child"], ["unloads_while_busy", 1], ["kills_sharers", 0]):
            with self.subTest(arguments):
                command = build("corners.c"), *arguments
                self.profile(*command)
                self.assertEqual(self.done.stdout, run(*command).stdout)
                self.assertNotIn("partial", self.done.stderr)

    def test_child_that_is_killed_as_it_starts(self):
        self.profile(build("corners.c"), "kills_new_children", options=["-q", "--trace-children=yes"])
        self.assertEqual(self.done.stdout, "done\n")

    def test_child_in_the_same_memory_that_is_killed_from_outside(self):
        self.profile(build("corners.c"), "kills_sharers", 1, options=["-q"], status=2)
        self.assertEqual(self.done.stdout, "done\n")
        self.assertRegex(self.output.read_text(), "Partial: .*shares its memory was killed")

    def test_program_that_steps_itself_runs_on_uncounted(self):
        command = build("machine.c", "-mno-red-zone"), "steps_itself"
        self.profile(*command, status=2)
        self.assertEqual(self.done.stdout, run(*command).stdout)
        self.assertRegex(self.output.read_text(), "Partial: .*trap flag")

    def test_signals_at_random_points_change_no_result_and_no_count(self):
        program, rounds = build("rain.c", "-mno-red-zone"), 300000
        results = run(program).stdout.splitlines()[:2]
        self.assertRegex(results[0], f" {3 * rounds} {3 * rounds} 0$")

        def figures(seed):
            self.profile(program, seed)
            *found, last = self.done.stdout.splitlines()
            strays, ticks, places = map(int, last.split())
            self.assertEqual((found, strays, self.calls["(signal)", "on_tick"]), (results, 0, ticks))
            self.assertEqual((ticks > 20, places > 3), (bool(seed), bool(seed)))
            self.assertEqual((self.own["known"], self.own["(anonymous code)"]), (2 * (6 + 18 * rounds),) * 2)
            names = "compute", "choose", "mix", "mix_twice", "syscall", "known"
            return ([self.own[name] for name in names], [self.cost["work", name] for name in ("compute", "known")],
                    {edge: (calls, self.cost[edge]) for edge, calls in self.calls.items() if edge[0] in names})

        calm = figures(0)
        for seed in range(1, 41 if os.environ.get("FULL_SIZE") else 4):
            self.assertEqual(figures(seed), calm, seed)

    def test_cpu_level(self):
        for level, features in ("x86-64", "001"), ("x86-64-v2", "101"), ("x86-64-v3", "111"):
            if level != "x86-64-v3" or "avx2" in Path("/proc/cpuinfo").read_text():
                self.profile(build("machine.c", "-mno-red-zone"), "shows_cpu", options=["--cpu", level])
                self.assertEqual(self.done.stdout, features + "\n")
                self.assertIn(f"CPU: {level}\n", self.output.read_text())
        self.assertIn("--cpu needs --engine native", rtldsig("profile", "--engine=qemu", "--cpu=x86-64", "true", status=2).stderr)


class RealPrograms(Natively):
    def commands(self):
        self.write("text", (SOURCE / "harness/graph/tally.h").read_text() * 40)
        return (["/bin/bzip2", "-c", "text"], ["/bin/objdump", "-d", "/bin/true"], [build("exceptions.cc")],
                ["/usr/bin/python3", "-S", "-c", "sorted(str(i * i) for i in range(5000))"])

    def figures(self, graph):
        return graph.self_cost, graph.calls, graph.edge_cost

    def test_counts_repeat_and_equal_those_of_the_plain_rule(self):
        """The check also makes the cache small, so that it is flushed again and again."""
        options = ["--clean-env", "--env", "PYTHONHASHSEED=1"]
        for command in self.commands():
            with self.subTest(command[0]):
                plain = self.profile(*command, options=options, env={"RTLDSIG_SELF_CHECK": "1"})
                self.assertEqual(self.figures(self.profile(*command, options=options)), self.figures(plain))

    def test_lazy_run_equals_eager_run_on_a_stripped_linker(self):
        command = with_linker("/bin/objdump", stripped_linker()), "-d", "/bin/true"
        oracle = self.profile(*command, env=NOW)
        self.assertEqual(callgraph.faults(oracle, self.profile(*command, env=LAZY)), {})
        self.assertIn("false", callgraph.faults(oracle, self.profile(*command, options=["--no-resolver"])))

    @unittest.skipUnless((BUILD / "rtldsig-amd64-linux").exists(), "the build has no Valgrind engine")
    def test_equal_to_the_valgrind_engine(self):
        """The system's libraries choose code by the processor and by addresses, and so are left out."""
        def own_code(counter, owner):
            return {key: value for key, value in counter.items() if not re.match(r"ld-|lib(c|m|gcc_s)\.so|vgpreload", owner(key)[0])}

        for command in self.commands()[:3]:
            with self.subTest(command[0]):
                ours = self.profile(*command, env=NOW)
                rtldsig("profile", "--engine", "valgrind", "-o", "theirs", "--", *command, env=NOW)
                theirs = callgraph.read(Path("theirs"))
                self.assertEqual(*(own_code(graph.self_cost, lambda function: function) for graph in (ours, theirs)))
                self.assertEqual(*(own_code(own_code(graph.calls, lambda edge: edge[0]), lambda edge: edge[1]) for graph in (ours, theirs)))
