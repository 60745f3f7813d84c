"""Times `rtldsig report` against callgrind_annotate, on the same 100 MB profile.

The profile is Callgrind's own of a Perl script, with its body repeated under new names.
Times are CPU seconds of the whole process.
"""

import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from support import RTLDSIG, SCRATCH, run


def real_profile():
    path = SCRATCH / "perl.out"
    run("valgrind", "--tool=callgrind", "--dump-instr=yes", f"--callgrind-out-file={path}",
        "perl", "-e", 'use POSIX; print join(",", sort map { sprintf "%x", floor($_ / 3) } 1..1000) =~ s/a/b/gr')
    return re.fullmatch(r"(?s)(.*?\n)summary: \d+\n(.*\n)totals: (\d+)\n", path.read_text()).groups()


def enlarged(profile, megabytes):
    """Returns the file and its total."""
    header, body, total = profile
    copies = -(-megabytes * 10**6 // len(body))
    path = SCRATCH / f"{megabytes}.out"
    with path.open("w") as out:
        out.write(f"{header}summary: {int(total) * copies}\n")
        for copy in range(copies):
            out.write(re.sub(r"(?m)^(c?f[nlie])=\((\d+)\)( ?)",
                             lambda m: f"{m[1]}=({int(m[2]) + copy * 10**5})" + (m[3] and f" c{copy}_"), body))
        out.write(f"totals: {int(total) * copies}\n")
    return path, int(total) * copies


def measure(expected, *command):
    """CPU seconds and peak megabytes."""
    usage = SCRATCH / "usage"
    assert expected in run("/usr/bin/time", "-o", usage, "-f", "%U %S %M", *command).stdout
    user, system, kilobytes = map(float, usage.read_text().split())
    return user + system, kilobytes / 1024


def main():
    profile = real_profile()
    ours = {}
    for megabytes in 10, 100:
        path, total = enlarged(profile, megabytes)
        ours[megabytes] = min(measure(f"{total} instructions", RTLDSIG, "report", path) for _ in range(3))
        print(f"report, {megabytes} MB: {ours[megabytes][0]:.2f} s, {ours[megabytes][1]:.0f} MB", flush=True)
    seconds, memory = measure(f"{total:,}", "callgrind_annotate", "--auto=no", path)
    print(f"callgrind_annotate --auto=no, 100 MB: {seconds:.2f} s, {memory:.0f} MB")
    print(f"ratio callgrind_annotate/report {seconds / ours[100][0]:.2f}")
    print(f"ratio report-time-100MB/10MB {ours[100][0] / ours[10][0]:.2f}")
    print(f"ratio report-memory-100MB/10MB {ours[100][1] / ours[10][1]:.2f}")


main()
