"""Writes docs/support.md from the output of `rtldsig patterns --json`."""

import json
import sys

INTRODUCTION = """\
# Supported linkers

The built-in patterns. `tools/support_table.py` writes this page from the table itself.

The releases are those that a routine is known from, not a condition: distributions backport whole
generations, so every pattern of the architecture is tried. A range of lengths means optional bytes,
such as a leading `endbr`, a `bnd` prefix or ppc64le's ROP protection. On most machines the command also
[infers](scan.md#inference) routines that have no pattern.

`arm` includes big-endian BE8, whose instructions are little-endian; `armeb` is the older BE32. The MIPS
patterns include release 6. arc and MIPS have no profile routine. A routine marked *source* is known only
from glibc's source, assembled, and not from a linker that a distribution built.

| Architecture | Symbol | glibc | Bytes | Pattern |
|---|---|---|---|---|"""

NOT_COVERED = """
## Builds with no pattern

A missing resolver gives `unrecognised` or a [warning](embedding.md#warnings). A missing profile routine
matters only under `LD_AUDIT` or `LD_PROFILE`, and gives a warning only if it resembles a known one.

| Architecture | What is missing |
|---|---|
| arm, armeb | 2.43 for anything but little-endian or BE8 ARMv7 with hard float; FDPIC |
| loongarch64 | Soft float before 2.38; profile routines before 2.41 |
| mips | MIPS16 and microMIPS; a lookup call that the static linker left as `jalr` |
| riscv64 | Builds without compressed instructions, or with single-precision floats |
| Others in the table | Releases before the first one listed have not been seen, and may or may not match |
| uClibc-ng | Every machine but amd64, x86 and arm. On amd64, a file without `uClibc` in its name gets glibc's symbol |
| FreeBSD, NetBSD | Every machine. Their linkers are known by name, so that the miss is reported |
| csky, ia64, loongarch32 (new in 2.44), microblaze, nios2, or1k, riscv32, big-endian arc and sh | The whole machine; see [adding one](adding-a-release.md#a-machine-that-has-no-patterns) |"""


def main() -> None:
    print(INTRODUCTION)
    for pattern in sorted(map(json.loads, sys.stdin), key=lambda row: str(row["arch"])):
        lengths = "-".join(map(str, sorted({pattern["min_length"], pattern["max_length"]})))
        assembled = "assemble" in pattern["source"] and "libc6" not in pattern["source"]
        releases = "uClibc-ng" if "uclibc" in pattern["source"] else pattern["glibc"]
        name = pattern["name"] + (" *source*" if assembled else "")
        cells = pattern["arch"], f"`{pattern['symbol']}`", releases, lengths, name
        print("|", " | ".join(cell.replace("|", "\\|") for cell in cells), "|")
    print(NOT_COVERED)


if __name__ == "__main__":
    main()
