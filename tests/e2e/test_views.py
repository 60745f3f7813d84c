"""Callers, inlined functions, source, stacks and causes, against planted changes and files with known sums."""

import re

from support import *

# main runs 10, and 40 in a library's at(), inlined in parse(), inlined in main. That also calls work.
CHAINS = """creator: rtldsig 1
desc: Trigger: Client Request: warm
desc: Thread name: pool
thread: 2
# rtldsig: assessed
events: Ir
# rtldsig: text 1 parse(int)
# rtldsig: text 2 app.c
# rtldsig: text 3 at
# rtldsig: link 1 1 0 2 3
# rtldsig: link 2 3 1 2 2
ob=/app
fl=app.c
fn=(1) main
# rtldsig: inclusive 100
3 10
# rtldsig: in 1
cfn=(2) work
calls=5 1
2 50
# rtldsig: in 2
fi=/usr/include/c++/12/vector
900 40
fn=(2)
1 50
{}totals: 100
"""
STACKS = "# rtldsig: at 0 1 0 0 0 0 0 10 2 40\n# rtldsig: at 1 2 1 2 2 5 0 50\n"

# main sorts at two lines, for 20 and for 70 in strcmp.
SORTS = """creator: rtldsig 1
# rtldsig: assessed
events: Ir
# rtldsig: text 1 app.c
ob=/app
fl=app.c
fn=(1) main
cob=/lib/libc.so.6
cfl=???
cfn=(2) qsort
calls=2 0
4 100
ob=/lib/libc.so.6
fl=???
fn=(2)
0 10
cfn=(3) strcmp
calls=9 0
0 90
fn=(3)
0 90
# rtldsig: at 0 1 0 0 0 0
# rtldsig: at 1 2 0 1 4 1 0 5
# rtldsig: at 1 3 0 0 0 2 0 20
# rtldsig: at 3 2 0 1 9 1 0 5
# rtldsig: at 1 3 0 0 0 7 0 70
totals: 100
"""


class Views(TestCase):
    def report(self, *options, stacks="", **more):
        return rtldsig("report", *options, self.write("out", CHAINS.format(stacks)), **more).stdout

    def test_summary(self):
        summary = self.report()
        self.assertIn("thread 2 (pool), dump 1: warm", summary)
        self.assertRegex(summary, r"main \(app\)\n +40.0% +90.0% +parse\(int\) \(inlined\)")
        self.assertRegex(summary, r"40.0% +app.c:2 +parse\(int\) in main \(app\) => at")

    def test_own_callers_behind_a_library(self):
        profile = self.write("sorts", SORTS)
        shown = rtldsig("report", "--function", "strcmp", profile).stdout
        self.assertRegex(shown, r"CALLER\n +90.0% +90 +9 +- +qsort.*\n.*OWN-CALLER\n +70.0% +70 +7 +app.c:9 +main.*\n +20.0% +20 +2 +app.c:4 +main")
        self.assertNotIn("OWN-CALLER", rtldsig("report", "--function", "qsort", profile).stdout)

    def test_time_of_system_calls(self):
        def timed(unit):
            return self.write(unit, f"event: sysTime : sysTime (elapsed {unit})\nevents: Ir sysCount sysTime\nfn=f\n1 5 2 700\n")

        self.assertIn("2 system calls took 700 us", rtldsig("report", timed("us")).stdout)
        self.assertIn("700 ms of sysTime", rtldsig("report", "--event", "sysTime", timed("ms")).stdout)

    def test_time_that_instructions_miss(self):
        profile = self.write("waits", CHAINS.format("").replace("events:", "# rtldsig: time 2000 1900\nevents:"))
        self.assertIn("about 1.9 s of 2.0 s went to the kernel or waiting", rtldsig("report", profile).stdout)
        self.assertEqual(json.loads(rtldsig("report", "--json", profile).stdout)["outside_ms"], 1900)
        self.assertNotIn("kernel", self.report())

    def test_json(self):
        result = json.loads(self.report("--json", "--sort", "calls"))
        self.assertEqual([[tuple(i.values()) for i in f["inlined"]] for f in result["functions"]], [[], [("parse(int)", 0, 90), ("at", 40, 40)]])
        self.assertEqual([(e["caller"], e["callee"], e["calls"], e["inclusive"]) for e in result["edges"]], [("main", "work", 5, 50)])

    def test_function(self):
        self.assertRegex(self.report("--function", "work"), r"CALLER\n +50.0% +50 +5 +app.c:2 +parse\(int\) in main")
        self.assertRegex(self.report("--function", "parse"), r"HOLDER\n +90.0% +90 +app.c:3 +main")
        self.report("--function", "absent", status=2)

    def test_function_by_the_name_in_its_source(self):
        names = ["strcmp", "__strcmp_avx2", "__strcmp_helper", "std::vector<int> ns::best<int>(int (*)(char)) [clone .isra.0]",
                 "(anonymous namespace)::Index::add(int) const", "add", "bool operator< <int>(A<int>, A<int>)", "main.(*Parser).next",
                 "<Map<I> as core::Iterator>::fold"]
        profile = self.write("names", "events: Ir\n" + "".join(f"fn={name}\n1 {100 - i}\n" for i, name in enumerate(names)))
        for glob, found in {"strcmp": [0, 1], "ns::best": [3], "best": [3], "std::vector<...> ns::best<...>(...)": [3], "add": [5],
                            "Index::add": [4], "operator<": [6], "next": [7], "fold": [8]}.items():
            result = json.loads(rtldsig("report", "--json", "--function", glob, profile).stdout)
            self.assertEqual([function["name"] for function in result["functions"]], [names[i] for i in found], glob)

    def test_annotate_shows_the_dearest_files(self):
        profile = self.write("files", "events: Ir\nfl=own.c\nfn=f\n1 1\nfi=a.h\n1 2\nfi=b.h\n1 30\nfi=c.h\n1 4\n")
        shown = rtldsig("report", "--top", "3", "--annotate", "f", profile).stdout
        self.assertEqual(re.findall(r"(?m)^-- (\S+)", shown), ["own.c", "b.h", "c.h", "(1"])

    def test_annotate(self):
        self.assertIn("app.c is missing", self.report("--annotate", "main"))
        source = self.write("app.c", "one\r\ntwo\r\nthree\r\n")
        for glob in "main", "app.c":
            self.assertRegex(self.report("--annotate", glob), r"40 +90 +90.0% +2  two  => work \(5x\)\n +10 +100 +100.0% +3  three\n")
        os.utime(source, (2**32, 2**32))
        self.assertIn("newer than the profile", self.report("--annotate", "main"))

    def test_globs_match_names_that_are_not_utf8(self):
        profile = self.write("latin", b"events: Ir\nfl=gr\xfcn.c\nfn=gr\xfcn\n1 77\n")
        for option, glob in ("--annotate", "*g*.c"), ("--function", "*g*n"), ("--function", b"gr\xfcn"):
            self.assertIn("77", rtldsig("report", option, os.fsdecode(glob), profile).stdout)

    def test_folded(self):
        expected = ["main 10", "main;parse(int);at 40", "main;parse(int);work 50"]
        self.assertEqual(sorted(self.report("--folded", "-", stacks=STACKS).splitlines()), expected)
        self.assertEqual(sorted(self.report("--folded", "-").splitlines()), [f"(estimated);{line}" for line in expected])

    @unittest.skipUnless(shutil.which("go"), "Go is not installed")
    def test_pprof(self):
        self.report("--pprof", "stacks.pb.gz")
        shown = run("go", "tool", "pprof", "-top", "stacks.pb.gz").stdout
        self.assertRegex(shown, r"estimated(.|\n)* 50 +50.00% +work\n(.|\n)* 90 +90.00% +parse")

    def test_one_empty_file_of_a_run_passes_the_check(self):
        self.report("--check", self.write("child", "events: Ir\n"))

    def test_unmangled_contexts(self):
        totals = []
        for mangles in "yes", "no":
            run("valgrind", "--tool=callgrind", "--separate-callers=1", f"--mangle-names={mangles}", "--callgrind-out-file=out", "true")
            totals.append(sum(f["self"] for f in json.loads(rtldsig("report", "--json", "out").stdout)["functions"]))
        self.assertEqual(*totals)


class Causes(TestCase):
    def test_planted_regressions(self):
        def profile(macro):
            rtldsig("profile", "-q", "-o", macro, "--", build("regressions.cc", f"-D{macro}"))
            return macro

        base = profile("NONE")
        for macro, guilty in {"COPY": "layout", "CACHE": "lookup", "ALGORITHM": "contains", "EXTRA": "render", "LEAF": "mix"}.items():
            with self.subTest(macro):
                result = json.loads(rtldsig("diff", "--json", base, profile(macro)).stdout)
                self.assertEqual(result["causes"][0]["name"], guilty)
                self.assertAlmostEqual(result["causes"][0]["change"] / (result["new"] - result["old"]), 1, delta=0.1)
