"""Runs the hosts of tests/hosts, which give the module a file's code and nothing else."""

import functools
import struct
from collections import defaultdict
from pathlib import Path

import truth
from support import BUILD, SANITIZE, SOURCE, fresh_directory, run


def describe(paths):
    """The input that tests/hosts/input.h reads."""
    lines = []
    for path in paths:
        header = path.read_bytes()[:64]
        order = " <>"[header[5]]
        (machine,), (flags,) = struct.unpack_from(order + "H", header, 18), struct.unpack_from(order + "I", header, 24 + 12 * header[4])
        lines.append(" ".join(map(str, [*truth.code_segment(path), machine, header[4], header[5], flags, path])) + "\n")
    return "".join(lines)


@functools.cache
def build(name):
    program = fresh_directory() / name
    run("gcc", "-O1", *SANITIZE, f"-I{SOURCE}/plugin", "-o", program, SOURCE / f"tests/hosts/{name}.c",
        BUILD / ".libs/librtldsig.so", f"-Wl,-rpath,{BUILD}/.libs")
    return program


def findings(paths, host="ranges"):
    """{path: {(symbol, address, size)}}. A warning's kind or a status stands for a symbol, with size 0."""
    found = defaultdict(set)
    for line in run(build(host), input=describe(paths)).stdout.splitlines():
        path, name, address, size = line.rsplit(" ", 3)
        found[Path(path)].add((name, int(address), int(size)))
    return found


def silent_damage(paths):
    """The changes to resolvers that gave no warning, and how many changes were tried."""
    *silent, tried = run(build("damage"), input=describe(paths)).stdout.splitlines()
    return silent, int(tried)
