"""A profile by instruction, so that two profilers can be compared however they name and divide functions."""

import functools
import re
from collections import Counter, defaultdict
from pathlib import Path

from support import run


class Instructions:
    """From a file with whole addresses. A place is an object's path, and an address in it."""

    def __init__(self, path):
        self.costs, self.calls, self.functions, self.named_entries = Counter(), defaultdict(Counter), {}, {}
        names, state = {}, {}
        for line in path.read_text().splitlines():
            if setting := re.fullmatch(r"(c?(ob|fn)|calls)=(?:\((\d+)\) ?)?(.*)", line):
                key, table, number, value = setting.groups()
                state[key] = names.setdefault((table, number), value) if number else value
            elif cost := re.match(r"(0x\w+|0) \d+ (\d+)", line):
                self.add(state, (state["ob"], int(cost[1], 16)), int(cost[2]))

    def add(self, state, place, cost):
        self.functions[place] = state["fn"]
        if "calls" not in state:
            self.costs[place] += cost
            return
        count, address = state.pop("calls").split()[:2]
        target = state.pop("cob", state["ob"]), int(address, 16)
        self.calls[place][target] += int(count)
        if "0x" not in state["cfn"]:
            self.named_entries[target] = state["cfn"]


@functools.cache
def text_of(path):
    """The address and the bytes of .text, which is all that Callgrind gives to an object."""
    address, offset, size = (int(field, 16) for field in re.search(r" \.text +\w+ +(\w+) (\w+) (\w+)", run("readelf", "-SW", path).stdout).groups())
    return address, Path(path).read_bytes()[offset:offset + size]


def is_in_text(path, address):
    start, code = text_of(path)
    return start <= address < start + len(code)


def is_call(path, address):
    start, code = text_of(path)
    opcode, modrm = code[address - start:address - start + 8].lstrip(bytes([0x3e, 0x66, 0x67, 0xf2, *range(0x40, 0x50)]))[:2]
    return opcode == 0xe8 or (opcode == 0xff and modrm & 0x38 == 0x10)


def is_padding(path, address):
    start, code = text_of(path)
    return code[address - start:address - start + 15].lstrip(b"\x66\x2e").startswith((b"\x90", b"\x0f\x1f"))
