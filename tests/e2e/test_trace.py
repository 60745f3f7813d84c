"""`rtldsig trace`, against LD_DEBUG and against stacks known by construction."""

import re
import resource
import signal
import struct
import time
from collections import Counter

import truth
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


def changed_linker(arch, contents):
    path = fresh_directory() / LINKERS[arch].name
    path.write_bytes(contents)
    path.chmod(0o755)
    return path


def linker_with_ending(code):
    usual = bytes.fromhex("5a 8b0c24 890424 8b442404 c20c00")
    return changed_linker("x86", LINKERS["x86"].read_bytes().replace(usual, bytes.fromhex(code)))


def linker_with_no_room():
    """Its code runs to the very end of a page."""
    offset, address, size = truth.code_segment(LINKERS["x86"])
    header = lambda length: struct.pack("5I", offset, address, address, length, length)
    contents = LINKERS["x86"].read_bytes()
    assert header(size) in contents
    return changed_linker("x86", contents.replace(header(size), header(size + -(address + size) % 4096)))


def linker_with_dispatch_stubs():
    """Stubs like those of glibc 2.26 stand in for two resolvers, and lead to the third. Returns options that find them too."""
    contents = bytearray(stripped_linker().read_bytes())
    offset, address, _ = truth.code_segment(stripped_linker())
    routines = {name.rsplit("_", 1)[1]: (start, size) for name, start, size in truth.routines("amd64")}
    stub = "50 51 52 b9 01 00 00 00 41 89 cb 5a 59 58 41 83 e3 04 0f 84"
    for start, size in routines["xsave"], routines["xsavec"]:
        code = bytes.fromhex(stub) + struct.pack("i", routines["fxsave"][0] - (start + len(stub.split()) + 4))
        contents[start - address + offset:start - address + offset + size] = code.ljust(size, b"\xcc")
    patterns = fresh_directory() / "stub.pat"
    patterns.write_text(f"format 2\npattern stub\narch amd64\nsymbol _dl_runtime_resolve_avx_opt\nkind dispatch\n{stub} ?? ?? ?? ??\n")
    return ["--patterns", patterns], changed_linker("amd64", contents)


class Trace(TestCase):
    def trace(self, *command, options=(), **more):
        self.done = rtldsig("trace", "--json", "-o", "binds", *options, "--", *command, **more)
        self.binds = [json.loads(line) for line in Path("binds").read_text().splitlines()]

    def stacks(self, symbol):
        return [[frame["function"] for frame in bind["stack"]] for bind in self.binds
                if bind["symbol"] in (symbol, f"__isoc23_{symbol}")]

    def assert_stack(self, symbol, *functions):
        (stack,) = self.stacks(symbol)
        self.assertEqual(tuple(stack[:len(functions)]), functions)
        return stack

    def assert_equals_ld_debug(self, *command, status=0, arch="amd64"):
        """One run, so that threads race alike in both. LD_DEBUG also shows eager binds, which come before the marker's."""
        self.trace("env", "LD_DEBUG=bindings", f"LD_DEBUG_OUTPUT={self.directory}/log",
                   f"LD_PRELOAD={library('marker.c', arch=arch)}", *command, status=status)
        log = Path(f"log.{self.binds[0]['pid']}").read_text().split("`lazy_binds_start'", 1)[1]
        # Threads write a line's version separately, so lines can run together.
        logged = Counter((name, supplier) for supplier, name in re.findall(r" to (\S+) \[\d+\]: normal symbol `(\w+)'", log)
                         if "vdso" not in supplier)  # which an ifunc looks up by hand
        self.binds = self.binds[[bind["symbol"] for bind in self.binds].index("lazy_binds_start") + 1:]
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

    def test_resolver_that_overwrites_the_link_map_as_uclibc_does(self):
        program = with_linker(scenarios("x86"), linker_with_ending("8944240c 5a 59 58 90909090 c20400"))
        self.assert_equals_ld_debug(program, "calls", arch="x86")

    def test_dispatch_stubs(self):
        options, linker = linker_with_dispatch_stubs()
        self.trace(with_linker(build("binds.c"), linker), options=options, status=3)
        self.assert_stack("strlen", "inner", "outer", "main")
        self.assertEqual({bind["resolver"] for bind in self.binds}, {"_dl_runtime_resolve_fxsave"})

    def test_rebuilt_library_gets_its_own_names(self):
        names = "first", "other", "third", "again"
        for name in names:
            shutil.copy(library("plugin.c", f"-DCALLER={name}", "-Wl,--build-id=none"), name)
        self.trace(build("plugins.c"), "first=./a.so", "other=./a.so", "third+./a.so", "again=./b.so")
        self.assertEqual([(bind["stack"][0]["function"], bind["stack"][0]["object"]) for bind in self.binds if bind["symbol"] == "getpid"],
                         list(zip(names, ["./a.so"] * 3 + ["./b.so"])))

    def test_many_libraries_with_few_descriptors(self):
        for arch in "amd64", "x86":
            paths = [shutil.copy(library("plugin.c", arch=arch), f"./{i}.so") for i in range(100)]
            self.trace(build("plugins.c", arch=arch), *paths, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20)))
            self.assertEqual([[(frame["function"], frame["object"]) for frame in bind["stack"][:2]] for bind in self.binds if bind["symbol"] == "getpid"],
                             [[("caller", path), ("main", str(build("plugins.c", arch=arch)))] for path in paths])

    def test_each_linker_is_scanned_once(self):
        self.trace("sh", "-c", "/bin/true; /bin/true", options=["-v"])
        self.assertEqual(self.done.stderr.count("_dl_runtime_resolve_fxsave"), 1)

    def test_process_killed_while_its_bind_is_read(self):
        hook = library("kill_tracee.c")
        self.trace(build("binds.c"), status=-signal.SIGKILL, env={"LD_PRELOAD": str(hook), "ASAN_OPTIONS": "verify_asan_link_order=0"})
        self.assertEqual([bind["symbol"] for bind in self.binds if bind["stack"][0]["function"] == "inner"], ["strlen"])
        self.assertEqual(self.binds[-1]["symbol"], "strlen")

    def test_breakpoint_that_merges_with_a_pending_sigtrap(self):
        for arch in "amd64", "x86":
            # It is blocked, so the kernel resets its action; the thread must die at the target, not in the exit.
            done = run(RTLDSIG, "trace", "--", build("awkward.c", arch=arch), "pending", status=-signal.SIGTRAP,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)))
            self.assertIn("] getppid from", done.stderr)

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
                self.assert_equals_ld_debug(build("binds.c", *flags, arch=arch), status=3, arch=arch)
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
        full = with_linker(build("awkward.c", arch="x86"), linker_with_no_room())
        for program in build("awkward.c"), build("awkward.c", arch="x86"), full:
            done = run(*drop, RTLDSIG, "trace", "--", program, "hidden", status=2, env={"ASAN_OPTIONS": "detect_leaks=0"})
            self.assertRegex(done.stderr, r"process \d+ are not traced(.|\n)*\] getppid from(.|\n)*partial: the binds of 1 process")

    def test_text_and_summary(self):
        done = rtldsig("trace", "--", build("binds.c"), status=3)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\[pid \d+ tid \d+\] time from \S+/libc.so.6, through _dl_runtime_resolve\w+\n +#0 +0x\w+ inner ")
        self.assertRegex(done.stderr, r"by caller:(.|\n)* 2  inner \(binds\)(.|\n)*by library:\n +\d+  \S+/libc.so.6")

    def test_summary_is_capped(self):
        for options, rows in ([], 10), (["--top", "2"], 2):
            self.trace("objdump", "-d", "/bin/true", options=options)
            callers = re.findall(r"(?m)^ +(\d+)  (.*)", self.done.stderr.split("by library:")[0])
            self.assertEqual((len(callers), sum(int(count) for count, _ in callers)), (rows + 1, len(self.binds)))
            self.assertRegex(callers[-1][1], r"^in \d+ more")
        self.assertIn("whole number", rtldsig("trace", "--top", "-1", "true", status=2).stderr)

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
