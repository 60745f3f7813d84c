"""A program under `trace`, `callgrind` or `profile` gets signals as it would alone."""

import signal

from support import *
from test_trace import state, wait_until

LAST = signal.SIGWINCH


class Signals:
    # Real-time signals never merge, so a second delivery of one cannot go unseen.
    numbers = signal.SIGTERM, signal.SIGINT, signal.SIGRTMIN + 2

    def job(self, *arguments):
        """In a group of its own, with this process as the shell that could continue it."""
        self.command = self.start(RTLDSIG, *self.words, "--", build("signals.c"), *arguments,
                                  stderr=subprocess.DEVNULL, process_group=0)
        self.program = int(self.command.stdout.readline())

    def caught(self):
        """All so far. Lower numbers are passed on, and delivered, before the one that ends the list."""
        self.command.send_signal(LAST)
        return list(iter(lambda: int(self.command.stdout.readline()), LAST))

    def finish(self):
        self.assertEqual((self.command.communicate()[0], self.command.returncode), ("", 0))

    def test_each_signal_arrives_once(self):
        for arguments in [], ["leave"]:
            self.job(*arguments)
            for number in self.numbers:
                for send in os.killpg, os.kill, os.killpg:
                    send(self.command.pid, number)
                    self.assertEqual([int(self.command.stdout.readline()), *self.caught()], [number])
            self.finish()

    def test_ctrl_z_stops_the_job_and_fg_continues_it(self):
        self.job()
        for send in os.killpg, os.kill, os.killpg:
            send(self.command.pid, signal.SIGTSTP)
            self.assertEqual(os.WSTOPSIG(os.waitpid(self.command.pid, os.WUNTRACED)[1]), signal.SIGTSTP)
            wait_until(lambda: state(self.program) in "Tt")
            send(self.command.pid, signal.SIGCONT)
            self.assertEqual(self.caught(), [])
        self.finish()

    def test_program_that_ignores_ctrl_z_runs_on(self):
        self.job("ignore")
        os.killpg(self.command.pid, signal.SIGTSTP)
        self.assertEqual(self.caught(), [])
        self.finish()


class Trace(Signals, TestCase):
    words = "trace", "-o", "out"

    def test_group_stopped_and_the_command_alone_continued(self):
        self.job()
        os.killpg(self.command.pid, signal.SIGSTOP)
        os.waitpid(self.command.pid, os.WUNTRACED)
        self.command.send_signal(signal.SIGCONT)
        self.assertEqual(self.caught(), [])
        self.finish()


class Callgrind(Signals, TestCase):
    words = "callgrind", "--callgrind-out-file=out"


@unittest.skipUnless((BUILD / "native-runtime.so").exists(), "the build has no native engine")
class ProfileNatively(Signals, TestCase):
    words = "profile", "--engine", "native", "-o", "out"


@unittest.skipUnless((BUILD / "rtldsig-amd64-linux").exists(), "the build has no Valgrind engine")
class ProfileUnderValgrind(Signals, TestCase):
    words = "profile", "--engine", "valgrind", "-o", "out"


@needs_qemu_plugins
class ProfileUnderQemu(Signals, TestCase):
    words = "profile", "--engine", "qemu", "-o", "out"
    numbers = Signals.numbers[:2]  # QEMU renumbers the real-time ones
