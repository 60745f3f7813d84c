"""Runs one file of tests and reports in TAP. Further arguments choose tests by part of their name."""

import importlib
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))


class TapResult(unittest.TestResult):
    count = 0

    def report(self, verdict, test, note=""):
        self.count += 1
        name = str(test.id()).replace("#", "")
        print(f"{verdict} {self.count} - {name}{note}", flush=True)

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, error):
        self.report("not ok", test)
        print("# " + self._exc_info_to_string(error, test).replace("\n", "\n# "))

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(subtest, error)


loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{part}*" for part in sys.argv[2:]] or None
result = TapResult()
loader.loadTestsFromModule(importlib.import_module(Path(sys.argv[1]).stem)).run(result)
print(f"1..{result.count}")
