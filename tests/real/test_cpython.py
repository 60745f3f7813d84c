"""CPython's own tests of what lies nearest to the kernel. Each has the verdict that it has alone."""

from xml.etree import ElementTree

from comparing import *

MODULES = """signal threadsignals thread threading fork1 wait4 subprocess os posix mmap ctypes faulthandler resource""".split()


def verdicts(done):
    report = ElementTree.fromstring(done.stdout[done.stdout.index("<testsuites"):])
    return sorted((case.get("name"), [part.tag for part in case if part.tag in ("failure", "error", "skipped")])
                  for case in report.iter("testcase"))


class CPython(Comparing):
    def check(self, module):
        self.compare("sh", "-c", '/usr/bin/python3 -m test -W --junit-xml "$PWD/report" "$0" >&2; cat report', f"test_{module}",
                     outcome=verdicts, kills=True)


for name in MODULES:
    setattr(CPython, f"test_{name}", lambda self, name=name: self.check(name))
