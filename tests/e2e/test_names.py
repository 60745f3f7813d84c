"""Names, lines and inlined functions, against llvm-symbolizer; and perf's map files."""

import functools
import json
import os
import re
import shutil
import unittest
from pathlib import Path

from support import BUILD, LINKERS, SOURCE, TestCase, fresh_directory, rtldsig, run

HOST = BUILD / "tests/bin/names-host"
CXX = SOURCE / "tests/programs/inlined.cc"
GO = """package main
func square(n int) int { return n * n }
func cube(n int) int { return square(n) * n }
//go:noinline
func sum(n int) (s int) { for i := 0; i < n; i++ { s += cube(i) }; return }
func main() { println(sum(1000)) }
"""
RUST = """mod sums { pub fn cubes(n: u64) -> u64 { (0..n).map(|i| std::hint::black_box(i) * i * i).sum() } }
fn main() { std::hint::black_box(sums::cubes(std::hint::black_box(1000))); }
"""
FORTRAN = """module sums
contains
  integer function cube(n)
    cube = n * n * n
  end function
end module
program main
  use sums
  print *, cube(command_argument_count())
end program
"""


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return unittest.skipIf(missing, f"needs {' and '.join(missing)}")


def ask(*arguments, lines, env=None):
    done = run(HOST, *arguments, env=env, input="".join(f"{line}\n" for line in lines))
    return [line.split("\t") for line in done.stdout.splitlines()], done.stderr


def code_addresses(program, step=1):
    found = re.search(r" \.text +\S+ +(\S+) \S+ (\S+)", run("readelf", "-SW", program).stdout)
    start, size = (int(number, 16) for number in found.groups())
    return [hex(address) for address in range(start, start + size, step)]


def symbolize(program, addresses):
    """For each address, its frames from the innermost: (function, file name, line)."""
    lines = run("llvm-symbolizer", "--output-style=JSON", "-e", program, input="\n".join(addresses) + "\n").stdout
    return [[(frame["FunctionName"], Path(frame["FileName"]).name, frame["Line"]) for frame in json.loads(line)["Symbol"]]
            for line in lines.splitlines()]


def frames_of(answer):
    places = [place.rsplit(":", 1) for place in answer[1::2]]
    return [(name, Path(path).name, int(line)) for name, (path, line) in zip(answer[2::2] + answer[:1], places)]


def places(frames):
    return [(file if line else "", line) for _, file, line in frames]


@functools.cache
def compiled(compiler, *flags):
    directory = fresh_directory()
    run(compiler, "-O2", "-g", *flags, "-c", CXX, cwd=directory)
    run(compiler, "-O2", "-g", *flags, "-o", "app", "inlined.o", cwd=directory)
    return directory / "app"


@needs("llvm-symbolizer")
class Source(TestCase):
    def check(self, program, *inlined, oracle=None, step=1):
        """Every line and chain must be the oracle's, and each of `inlined` must be among the names."""
        addresses = code_addresses(program, step)
        answers, log = ask("source", program, lines=addresses)
        self.assertEqual((log, len(answers)), ("", len(addresses)))
        wanted = symbolize(oracle or program, addresses)
        wrong = [(address, frames_of(answer), frames) for address, answer, frames in zip(addresses, answers, wanted)
                 if places(frames_of(answer)) != places(frames)]
        self.assertEqual(wrong[:2], [], f"{len(wrong)} of {len(addresses)} differ")
        names = {name for answer in answers for name in answer[2::2]}
        for name in inlined:
            self.assertIn(name, {found.removesuffix("() const") for found in names})

    def check_cxx(self, program, **options):
        self.check(program, "shapes::(anonymous namespace)::Square::area", **options)

    def log_of(self, program):
        return ask("source", program, lines=code_addresses(program))[1]

    def test_gcc(self):
        for flags in [], ["-gdwarf-4"], ["-flto"]:
            with self.subTest(flags):
                self.check_cxx(compiled("g++", *flags))

    @needs("clang++")
    def test_clang(self):
        for flags in [], ["-gdwarf-4", "-ffunction-sections"]:
            with self.subTest(flags):
                self.check_cxx(compiled("clang++", *flags))

    @needs("aarch64-linux-gnu-g++", "powerpc-linux-gnu-g++")
    def test_boards(self):
        for triplet in "aarch64-linux-gnu", "powerpc-linux-gnu":
            with self.subTest(triplet):
                self.check_cxx(compiled(f"{triplet}-g++"), step=4)

    def test_code_that_the_linker_dropped_gives_no_lines(self):
        program = compiled("g++", "-ffunction-sections", "-Wl,--gc-sections,-z,noseparate-code")
        answers, _ = ask("source", program, lines=code_addresses(program))
        self.assertEqual({tuple(answer[1:]) for answer in answers if answer[0] == "_start"}, {("??:0",)})

    def test_compressed(self):
        for method in "zlib", "zlib-gnu", "zstd":
            with self.subTest(method):
                run("objcopy", f"--compress-debug-sections={method}", compiled("g++"), "app")
                self.check_cxx("app", oracle=compiled("g++"))

    @needs("clang++", "llvm-dwp", "dwp")
    def test_split(self):
        for compiler, flags, packer in [("g++", [], None), ("g++", ["-gdwarf-4"], "dwp"), ("clang++", [], "llvm-dwp")]:
            with self.subTest(compiler=compiler, flags=flags):
                program, whole = compiled(compiler, *flags, "-gsplit-dwarf"), compiled(compiler, *flags)
                self.check_cxx(program, oracle=whole)
                os.rename(program.with_name("inlined.dwo"), "moved.dwo")
                self.assertRegex(self.log_of(program), r"^warning: .*inlined\.dwo is missing.*\n$")
                if packer:
                    run(packer, "-o", f"{program}.dwp", "moved.dwo")
                    self.check_cxx(program, oracle=whole)

    @needs("dwz")
    def test_dwz(self):
        for flags in [], ["-5"]:
            with self.subTest(flags):
                for name in "ab":
                    shutil.copy(compiled("g++"), name)
                run("dwz", *flags, "-m", "common.debug", "a", "b")
                self.check_cxx("a", oracle=compiled("g++"))
                os.remove("common.debug")
                self.assertIn("common.debug, into which dwz", self.log_of("a"))

    @needs("gfortran")
    def test_fortran(self):
        run("gfortran", "-O2", "-g", "-o", "app", self.write("app.f90", FORTRAN))
        self.check("app", "sums::cube")

    @needs("rustc")
    def test_rust(self):
        run("rustc", "-O", "-g", self.write("app.rs", RUST))
        self.check("app", "app::sums::cubes", step=29)

    @needs("go")
    def test_go_with_and_without_dwarf(self):
        self.write("app.go", GO)
        for name, flags in ("app", ""), ("stripped", "-s -w"):
            run("go", "build", f"-ldflags={flags}", "-o", name, "app.go", env={"GO111MODULE": "off", "GOPROXY": "off"})
        self.check("app", "runtime.add", step=29)
        start, size = re.search(r"(\S+) (\S+) T main.sum\n", run("nm", "-S", "app").stdout).groups()
        addresses = [hex(int(start, 16) + offset) for offset in range(int(size, 16))]
        answers, _ = ask("source", "stripped", lines=addresses)
        self.assertEqual([frames_of(answer) for answer in answers], symbolize("app", addresses))
        self.assertEqual(ask("inlined", "stripped", lines=["main.c*", "main.sum"])[0], [["main.cube"], ["-"]])

    def test_function_that_is_only_inlined(self):
        self.assertEqual(ask("inlined", compiled("g++"), lines=["*::total", "shapes::*::total(*", "main"])[0],
                         [["shapes::(anonymous namespace)::total"]] * 2 + [["-"]])

    def test_what_cannot_be_read_is_named(self):
        for section, contents, cause in [(".debug_line", b"\xff" * 9, ".debug_line is damaged"),
                                         (".debug_info", b"\x09\0\0\0\x06" + bytes(8), "is DWARF 6")]:
            run("objcopy", f"--update-section={section}={self.write('bytes', contents)}", compiled("g++"), "app")
            self.assertIn(cause, self.log_of("app"))

    def test_advice_and_a_debug_file_of_another_build(self):
        run("objcopy", "-S", compiled("g++"), "app")
        self.assertIn("advice: build it with -g", self.log_of("app"))
        run("objcopy", "--only-keep-debug", compiled("g++", "-flto"), "app.debug")
        run("objcopy", "--add-gnu-debuglink=app.debug", "app")
        self.assertRegex(self.log_of("app"), r"advice: install .*\nwarning: .*app.debug is damaged or of another build")

    def test_cache_of_the_systems_sections(self):
        linker, env = LINKERS["amd64"], {"XDG_CACHE_HOME": str(self.directory)}
        addresses = code_addresses(linker, 499)
        first, log = ask("source", linker, lines=addresses, env=env)
        if log.startswith("advice"):
            self.skipTest("needs libc6-dbg")
        self.assertEqual([places(frames_of(answer)) for answer in first], list(map(places, symbolize(linker, addresses))))
        largest = max(Path("rtldsig/sections").iterdir(), key=os.path.getsize)
        for _ in "from the cache", "after a file of it was cut short":
            self.assertEqual(ask("source", linker, lines=addresses, env=env), (first, ""))
            os.truncate(largest, 100)

    @needs("clang++")
    def test_profile_has_the_lines_of_clang(self):
        rtldsig("profile", "-q", "-o", "out", "--", compiled("clang++"))
        self.assertIn(str(CXX), Path("out").read_text())


class Nameless(TestCase):
    def check_start(self, compiler):
        self.write("app.c", "int main(void) { return 0; }")
        run(compiler, "-O2", "-fno-asynchronous-unwind-tables", "-o", "app", "app.c")
        run(compiler, "-O2", "-fno-asynchronous-unwind-tables", "-s", "-o", "stripped", "app.c")
        others = [hex(int(address, 16) & ~1) for address, name in re.findall(r"(\S+) [tT] (\w+)", run("nm", "app").stdout)
                  if name != "_start"]
        self.assertGreater(len(others), 3)
        self.assertNotIn("_start", [answer[0] for answer in ask("source", "stripped", lines=others)[0]])

    @needs("arm-linux-gnueabihf-gcc")
    def test_start_reaches_no_other_function_on_arm(self):
        self.check_start("arm-linux-gnueabihf-gcc")

    @needs("musl-gcc")
    def test_start_reaches_no_other_function_with_musl(self):
        self.check_start("musl-gcc")

    def test_ada_is_known_by_its_object(self):
        for other, name in ("adainit", "pkg.step"), ("helper", "pkg__step"):
            run("gcc", "-xc", "-", "-o", "app", input=f"void pkg__step() {{}} void {other}() {{}} int main() {{}}")
            address = re.search(r"(\S+) T pkg__step", run("nm", "app").stdout)[1]
            self.assertEqual(ask("source", "app", lines=[address])[0][0][0], name)


class Text(TestCase):
    def check(self, column, cases):
        self.assertEqual({name: answer[column] for name, answer in zip(cases, ask("text", lines=cases)[0])}, cases)

    def test_demangling(self):
        self.check(0, {
            "_ZN1a1fEi@@V1": "a::f(int)", "_ZN3app4fold17h0123456789abcdefE": "app::fold",
            "_RNvCs1234_3app4fold": "app::fold", "_D3app4foldFiZi": "app.fold(int)", "_Zero": "_Zero", "_DYNAMIC": "_DYNAMIC"})

    def test_very_long_name(self):
        word = "w" * 1000
        name = ask("text", lines=["_Z1f" + f"1000{word}" * 500])[0][0][0]
        self.assertTrue(name == f"f({', '.join([word] * 500)})", name[:20])  # a diff of these would take gigabytes

    def test_lasting_names(self):
        same = ["main.partition", "a.cold.b", "puts@plt", "JS:*f /m/@babel/x.js:1:2", "v::h1", "f._omp_fn.1", "operator[]"]
        self.check(1, {
            "f.isra.0.cold": "f", "f.part.3.llvm.123": "f", "memcpy@@GLIBC_2.14": "memcpy", "_Z1fi.constprop.0": "f(int)",
            "f(int) [clone .isra.0] [clone .cold]": "f(int)", "f(int) (.llvm.5)": "f(int)",
            "_ZN3app4fold17h0123456789abcdefE.llvm.77": "app::fold", "app[8a3f60c1d2e4b795]::fold": "app::fold",
            "_$LT$a..B$u20$as$u20$c..D$GT$::f::h0123456789abcdef": "<a::B as c::D>::f", **dict(zip(same, same))})

    def test_folding_keeps_type_and_trait(self):
        self.check(2, {
            "<core::iter::adapters::map::Map<I,F> as core::iter::traits::iterator::Iterator>::next": "<Map<I,F> as Iterator>::next",
            f"<alloc::vec::Vec<{'T' * 60}> as core::ops::Drop>::drop": "<Vec<...> as Drop>::drop",
            f"core::ptr::<impl core::fmt::Debug for a::B<{'T' * 60}>>::fmt": "core::ptr::<impl Debug for B<...>>::fmt",
            f"main.(*List[go.shape.{'T' * 60}]).Push": "main.(*List[...]).Push"})

    def test_system_paths(self):
        system = ["/usr/include/c++/12/vector", "/usr/lib/llvm-14/lib/clang/14/include/emmintrin.h",
                  "/rustc/59807616/library/core/src/ptr/mod.rs", "/usr/lib/go-1.19/src/sort/sort.go", "runtime/proc.go"]
        own = ["/home/u/include/a.h", "/usr/src/app/main.c", "/home/u/go/src/example.org/a/sort.go", "runtime/a.c"]
        self.check(3, {**dict.fromkeys(system, "1"), **dict.fromkeys(own, "0")})


class MapFile(TestCase):
    def test_file_that_grows_and_uses_addresses_again(self):
        host = self.start(HOST, "map", "perf.map", os.getuid())

        def say(line):
            print(line, file=host.stdin, flush=True)
            return host.stdout.readline().strip()

        def append(text):
            with open("perf.map", "a", newline="") as file:
                file.write(text)
            return say("update")

        self.assertEqual(say("update"), "0")
        first = append("1000 100 old one\r\n\n0x2000 0x10 half")
        self.assertEqual(say(f"2000 0 {first}"), "-")
        second = append(" a line\n1080 100 new\n")
        self.assertEqual([say(f"1090 {marks}") for marks in ("0 0", f"0 {first}", f"0 {second}", "1 0")],
                         ["old one", "old one", "new", "new"])
        self.assertEqual((say("200f 0 0"), say("2010 0 0")), ("half a line", "-"))
        self.write("perf.map", "1000 100 written anew\n" * 9)
        third = say("update")
        self.assertEqual((say(f"1090 0 {first}"), say(f"1090 0 {third}")), ("old one", "written anew"))

    def test_only_the_owners_own_file_is_trusted(self):
        for name in "own", "linked", "stale":
            self.write(name, "nonsense\n10 10 f\n")
        os.symlink("own", "symbolic")
        os.link("linked", "hard")
        os.mkfifo("fifo")
        os.utime("stale", (0, 0))
        for name, stranger, cause in [("own", 1, "does not belong"), ("symbolic", 0, "symbolic link"), ("hard", 0, "hard link"),
                                      ("fifo", 0, "not a regular"), ("stale", 0, "older than")]:
            answers, log = ask("map", name, os.getuid() + stranger, lines=["update", "10 0 0"])
            self.assertEqual(answers[1], ["-"])
            self.assertIn(cause, log)
        answers, log = ask("map", "own", os.getuid(), lines=["update", "10 0 0"])
        self.assertEqual(answers[1], ["f"])
        self.assertIn("left out, the first at byte 0", log)

    @needs("node")
    def test_node(self):
        pid = run("node", "--perf-basic-prof", "-p",
                  "function spin(n) { let s = 0; while (n--) s ^= n; return s } spin(1e7); process.pid").stdout.strip()
        path = Path(f"/tmp/perf-{pid}.map")
        self.addCleanup(path.unlink)
        start, _, name = [line for line in path.read_text().splitlines() if "spin" in line][-1].split(" ", 2)
        self.assertEqual(ask("map", path, os.getuid(), lines=["update", f"{start} 0 {path.stat().st_size}"]),
                         ([[str(path.stat().st_size)], [name]], ""))
