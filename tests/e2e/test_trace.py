"""`rtldsig trace`, against LD_DEBUG and against stacks known by construction."""

import re
import signal
import time
from collections import Counter

from support import *


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


class Trace(TestCase):
    def trace(self, *command, options=(), **more):
        self.done = rtldsig("trace", "--json", "-o", "binds", *options, "--", *command, **more)
        self.binds = [json.loads(line) for line in Path("binds").read_text().splitlines()]

    def stacks(self, symbol):
        return [[frame["function"] for frame in bind["stack"]] for bind in self.binds if bind["symbol"] == symbol]

    def assert_stack(self, symbol, *functions):
        (stack,) = self.stacks(symbol)
        self.assertEqual(tuple(stack[:len(functions)]), functions)
        return stack

    def assert_equals_ld_debug(self, *command, status=0):
        """One run, so that threads race alike in both."""
        self.trace("env", "LD_DEBUG=bindings", f"LD_DEBUG_OUTPUT={self.directory}/log", *command, status=status)
        log = Path(f"log.{self.binds[0]['pid']}").read_text().split("transferring control", 1)[1]
        # Threads write a line's version separately, so lines can run together.
        logged = Counter((name, supplier) for supplier, name in re.findall(r" to (\S+) \[\d+\]: normal symbol `(\w+)'", log)
                         if "vdso" not in supplier)  # which an ifunc looks up by hand
        starts = [i for i, bind in enumerate(self.binds) if bind["symbol"] == "_dl_audit_preinit"]
        self.binds = self.binds[starts[-1] + 1:]
        self.assertEqual(Counter((bind["symbol"], bind["object"]) for bind in self.binds), logged)
        self.assertGreater(len(logged), 5)

    def test_objdump(self):
        self.assert_equals_ld_debug("objdump", "-d", "/bin/true")
        self.assertTrue(all(len(bind["stack"]) >= 2 for bind in self.binds))

    def test_resolver_that_leaves_by_a_plain_return(self):
        self.trace(with_plain_return(scenarios("x86")), "calls")
        self.assertIn("inferred", self.done.stderr)
        from_calls = [bind for bind in self.binds if [frame["function"] for frame in bind["stack"][:2]] == ["calls", "main"]]
        self.assertEqual([(bind["symbol"], Path(bind["object"]).name) for bind in from_calls], [(f"helper_{name}", "libhelper.so") for name in ("add", "tail", "ifunc")])

    def test_racing_threads(self):
        for _ in range(3):
            self.assert_equals_ld_debug(build("racers.cc"))
            for stack in self.stacks("tan"):
                self.assertEqual(stack[:2], ["race::sprint()", "race::runner()"])
                self.assertIn("start_thread", stack)
            self.assertGreater(len({bind["tid"] for bind in self.binds}), 1)

    def test_stacks(self):
        for arch, flags in [("amd64", []), ("x86", []), ("amd64", ["-fuse-ld=lld"]), ("amd64", ["-fuse-ld=lld", "-no-pie"]),
                            ("x86", ["-no-pie"]), ("amd64", ["-fcf-protection", "-Wl,-z,ibtplt"])]:
            with self.subTest(arch=arch, flags=flags):
                self.assert_equals_ld_debug(build("binds.c", *flags, arch=arch), status=3)
                self.assertEqual(self.assert_stack("strlen", "inner", "outer", "main")[-2:], ["__libc_start_main", "_start"])
                self.assertEqual(self.assert_stack("getppid", "compare")[-4], "main")
                self.assertEqual(self.assert_stack("getuid", "on_signal")[-4], "main")
                self.assert_stack("exit", "finish", "main")

    def test_resolver_is_the_one_in_the_got(self):
        self.trace(build("idle.c"))
        offset = int(self.done.stdout, 16) % 4096
        self.assertEqual({bind["resolver"] for bind in self.binds},
                         {name for name, address, _ in ranges(scan()) if address % 4096 == offset})

    def test_fork_and_exec(self):
        for arch in "amd64", "x86":
            self.trace(build("binds.c", arch=arch), "fork", status=3)
            self.assert_stack("getgid", "in_child", "main")
            pids = {bind["symbol"]: bind["pid"] for bind in self.binds}
            self.assertNotEqual(pids["getgid"], pids["qsort"])
            self.assertEqual(pids["getgid"], pids["bfd_init"])

    def test_vfork(self):
        self.trace("sh", "-c", f"{build('binds.c')}; {build('binds.c', arch='x86')}", status=3)
        self.assertEqual(len(self.stacks("getppid")), 2)

    def test_dlopen(self):
        for arch in "amd64", "x86":
            self.trace(build("binds.c", arch=arch), "dlopen", library("helper.c", arch=arch), status=3)
            self.assertEqual([stack[stack.index("in_plugin"):][:2] for stack in self.stacks("strtol")], [["in_plugin", "main"]] * 2)

    def test_inferred_resolver_on_a_stripped_linker(self):
        self.trace(with_linker(build("binds.c"), stripped_linker()), options=["--no-builtin"], status=3)
        self.assert_stack("strlen", "inner", "outer", "main")

    def test_under_an_auditor_only_first_calls_count(self):
        self.trace(scenarios("amd64", f"-Wl,--audit={library('auditor.c')}"), "calls")
        self.assert_stack("helper_add", "calls", "main")

    def test_libc_mapped_again_beside_itself(self):
        self.trace(build("awkward.c"), "twice", "/lib/x86_64-linux-gnu/libc.so.6")
        self.assertEqual(self.assert_stack("getppid", "main")[-1], "_start")
        self.assertEqual([bind["object"] for bind in self.binds if bind["symbol"] == "getppid"], ["/lib/x86_64-linux-gnu/libc.so.6"])

    def test_deleted_program_keeps_its_names(self):
        self.trace(shutil.copy(build("awkward.c"), "./doomed"), "deleted")
        self.assert_stack("getppid", "main")

    def test_child_whose_memory_is_hidden_runs_on(self):
        # Without this right, even root cannot read a process that is not dumpable.
        drop = ["setpriv", "--bounding-set=-sys_ptrace"] if os.geteuid() == 0 else []
        for arch in "amd64", "x86":
            done = run(*drop, RTLDSIG, "trace", "--", build("awkward.c", arch=arch), "hidden", status=2, env={"ASAN_OPTIONS": "detect_leaks=0"})
            self.assertRegex(done.stderr, r"process \d+ are not traced(.|\n)*\] getppid from")

    def test_text_and_summary(self):
        done = rtldsig("trace", "--", build("binds.c"), status=3)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\[pid \d+ tid \d+\] time from \S+/libc.so.6, through _dl_runtime_resolve\w+\n +#0 +0x\w+ inner ")
        self.assertRegex(done.stderr, r"by caller:(.|\n)* 2  inner \(binds\)(.|\n)*by library:\n +\d+  \S+/libc.so.6")

    def test_eager_programs_get_an_explanation(self):
        for command, cause in [([build("rebind.c", "-Wl,-z,now")], "-z now"), (["env", "LD_BIND_NOW=1", "true"], "LD_BIND_NOW"),
                               ([build("rebind.c", "-static")], "statically"), ([MUSL], "no lazy binding")]:
            self.assertIn(cause, rtldsig("trace", "--", *command, status=None).stderr)
        self.assertIn("not traced", rtldsig("trace", "--no-builtin", "--no-infer", "--", "true", status=2).stderr)

    def test_refused_ptrace(self):
        # A process can have only one tracer, and the outer one takes the inner one's child.
        done = rtldsig("trace", "-o", "outer", "--", RTLDSIG, "trace", "--", "echo", "ran", status=2, env={"ASAN_OPTIONS": "detect_leaks=0"})
        self.assertIn("ptrace was refused", done.stderr)
        self.assertEqual(done.stdout, "")

    def waiting_program(self):
        tracer = self.start(RTLDSIG, "trace", "-o", "out", "--", build("binds.c"), "wait", stderr=subprocess.DEVNULL)
        return tracer, int(tracer.stdout.readline())

    def test_nothing_is_left_however_the_tracer_ends(self):
        for number in signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            tracer, pid = self.waiting_program()
            tracer.send_signal(number)
            self.assertEqual(tracer.wait(), -number)
            wait_until(lambda: state(pid) == "Z")
            self.assertEqual(Path("out").exists(), number != signal.SIGKILL)

    def test_stop_and_continue(self):
        tracer, pid = self.waiting_program()
        os.kill(pid, signal.SIGSTOP)
        wait_until(lambda: state(pid) == "t")
        os.kill(pid, signal.SIGCONT)
        self.assertEqual(tracer.communicate("\n")[0], "woken\n")
        self.assertEqual(tracer.returncode, 3)

    def test_signals_at_any_moment_lose_no_bind(self):
        for arch in "amd64", "x86":
            self.trace(scenarios(arch), "timer")
            self.assertEqual(len(self.stacks("helper_tail")), 1)

    def test_closed_log_does_not_disturb_the_program(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.assertEqual(subprocess.run([RTLDSIG, "trace", "--", build("binds.c")], stderr=writer, check=False).returncode, 3)
