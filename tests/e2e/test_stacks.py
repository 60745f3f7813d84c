"""What a tally's ledger records under every engine: whole stacks, and system calls."""

from profiling import *


class Any:
    def stacks(self, *command, options=(), **more):
        self.graph = self.profile(*command, options=["--stacks", *options], **more)
        return self.folded(self.output)

    def folded(self, path):
        rtldsig("report", "--folded", "folded", path)
        stacks = Counter()
        for line in Path("folded").read_text().splitlines():
            stack, cost = line.rsplit(" ", 1)
            stacks[tuple(stack.split(";"))] += int(cost)
        self.assertFalse([stack for stack in stacks if "(estimated)" in stack])
        self.assertEqual(stacks.total(), callgraph.read(path).self_cost.total())
        return stacks

    def paths(self):
        return build("paths.c", arch=self.arch)

    def alone(self, *arguments):
        """The cost of `work`, and of what is inlined in it, in a run that has one path and no stacks."""
        self.profile(self.paths(), *arguments)
        (work,) = (f for f in json.loads(rtldsig("report", "--json", self.output).stdout)["functions"] if f["name"] == "work")
        return work["self"], {inlined["name"]: inlined["self"] for inlined in work["inlined"]}

    @staticmethod
    def beneath(stacks, *path):
        return sum(cost for stack, cost in stacks.items() if "main" in stack and stack[stack.index("main") + 1:][:len(path)] == path)

    def test_each_path_has_its_true_cost(self):
        stacks = self.stacks(self.paths(), "cd", 50, 100)
        for path, name in ("cheap", "left"), ("dear", "right"):
            own, inlined = self.alone(path[0], 50, 100)
            self.assertEqual(self.beneath(stacks, path, "work"), own)
            self.assertEqual({name: self.beneath(stacks, path, "work", name) for name in ("left", "right")},
                             {name: inlined.get(name, 0) for name in ("left", "right")})

    def test_brief_calls_are_sampled_and_it_says_so(self):
        stacks = self.stacks(self.paths(), "cd", 200000, 1)
        self.assertIn("divided among inlined functions by samples", self.done.stderr)
        own, inlined = self.alone("c", 200000, 1)
        self.assertEqual(self.beneath(stacks, "cheap", "work"), own)
        self.assertAlmostEqual(self.beneath(stacks, "cheap", "work", "left") / inlined["left"], 1, places=2)

    def test_recursion_is_folded(self):
        stacks = self.stacks(self.paths(), "r")
        self.assertEqual({stack[stack.index("even"):] for stack in stacks if "even" in stack},
                         {("even",), ("even", "odd"), ("even", "cheap"), ("even", "cheap", "work"), ("even", "cheap", "work", "left")})
        self.assertEqual(self.beneath(stacks, "even"), self.cost["main", "even"])

    def test_stacks_agree_with_the_graph(self):
        """Self costs come from the counts of blocks, and those of stacks from the clock."""
        program = scenarios(self.arch, "-g0")
        for name in "calls", "longjmps", "signals", "threads", "forks", "timer":
            with self.subTest(name):
                stacks = self.stacks(program, name)
                names = Counter(function[1] for function in self.graph.self_cost)
                own = {function[1]: cost for function, cost in self.graph.self_cost.items() if function[0] == "scenarios" and names[function[1]] == 1}
                self.assertEqual({name: sum(cost for stack, cost in stacks.items() if stack[-1] == name) for name in own}, own)
                for child in self.output.parent.glob("profile.*"):
                    self.assertGreater(self.beneath(self.folded(child), "forks", "in_child"), 0)

    def test_past_the_limit_a_dear_stack_still_gets_its_callees(self):
        stacks = self.stacks(self.paths(), "t")
        self.assertIn("more than 100000 different stacks", self.output.read_text())
        self.assertAlmostEqual(self.beneath(stacks, "later", "late", "dear", "work") / self.cost["dear", "work"], 1, places=2)

    def test_dumps_regions_and_a_crash_add_up(self):
        stacks = self.stacks(self.paths(), "cd", 2, 100, options=["--toggle-collect=dear"])
        self.assertEqual(self.beneath(stacks, "dear"), stacks.total())
        self.stacks(self.paths(), "cd", 2, 100, options=["--dump-after=work"])
        dumps = [self.folded(Path(f"{self.output}.{part}")) for part in (1, 2, 3, 4)]
        self.assertEqual([bool(self.beneath(dump, "cheap", "work")) for dump in dumps], [True, False, True, False])
        self.stacks(scenarios(self.arch), "killed", status=-signal.SIGKILL)

    def test_waiting_is_told(self):
        self.profile(self.paths(), "s", options=["--toggle-collect=sleeps"])
        self.assertIn("went to the kernel or waiting", self.done.stderr)
        self.profile(self.paths(), "sd", 1, 1, options=["--toggle-collect=dear"])
        self.assertNotIn("waiting", self.done.stderr)

    def test_system_calls(self):
        self.profile(self.paths(), "s", options=["--collect-systime=yes"])

        def inclusive(event):
            return {f["name"]: f["inclusive"] for f in json.loads(rtldsig("report", "--json", "--event", event, self.output).stdout)["functions"]}

        self.assertEqual([inclusive("sysCount")[name] for name in ("asks", "sleeps", "main")], [100, 1, 101])
        self.assertGreaterEqual(inclusive("sysTime")["sleeps"], 599)
        instructions = inclusive("Ir")["asks"]
        self.profile(self.paths(), "s")
        self.assertEqual(instructions, self.cost["main", "asks"])


class Native(Any, Natively):
    def test_coroutines_have_stacks_of_their_own(self):
        stacks = self.stacks(build("stacks.c"), "coroutines", 20)
        self.assertEqual(sum(cost for stack, cost in stacks.items() if "step" in stack), self.cost["body", "step"])
        self.assertFalse([stack for stack in stacks if "step" in stack and "main" in stack])


class Valgrind(Any, UnderValgrind):
    pass


class Qemu(Any, UnderQemu):
    arch = "aarch64"
