"""Writes small, valid inputs for each fuzz target into DIRECTORY/TARGET-inputs."""

import struct
import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

import hosts
import truth
import variants
from support import LINKERS, library, run
from test_linkers import PACKAGED


def save(target, name, contents):
    directory = Path(sys.argv[1]) / f"{target}-inputs"
    directory.mkdir(exist_ok=True)
    (directory / name).write_bytes(contents)


for arch, linker in LINKERS.items():
    offset, address, _ = truth.code_segment(linker)
    contents = linker.read_bytes()
    code = b"".join(contents[start - address + offset:][:size] for _, start, size in sorted(truth.routines(arch)))
    # An unwind table with one record, for the start of the code, and an inferred routine there.
    table = struct.pack(" <>"[contents[5]] + "4B8i", 1, 0x1b, 3, 0x3b, 0, 1, -len(code), 20, 0, 0, -len(code) - 28, 64)
    extras = struct.pack("=7H3B3x", len(code), 20, 0, 0, 64, 8, 60, 1, 0, 2)
    save("events", arch, contents[:52].ljust(76, b"\0") + b"/lib/ld-linux.so.2".ljust(24, b"\0") + extras + code + table)
    if arch == "x86":
        for path in TESTS / "formats/1.pat", TESTS.parent / "patterns/x86.pat":
            save("patterns", path.name, path.read_bytes() + b"\0" + code)
    symbol = max(name for name, _, _ in truth.routines(arch) if "runtime_resolve" in name)
    small, _ = variants.link(arch, {symbol: variants.instructions(arch, symbol)}, "-Wl,-z,noseparate-code,-z,max-page-size=16,-z,norelro")
    run("ar", "cr", small.with_name("libc.a"), truth.trampoline_object(arch))
    for path in small, small.with_name("full"), small.with_name("libc.a"):
        save("elf", f"{arch}-{path.name}", path.read_bytes())
# The other machines, each with the code around its first routine.
for path, found in hosts.findings([path for path in PACKAGED if path.exists()]).items():
    offset, address, _ = truth.code_segment(path)
    contents, start = path.read_bytes(), (min(entry[1] for entry in found) - address + offset - 32) & ~15
    save("events", f"packaged-{PACKAGED[path][0]}", contents[:52].ljust(76, b"\0") + b"ld.so".ljust(44, b"\0") + contents[start:start + 1024])
save("elf", "library", library("exceptions.cc", "-g0", "-Wl,-z,noseparate-code").read_bytes())

# A core with nothing but its list of mapped files.
files = struct.pack("<5I8s", 1, 4096, 0x1000, 0x2000, 0, b"/ld.so")
note = struct.pack("<II4s8s", 5, len(files), b"ELIF", b"CORE") + files
header = struct.pack("<16sHH5I6H", b"\x7fELF\1\1\1", 4, 3, 1, 0, 52, 0, 0, 52, 32, 1, 0, 0, 0)
save("elf", "core", header + struct.pack("<8I", 4, 84, 0, 0, len(note), 0, 0, 4) + note)
