"""Right answers that do not come from rtldsig: binutils' reading of symbols and object files."""

import csv
import functools
import os
import re
from pathlib import Path

import anonymous_linker
from support import LINKERS, TOOLS, fresh_directory, run

TRAMPOLINE = r"_dl_(?:runtime_(?:resolve|profile)\w*|prof(?:ile)?_resolve|linux_resolve|runtime_pltresolve)"
ARCHIVES = {arch: path.parent / "libc.a" for arch, path in LINKERS.items()}
ARCHIVES.update(amd64=Path("/usr/lib/x86_64-linux-gnu/libc.a"), x86=Path("/usr/i686-linux-gnu/lib/libc.a"))


def symbols(path, name=TRAMPOLINE):
    listing = run("nm", "-S", path).stdout
    return {(n, int(a, 16), int(s, 16)) for a, s, n in re.findall(rf"(?m)^(\w+) (\w+) [tT] ({name})$", listing)}


def system_debug_file():
    build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", LINKERS["amd64"]).stdout)[1]
    return Path(f"/usr/lib/debug/.build-id/{build_id[:2]}/{build_id[2:]}.debug")


def code_segment(path):
    """Its file offset, address and size."""
    found = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R[ W]E", run("readelf", "-lW", path).stdout)
    return tuple(int(number, 16) for number in found.groups())


def unwind_records(path):
    listing = run("readelf", "--debug-dump=frames,no-follow-links", path, status=None).stdout
    return {int(start, 16): int(end, 16) for start, end in re.findall(r"pc=(\w+)\.\.(\w+)", listing)}


@functools.cache
def trampoline_object(arch):
    directory = fresh_directory()
    run("ar", "x", ARCHIVES[arch], "dl-trampoline.o", cwd=directory)
    return directory / "dl-trampoline.o"


def profile_routines(arch):
    """Each unwind record in which objdump shows the marks of a profile routine."""
    marks = {"x86": [r"push +%esp", r"ret +\$0x14"], "ppc32": [r"mr +r3,r12", "stfd", r"bctr\n"],
             "aarch64": [r"\[x16, #-8\]", r"blr\tx16"]}.get(arch, [r"jmp +\*%r11", r"call +\*%r11"])
    listing = run(f"{TOOLS[arch]}-objdump", "-d", "--no-show-raw-insn", LINKERS[arch]).stdout
    lines = {int(address, 16): text for address, text in re.findall(r"(?m)^ *([0-9a-f]+):\t(.*\n)", listing)}
    found = set()
    for start, end in unwind_records(LINKERS[arch]).items():
        while arch == "x86" and re.match("xchg +%ax", lines.get(start, "")):  # a record may start on padding
            start += 2
        text = "".join(lines.get(address, "") for address in range(start, end))
        if all(re.search(mark, text) for mark in marks):
            suffix = next((name for name, mark in [("_avx512", "%zmm"), ("_avx", "%ymm"), ("_sse", "%xmm")] if mark in text), "")
            found.add(("_dl_prof_resolve" if arch == "ppc32" else "_dl_runtime_profile" + suffix, start, end - start))
    return found


@functools.cache
def routines(arch):
    """(symbol, address, size) in LINKERS[arch]: each routine of libc.a, sought there but for its relocations."""
    member = trampoline_object(arch)
    file_offset, address, _ = code_segment(LINKERS[arch])
    found = set()
    for offset, section, size, name in re.findall(rf"(?m)^(\w+) .* F (\S+)\t(\w+) .*?({TRAMPOLINE})$", run(f"{TOOLS[arch]}-objdump", "-t", member).stdout):
        text = [re.escape(bytes([byte])) for byte in member.read_bytes()[anonymous_linker.section(member, section)]]
        for place in re.findall(r"(?m)^([0-9a-f]+) R_", run(f"{TOOLS[arch]}-objdump", "-r", "-j", section, member).stdout):
            text[int(place, 16):int(place, 16) + 4] = [b"."] * 4
        start, length = int(offset, 16), int(size, 16)
        (match,) = re.finditer(b"".join(text[start:start + length]), LINKERS[arch].read_bytes(), re.DOTALL)
        found.add((name, match.start() - file_offset + address, length))
    assert found
    # Newer releases leave the profile routines out of libc.a.
    return found if any("prof" in name for name, _, _ in found) else found | profile_routines(arch)


def corpus():
    """{path: (arch, {(symbol, address, size): kind})} from the directories in CORPUS, which colons separate."""
    files = {}
    for root in map(Path, filter(None, os.environ.get("CORPUS", "").split(":"))):
        files.update({path: (path.parent.name.split("-")[0], {}) for path in sorted(root.glob("files/*/*"))})
        with open(root / "truth.tsv", encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t"):
                if row["kind"] != "tlsdesc":
                    files[root / "files" / row["id"] / row["file"]][1][row["symbol"], int(row["vaddr"], 16), int(row["size"])] = row["kind"]
    return files
