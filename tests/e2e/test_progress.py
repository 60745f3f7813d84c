"""What a long run of `profile` shows on a terminal."""

import pty
import re
import termios
from concurrent.futures import ThreadPoolExecutor

from support import *

TITLE = r"\x1b\]2;([^\a\x1b]*)\a"
SAVE, RESTORE = "\x1b[22;2t", "\x1b[23;2t"
WITH_JOBS = "setsid", "--ctty", "--wait", "sh", "-mc"


def on_terminal(*options, script="printf half; sleep 3.2; echo ' a line'", full_screen=False, env={}, shell=()):
    controller, terminal = pty.openpty()
    if full_screen:
        modes = termios.tcgetattr(terminal)
        modes[3] &= ~termios.ICANON
        termios.tcsetattr(terminal, termios.TCSANOW, modes)
    command = [*shell, RTLDSIG, "profile", "-o", "/dev/null", *options, "--", "sh", "-c", script]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env={**os.environ, "TERM": "xterm", **env}):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(controller, 4096):
                shown += chunk
        except OSError:  # which is how a terminal says that nobody has it open
            pass
    os.close(controller)
    return shown.decode()


class Progress(TestCase):
    def test_only_in_the_title_of_a_terminal_that_can_take_it(self):
        with ThreadPoolExecutor(6) as pool:
            usual = pool.submit(on_terminal, shell=[*WITH_JOBS, '"$@"; :', "sh"])
            silent = [pool.submit(on_terminal, "-q"), pool.submit(on_terminal, full_screen=True),
                      pool.submit(on_terminal, env={"TERM": "dumb"}),
                      pool.submit(on_terminal, shell=[*WITH_JOBS, '"$@" & wait', "sh"])]
            piped = pool.submit(rtldsig, "profile", "-o", "/dev/null", "sleep", "2.5")
        shown = usual.result()
        self.assertRegex(re.findall(TITLE, shown)[0], r"profiling: \d+ s, \d+ million instructions")
        self.assertRegex(shown, rf"{re.escape(SAVE)}{TITLE}(?s:.*){re.escape(RESTORE)}[^\x1b]*$")
        self.assertRegex(re.sub(TITLE, "", shown).replace(SAVE, ""), "^half a line\r\n")
        for text in *(each.result() for each in silent), piped.result().stderr:
            self.assertNotRegex(text, "\x1b|profiling:")
        for each in silent:
            self.assertRegex(each.result(), "^half a line\r\n")
