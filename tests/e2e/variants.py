"""Linkers that do not exist yet: real resolvers, disassembled by objdump, changed and assembled again."""

import re

import truth
from support import LINKERS, TOOLS, fresh_directory, run


def instructions(arch, symbol):
    """Branches within the routine go to labels, and all else to `lookup` or `datum`."""
    (start, size), = [(a, s) for name, a, s in truth.routines(arch) if name == symbol]
    listing = run(f"{TOOLS[arch]}-objdump", "-dw", f"--start-address={start}",
                  f"--stop-address={start + size}", LINKERS[arch]).stdout

    def target(match):
        return f".L{symbol}{match[1]}" if 0 <= int(match[1], 16) - start < size else "lookup"

    lines = []
    for address, raw, text in re.findall(r"(?m)^ *([0-9a-f]+):\t(.*?)\t(.*)", listing):
        if re.search(r"nop[wl]|xchg +%ax", text):  # padding, which would not come out the same
            text = ".byte 0x" + ", 0x".join(raw.split())
        text = re.sub(r"\s+(# |//).*", "", text)
        text = re.sub(r"-?0x\w+\(%rip\)", "datum(%rip)", re.sub(r"([0-9a-f]+) <.*>", target, text))
        lines.append(f".L{symbol}{address}: {' '.join(text.split())}")
    return lines


def link(arch, routines, *options, padding=", 0"):
    """Takes {symbol: lines}. Returns a stripped linker, and what its symbols said."""
    directory = fresh_directory()
    source = [".text", "lookup: nop", ".fill 64, 4, 0"]
    for symbol, lines in routines.items():
        source += [".balign 16" + padding, f".type {symbol}, %function", f"{symbol}: .cfi_startproc", *lines,
                   ".cfi_endproc", f".size {symbol}, . - {symbol}", ".fill 8, 4, 0"]
    (directory / "linker.s").write_text("\n".join([*source, ".data", "datum: .long 0", ""]))
    flags = {"x32": ["-mx32"], "ppc32": ["-Wa,-mregnames"]}.get(arch, [])
    run(f"{TOOLS[arch]}-gcc", *flags, *options, "-shared", "-nostdlib", "-Wl,--eh-frame-hdr", "-o", "full", "linker.s", cwd=directory)
    run(f"{TOOLS[arch]}-strip", "-o", "ld.so.1", "full", cwd=directory)
    return directory / "ld.so.1", truth.symbols(directory / "full")


def replace(lines, pattern, replacement):
    changed = [re.sub(pattern, replacement, line) for line in lines]
    assert changed != lines, pattern
    return changed


def without_sections(path):
    """The file as sstrip leaves it."""
    contents = bytearray(path.read_bytes())
    table, counts = (slice(40, 48), slice(60, 64)) if contents[4] == 2 else (slice(32, 36), slice(48, 52))
    contents[table] = bytes(table.stop - table.start)
    contents[counts] = bytes(4)
    loads = re.findall(r"LOAD +(\w+) \w+ \w+ (\w+)", run("readelf", "-lW", path).stdout)
    return bytes(contents[:max(int(offset, 16) + int(size, 16) for offset, size in loads)])
