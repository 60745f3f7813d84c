"""Every linker of CORPUS against its truth.tsv."""

import hosts
import truth
from support import *

CORPUS = truth.corpus()


@unittest.skipUnless(CORPUS, "CORPUS is not set")
class Corpus(TestCase):
    def test_exact_by_pattern(self):
        for options in ["--no-infer"], []:
            for result in scan_all(*options, *CORPUS, status=None):
                arch, kinds = CORPUS[Path(result["input"])]
                with self.subTest(result["input"]):
                    self.assertEqual((result["arch"], result["status"]), (arch, "found" if kinds else "no-lazy-binding"))
                    self.assertEqual(ranges(result), set(kinds))
                    for routine in result["routines"]:
                        self.assertEqual(routine["evidence"], "pattern")
                        self.assertEqual(routine["kind"], kinds[routine["symbol"], int(routine["vaddr"], 16), routine["length"]])

    def test_exact_in_the_module_alone(self):
        found = hosts.findings(CORPUS)
        for path, (_, kinds) in CORPUS.items():
            self.assertEqual(found[path], set(kinds), path)

    def test_host_of_the_first_release_sees_no_dispatch_stub(self):
        found = hosts.findings(CORPUS, "first_release")
        for path, (_, kinds) in CORPUS.items():
            # This host does not say which object is the interpreter, and musl's may be called libc.so.
            status = "found" if kinds else "not-a-linker" if path.name == "libc.so" else "no-lazy-binding"
            self.assertEqual(found[path], {routine for routine, kind in kinds.items() if kind != "dispatch"} | {(status, 0, 0)}, path)

    def test_four_changed_bytes_are_never_silent(self):
        silent, tried = hosts.silent_damage(CORPUS)
        self.assertEqual(silent, [])
        self.assertGreater(tried, len(CORPUS))

    def test_no_warning_on_a_known_linker(self):
        self.assertEqual(rtldsig("scan", *CORPUS, status=None).stderr, "")

    def test_fixup_is_the_start_of_a_function(self):
        checked = set()
        for result in scan_all(*CORPUS, status=None):
            records = truth.unwind_records(result["input"])
            for fixup in {int(r["fixup"], 16) for r in result["routines"] if "fixup" in r}:
                holders = [start for start, end in records.items() if start <= fixup < end]
                self.assertIn(holders, ([], [fixup]), result["input"])
                checked |= {result["arch"]} if holders else set()
        self.assertLessEqual({*LINKERS, "loongarch64", "s390"}, checked)
