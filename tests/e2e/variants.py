"""Linkers that do not exist yet: real resolvers, disassembled by objdump, changed and assembled again."""

import re
import shutil
import unittest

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


# architecture: its binutils, and the options of as and ld
TOOLCHAINS = {
    "amd64": (TOOLS["amd64"], "", ""),
    "x32": (TOOLS["x32"], "--x32", "-m elf32_x86_64"),
    "x86": (TOOLS["x86"], "", ""),
    "ppc32": (TOOLS["ppc32"], "-mregnames", ""),
    "aarch64": (TOOLS["aarch64"], "", ""),
    "arm": ("arm-linux-gnueabihf", "-march=armv7-a -mfpu=vfpv3", ""),
    "armeb": ("arm-linux-gnueabihf", "-march=armv7-a -mfpu=vfpv3 -EB", "-EB"),
    "riscv64": ("riscv64-linux-gnu", "-march=rv64gc", ""),
    "ppc64": ("powerpc64le-linux-gnu", "-mpower10 -mbig", "-m elf64ppc"),
    "ppc64le": ("powerpc64le-linux-gnu", "-mpower10", ""),
    "s390x": ("s390x-linux-gnu", "", ""),
    "loongarch64": ("loongarch64-linux-gnu", "", ""),
    "mips": ("mips-linux-gnu", "-KPIC -mips32r2", ""),
    "mipsel": ("mips-linux-gnu", "-KPIC -mips32r2 -EL", "-EL"),
    "mips64": ("mips-linux-gnu", "-KPIC -mips64r2 -64", "-m elf64btsmip"),
    "mips64el": ("mips-linux-gnu", "-KPIC -mips64r2 -64 -EL", "-m elf64ltsmip"),
}


def can_assemble(arch):
    """Debian 12 has no assembler for loongarch64; there, only a corpus covers it."""
    return arch != "loongarch64" or shutil.which(TOOLCHAINS[arch][0] + "-as") is not None


def link(arch, routines, *options, padding=", 0", gap=8, records=None, referenced=True):
    """Takes {symbol: lines}. Returns a stripped linker, and what its symbols said.

    As in glibc, the routines have unwind `records` except on ARM and MIPS, and the linker's data refers
    to them. `gap` words of zeros follow each. `options` are for the static linker, as "-Wl,A,B".
    """
    if records is None:
        records = not arch.startswith(("arm", "mips"))
    directory = fresh_directory()
    source = [".abiversion 2"] * arch.startswith("ppc64") + [".text", "lookup: nop", ".fill 64, 4, 0"]
    for symbol, lines in routines.items():
        body = [".cfi_startproc", *lines, ".cfi_endproc"] if records else lines
        source += [".balign 16" + padding, f".type {symbol}, %function", f"{symbol}:", *body,
                   f".size {symbol}, . - {symbol}", f".fill {gap}, 4, 0"]
    source += [".data", "datum: .quad 0", *(f".dc.a {symbol}" for symbol in routines if referenced), ""]
    # Assemblers have dropped MPX, and with it the name of this prefix.
    (directory / "linker.s").write_text(re.sub(r"\bbnd ", ".byte 0xf2; ", "\n".join(source)))
    triplet, as_options, ld_options = TOOLCHAINS[arch]
    if not shutil.which(f"{triplet}-as"):
        raise unittest.SkipTest(f"binutils-{triplet} is not installed")
    run(f"{triplet}-as", *as_options.split(), "-o", "linker.o", "linker.s", cwd=directory)
    run(f"{triplet}-ld", *ld_options.split(), *(word for option in options for word in option.split(",")[1:]),
        "-shared", "--eh-frame-hdr", "--build-id", "-o", "full", "linker.o", cwd=directory)
    run(f"{triplet}-strip", "-o", "ld.so.1", "full", cwd=directory)
    return directory / "ld.so.1", truth.symbols(directory / "full")


def damaged(path, address, size, generator):
    """The file with four random bytes at a random even place in a routine."""
    offset, segment_address, _ = truth.code_segment(path)
    contents = bytearray(path.read_bytes())
    place = address - segment_address + offset + generator.randrange(0, size - 3, 2)
    contents[place:place + 4] = generator.randbytes(4)
    return contents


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
