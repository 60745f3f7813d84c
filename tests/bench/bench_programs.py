"""Times `rtldsig profile` against Callgrind and the empty tool, and `rtldsig trace` against a native run.

Whole processes, by the wall clock, taking turns; a figure is one run, or the best of several.
"""

import random
import sys
import time
from pathlib import Path
from statistics import geometric_mean

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from support import RTLDSIG, SCRATCH, build, has_qemu_plugins, run

OUTPUT = SCRATCH / "profile"
PROFILE = [RTLDSIG, "profile", "-o", OUTPUT]
ENGINES = {name: PROFILE + ["--engine", name, "--"] for name in ("native", "valgrind")}
if has_qemu_plugins():
    ENGINES["qemu"] = PROFILE + ["--engine", "qemu", "--"]
CALLGRIND = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={OUTPUT}"]
WORDS = ["".join(random.Random(i).choices("etaoinshrdlu", k=2 + i % 8)) for i in range(3000)]


def best_times(commands, rounds, **options):
    times = [float("inf")] * len(commands)
    for _ in range(rounds):
        for index, command in enumerate(commands):
            started = time.perf_counter()
            run(*command, **options)
            times[index] = min(times[index], time.perf_counter() - started)
    return times


def text_file(megabytes):
    generator = random.Random(1)
    path = SCRATCH / f"text{megabytes}"
    path.write_text("".join(" ".join(generator.choices(WORDS, k=5)) + "\n" for _ in range(megabytes * 30800)))
    return path


def python_command(rounds):
    return [sys.executable, "-c", f"d = {{}}\nfor i in range({rounds}): d[i % 1000] = d.get(i % 1000, 0) + i * 2 % 7"]


def compile_command():
    source = SCRATCH / "unit.ii"
    run("g++", "-E", "-o", source, TESTS / "programs/racers.cc")
    compiler = run("g++", "-print-prog-name=cc1plus").stdout.strip()
    return [compiler, "-quiet", "-fpreprocessed", "-O2", source, "-o", SCRATCH / "unit.s"]


def peak_megabytes(command):
    """Of the larger process: the program in its engine, or the command."""
    report = SCRATCH / "peak"
    run("/usr/bin/time", "-o", report, "-f", "%M", *command)
    return int(report.read_text()) / 1024


def bench_profile(ratios):
    ways = {"alone": [], "none": ["valgrind", "--tool=none"], **ENGINES, "callgrind": CALLGRIND,
            "uncounted": PROFILE + ["--instr-atstart=no", "--"]}
    jobs = {"bzip2": ["bzip2", "-9", "-kf", text_file(8)], "sort": ["sort", "--parallel=1", "-o", SCRATCH / "sorted", text_file(24)],
            "python": python_command(1_000_000), "cc1plus": compile_command(), "true": ["true"]}
    print(f"{'seconds':8}", *(f"{way:>10}" for way in ways))
    times = {}
    for job, command in jobs.items():
        times[job] = dict(zip(ways, best_times([prefix + command for prefix in ways.values()], 5 if job == "true" else 2)))
        print(f"{job:8}", *(f"{seconds:10.3f}" for seconds in times[job].values()), flush=True)
    start = times.pop("true")
    ratios["start/callgrind-start"] = start["valgrind"] / start["callgrind"]
    ratios["native/alone"] = geometric_mean(job["native"] / job["alone"] for job in times.values())
    ratios["valgrind/none"] = geometric_mean(job["valgrind"] / job["none"] for job in times.values())
    for engine in ENGINES:
        ratios[f"callgrind/{engine}"] = geometric_mean(job["callgrind"] / job[engine] for job in times.values())


def bench_parallel(ratios):
    """Two busy threads against one, and a small build with all its children."""
    one, two = best_times([ENGINES["native"] + [build("unruly.c"), "busy_threads", count] for count in (1, 2)], 3)
    print(f"native: {one:.2f} s for one busy thread, and {two:.2f} s for two")
    ratios["two-threads/one"] = two / one
    project = SCRATCH / "project"
    project.mkdir()
    sources = sorted((TESTS.parent / "harness/graph").glob("*.c"))
    (project / "Makefile").write_text(f"VPATH = {sources[0].parent}\nCFLAGS = -O2 -I{TESTS.parent}/harness\nall: " +
                                      " ".join(source.stem + ".o" for source in sources) + "\n")
    make, follow = ["make", "-sBj2"], "--trace-children=yes"
    alone, ours, theirs = best_times([make, PROFILE + [follow, "--", *make], CALLGRIND[:2] + [follow, *make]], 1, cwd=project)
    print(f"make -j2 of {len(sources)} files: {alone:.2f} s alone, {ours:.2f} s profiled, {theirs:.2f} s under Callgrind")
    ratios["make-callgrind/native"] = theirs / ours


def bench_stacks(ratios):
    commands = [PROFILE + [*option, "--", *compile_command()] for option in ([], ["--stacks"])]
    plain, stacks = best_times(commands, 3)
    print(f"cc1plus: {plain:.2f} s, and {stacks:.2f} s and {peak_megabytes(commands[1]):.0f} MB with --stacks")
    ratios["stacks/plain"] = stacks / plain


def libraries_command(count):
    """Loads that many copies of a library, and calls into each."""
    library = build("helper.c", "-shared", "-fPIC").read_bytes()
    for i in range(count):
        (SCRATCH / f"lib{i}.so").write_bytes(library)
    return [build("loader.c"), *(SCRATCH / f"lib{i}.so" for i in range(count))]


def bench_growth(ratios):
    unruly = build("unruly.c")
    jobs = {"libraries": (100, libraries_command),
            "reloads": (100, lambda n: libraries_command(1) + [SCRATCH / "lib0.so"] * (n - 1)),
            "forks": (30, lambda n: [unruly, "forks", n]),
            "short threads": (500, lambda n: [unruly, "short_threads", n]),
            "forks after threads": (100, lambda n: [unruly, "threads_then_forks", n]),
            "coroutines": (2000, lambda n: [build("stacks.c"), "coroutines", n])}
    for engine, prefix in ENGINES.items():
        for job, (size, command) in jobs.items():
            small, large = best_times([prefix + command(size), prefix + command(10 * size)], 1)
            print(f"{engine}, {size} {job}: {small:.2f} s, and {large:.2f} s at ten times the size", flush=True)
        for job, size, command in ("rounds of Python", 50_000, python_command), ("idle threads", 20, lambda n: [unruly, "live_threads", n]):
            small, large = (peak_megabytes(prefix + command(n)) for n in (size, 10 * size))
            print(f"{engine}, {size} {job}: {small:.0f} MB, and {large:.0f} MB at ten times the size", flush=True)


def bench_trace(ratios):
    trace = [RTLDSIG, "trace", "-o", OUTPUT, "--"]
    command = ["gzip", "-9", "-kf", text_file(64)]
    native, traced = best_times([command, trace + command], 3)
    print(f"trace: {traced:.3f} s against {native:.3f} s native, with {OUTPUT.read_text().count('[pid')} binds")
    ratios["trace/native"] = traced / native
    binds = 5000
    commands = [prefix + [build("rebind.c"), count] for prefix in ([], trace) for count in (0, binds)]
    native_none, native_many, traced_none, traced_many = best_times(commands, 3, env={"LD_BIND_NOT": "1"})
    cost = (traced_many - traced_none - (native_many - native_none)) / binds
    print(f"trace: {cost * 1e6:.0f} us for each bind, and {(traced_none - native_none) * 1e3:.0f} ms to start")


def main(parts):
    ratios = {}
    for name, bench in ("profile", bench_profile), ("parallel", bench_parallel), ("stacks", bench_stacks), ("growth", bench_growth), ("trace", bench_trace):
        if not parts or name in parts:
            bench(ratios)
    for name, value in ratios.items():
        print(f"ratio {name} {value:.2f}")


main(sys.argv[1:])
