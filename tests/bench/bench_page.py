"""The size of the HTML page, and the time that Chromium takes to open it.

The pages are those of cc1plus's true stacks, alone and as a run of eight, which passes the page's limits.
A time runs from the start of the navigation to the first finished drawing, and is the best of three.
Beside it stands the CPU time of the page's thread, which other work on the machine moves less.
"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "e2e"), str(TESTS.parent / "tools")]

from browser import Browser
from support import RTLDSIG, SCRATCH, rtldsig, run

PAGE = SCRATCH / "page.html"


def compiler_profile():
    source, profile = SCRATCH / "unit.ii", SCRATCH / "cc1plus.out"
    run("g++", "-E", "-o", source, TESTS / "programs/racers.cc")
    compiler = run("g++", "-print-prog-name=cc1plus").stdout.strip()
    rtldsig("profile", "--stacks", "-o", profile, "--", compiler, "-quiet", "-fpreprocessed", "-O2", source, "-o", SCRATCH / "unit.s")
    return profile


def write_page(profiles):
    """CPU seconds and peak megabytes."""
    usage = SCRATCH / "usage"
    run("/usr/bin/time", "-o", usage, "-f", "%U %S %M", RTLDSIG, "report", "--html", PAGE, *profiles)
    user, system, kilobytes = map(float, usage.read_text().split())
    return user + system, kilobytes / 1024


def open_page(browser):
    """Seconds by the wall clock, and of CPU."""
    browser.open(PAGE)
    elapsed = browser.value("new Promise(requestAnimationFrame).then(() => performance.now())") / 1000
    assert len(browser.texts(".frame")) > 10 and not browser.errors
    metrics = {metric["name"]: metric["value"] for metric in browser.call("Performance.getMetrics")["metrics"]}
    return elapsed, metrics["ThreadTime"]


def best_opening():
    results = []
    for _ in range(3):
        browser = Browser()
        browser.call("Performance.enable")
        results.append(open_page(browser))
        browser.close()
    return map(min, zip(*results))


def main():
    profile, ratios = compiler_profile(), {}
    for name, copies in ("cc1plus", 1), ("8-cc1plus", 8):
        seconds, memory = write_page([profile] * copies)
        megabytes = PAGE.stat().st_size / 1e6
        elapsed, cpu = best_opening()
        print(f"page of {name}: {megabytes:.1f} MB, written in {seconds:.2f} s and {memory:.0f} MB, "
              f"opened in {elapsed:.2f} s ({cpu:.2f} s of CPU)", flush=True)
        ratios.update({f"page-{name}/20MB": megabytes / 20, f"open-{name}/2s": elapsed / 2})
    for name, value in ratios.items():
        print(f"ratio {name} {value:.2f}")


main()
