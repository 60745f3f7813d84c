"""Writes a small linker for each machine that has inference into DIRECTORY/infer-inputs."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

import resolvers
import variants

directory = Path(sys.argv[1]) / "infer-inputs"
directory.mkdir(exist_ok=True)
for arch in filter(variants.can_assemble, resolvers.ALL):
    resolver = resolvers.ALL[arch]
    linker, _ = variants.link(arch, {resolver.symbol: resolver.lines(arch)}, "-Wl,-z,noseparate-code,-z,max-page-size=16,-z,norelro")
    (directory / arch).write_bytes(linker.read_bytes())
