"""The names, lines and inlined functions in the profile of a run."""

import re

from profiling import *
from test_names import compiled, needs, places, symbolize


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
        for way in self.ways_to_replace:
            self.generated(way, "other")
            self.assertEqual((self.own["moved"], self.own["(anonymous code)"]), (0, 15), way)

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
    ways_to_replace = "mmap", "mremap"


class Qemu(Cases, UnderQemu):
    ways_to_replace = ("mmap",)


class Native(Cases, Profiling):
    options = ("--engine", "native")
    ways_to_replace = "mmap", "mremap"
