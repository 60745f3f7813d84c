"""Writes the first inputs of the target `names` into DIRECTORY/names-inputs."""

import subprocess
import sys
from pathlib import Path

SOURCE = """namespace a { struct B { static int f(int n) { return n * n / 7; } }; static int g(int n) { return B::f(n) / 3; } }
extern "C" int _start(int n) { return a::g(n) + a::g(n + 9); }"""

# A table of Go 1.20 with one function and one inlined call; a real program is too large to be a seed.
GO = """.globl _start; _start: .skip 64
.section .gopclntab,"a"
head: .long 0xfffffff1; .byte 0, 0, 1, 8; .quad 1, 1, 0, names - head, unit - head, names - head, values - head, list - head
names: .asciz "main.f"
unit: .long 0
values: .byte 0, 2, 64, 0, 0, 8, 2, 56, 0
list: .long 0, 12, 64, 0, 0, 0, 0, 0, 1, 1, 3, 0, 0, 4 << 24, 0, 0, 4, -1, -1, -1, 0
calls: .long 0, 0, 0, 0
.section .noptrdata,"aw"
.quad head, names; .skip 160; .quad _start; .skip 136; .quad calls
"""

directory = Path(sys.argv[1], "names-inputs").resolve()
directory.mkdir(exist_ok=True)


def build(name, language, source, *flags, compiler="gcc"):
    subprocess.run([compiler, "-O2", "-nostdlib", "-static", "-Wl,-z,noseparate-code", *flags, "-o", name, "-x", language, "-"],
                   input=source, text=True, cwd=directory, check=True)


build("go", "assembler", GO, "-s")
for compiler in "gcc", "clang":
    for flag in "-gdwarf-4", "-gdwarf-5", "-gz", "-gsplit-dwarf":
        build(compiler + flag, "c++", SOURCE, "-g", "-ffunction-sections", flag, compiler=compiler)
(directory / "map").write_text("1000 20 JS:*f a.js:1\n0x1008 0x8 g\r\n2000 1")
(directory / "name").write_text("<a::B$LT$<C> as d[0123456789]::E>::f::h0123456789abcdef [clone .isra.0]")
