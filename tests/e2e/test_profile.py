"""`rtldsig profile` as a command. What an engine could change is tested under the native and Valgrind engines."""

import re

from profiling import *


class EitherEngine:
    def test_other_ways_of_linking(self):
        for flags in ["-no-pie"], ["-fuse-ld=lld"], ["-fcf-protection", "-Wl,-z,ibtplt"], ["-fno-plt"], ["-fuse-ld=lld", "-Wl,-z,retpolineplt"]:
            with self.subTest(flags[0]):
                self.profile(scenarios("amd64", *flags), "calls")
                self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})
        self.profile(build("scenarios.c", SOURCE / "tests/programs/helper.c", "-static"), "calls")
        self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})

    def test_under_an_auditor(self):
        self.scenario("calls", env={"LD_AUDIT": str(library("auditor.c"))})
        self.assert_calls({("calls", "helper_add"): 5, ("helper_tail", "strtol"): 6})
        self.assertTrue(any(callee.startswith("_dl_runtime_profile") for _, callee in self.calls))

    def test_input_environment_and_status_pass_through(self):
        script = self.write("script", '#!/bin/sh\nread line; echo "$line $WORD $1 $LD_WORD"; exit 5\n', 0o755)
        self.profile(script, "-x", input="hello\n", env={"WORD": "a,b", "LD_WORD": "c"}, status=5)
        self.assertEqual(self.done.stdout, "hello a,b -x c\n")

    def test_signal_reaches_the_program(self):
        process = self.start(RTLDSIG, "profile", "-o", "out", "--", build("idle.c"), stderr=subprocess.DEVNULL)
        process.stdout.readline()
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual(by_name(callgraph.read(Path("out")).calls)["main", "fflush"], 1)

    def test_child_that_outlives_the_program(self):
        self.scenario("orphan")
        self.assertIn("still running", self.done.stderr)
        (path,) = self.output.parent.glob("profile.*")
        self.assertEqual(by_name(callgraph.read(path).calls)["in_child", "leaf"], 11)


class Native(EitherEngine, Natively):
    pass


class Valgrind(EitherEngine, UnderValgrind):
    pass


class Command(Profiling):
    def test_resolver_that_leaves_by_a_plain_return(self):
        self.profile(with_plain_return(scenarios("x86")), "calls")
        self.assertIn("inferred", self.done.stderr)
        self.assert_calls({("calls", "helper_add"): 5, ("helper_tail", "strtol"): 6})

    def test_nameless_functions_go_by_their_unwind_records(self):
        run("strip", "-o", "bare", scenarios())
        leaf, middle = (int(re.search(rf"(\w+) t {name}\n", run("nm", scenarios()).stdout)[1], 16) for name in ("leaf", "middle"))
        self.profile("./bare", "calls")
        self.assert_calls({(f"bare+{middle:#x}", f"bare+{leaf:#x}"): 27})

    def test_callgrind_annotate_reads_it(self):
        graph = self.scenario("calls")
        shown = run("callgrind_annotate", "--inclusive=yes", "--threshold=100", self.output, cwd="/")
        self.assertEqual(shown.stderr, "")
        self.assertRegex(shown.stdout, rf"{graph.self_cost.total():,} \(100.0%\) +PROGRAM TOTALS")
        self.assertRegex(shown.stdout, rf"{self.cost['main', 'calls']:,} .*scenarios.c:calls ")
        self.assertRegex(shown.stdout, r"helper_add\(1\);\n(.*\n)?.*=> .*helper.c:helper_add \(5x\)")

    def test_names_stay_text(self):
        odd = 'a"b\\N\x1b[1m\nfn=(1) x,y'
        shutil.copy(scenarios(), odd)
        run("strip", odd)
        self.profile("./" + odd, "calls", options=["--dot", "graph.dot"])
        self.assertNotIn("\x1b", self.done.stderr + self.output.read_text())
        self.assertNotIn("\nfn=(1) x", self.output.read_text())
        drawn = run("dot", "-Tsvg", "graph.dot").stdout
        self.assertIn("a&quot;b\\N", drawn)
        self.assertIn("_dl_runtime_resolve", drawn)

    def test_both_files_take_the_programs_process_id(self):
        pid = rtldsig("profile", "-o", "out.%p", "--dot", "dot.%p", "--", "sh", "-c", "echo $$").stdout.strip()
        self.assertEqual({path.name for path in self.directory.iterdir()}, {f"out.{pid}", f"dot.{pid}"})

    def test_summary_takes_in_every_thread(self):
        summary = rtldsig("profile", "--separate-threads=yes", "-o", "out", scenarios(), "threads").stderr
        total = sum(callgraph.read(path).self_cost.total() for path in self.directory.glob("out-*"))
        self.assertIn(f" {total} instructions", summary)

    def test_bad_options_are_refused(self):
        for option, cause in (("--engine=pin", "native, valgrind or qemu"), ("--dump-instr=1", "--dump-instr takes yes or no"), ("--env=A", "NAME=VALUE")):
            self.assertIn(cause, rtldsig("profile", option, "--", "true", status=2).stderr)
        self.assertIn("need --engine qemu", rtldsig("profile", "--engine=Valgrind", "--sysroot=/", "--", "true", status=2).stderr)

    def test_unwritable_output_is_refused_before_the_run(self):
        done = rtldsig("profile", "-o", "missing/out", "--", "echo", "ran", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("cannot write missing/out", done.stderr)
        self.assertIn("No space left", rtldsig("profile", "-o", "/dev/full", "--", "true", status=2).stderr)
