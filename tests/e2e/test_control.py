"""A program that keeps running: `rtldsig control`, dumps by function, and monitor commands."""

import re
import time

from profiling import *


class Serving(Profiling):
    def serve(self, *options):
        self.errors = open("errors", "w+")
        self.addCleanup(self.errors.close)
        self.command = self.start(RTLDSIG, "profile", "-o", "out", *self.options, *options, "--", build("server.c", arch=self.arch),
                                  stderr=self.errors, bufsize=1, start_new_session=True)
        self.pid = int(self.command.stdout.readline())

    def ask(self, line):
        print(line, file=self.command.stdin)
        return self.command.stdout.readline().strip()

    def control(self, *words, pid=None, **more):
        return rtldsig("control", pid or self.command.pid, *words, **more)

    def finish(self, number=None):
        if number:
            os.killpg(self.command.pid, number)
        else:
            self.command.stdin.close()
        self.assertEqual(self.command.wait(), -number if number else 0)
        self.command.stdin = None
        return Path("errors").read_text()

    @staticmethod
    def leaves(path):
        return by_name(callgraph.read(Path(path)).calls)["handle", "leaf"]

    def dump(self, *label, **more):
        return [self.leaves(path) for path in self.control("dump", *label, **more).stdout.splitlines()]


class Any:
    def test_dump_zero_off_and_on_while_it_is_blocked(self):
        self.serve()
        self.ask(3)
        self.assertEqual(self.dump("the first"), [3])
        self.assertIn("desc: Trigger: Control: the first\n", Path("out.1").read_text())
        self.ask(5)
        self.control("zero", pid=self.pid)
        self.ask(7)
        self.control("OFF")
        self.ask(11)
        status = self.control("status").stdout
        self.assertEqual(self.dump(), [7])
        self.assertRegex(status, rf"^process {self.pid}: counting is off; {callgraph.read(Path('out.2')).self_cost.total()} instructions in part 2: ")
        self.ask(13)
        self.control("on")
        self.ask(17)
        self.finish()
        self.assertEqual(self.leaves("out"), 17)

    def test_dumps_of_running_threads_add_up(self):
        self.serve("--stacks")
        self.ask("spin")
        for _ in range(5):
            self.control("dump")
        rounds = int(self.ask("stop"))
        self.finish()
        graphs = [callgraph.read(path) for path in self.directory.glob("out*")]
        self.assertEqual(len(graphs), 6)
        own = sum((Counter({function[1]: cost for function, cost in graph.self_cost.items()}) for graph in graphs), Counter())
        cost = sum((by_name(graph.edge_cost) for graph in graphs), Counter())
        self.assertEqual(own["leaf"] % (3 * rounds), 0)
        self.assertEqual(cost["handle", "leaf"], own["leaf"])
        self.assertEqual(cost["spin", "handle"], own["handle"] + own["leaf"])
        for graph in graphs:  # a thread can be stopped in the middle of a call
            self.assertAlmostEqual(by_name(graph.edge_cost)["handle", "leaf"], graph.self_cost["server", "leaf"], delta=500)
        rtldsig("report", "--check", "out")

    def test_whole_run_or_one_process(self):
        self.serve("--trace-children=yes")
        self.ask(3)
        self.control("off")
        child = self.ask("fork")
        self.ask(5)
        self.ask("exec")
        self.ask(7)
        self.control("on", pid=child)
        self.ask(11)
        self.assertEqual(re.findall(r"process (\d+): counting is (\w+)", self.control("status").stdout), [(str(self.pid), "off"), (child, "on")])
        self.assertEqual(self.dump(), [3, 11])
        self.finish(signal.SIGKILL)

    def test_each_request_gets_a_profile(self):
        self.serve("--zero-before=handle", "--dump-after=h?ndle", "--dump-before=absent")
        for part, leaves in (1, 3), (2, 5):
            self.ask(leaves)
            graph = callgraph.read(Path(f"out.{part}"))
            self.assertEqual((self.leaves(f"out.{part}"), {function[1] for function, cost in graph.self_cost.items() if cost}), (leaves, {"handle", "leaf"}))
        self.assertIn("desc: Trigger: --dump-after=handle\n", Path("out.2").read_text())
        self.control("off")
        self.ask(7)
        self.assertFalse(Path("out.3").exists())
        self.assertIn("no function matches --dump-before=absent", self.finish())

    def test_dump_before(self):
        self.serve("--dump-before=handle")
        self.ask(3)
        self.ask(5)
        self.finish()
        self.assertEqual([self.leaves(path) for path in ("out.1", "out.2", "out")], [0, 3, 5])

    def test_server_that_is_stopped_is_partial_only_inside_what_it_counts(self):
        for options, line, number, is_partial in (
                (["--toggle-collect=han*"], 3, signal.SIGTERM, False), (["--toggle-collect=han*"], 3, signal.SIGINT, False),
                (["--toggle-collect=han*"], "hang", signal.SIGTERM, True), ([], 3, signal.SIGTERM, True)):
            with self.subTest(options=options, line=line, number=number):
                self.serve(*options)
                self.ask(line)
                self.finish(number)
                self.assertEqual("desc: Partial" in Path("out").read_text(), is_partial)

    def test_threads_have_names(self):
        self.serve("--separate-threads=yes")
        self.ask("spin")
        self.ask("stop")
        self.finish()
        self.assertEqual([re.search("Thread name: (.*)", Path(f"out-0{n}").read_text())[1] for n in (1, 2, 3)], ["server", "spinner", "spinner"])

    def test_system_call_is_timed_from_zero(self):
        self.serve("--collect-systime=usec")
        time.sleep(0.3)
        began = time.monotonic()
        self.control("zero")
        self.ask(1)
        self.control("dump")
        window = time.monotonic() - began
        self.assertLess(int(re.search(r"summary: \d+ \d+ (\d+)", Path("out.1").read_text())[1]), window * 1e6)


class HearingRequests(Any):
    def test_off_and_on_around_the_programs_own_regions(self):
        self.serve("--collect-atstart=no")
        self.control("off")
        self.control("on")
        for line in 3, "toggle", 5, "toggle":
            self.ask(line)
        self.assertEqual(self.dump(), [5])

    def test_dump_after_a_coroutine(self):
        rtldsig("profile", *self.options, "-o", "out", "--dump-before=body", "--dump-after=body", "--", build("stacks.c"), "coroutines", 2)
        self.assertEqual(Counter(re.search("Trigger: (.*)", path.read_text())[1] for path in self.directory.glob("out.*")),
                         {"--dump-before=body": 2, "--dump-after=body": 2})

    def test_window_of_a_server_that_starts_uninstrumented(self):
        self.serve("--instr-atstart=no")
        self.ask(3)
        self.control("on")
        self.ask(5)
        self.control("off")
        self.ask(7)
        self.assertEqual(self.dump(), [5])
        self.ask("spin")
        self.control("on")
        while not self.dump()[0]:
            time.sleep(0.01)
        self.control("off")
        self.assertNotIn("partial", self.finish(signal.SIGTERM))

    def test_monitor_commands(self):
        self.serve()
        for line in 3, "!dump one", 5, "!z", 7, "!instrumentation off", 11, "!status", "!i on", 13:
            self.assertEqual(self.ask(line), "1" if "!" in str(line) else "0", line)
        self.ask("!dance")
        errors = self.finish()
        self.assertEqual((self.leaves("out.1"), self.leaves("out")), (3, 20))
        self.assertIn("Trigger: Monitor Command: one\n", Path("out.1").read_text())
        self.assertRegex(errors, "(?s)instrumentation: off.*monitor command 'dance' had no effect")


class Native(HearingRequests, Serving, Natively):
    def test_mistakes(self):
        self.serve("--collect-atstart=no")
        for words, message in ((["on"], "--instr-atstart=no"), (["stop"], "not 'stop'"), (["zero", "x"], "only dump takes a label"),
                               (["dump", "x" * 256], "at most 255 bytes")):
            self.assertIn(message, self.control(*words, status=2).stderr)
        self.assertIn("is not 'rtldsig profile'", self.control("status", pid=os.getpid(), status=2).stderr)
        Path("out.1").mkdir()
        self.assertIn("out.1", self.control("dump", status=2).stderr)

    def test_command_that_is_stopped(self):
        self.serve()
        self.command.send_signal(signal.SIGSTOP)
        self.assertIn("is stopped", self.control("zero", status=2).stderr)
        self.command.send_signal(signal.SIGCONT)
        self.finish()

    def test_only_its_own_user_is_heard(self):
        """The other user's client makes no check of its own."""
        self.serve()
        name = f"\0rtldsig/control-1/{os.stat('/proc/self/ns/pid').st_ino}/{self.command.pid}"
        client = (f"import socket\ns = socket.socket(socket.AF_UNIX)\ns.connect({name!r})\n"
                  "try: s.send(bytes([1]) + bytes(259)); print(len(s.recv(99)))\nexcept ConnectionError: print(0)")
        self.assertNotEqual(run(sys.executable, "-c", client).stdout, "0\n")
        if os.geteuid():
            self.skipTest("only root can be another user")
        self.assertEqual(run(sys.executable, "-c", client, user=65534, cwd="/").stdout, "0\n")
        self.assertEqual([path.name for path in self.directory.glob("out*")], ["out.1"])


class Valgrind(HearingRequests, Serving, UnderValgrind):
    pass


class Qemu(Any, Serving, UnderQemu):
    pass
