"""Times `rtldsig trace` on jobs of two sizes, the second ten times the first.

Each figure is the CPU time of the tracer and the program together, less that of the program run
alone, and is the best of three runs.
"""

import resource
import shutil
import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from support import RTLDSIG, SCRATCH, build, library, run


def cpu_seconds(*command):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once():
        before = used()
        run(*command, cwd=SCRATCH)
        return used() - before

    return min(once() for _ in range(3))


def libraries(count, arch="amd64"):
    copies = [shutil.copy(library("plugin.c", arch=arch), SCRATCH / f"{arch}-{i}.so") for i in range(count)]
    return [build("plugins.c", arch=arch), *copies]


def symbols(count):
    names = [f"function_{i}" for i in range(count)]
    (SCRATCH / "callee.s").write_text("".join(f".globl {name}\n.type {name}, @function\n{name}: ret\n" for name in names))
    calls = "".join(f"call {name}@PLT\n" for name in names)
    (SCRATCH / "caller.s").write_text(f".globl main\nmain: .cfi_startproc\n{calls}xor %eax, %eax\nret\n.cfi_endproc\n")
    run("gcc", "-shared", "-Wl,-z,noexecstack", "-o", "callee.so", "callee.s", cwd=SCRATCH)
    run("gcc", "-Wl,-z,lazy,-z,noexecstack", "-o", "caller", "caller.s", "./callee.so", cwd=SCRATCH)
    return ["./caller"]


def programs(count):
    return ["sh", "-c", f"{build('rebind.c')} 1;" * count]


def main():
    print(f"{'trace':16} {'size':>6} {'seconds':>8} {'size':>6} {'seconds':>8}")
    ratios = []
    for name, job, size in [("libraries", libraries, 100), ("i386-libraries", lambda count: libraries(count, "x86"), 100),
                            ("symbols", symbols, 1000), ("programs", programs, 50)]:
        times = []
        for count in size, 10 * size:
            command = job(count)
            times.append(cpu_seconds(RTLDSIG, "trace", "-o", "/dev/null", "--", *command) - cpu_seconds(*command))
        print(f"{name:16} {size:6} {times[0]:8.3f} {10 * size:6} {times[1]:8.3f}", flush=True)
        ratios.append(f"ratio trace-tenfold-{name} {times[1] / times[0]:.1f}")
    print("\n".join(ratios))


main()
