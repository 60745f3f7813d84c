"""What names and lines add to the profile of a program with 100 MB of debug information."""

import resource
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).resolve().parents[2] / part) for part in ("tests/e2e", "tools")]

from support import fresh_directory, rtldsig, run

PART = """#include <map>
#include <regex>
extern "C" int part(int rounds) {
    std::map<std::string, int> seen;
    std::regex word("[a-z]+[0-9]{2}");
    for (int i = 0; i < rounds; i++)
        seen[std::to_string(i % 97)] += std::regex_search("item" + std::to_string(i), word);
    return seen.size();
}"""
DEBUG_BYTES = 100e6


def build(directory):
    """Many copies of one unit, all of which run."""
    run("g++", "-O2", "-g", "-c", "-xc++", "-", "-o", "part.o", input=PART, cwd=directory)
    sections = [line.split() for line in run("size", "-A", "part.o", cwd=directory).stdout.splitlines()]
    size = sum(int(row[1]) for row in sections if row and row[0].startswith(".debug") and row[0] != ".debug_str")
    names = [f"part{number}" for number in range(int(DEBUG_BYTES / size) + 1)]
    for name in names:
        run("objcopy", f"--redefine-sym=part={name}", "part.o", f"{name}.o", cwd=directory)
    main = "".join(f"int {name}(int);" for name in names) + "int main(void) {" + "".join(f"{name}(3000);" for name in names) + "}"
    run("g++", "-o", "app", *(f"{name}.o" for name in names), "-xc", "-", input=main, cwd=directory)
    run("objcopy", "--strip-debug", "app", "bare", cwd=directory)
    run("objcopy", "--compress-debug-sections=zlib", "app", "compressed", cwd=directory)


def cpu_seconds(program):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    rtldsig("profile", "-q", "-o", program.with_suffix(".out"), "--", program)
    return used() - before


folder = fresh_directory()
build(folder)
times = {name: min(cpu_seconds(folder / name) for _ in range(3)) for name in ("bare", "app", "compressed")}
for name, label in ("app", "plain"), ("compressed", "compressed"):
    print(f"ratio names-{label} {times[name] / times['bare']:.2f}  ({times[name]:.2f} s of CPU; {times['bare']:.2f} s with none)")
