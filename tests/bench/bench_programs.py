"""Times `rtldsig profile` against Callgrind, and `rtldsig trace` against a native run.

Whole processes, by the wall clock, taking turns; each figure is the best of its runs.
"""

import random
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from support import RTLDSIG, SCRATCH, build, run

OUTPUT = SCRATCH / "profile"
PROFILE = [RTLDSIG, "profile", "-o", OUTPUT, "--"]
CALLGRIND = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={OUTPUT}"]


def best_times(commands, rounds, **options):
    times = [float("inf")] * len(commands)
    for _ in range(rounds):
        for index, command in enumerate(commands):
            started = time.perf_counter()
            run(*command, **options)
            times[index] = min(times[index], time.perf_counter() - started)
    return times


def gzip_command(megabytes):
    generator = random.Random(1)
    words = ["".join(generator.choices("etaoinshrdlu", k=generator.randint(2, 9))) for _ in range(3000)]
    text = SCRATCH / f"text{megabytes}"
    text.write_text(" ".join(generator.choices(words, k=megabytes * 154000)))
    return ["gzip", "-9", "-kf", text]


def perl_command(rounds):
    return ["perl", "-e", f"my ($s, %h); for my $i (1..{rounds}) {{ $s += $i * 2 % 7; $h{{$i % 1000}}++ }}"]


def compile_command():
    source = SCRATCH / "unit.ii"
    run("g++", "-E", "-o", source, TESTS / "programs/racers.cc")
    compiler = run("g++", "-print-prog-name=cc1plus").stdout.strip()
    return [compiler, "-quiet", "-fpreprocessed", "-O2", source, "-o", SCRATCH / "unit.s"]


def peak_megabytes(command):
    """Of the larger process: the emulator with the plugin in it, or the command."""
    report = SCRATCH / "peak"
    run("/usr/bin/time", "-o", report, "-f", "%M", *PROFILE, *command)
    return int(report.read_text()) / 1024


def bench_profile(ratios):
    print(f"{'seconds':8} {'native':>8} {'qemu':>8} {'profile':>8} {'callgrind':>10}")
    for name, command in ("gzip", gzip_command(8)), ("perl", perl_command(2_000_000)), ("c++", compile_command()):
        path = run("sh", "-c", 'command -v "$0"', command[0]).stdout.strip()
        commands = [command, ["qemu-x86_64", path, *command[1:]], PROFILE + command, CALLGRIND + command]
        native, qemu, ours, theirs = best_times(commands, 2)
        print(f"{name:8} {native:8.2f} {qemu:8.2f} {ours:8.2f} {theirs:10.2f}", flush=True)
        ratios[f"callgrind/profile-{name}"] = theirs / ours
    short, long = (peak_megabytes(perl_command(rounds)) for rounds in (500_000, 5_000_000))
    print(f"peak memory of profile: {short:.1f} MB, and {long:.1f} MB at ten times the length")
    ratios["memory-10x/memory"] = long / short


def bench_trace(ratios):
    trace = [RTLDSIG, "trace", "-o", OUTPUT, "--"]
    command = gzip_command(64)
    native, traced = best_times([command, trace + command], 7)
    print(f"trace: {traced:.3f} s against {native:.3f} s native, with {OUTPUT.read_text().count('[pid')} binds")
    ratios["trace/native"] = traced / native
    binds = 5000
    commands = [prefix + [build("rebind.c"), count] for prefix in ([], trace) for count in (0, binds)]
    native_none, native_many, traced_none, traced_many = best_times(commands, 3, env={"LD_BIND_NOT": "1"})
    cost = (traced_many - traced_none - (native_many - native_none)) / binds
    print(f"trace: {cost * 1e6:.0f} us for each bind, and {(traced_none - native_none) * 1e3:.0f} ms to start")


def main(parts):
    ratios = {}
    for name, bench in ("profile", bench_profile), ("trace", bench_trace):
        if not parts or name in parts:
            bench(ratios)
    for name, value in ratios.items():
        print(f"ratio {name} {value:.2f}")


main(sys.argv[1:])
