"""A profiled program behaves as it does alone, and nothing that it does harms the command."""

import ctypes

from profiling import *


class AsIfAlone:
    def alone(self, *arguments, **more):
        return self.profile(build("alone.c"), *arguments, **more)

    def start_alone(self, *arguments, **more):
        return self.start(RTLDSIG, "profile", "-q", *self.options, "-o", "out", "--", *arguments, **more)

    def assert_same_output(self, *command, options=()):
        self.profile(*command, options=options)
        self.assertEqual(self.done.stdout, run(*command).stdout)

    def test_reader_sees_the_program_close_a_pipe(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        process = self.start_alone(build("alone.c"), "closes_output", writer, pass_fds=[writer])
        os.close(writer)
        self.assertEqual((process.stdout.read(), os.read(reader, 1)), ("", b""))
        print("done", file=process.stdin, flush=True)
        self.assertEqual(process.wait(), 0)

    def test_profile_may_go_to_an_inherited_descriptor(self):
        for name in "-", "/dev/stdout", "/dev/fd/1":
            self.assertIn("\nevents: Ir\n", rtldsig("profile", *self.options, "-o", name, "true").stdout)

    def test_descriptors_outlast_a_lower_limit(self):
        self.assert_same_output(build("alone.c"), "lowers_hard_limit")

    def test_names(self):
        self.assert_same_output(build("alone.c"), "shows_short_name")
        self.write("script", '#!/bin/sh\nread name </proc/self/comm; echo "$0 $name"\n', 0o755)
        self.assert_same_output("./script")

    def test_queued_signal_keeps_its_value_and_sender(self):
        process = self.start_alone(build("alone.c"), "awaits_value")
        process.stdout.readline()
        ctypes.CDLL(None).sigqueue(process.pid, signal.SIGUSR1, 42)
        self.assertEqual(process.stdout.readline(), f"42 {os.getpid()}\n")

    def test_signal_to_the_parent_reaches_ours(self):
        script = 'trap "echo told" USR1; "$@"; :'
        done = run("sh", "-c", script, "sh", RTLDSIG, "profile", *self.options, "-o", "out", build("alone.c"), "signals_parent")
        self.assertEqual(done.stdout, "told\n")

    def test_library_that_is_cut_short(self):
        self.alone("cuts_its_library", library("helper.c", "-DCOPY"))
        self.assert_calls({("cuts_its_library", "helper_add"): 1})
        self.assertIn("plugin.so was written over", self.done.stderr)

    def test_child_cannot_damage_its_parents_counts(self):
        self.alone("child_runs_wild", status=None)
        self.assert_calls({("child_runs_wild", "leaf"): 2})
        self.assertNotRegex(self.output.read_text(), "Partial|written over")
        (child,) = self.output.parent.glob("profile.*")
        if "qemu" not in self.options:  # which leaves its own mappings out of /proc/self/maps
            self.assertIn("written over its counts", child.read_text())

    def test_command_returns_though_an_orphan_is_busy(self):
        os.mkfifo("stop")
        process = self.start_alone("bash", "-c", "(exec 3<>stop; until read -t 0 <&3; do (:); done) >/dev/null & :", stderr=subprocess.PIPE)
        self.assertEqual(process.wait(), 0)
        Path("stop").write_text("\n")
        self.assertIn("still running", process.stderr.read())


class WithOwnKernelCalls(AsIfAlone):
    """QEMU refuses a filter, and cannot make its own threads after a new namespace has been asked for."""

    def test_seccomp_filter_judges_only_the_program(self):
        self.assert_same_output(build("alone.c"), "filters")

    def test_namespace_of_process_ids(self):
        if run("unshare", "-rpf", "true", status=None).returncode:
            self.skipTest("mount namespaces are forbidden here")
        self.profile("unshare", "-rpf", "sh", "-c", f"{scenarios()} threads; :", options=["--trace-children=yes"])
        calls = [by_name(callgraph.read(path).calls)["worker", "middle"] for path in self.output.parent.glob("*.exec1")]
        self.assertEqual(sorted(calls), [0, 240000])
        self.assertNotRegex(self.done.stderr, "partial|still running")


class Native(WithOwnKernelCalls, Natively):
    def test_seccomp_filter_lasts_through_a_followed_exec(self):
        self.assert_same_output(build("alone.c"), "filters", options=["--trace-children=yes"])

    def test_command_obeys_a_signal_while_it_waits_for_children(self):
        process = self.start_alone("sh", "-c", "(read line; :) <&3 >/dev/null & :", stderr=subprocess.PIPE,
                                   preexec_fn=lambda: os.dup2(0, 3), close_fds=False)
        while not Path("out").exists():
            self.assertIsNone(process.poll())
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)

    def test_program_runs_on_when_the_command_is_gone(self):
        process = self.start_alone("sh", "-c", "(echo ready; read line; /bin/echo ran; :) <&3 & wait", preexec_fn=lambda: os.dup2(0, 3), close_fds=False)
        process.stdout.readline()
        process.kill()
        process.wait()
        self.assertEqual(process.communicate("\n")[0], "ran\n")


class Valgrind(WithOwnKernelCalls, UnderValgrind):
    pass


class Qemu(AsIfAlone, UnderQemu):
    pass
