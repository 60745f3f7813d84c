"""Runs a command alone and under the native engine, and requires the same result and whole profiles."""

import re

from support import *

# For what must not run as root.
AS_USER = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
WORK = Path(__file__).resolve().parent / "work"
SCRATCH.chmod(0o755)


def place_to_run():
    directory = fresh_directory()
    directory.chmod(0o777)
    return directory


def finish(*command, env):
    directory = place_to_run()
    return subprocess.run([str(word) for word in command], cwd=directory, stdin=subprocess.DEVNULL, capture_output=True,
                          env={**os.environ, "HOME": str(directory), "TMPDIR": str(directory), **env},
                          text=True, errors="replace", start_new_session=True, timeout=3000, check=False)


class Comparing(TestCase):
    def compare(self, *command, outcome=lambda done: done.stdout, status=0, kills=False, options=(), env={}):
        """`kills` if the work ends some of its own processes with a signal. Returns the first profile's path."""
        alone = finish(*command, env=env)
        if status is not None:
            self.assertEqual(alone.returncode, status, "it fails alone:\n" + (alone.stdout + alone.stderr)[-3000:])
        self.assertTrue(outcome(alone), "nothing to compare")
        profiles = fresh_directory()
        self.addCleanup(shutil.rmtree, profiles)
        profiled = finish(RTLDSIG, "profile", "-q", "--engine=native", "--trace-children=yes", *options,
                          "-o", profiles / "run", "--", *command, env=env)
        said = (profiled.stdout + profiled.stderr)[-3000:]
        self.assertEqual(outcome(profiled), outcome(alone), said)
        self.assertEqual(profiled.returncode, alone.returncode, said)
        self.assertNotRegex(profiled.stderr, "rtldsig: .*(has no profile|have no profile|cut short)")
        for path in profiles.iterdir():
            text = path.read_text(errors="replace")
            self.assertRegex(text[-100:], r"\ntotals: \d+\n$", path.name)
            for cause in re.findall(r"^desc: Partial: (.*)", text, re.M):
                self.assertTrue(kills and cause.startswith("killed by"), f"{path.name}: {cause}")
        return profiles / "run"
