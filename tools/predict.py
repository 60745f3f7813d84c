"""Scans each linker of a corpus with only the patterns of earlier releases, and counts its resolvers.

usage: predict.py RTLDSIG CORPUS...
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

PATTERNS = Path(__file__).resolve().parents[1] / "patterns"
GROUPS = "Has earlier patterns", "First of its machine, or uClibc"
MEANS: dict[str, list[str]] = {"Patterns": ["--no-infer"], "Patterns and inference": []}

Release = tuple[int, ...]


@dataclass
class Linker:
    arch: str
    release: Release  # empty for uClibc, whose only release in a corpus has nothing before it
    resolvers: set[tuple[int, int]] = field(default_factory=set)
    other_starts: set[int] = field(default_factory=set)


def first_release(label: str) -> Release:
    found = re.match(r"\d+(\.\d+)+", label)
    return tuple(map(int, found[0].split("."))) if found else ()


def read_corpora(roots: list[str]) -> dict[Path, Linker]:
    linkers: dict[Path, Linker] = {}
    for root in roots:
        with open(Path(root, "truth.tsv"), encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t"):
                path = Path(root, "files", row["id"], row["file"])
                linker = linkers.setdefault(path, Linker(row["arch"], first_release(row["glibc"])))
                if row["kind"] == "resolve":
                    linker.resolvers.add((int(row["vaddr"], 16), int(row["size"])))
                elif row["kind"] != "tlsdesc":
                    linker.other_starts.add(int(row["vaddr"], 16))
    return linkers


def earlier_patterns(arch: str, release: Release) -> list[str]:
    """The text of each pattern whose `glibc` line starts with an earlier release."""
    chosen = []
    for path in sorted(PATTERNS.iterdir()):
        for text in re.split(r"(?m)^(?=pattern )", path.read_text(encoding="utf-8"))[1:]:
            labels = dict(re.findall(r"(?m)^(arch|glibc) +(.*)", text))
            if labels["arch"] == arch and () < first_release(labels.get("glibc", "")) < release:
                chosen.append(text)
    return chosen


def count(command: list[str], linkers: dict[Path, Linker]) -> Counter[str]:
    done = subprocess.run([*command, *map(str, linkers)], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    counts: Counter[str] = Counter()
    for result in map(json.loads, done.stdout.splitlines()):
        linker = linkers[Path(result["input"])]
        found = {(int(routine["vaddr"], 16), routine["length"]) for routine in result["routines"]}
        missed = len(linker.resolvers - found)
        counts["Resolvers"] += len(linker.resolvers)
        counts["Exact"] += len(linker.resolvers) - missed
        counts["Missed, with a warning" if result["warnings"] else "Missed in silence"] += missed
        counts["Wrong ranges"] += sum(start not in linker.other_starts for start, _ in found - linker.resolvers)
    return counts


def predict(rtldsig: str, roots: list[str]) -> dict[tuple[str, str], Counter[str]]:
    by_release: dict[tuple[str, Release], dict[Path, Linker]] = defaultdict(dict)
    for path, linker in read_corpora(roots).items():
        by_release[linker.arch, linker.release][path] = linker
    totals = {(group, means): Counter[str]() for group in GROUPS for means in MEANS}
    with tempfile.TemporaryDirectory() as directory:
        known = Path(directory, "earlier.pat")
        for (arch, release), linkers in by_release.items():
            patterns = earlier_patterns(arch, release)
            known.write_text("".join(["format 2\n", *patterns]), encoding="utf-8")
            command = [rtldsig, "scan", "--json", "--no-builtin", *([f"--patterns={known}"] if patterns else [])]
            for means, options in MEANS.items():
                totals[GROUPS[0 if patterns else 1], means].update(count(command + options, linkers))
    return totals


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    columns = "Resolvers", "Exact", "Missed, with a warning", "Missed in silence", "Wrong ranges"
    print("| Release | Means |", " | ".join(columns), "|")
    print("|---" * (2 + len(columns)) + "|")
    for (group, means), counts in predict(sys.argv[1], sys.argv[2:]).items():
        print(f"| {group} | {means} |", " | ".join(str(counts[column]) for column in columns), "|")


if __name__ == "__main__":
    main()
