"""Inference and learning on every linker of CORPUS, against its truth.tsv."""

import random
import re
from collections import defaultdict

import predict
import truth
import variants
from support import *

CORPUS = truth.corpus()
INFERABLE = {path: entry for path, entry in CORPUS.items() if entry[1] and not re.match("alpha|arc|hppa|m68k|sh4|sparc", entry[0])}


@unittest.skipUnless(CORPUS, "CORPUS is not set")
class Corpus(TestCase):
    def test_exact_by_inference(self):
        bare = [self.write(f"{path.parent.name}/{path.name}", variants.without_sections(path)) for path in INFERABLE]
        for copies in INFERABLE, bare:
            for path, result in zip(INFERABLE, scan_all("--no-builtin", "--strict", *copies), strict=True):
                found = {(r["symbol"], int(r["vaddr"], 16), r["length"]): r["kind"] for r in result["routines"]}
                self.assertEqual(found, INFERABLE[path][1], result["input"])

    def test_damaged_resolver_never_gives_a_wrong_range(self):
        generator, copies = random.Random(44), {}
        for path, (_, kinds) in INFERABLE.items():
            _, address, size = generator.choice(sorted(routine for routine, kind in kinds.items() if kind == "resolve"))
            copies[self.write(f"{path.parent.name}/{path.name}", variants.damaged(path, address, size, generator))] = kinds
        for result, kinds in zip(scan_all(*copies, status=None), copies.values(), strict=True):
            self.assertLessEqual({found[1:] for found in ranges(result)}, {routine[1:] for routine in kinds}, result)

    def test_later_release_is_never_wrong_or_missed_in_silence(self):
        totals = predict.predict(str(RTLDSIG), os.environ["CORPUS"].split(":"))
        for row, counts in totals.items():
            self.assertEqual((counts["Missed in silence"], counts["Wrong ranges"]), (0, 0), row)
        resolvers = sum(kind == "resolve" for _, kinds in CORPUS.values() for kind in kinds.values())
        self.assertEqual(sum(counts["Resolvers"] for counts in totals.values()), 2 * resolvers)

    def test_patterns_learnt_from_one_build_match_the_others(self):
        # A generation: the same routine, at a size that differs only by a landing pad or bnd prefixes.
        generations = defaultdict(list)
        # From 2.23 to 2.26, which a corpus has only as assembled source, routines changed at the same size.
        sources = {path: entry for path, entry in INFERABLE.items() if entry[0] in LINKERS and "assembled" not in path.parent.name}
        for path, (arch, kinds) in sources.items():
            for routine in kinds:
                generations[arch, routine[0]].append((path, routine))
        compared = 0
        for source, (arch, kinds) in sources.items():
            rtldsig("learn", "-o", "learnt.pat", source)
            others = [path for path in INFERABLE if CORPUS[path][0] == arch]
            found = {Path(r["input"]): ranges(r) for r in scan_all("--no-builtin", "--no-infer", "--patterns", "learnt.pat", *others, status=None)}
            for path in others:
                self.assertLessEqual(found[path], set(CORPUS[path][1]), f"{source} on {path}")
            for symbol, _, size in kinds:
                for path, routine in generations[arch, symbol]:
                    if abs(routine[2] - size) <= 5:
                        self.assertIn(routine, found[path], f"{source} on {path}")
                        compared += 1
        self.assertGreater(compared, len(sources))

    def test_learning_by_address_on_every_architecture(self):
        for path, (arch, kinds) in CORPUS.items():
            for symbol, address, size in [routine for routine, kind in kinds.items() if kind == "resolve"]:
                with self.subTest(path=path, symbol=symbol):
                    log = rtldsig("learn", "--at", hex(address), path).stderr
                    self.assertRegex(log, rf"at {address:#x}, {size} bytes.*already in the table as {re.escape(arch)}-")
