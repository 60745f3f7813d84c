"""Times `rtldsig profile` on each machine against the same QEMU with no plugin.

The program is built for each from tests/programs/workload.c. Times are the least CPU seconds of the
whole process, with symbols and output, in three runs.
"""

import resource
import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from profiling import RTLDSIG, SCRATCH, TRIPLETS, build, has_qemu_plugins, run

EMULATORS = {"arm": "arm", "riscv64": "riscv64", "ppc64le": "ppc64le", "aarch64": "aarch64"}
JOBS = "compress", "sort", "format"


def measure(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run(*command).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def compare(arch, job):
    program = build("workload.c", arch=arch)
    alone, profiled = zip(*((measure(f"qemu-{EMULATORS[arch]}", "-L", f"/usr/{TRIPLETS[arch]}", program, job),
                             measure(RTLDSIG, "profile", "-o", SCRATCH / "out", "--", program, job))
                            for _ in range(3)))
    assert len({output for _, output in alone + profiled}) == 1
    return min(alone)[0], min(profiled)[0]


def main():
    if not has_qemu_plugins():
        print("skipped: this system's QEMU cannot load plugins")
        return
    print(f"{'machine':9}{'job':10}{'QEMU alone':>11}{'profile':>9}{'ratio':>7}")
    for arch in EMULATORS:
        product = 1
        for job in JOBS:
            alone, profiled = compare(arch, job)
            product *= profiled / alone
            print(f"{arch:9}{job:10}{alone:10.2f}s{profiled:8.2f}s{profiled / alone:7.2f}")
        print(f"{arch:9}{'geometric mean':30}{product ** (1 / len(JOBS)):7.2f}")


main()
