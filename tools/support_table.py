"""Writes docs/support.md from the output of `rtldsig patterns --json`."""

import json
import sys

INTRODUCTION = """\
# Supported linkers

The built-in patterns. `tools/support_table.py` writes this page from the table itself.

The releases are those that a routine is known from, not a condition: distributions backport whole
generations, so every pattern of the architecture is tried. A range of lengths means optional bytes,
such as a leading `endbr` or a `bnd` prefix. On amd64, x32, x86, ppc32 and aarch64 the command also
[infers](adding-a-release.md#inference) routines that have no pattern.

| Architecture | Symbol | glibc | Bytes | Pattern |
|---|---|---|---|---|"""


def main() -> None:
    print(INTRODUCTION)
    for pattern in sorted(map(json.loads, sys.stdin), key=lambda row: str(row["arch"])):
        lengths = "-".join(map(str, sorted({pattern["min_length"], pattern["max_length"]})))
        cells = pattern["arch"], f"`{pattern['symbol']}`", pattern["glibc"], lengths, pattern["name"]
        print("|", " | ".join(cell.replace("|", "\\|") for cell in cells), "|")


if __name__ == "__main__":
    main()
