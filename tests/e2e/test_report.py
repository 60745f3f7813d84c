"""`rtldsig report` and `diff`, against callgrind_annotate, LD_BIND_NOW runs and files with known sums."""

import gzip
import re
import resource
import signal
from collections import Counter

import callgraph
from support import *

NOW = {"LD_BIND_NOW": "1"}
SAMPLES = SOURCE / "tests/formats/profiles"
HEADER = "events: Ir\n"


def report(*arguments, **options):
    (line,) = rtldsig("report", "--json", *arguments, **options).stdout.splitlines()
    return json.loads(line)


def diff(*arguments, **options):
    return json.loads(rtldsig("diff", "--json", *arguments, **options).stdout)


def kinds(result):
    return [warning["kind"] for warning in result["warnings"]]


def function(result, name):
    (found,) = (f for f in result["functions"] if f["name"] == name)
    return found


def stock(*command, options=(), **more):
    """A profile by Callgrind alone."""
    path = fresh_directory() / "profile"
    run("valgrind", "--tool=callgrind", f"--callgrind-out-file={path}", *options, *command, **more)
    return path


def ours(*command, options=(), **more):
    path = fresh_directory() / "profile"
    return path, rtldsig("profile", "-o", path, *options, "--", *command, **more).stderr


def stripped(program):
    return with_linker(shutil.which(program), stripped_linker())


def slow_start():
    return build("slow_start.c", "-DPROGRAM", library("slow_start.c"))


class Reading(TestCase):
    def assert_equals_annotate(self, path, event="Ir"):
        shown = run("callgrind_annotate", "--threshold=100", "--auto=no", f"--show={event}", f"--sort={event}", path).stdout
        expected = Counter()
        for cost, name in re.findall(r"(?m)^ *([\d,]+) \(.*?%\) +(?:[^:\n]*:)?(.*?)(?: \[[/?][^\[]*\])?$", shown):
            expected[re.sub(r"'\d+(?='|$)", "", name)] += int(cost.replace(",", ""))
        result = report("--event", event, path)
        self.assertEqual((result["instructions"], result["partial"]), (expected.pop("PROGRAM TOTALS"), False))
        found = Counter()
        for entry in result["functions"]:
            found[entry["name"]] += entry["self"]
        self.assertEqual(+found, +expected)
        return result

    def test_callgrinds_options(self):
        for options in (
                ["--compress-strings=no", "--compress-pos=no", "--toggle-collect=middle"],
                ["--dump-instr=yes", "--collect-jumps=yes", "--cache-sim=yes", "--branch-sim=yes"],
                ["--dump-bbs=yes"],
                ["--dump-line=no", "--dump-instr=yes", "--separate-callers=2", "--separate-recs=4"]):
            with self.subTest(options):
                self.assert_equals_annotate(stock(scenarios("x86"), "calls", options=options))

    def test_lines_and_recursion(self):
        path = stock(scenarios("x86"), "calls", options=["--dump-instr=yes"])
        result = self.assert_equals_annotate(path)
        fibonacci, ping, pong = (function(result, name) for name in ("fibonacci", "ping", "pong"))
        self.assertEqual((fibonacci["calls"], fibonacci["inclusive"]), (177, fibonacci["self"]))
        self.assertEqual(ping["inclusive"], ping["self"] + pong["self"])
        plain = stock(scenarios("x86"), "calls", options=["--compress-pos=no"])
        self.assertEqual(result["lines"], report(plain)["lines"])
        source = run("callgrind_annotate", "--auto=no", "--context=9999", plain, SOURCE / "tests/programs/scenarios.c", cwd="/").stdout
        hottest = next(line for line in result["lines"] if line["file"].endswith("scenarios.c"))
        text = Path(hottest["file"]).read_text().splitlines()[hottest["line"] - 1]
        self.assertRegex(source, rf"\n *{hottest['self']:,} \(.*%\) +{re.escape(text.strip())}\n")

    def test_threads_and_parts(self):
        apart = stock(scenarios("x86"), "threads", options=["--separate-threads=yes"])
        files = sorted(apart.parent.iterdir())
        for path in files[1:3]:
            self.assert_equals_annotate(path)
        lines = rtldsig("report", "--json", *files).stdout.splitlines()
        self.assertEqual([json.loads(line)["thread"] for line in lines], list(range(1, len(files))))
        total = sum(json.loads(line)["instructions"] for line in lines)
        summary = rtldsig("report", *files).stdout
        self.assertIn(f" {total} instructions", summary)
        self.assertTrue(all(f"{path} " in summary for path in files[1:]))

        whole = report(stock(scenarios("x86"), "calls"))
        parts = report(stock(scenarios("x86"), "calls", options=["--combine-dumps=yes", "--dump-before=middle"]))
        self.assertEqual((parts["instructions"], parts["partial"]), (whole["instructions"], False))
        for name in "main", "leaf", "middle":
            self.assertEqual(function(parts, name), function(whole, name))

    def test_cachegrinds_file(self):
        run("valgrind", "--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=out", scenarios("x86"), "exact")
        self.assertEqual(function(self.assert_equals_annotate("out"), "ten")["self"], 50)
        self.assertTrue(report(self.write("cut", Path("out").read_text().partition("summary:")[0]))["partial"])

    def test_samples(self):
        result = report(SAMPLES / "callgrind.out")
        self.assertEqual((result["events"], function(result, "main")["self"]), ({"Dr": 9, "Ir": 21800}, 170))
        self.assertEqual(result["lines"][1], {**result["lines"][1], "file": "vector.h", "line": 10, "self": 300})
        result = report(SAMPLES / "release-1.0.out")
        self.assertEqual([(f["name"], f["self"], f["inclusive"], f["calls"]) for f in result["functions"]], [
            ("_dl_runtime_resolve", 660, 660, 1), ("ping", 120, 200, 2), ("main", 100, 1000, 0), ("pong", 80, 140, 2), ("ping", 40, 40, 1)])
        self.assertEqual((result["engine"], result["linking"], result["warnings"]), ("qemu", None, []))
        result = report(SAMPLES / "rtldsig.out")
        self.assertEqual([f["self"] for f in result["functions"] if f["name"] == "step"], [200, 100])
        self.assertEqual((result["partial_reason"], kinds(result)), ("killed by SIGSEGV in step", ["inferred"]))

    def test_as_people_save_it(self):
        for sample in SAMPLES.iterdir():
            text = sample.read_bytes()
            expected = report(self.write("profile", text))
            for variant in (text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, text.replace(b"\n", b" \n\n"), text.rstrip(),
                            re.sub(rb"(?m)^[-+*\d].*", lambda line: line[0].replace(b" ", b"\t"), text),
                            re.sub(rb"(?m)^[a-z]+[=:]", lambda key: key[0].upper(), text)):
                self.assertEqual(report(self.write("profile", variant)), expected)
            self.assertEqual(report("/dev/stdin", input=text.decode())["functions"], expected["functions"])

    def test_gzip_and_standard_input(self):
        plain, packed = SAMPLES / "callgrind.out", self.write("packed", gzip.compress((SAMPLES / "callgrind.out").read_bytes()))
        for path in plain, packed:
            piped = json.loads(run("sh", "-c", 'cat "$1" | "$0" report --json -', RTLDSIG, path).stdout)
            self.assertEqual({**piped, "path": str(path)}, report(path))
        self.assertEqual(diff(packed, "-", input=plain.read_text())["functions"], [])
        self.assertIn("only one", rtldsig("diff", "-", "-", status=2).stderr)
        self.assertIn("standard input: is empty", rtldsig("report", "-", status=2).stderr)

    @unittest.skipIf(SANITIZE, "the sanitizers need more address space")
    def test_out_of_memory(self):
        path = self.write("huge", HEADER + "".join(f"fn=f{i}\n1 1\n" for i in range(400000)))
        for limit, option in (resource.RLIMIT_AS, "-v"), (resource.RLIMIT_DATA, "-d"):
            for command in ["report", "--json", path], ["diff", SAMPLES / "rtldsig.out", path]:
                done = rtldsig(*command, status=2, preexec_fn=lambda: resource.setrlimit(limit, (80 << 20, 80 << 20)))
                self.assertIn(f"huge: out of memory; 'ulimit {option}' limits it to 81920 KiB", done.stderr)

    def test_truncated_anywhere(self):
        text = (SAMPLES / "rtldsig.out").read_text().replace("desc: Partial", "desc: Other")
        paths = [self.write(f"cut{length}", text[:length]) for length in range(text.index("pid:"), len(text) - 1)]
        lines = rtldsig("report", "--json", "--check", *paths, status=1).stdout.splitlines()
        self.assertEqual([json.loads(line)["partial"] for line in lines], [True] * len(paths))
        rtldsig("report", "--check", self.write("whole", text))
        self.assertIn("add up to 800", report(self.write("holed", text.replace("\n0 200\n\n", "\n")))["partial_reason"])

    def test_malformed(self):
        body = HEADER + "fn=f\n"
        for text, message in (
                (body + "1 x\n", "line 3: a cost must be .*'x'"), (body + "1 -5\n", "line 3: a cost must be"),
                (body + "1 2 3\n", "line 3: there are more costs than events"),
                (body + f"1 {2**64}\n", "line 3: a cost must be"), (body + f"1 {2**63}\n" * 2, "line 4: the costs add up"),
                (body + "fn=(9)\n", r"line 3: \(9\) has not been given a name"), (body + "fn=(9\n", "line 3: .*number"),
                (body + "calls=1 2\n", "line 3: no 'cfn='"), (body + "cfn=g\ncalls=x\n", "line 4: the count must be"),
                (body + "cfn=g\ncalls=1 2\nfn=g\n", "line 5: a cost line must follow"),
                (body + "hello\n", "line 3: 'hello' is not"), (body + "a=b\n", "line 3: 'a=' is not"), (body + "a: b\n", "line 3: 'a:' is not"),
                (HEADER + "1 2\n", "line 2: no 'fn='"), ("fn=f\n", "line 1: .*no 'events:'"), ("cmd: x\n", "line 1: .*no 'events:'"),
                ("version: 2\n", "line 1: only version 1"), ("positions: line instr\n", "line 1: 'positions:' takes"),
                ("positions: instr line\n" + body + "5\n", "line 4: a position is missing"),
                (body + "1 1\nevents: Dr\n", "line 4: this part lacks"), (body + "1 \0\n", "line 3: there is a zero byte"),
                (body.encode("utf-16"), "line 1: .*UTF-16"), (gzip.compress(body.encode())[:-4], "cannot unpack: .*truncated"), ("", "is empty"),
                (body.replace("\n", "\r"), "line 1: lines end in CR alone")):
            with self.subTest(message):
                self.assertRegex(rtldsig("report", self.write("bad", text), status=2).stderr, f"bad: {message}")
        for path, message in ("/dev/zero", "zero byte"), (".", "Is a directory"), ("absent", "No such file"), (RTLDSIG, "ELF"):
            done = rtldsig("report", path, SAMPLES / "rtldsig.out", status=2)
            self.assertIn(message, done.stderr)
            self.assertIn("1000 instructions", done.stdout)

    def test_deep_graph(self):
        chain = "".join(f"fn=f{i}\n1 1\ncfn=f{(i + 1) % 100000}\ncalls=1 1\n1 {100000 - i}\n" for i in range(100000))
        self.assertRegex(rtldsig("report", self.write("deep", HEADER + chain)).stdout, "cycle of 100000 functions.*upper bounds")


class OtherWriters(TestCase):
    """The samples are these tools' real output. The figures are those of pstats, pprof -top and cg_annotate."""

    def costs(self, path, *names):
        result = report("--check", path)
        return result["instructions"], *((f["self"], f["inclusive"], f["calls"]) for f in (function(result, name) for name in names))

    def test_figures(self):
        self.assertEqual(self.costs(SAMPLES / "pyprof2calltree-1.4.out", "fib", "ping", "main"),
                         (101119, (75101, 75101, 177), (2102, 3607, 4), (9547, 92653, 1)))
        self.assertEqual(self.costs(SAMPLES / "pprof-go1.19.out", "main.fib", "sort.pdqsort", "main.main"),
                         (170, (110, 140, 0), (0, 30, 0), (0, 170, 0)))
        self.assertEqual(self.costs(SAMPLES / "cachegrind-3.27.out", "work"), (1230, (1222, 1222, 0)))
        self.assertEqual(self.costs(SAMPLES / "yappi-1.4.out", "fib p.py:1")[1], (570, 570, 177))
        # The inclusive costs are those of the calls from {main}.
        self.assertEqual(self.costs(SAMPLES / "xdebug-3.2.out", "ping", "q"), (103514, (1456, 17506, 2), (510, 24337, 1)))

    def test_appended_runs(self):
        one = "\n==== NEW PROFILING FILE ====================\n" + (SAMPLES / "xdebug-3.2.out").read_text()
        self.assertEqual(self.costs(self.write("two", one * 2), "q"), (207028, (1020, 48674, 2)))
        for end in 50, 200:
            self.assertTrue(report(self.write("cut", one + one[:end].rpartition("\n")[0]))["partial"])

    def test_each_function_once(self):
        call = "calls=2 4\n"
        for why, text in {
                "no cob": f"{HEADER}ob=app\nfl=a\nfn=main\n1 10\ncfl=w\ncfn=work\n{call}1 90\nob=lib\nfl=w\nfn=work\n4 90\n",
                "fi for fl": f"{HEADER}summary: 100\nfi=w\nfn=work\n4 90\nfi=a\nfn=main\n1 10\ncfn=work\ncfi=w\n{call}1 90\n",
                "old Xdebug": f"version: 0.9.6\nevents: Time Memory\nfl=w\nfn=work\n4 90 -8\nfl=a\nfn=main\nsummary: 100 0\n1 10\ncfn=work\n{call}1 90\n",
                "call tree": f"positions: instr line\nevents: cpu(ms)\nfn=work\n1 4 90\nfn=main\n2 1 10\n3 1 0\ncfn=work [1/2]\n{call}* * 90\n",
                "filtered": f"creator: yappi\n{HEADER}fn=work\n4 90\nfn=main\n1 10\ncfn=work\n{call}1 90\ncfl=(7)\ncfn=(7)\n{call}1 0\n"}.items():
            with self.subTest(why):
                self.assertEqual(self.costs(self.write("out", text), "work", "main"), (100, (90, 90, 2), (10, 100, 0)))

    def test_newline_in_an_argument(self):
        run("valgrind", "--tool=cachegrind", "--cachegrind-out-file=out", "true", "a\n1 2\nfn=b")
        self.assertFalse(report("--check", "out")["partial"])

    def test_no_cut_that_loses_costs_passes_a_gate(self):
        # In Python's file, the last function is the profiler's own, and nothing refers to it.
        for name, unseen in ("xdebug-3.2", 0), ("cachegrind-3.27", 0), ("pprof-go1.19", 0), ("yappi-1.4", 0), ("pyprof2calltree-1.4", 230):
            with self.subTest(name):
                lines = (SAMPLES / f"{name}.out").read_text().splitlines(keepends=True)
                paths = [self.write(f"{name}.{count}", "".join(lines[:count])) for count in range(len(lines) + 1)]
                results = [json.loads(line) for line in rtldsig("report", "--json", *paths, status=2).stdout.splitlines()]
                passed = [r["instructions"] for r in results if not r["partial"] and "empty" not in kinds(r)]
                self.assertEqual(min(passed), results[-1]["instructions"] - unseen)

    def test_combined_dumps_cut_between_parts(self):
        text = stock(scenarios("x86"), "calls", env=NOW, options=["--combine-dumps=yes", "--dump-every-bb=9000"]).read_text()
        self.assertIn("after part 2", report("--check", self.write("cut", text[:text.index("part: 3")]), status=1)["partial_reason"])


class Events(TestCase):
    def test_against_annotate(self):
        path = stock(scenarios("x86"), "calls", options=["--cache-sim=yes"])
        result = Reading.assert_equals_annotate(self, path, "D1mr")
        self.assertEqual((result["event"], result["events"], result["damaged"]), ("D1mr", report(path)["events"], True))
        self.assertIsNone(result["linking"])
        self.assertRegex(rtldsig("report", path).stdout, f"other events.* D1mr {result['instructions']},")
        self.assertRegex(rtldsig("report", path, path).stdout, f"other events.* D1mr {2 * result['instructions']},")
        self.assertIn("no event 'Time', only Ir, Dr", rtldsig("report", "--event", "Time", path, status=2).stderr)

    def test_parts_with_different_events(self):
        path = self.write("out", "events: Ir A\nfn=f\n1 1 2\ncfn=g\ncalls=1 1\n1 10 20\nfn=g\n1 10 20\nevents: B A Ir\nfn=f\n1 300 200 100\n")
        for event, expected in ("Ir", (101, 111)), ("a", (202, 222)), ("B", (300, 300)):
            entry = function(report("--event", event, path), "f")
            self.assertEqual((entry["self"], entry["inclusive"]), expected)

    def test_times_in_different_units(self):
        old, new = (stock("true", options=[f"--collect-systime={unit}"]) for unit in ("msec", "usec"))
        self.assertIn("different units", rtldsig("diff", "--event", "sysTime", old, new, status=2).stderr)
        self.assertEqual((list(diff(old, new)["events"]), list(diff(new, new)["events"])), (["Ir", "sysCount"], ["Ir", "sysCount", "sysTime"]))

    def test_gate(self):
        old, new = (self.write(f"out{misses}", f"events: Ir D1mr DLmr\nfn=f\n1 1000 {misses}\n") for misses in (10, 80))
        done = rtldsig("diff", "--fail-above", "1", old, new)
        self.assertIn("D1mr changed by +700%", done.stderr)
        self.assertRegex(done.stdout, r"\+70 +\+700.00% +10 +80 +D1mr")
        result = diff("--event", "D1mr", "--fail-above", "1", old, new, status=1)
        self.assertEqual((result["event"], result["functions"][0]["new"], result["events"]["Ir"]), ("D1mr", 80, {"old": 1000, "new": 1000}))
        rtldsig("diff", "--event", "DLmr", "--fail-above", "0", old, new)


class Summary(TestCase):
    def test_no_inclusive_cost_in_a_sum_passes_the_total(self):
        twins = self.write("twins", f"creator: rtldsig 1\n# rtldsig: assessed\n{HEADER}fn=(1) ~T\n# rtldsig: inclusive 100\n"
                                    "1 10\ncfn=(2) ~T\ncalls=1 1\n1 90\nfn=(2)\n1 90\ntotals: 100\n")
        self.assertEqual(re.findall(r"(\S+)% +(\S+)% +\d+ +~T", rtldsig("report", twins, twins).stdout), [("90.0", "90.0"), ("10.0", "100.0")])
        rounds = self.write("rounds", f"{HEADER}fn=a\n1 30\ncfn=b\ncalls=9 1\n1 400\nfn=b\n1 30\ncfn=a\ncalls=8 1\n1 350\nfn=c\n1 40\n")
        self.assertRegex(rtldsig("report", rounds, rounds).stdout, r"30.0% +60.0% +16 +a\n")

    def test_cpp_names_are_folded(self):
        long = "std::basic_string<char, std::char_traits<char>, std::allocator<char> >"
        for name, shown in (
                (f"std::map<{long}, {long} >::find(int)", "std::map<std::basic_string<...>, std::basic_string<...> >::find(int)"),
                (f"bool operator< <{long}, {long}, {long} >(a, b)", "bool operator< <...>(a, b)"),
                (f"(anonymous namespace)::T::operator()({'unsigned long, ' * 9}int) const", "(anonymous namespace)::T::operator()(...) const"),
                ("n::" * 50 + "work(int)", "::n::work(...)")):
            self.assertIn(f"{shown}\n", rtldsig("report", self.write("out", f"{HEADER}fn={name}\n1 1\n")).stdout)

    def test_top(self):
        path = self.write("out", HEADER + "".join(f"fn=work{i}\n1 {i + 1}\n" for i in range(30)))
        for options, count in ([], 8), (["--top", "2"], 2), (["--top", "99"], 30):
            summary = rtldsig("report", *options, path).stdout
            self.assertEqual(re.findall(r"work(\d+)", summary), [str(29 - i) for i in range(count)])
            self.assertNotIn("cycle", summary)
        self.assertEqual([len(report(*options, path)["functions"]) for options in ([], ["--top", "2"])], [30, 2])

    def test_names_stay_text_and_the_graph_is_drawn(self):
        path = self.write("out", HEADER.encode() + b'fl=\x1b[2J\nfn=a"\x1b[1m\xff\n1 1\n')
        self.assertNotIn("\x1b", rtldsig("report", "--dot", "graph", path).stdout)
        self.assertIn("a&quot;", run("dot", "-Tsvg", "graph").stdout)
        self.assertEqual(report(path)["functions"][0]["name"], 'a"\x1b[1m\ufffd')
        self.assertIn("the profile itself", rtldsig("report", "--dot", "./out", path, status=2).stderr)

    def test_many_profiles_of_one_program_share_a_line(self):
        paths = [self.write(f"out{i}", f"cmd: worker\n{HEADER}fn=f\n1 2\n") for i in range(100)]
        self.assertRegex(rtldsig("report", *paths).stdout, r" 200 .* and 99 more +worker\n")


class Damage(TestCase):
    def assert_sound(self, path):
        self.assertEqual(report("--check", path)["warnings"], [])

    def assert_damaged(self, path, symptom=""):
        result = report("--check", path, status=1)
        self.assertEqual(kinds(result), ["unknown-resolver"])
        self.assertRegex(result["warnings"][0]["message"], f"{symptom}.*record again")
        return result

    def test_real_programs(self):
        """The LD_BIND_NOW run says which are damaged: Debian links some of these with -z now."""
        for name, *arguments in (["ls", "-l", "/"], ["sort", "/etc/passwd"], ["date"], ["gzip", "-c", "/etc/passwd"], ["id"],
                                 ["sed", "s/a/b/", "/etc/passwd"], ["tar", "--version"], ["make", "--version"],
                                 ["bzip2", "-c", "/etc/passwd"], ["find", "/etc/passwd"]):
            with self.subTest(name):
                lazy, eager = (stock(stripped(name), *arguments, env=env) for env in ({}, NOW))
                self.assert_sound(eager)
                faults = callgraph.faults(callgraph.read(eager), callgraph.read(lazy))
                lost = [edge for edge in faults.get("missing", []) if edge[0][0] != "libc.so.6"]
                (self.assert_damaged if lost else self.assert_sound)(lazy)

    def test_x86(self):
        damaged = self.assert_damaged(stock(scenarios("x86"), "calls"), "false edges")
        self.assert_sound(stock(scenarios("x86"), "calls", env=NOW))
        rtldsig("callgrind", "--callgrind-out-file=fixed", "--", scenarios("x86"), "calls")
        self.assert_sound("fixed")
        binds = function(report("fixed"), "_dl_runtime_resolve")["calls"]
        self.assertEqual(damaged["linking"]["binds"], binds)

    def test_regions_and_contexts(self):
        for option in "--toggle-collect=calls", "--separate-callers=1":
            self.assert_damaged(stock(scenarios("x86"), "calls", options=[option]))
            self.assert_sound(stock(scenarios("x86"), "calls", options=[option], env=NOW))

    def test_sound_files(self):
        helper = SOURCE / "tests/programs/helper.c"
        self.assert_sound(stock(build("scenarios.c", helper, "-Wl,-z,now", arch="x86"), "calls"))
        self.assert_sound(stock(build("scenarios.c", helper, "-static", "-s"), "calls"))
        self.assert_sound(stock(scenarios("x86"), "plugins", library("helper.c", "-DCOPY", arch="x86"), env=NOW))
        self.assert_sound(stock(MUSL, "--list", "/bin/true", status=None))

    def test_tls_descriptors_are_no_trampolines(self):
        self.write("tls.c", "__thread int big[4000];\nint helper_tail(void) { return big[3]++; }\n")
        run("gcc", "-O2", "-shared", "-fPIC", "-mtls-dialect=gnu2", "-o", "tls.so", "tls.c")
        self.assert_sound(stock(with_linker(scenarios(), stripped_linker()), "plugins", "./tls.so", env=NOW, status=None))

    def test_callgrinds_file_of_a_crash(self):
        result = report("--check", stock(scenarios("x86"), "aborts", env=NOW, status=-signal.SIGABRT), status=1)
        self.assertEqual(result["partial_reason"], "the program called abort in aborts")
        self.assertEqual(kinds(report(stock(scenarios("x86"), "crashes", env=NOW, status=-signal.SIGSEGV))), ["no-exit"])


@unittest.skipUnless((BUILD / "rtldsig-amd64-linux").exists(), "the build has no Valgrind engine")
class OwnProfiles(TestCase):
    def test_summary_after_the_run_is_the_files(self):
        for program, arguments, options, status in (
                (scenarios(), ["calls"], [], 0), (scenarios("x86"), ["signals"], ["--dump-instr=yes", "--top", "500"], 0),
                (scenarios("x86"), ["calls"], ["--no-resolver"], 0), (scenarios("x86"), ["crashes"], [], -signal.SIGSEGV)):
            with self.subTest(arguments):
                path, printed = ours(program, *arguments, options=options, status=status)
                top = options[-2:] if "--top" in options else []
                is_flawed = status or "--no-resolver" in options
                self.assertIn(rtldsig("report", "--check", *top, path, status=int(bool(is_flawed))).stdout, printed)
                self.assertEqual("partial: " in printed, bool(status))
                if not is_flawed:
                    Reading.assert_equals_annotate(self, path)

    def test_functions_that_share_a_name(self):
        for name, rounds in ("a", 100), ("b", 200):
            self.write(f"{name}.c", f"static void step(void) {{ for (volatile int i = 0; i < {rounds}; i++); }}\nvoid {name}(void) {{ step(); }}\n")
        self.write("main.c", "void a(void), b(void);\nint main(void) { a(); b(); }\n")
        run("gcc", "-o", "bare", "a.c", "b.c", "main.c")
        path, _ = ours("./bare")
        self.assertEqual(len(set(re.findall(r"fn=(\(\d+\)) step\n", path.read_text()))), 2)
        self.assertEqual([f["calls"] for f in report(path)["functions"] if f["name"] == "step"], [1, 1])
        run("gcc", "-g", "-o", "full", "a.c", "b.c", "main.c")
        callers = run("callgrind_annotate", "--tree=caller", "--threshold=100", "--auto=no", ours("./full")[0]).stdout
        self.assertRegex(callers, r"< a.c:a \(1x\).*\n.*\* +a.c:step")

    def test_start_up(self):
        linking = report(ours(with_linker(slow_start(), stripped_linker()), options=["--engine", "valgrind"])[0])["linking"]
        theirs = stock(slow_start())
        graph = callgraph.read(theirs)
        cost = {callee[1]: cost for (_, callee), cost in graph.edge_cost.items() if callee[1] in ("_dl_start", "prepare")}
        self.assertAlmostEqual(linking["startup"] / cost["_dl_start"], 1, delta=0.05)
        self.assertAlmostEqual(linking["constructors"] / cost["prepare"], 1, delta=0.01)
        libraries = {Path(entry["object"]).name: entry for entry in linking["libraries"]}
        self.assertAlmostEqual(libraries["libslow_start.so"]["constructors"] / cost["prepare"], 1, delta=0.01)
        self.assertEqual((libraries["slow_start"]["binds"], libraries["slow_start"]["slots"]), (500, 500))
        estimated = report(theirs)["linking"]
        self.assertEqual((estimated["estimated"], linking["estimated"], estimated["binds"]), (True, False, linking["binds"]))
        for key in "startup", "constructors", "lazy":
            self.assertAlmostEqual(estimated[key] / linking[key], 1, delta=0.05, msg=key)

    def test_estimate_for_bind_now(self):
        for command, sign in ([slow_start()], -1), ([scenarios(), "calls"], 1):
            with self.subTest(command[0]):
                lazy, eager = (report(ours(*command, env=env)[0]) for env in ({"LD_BIND_NOW": ""}, NOW))
                change = eager["instructions"] - lazy["instructions"]
                self.assertGreater(change * sign, 0)
                self.assertAlmostEqual(lazy["linking"]["bind_now"]["change"] / change, 1, delta=0.25)
                self.assertIsNone(eager["linking"]["bind_now"])


class Diff(TestCase):
    def profile(self, name, functions, header="", where="/build/app"):
        body = "".join(f"fn={function}\n1 {cost}\n" for function, cost in functions.items())
        return self.write(name, f"{header}{HEADER}ob={where}\n{body}")

    def changes(self, old, new):
        return [(f["name"], f["old"], f["new"]) for f in diff(old, new)["functions"]]

    def test_rebuild_in_another_directory(self):
        def profile(directory, padding, rounds, *flags):
            source = self.write(f"{directory}/app.c", f"""
                void padding(void) {{ __asm__(".skip {padding}"); }}
                static void same(void) {{ for (volatile int i = 0; i < 5000; i++); }}
                static void work(void) {{ for (volatile int i = 0; i < {rounds}; i++); }}
                int main(void) {{ same(); work(); }}""")
            run("i686-linux-gnu-gcc", *flags, "-o", source.with_suffix(""), source)
            return stock(source.with_suffix(""), env=NOW)

        for flag in "-g", "-s":
            result = diff(profile("one", 1, 10000, flag), profile("another", 99, 20000, flag))
            first, second = result["functions"][:2]
            self.assertAlmostEqual(first["new"] / first["old"], 2, delta=0.01)
            self.assertRegex(first["name"], "work" if flag == "-g" else "0x")
            self.assertLess(abs(second["new"] - second["old"]), 500)
            self.assertEqual(sum(f["new"] - f["old"] for f in result["functions"]), result["new"] - result["old"])

    def test_matching(self):
        old = self.profile("old", {"f": 100, "g@@V_1": 5, "h.isra.0": 7, "gone": 3, "m::k::h0123456789abcdef": 9}, where="/a/app-1")
        new = self.profile("new", {"f": 10, "f.part.0": 95, "g": 5, "h.constprop.1": 7, "fresh": 20, "m::k::hfedcba9876543210": 9}, where="/b/app-2")
        self.assertEqual(self.changes(old, new), [("fresh", 0, 20), ("f.part.0", 100, 105), ("gone", 3, 0)])
        twins = "ob=/{}/libx.so.1.{}\nfl=/{}/a.c\nfn=step\n1 {}\nfl=/{}/b.c\nfn=step\n1 {}\n"
        old, new = (self.write(d, HEADER + twins.format(d, v, d, a, d, b)) for d, v, a, b in (("old", 0, 10, 50), ("new", 1, 30, 40)))
        self.assertEqual(self.changes(old, new), [("step", 10, 30), ("step", 50, 40)])

    def test_gate(self):
        old, new = self.profile("old", {"f": 1000}), self.profile("new", {"f": 1003})
        for limit, status in ("0", 1), ("0.29", 1), ("0.3", 0), ("5%", 0), ("nan", 2), ("1,5", 2):
            rtldsig("diff", "--fail-above", limit, old, new, status=status)
        self.assertRegex(rtldsig("diff", old, new).stdout, r"\+3 .* f \(app\)\n.*from 1000 to 1003 instructions: \+3, \+0.30%")
        rtldsig("diff", "--fail-above", "0", new, old)
        rtldsig("diff", "--fail-above", "999", self.profile("none", {}), old, status=1)
        cut = self.profile("cut", {"f": 10}, "creator: callgrind-3.19.0\n")
        for pair in (old, cut), (cut, old):
            self.assertIn("partial", rtldsig("diff", "--fail-above", "1e9", *pair, status=1).stderr)
            self.assertTrue(diff(*pair)["partial"])
        self.assertIn("counts Time", rtldsig("diff", old, self.write("time", "events: Time\n"), status=2).stderr)

    def test_empty_profile_passes_no_gate(self):
        whole = self.profile("whole", {"f": 1000})
        for empty in self.profile("bare", {}), self.profile("zero", {"f": 0}), stock("true", options=["--toggle-collect=absent"]):
            self.assertEqual(kinds(report("--check", empty, status=1)), ["empty"])
            for pair in (whole, empty), (empty, empty):
                self.assertIn("empty profile", rtldsig("diff", "--fail-above", "1", *pair, status=1).stderr)

    def test_other_engine_or_processor(self):
        sample = (SAMPLES / "rtldsig.out").read_text().replace("desc: Partial", "#").replace("desc: Warning", "#")
        old = self.write("old", sample)
        for before, after, expected in (("pid: 7", "pid: 8", []), ("valgrind", "qemu", ["different-engine"]),
                                        ("3.19.0", "3.24.0", ["different-engine-version"]), ("a model", "another", ["different-cpu"])):
            new = self.write("new", sample.replace(before, after))
            self.assertEqual(kinds(diff(old, new)), expected)
            self.assertEqual(after in rtldsig("diff", old, new).stderr, bool(expected))
