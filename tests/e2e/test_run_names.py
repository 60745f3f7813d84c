"""The names, lines and inlined functions in the profile of a run."""

import re

from profiling import *
from test_names import compiled, needs, places, symbolize

JAVA = """class Spin {
    static int spin(int n) { int s = 0; while (n-- > 0) s = s * 31 ^ n; return s; }
    public static void main(String[] none) {
        int sum = 0;
        for (int i = 0; i < 10000; i++) sum += spin(10000);
        System.out.println(sum == 1 ? 0 : ProcessHandle.current().pid());
    }
}"""


def positions_in(profile, program):
    """For each address of the program that ran, its places from the innermost: (file name, line)."""
    texts, links, names, found = {"0": ""}, {"0": []}, {}, {}
    current, chain = {}, []
    for line in profile.read_text().splitlines():
        if match := re.match(r"c?(ob|f[lie])=(\(\d+\)) ?(.*)", line):
            kind = match[1][0]
            name = names.setdefault((kind, match[2]), match[3])
            if line[0] != "c":
                current[kind] = name
        elif line.startswith("fn="):
            chain = []
        elif match := re.match(r"#.* text:? (\d+) (.*)", line):
            texts[match[1]] = Path(match[2]).name
        elif match := re.match(r"#.* link:? (\d+) \d+ (\d+) (\d+) (\d+)$", line):
            links[match[1]] = [("", texts[match[3]], int(match[4]))] + links[match[2]]
        elif match := re.match(r"#.* in:? (\d+)$", line):
            chain = links[match[1]]
        elif line.startswith("0x") and current["o"] == str(program):
            address, number = line.split()[:2]
            found[address] = places([("", Path(current["f"]).name, int(number))] + chain)
    return found


class Cases:
    def generated(self, *arguments):
        self.profile(build("generated.c"), *arguments)
        for path in self.done.stdout.split():
            os.unlink(path)

    def check_child(self):
        (path,) = self.output.parent.glob("profile.*")
        self.assertEqual({function[1]: cost for function, cost in callgraph.read(path).self_cost.items()}["inner"], 6)

    def test_listed_before_it_runs(self):
        self.generated("early")
        self.assertEqual([self.own[name] for name in ("outer", "inner", "second")], [10, 10, 21])
        self.assertEqual((self.calls["outer", "inner"], self.cost["outer", "inner"]), (5, 10))
        self.assertIn("took the address of earlier code", self.done.stderr)
        self.check_child()

    def test_function_that_follows_another_needs_no_guess(self):
        self.generated("neighbours")
        self.assertEqual((self.own["first"], self.own["second"]), (8, 6))
        self.assertNotIn("warning", self.done.stderr)

    def test_address_used_again_by_code_that_starts_alike(self):
        """The first call of each is under way before the change is seen."""
        self.generated("in-turn")
        for nops in range(3):
            self.assertAlmostEqual(self.own[f"turn{nops}"], 100 * (3 + nops), delta=5)
            calls = sum(n for (caller, callee), n in self.calls.items() if callee == f"turn{nops}" and "turn" not in caller)
            self.assertAlmostEqual(calls, 100, delta=1)

    def test_listed_late(self):
        self.generated("late")
        self.assertEqual([self.own[name] for name in ("outer", "inner", "second")], [10, 10, 21])
        self.assertEqual((self.calls["outer", "inner"], self.cost["outer", "inner"]), (5, 10))
        self.assertIn("inclusive costs may be wrong", self.done.stderr)
        self.check_child()

    def test_moved_text_keeps_its_names(self):
        for way in "mmap", "mremap":
            self.generated(way, "copy")
            self.assertEqual(self.own["moved"], 10, way)

    def test_other_code_in_its_place_does_not_get_them(self):
        for way in "mmap", "mremap":
            self.generated(way, "other")
            self.assertEqual((self.own["moved"], self.own["(anonymous code)"]), (0, 15), way)

    def test_file_in_another_root(self):
        """The new root has no /proc, and outside it the same path leads to another file."""
        if run("unshare", "-Ur", "true", status=None).returncode:
            self.skipTest("needs user namespaces")
        outside = self.directory / "plugin.so"
        inside = Path(f"root{outside}")
        inside.parent.mkdir(parents=True)
        for path, name in (inside, "right"), (outside, "wrong"):
            run("gcc", "-shared", "-nostdlib", "-Wl,-z,separate-code", "-o", path, self.write("plugin.c", f"void {name}(void) {{}}"))
        for way in "mmap", "mprotect":
            done = run("unshare", "-Ur", RTLDSIG, "profile", "-q", *self.options, "-o", "out", "--", build("other_root.c"), outside, way)
            self.assertEqual((by_name(callgraph.read(Path("out")).calls)["main", "right"], done.stderr), (1, ""), way)

    def test_more_files_than_descriptors(self):
        paths = [shutil.copy(library("plugin.c"), f"./{i}.so") for i in range(60)]
        graph = self.profile(build("plugins.c"), *paths, **with_limits(NOFILE=(50, 50)))
        self.assertEqual({path for path, name in graph.self_cost if name == "caller"}, {Path(path).name for path in paths})

    @needs("llvm-symbolizer")
    def test_lines_and_inlined_chains(self):
        program = compiled("g++")
        self.profile(program, options=["--dump-instr=yes"])
        found = positions_in(self.output, program)
        self.assertEqual(list(found.values()), list(map(places, symbolize(program, list(found)))))
        self.assertGreater(max(map(len, found.values())), 2)

    def test_toggle_that_exists_only_inlined(self):
        done = rtldsig("profile", *self.options, "-o", "out", "--toggle-collect=*::total", "--", compiled("g++"))
        self.assertIn("total exists only inlined", done.stderr)


class Valgrind(Cases, UnderValgrind):
    @needs("i686-linux-gnu-gcc")
    def test_padding_of_new_assemblers_on_i386(self):
        source = 'int main(void) { __asm__(".byte 0x2e, 0x8d, 0x74, 0x26, 0, 0x2e, 0x8d, 0xb4, 0x26, 0, 0, 0, 0"); }'
        run("i686-linux-gnu-gcc", "-O2", "-fcf-protection=none", "-o", "app", self.write("app.c", source))
        self.profile("./app")
        self.assertEqual(self.own["main"], 4)


class Qemu(Cases, UnderQemu):
    pass


class Native(Cases, Natively):
    def generated_costs(self, *command):
        """Runs a program that prints its process id."""
        graph = self.profile(*command)
        os.unlink(f"/tmp/perf-{self.done.stdout.strip()}.map")
        costs = Counter({name: cost for (path, name), cost in graph.self_cost.items() if path == "???"})
        self.assertLess(costs["(anonymous code)"], costs.total() / 10)
        return costs

    @needs("node")
    def test_node(self):
        costs = self.generated_costs("node", "--perf-basic-prof", "-p",
                                     "function spin(n) { let s = 0; while (n--) s ^= n; return s } spin(1e7); process.pid")
        self.assertIn("spin", costs.most_common(1)[0][0])

    @needs("java", "javac")
    def test_java(self):
        run("javac", self.write("Spin.java", JAVA))
        costs = self.generated_costs("java", "-XX:+UnlockDiagnosticVMOptions", "-XX:+DumpPerfMapAtExit", "-Xbatch", "Spin")
        self.assertGreater(costs["int Spin.spin(int)"], 10**8)
