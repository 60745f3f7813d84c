"""report --startup: its counts against the linker's own, and its advice against really relinking."""
import json
import os
import random
import re
import shutil
import unittest
from collections import Counter
from pathlib import Path

from profiling import Natively, UnderQemu, UnderValgrind
from support import TRIPLETS, TestCase, needs_qemu_plugins, rtldsig, run, stripped_linker

PARTS = ("loading", "relocation", "constructors", "lazy")
LINKER_PARTS = ("setup", "ordering", "not_found", "other")


def functions(count, prefix="f"):
    return "".join(f"int {prefix}_function_{i}(int x) {{ return x + {i}; }}\n" for i in range(count))


def calls(count, prefix="f", name="work"):
    """A function that calls `count` of those, each through the PLT."""
    names = [f"{prefix}_function_{i}" for i in range(count)]
    return ("".join(f"int {n}(int);\n" for n in names) +
            f"int {name}(void) {{ int x = 0; {''.join(f'x = {n}(x);' for n in names)} return x; }}\n")


def table(count):
    return functions(count) + f"void *table[] = {{{','.join(f'f_function_{i}' for i in range(count))}}};\n"


def pointers(count, gap=0):
    return f"static int x; struct {{ void *p; long gap[{gap}]; }} all[] = {{[0 ... {count - 1}] = {{&x}}}};\n"


WORK = "int work(void) { return 0; }\n"
MAIN = "int work(void); int main(void) { work(); return 0; }\n"


def opener(*statements):
    return f"#include <dlfcn.h>\nint main(void) {{ {' '.join(statements)} return 0; }}\n"


class Linking(TestCase):
    arch = "amd64"
    options = ()
    flags = ()

    def link(self, output, source, *flags):
        self.write(f"{output}.c", source)
        run(f"{TRIPLETS[self.arch]}-gcc", "-o", output, f"{output}.c", "-L.", "-Wl,--no-as-needed,-z,lazy", *flags)
        return self.directory / output

    def library(self, name, source, *flags):
        return self.link(f"lib{name}.so", source, "-shared", "-fPIC", *flags)

    def program(self, source, *flags):
        return self.link("program", source, f"-Wl,-rpath,{self.directory}", *self.flags, *flags)

    def measure(self, *command, options=(), **more):
        """Returns the run's total."""
        rtldsig("profile", "-q", "-o", "profile", *self.options, *options, "--", *(command or ["./program"]), **more)
        return self.read("profile")

    def read(self, path):
        report = json.loads(rtldsig("report", "--json", "--top", "1", path).stdout)
        self.linking = report["linking"]
        self.libraries = {Path(library["object"]).name: library for library in self.linking["libraries"]}
        whole = self.linking["whole"]
        if whole:
            rows = [library for library in self.linking["libraries"] if library["total"] is not None]
            self.assertEqual([row["total"] for row in rows], [sum(row[part] for part in PARTS) for row in rows])
            self.assertEqual(sum(row["total"] for row in rows) + sum(whole[part] for part in LINKER_PARTS), whole["total"])
            self.assertEqual(whole["before_entry"], self.linking["startup"] + self.linking["constructors"])
            self.assertLessEqual(whole["total"], report["instructions"])
        return report["instructions"]

    def advice(self):
        return [(advice["kind"], Path(advice["object"]).name) for advice in self.linking["advice"]]

    def assert_near(self, value, truth, share):
        self.assertAlmostEqual(value, truth, delta=abs(truth) * share)

    def assert_predicts(self, kind, name, change, **more):
        """`change` does what the advice says, and may return the next run's environment."""
        before = self.measure(**more)
        advice = self.linking["advice"][self.advice().index((kind, name))]
        changed = change()
        real = self.measure(env=changed if isinstance(changed, dict) else more.get("env")) - before
        self.assert_near(advice["change"], real, 0.25)
        self.assertNotIn((kind, name), self.advice())
        return advice


class EveryEngine:
    def test_costs_go_to_the_library_that_causes_them(self):
        self.library("symbolic", table(300) + WORK)
        self.library("relative", pointers(9000))
        self.library("slow", "__attribute__((constructor)) static void spin(void) { for (volatile int i = 0; i < 9000; i++); }")
        self.library("plugin", table(200).replace("f_", "g_"))
        self.program(opener('dlopen("libplugin.so", RTLD_LAZY);'), "-lsymbolic", "-lrelative", "-lslow")
        self.measure()
        symbolic, relative, slow, plugin = (self.libraries[f"lib{name}.so"] for name in ("symbolic", "relative", "slow", "plugin"))
        self.assertEqual((symbolic["symbolic"] - slow["symbolic"], plugin["lookups"] - slow["lookups"]), (300, 200))
        self.assertEqual(relative["relative"] - symbolic["relative"], 9000)
        self.assertGreater(symbolic["relocation"], 10 * slow["relocation"])
        self.assert_near(relative["relative_cost"], relative["relocation"] - slow["relocation"], 0.1)
        self.assertGreater(slow["constructors"], 4 * 9000)
        self.assertLess(symbolic["constructors"], 100)
        program = str(self.directory / "program")
        self.assertEqual((slow["needed_by"], plugin["needed_by"], plugin["opened_by"]), ([program], [], program))
        self.assertFalse(any(library["estimated"] for library in self.libraries.values()))
        whole = self.linking["whole"]
        self.assertLess(whole["other"], whole["total"] / 10)
        self.assertEqual(self.linking["warnings"], [])

    def test_symbolic(self):
        self.library("x", table(300) + WORK)
        self.program(MAIN, "-lx")
        self.assert_predicts("symbolic", "libx.so", lambda: self.library("x", table(300) + WORK, "-Wl,-Bsymbolic-functions"))


class OnAStrippedLinker(EveryEngine, Linking):
    def setUp(self):
        super().setUp()
        self.flags = (f"-Wl,-dynamic-linker,{stripped_linker()}",)


def like(engine):
    """Takes over the options of one of profiling.py's classes, and whether it is skipped."""
    def apply(cls):
        cls.options = engine.options
        return unittest.skipIf(getattr(engine, "__unittest_skip__", False), "the engine is missing")(cls)
    return apply


@like(Natively)
class Native(OnAStrippedLinker):
    pass


@like(UnderValgrind)
class Valgrind(OnAStrippedLinker):
    pass


@like(UnderQemu)
class Qemu(OnAStrippedLinker):
    pass


@needs_qemu_plugins
class Board(EveryEngine, Linking):
    arch = "aarch64"
    options = ("--sysroot", "/usr/aarch64-linux-gnu")


class Counts(Linking):
    def linker_log(self, what, *command, env=None):
        return run(*command, env={**(env or {}), "LD_DEBUG": what}).stderr

    def assert_counts_as_linker(self, *command, env=None):
        self.measure(*command, env=env)
        rows = {os.path.realpath(row["object"]): row for row in self.linking["libraries"] if row["loaded"] != "linker"}
        # The lookups of one object are those between its heading and the next.
        lookups, tries, bindings, current = Counter(), Counter(), Counter(), None
        log = self.linker_log("reloc,symbols,bindings", *command, env=env).split("calling init:")[0]
        first = None
        for line in log.splitlines():
            if found := re.search(r"relocation processing: (\S+)", line):
                current = os.path.realpath(shutil.which(found[1]) or found[1])
            elif current and (found := re.search(r"lookup in file=(\S+)", line)):
                first = first or found[1]
                lookups[current] += found[1] == first
                tries[current] += 1
            elif current and "binding file" in line:
                bindings[current] += 1
        checked = [path for path, row in rows.items() if row["loaded"] == "start" and not path.endswith("libc.so.6")]
        self.assertTrue(checked)
        for path in checked:
            self.assertEqual(rows[path]["lookups"], lookups[path], path)
            self.assertEqual(round(rows[path]["depth"] * lookups[path]), tries[path], path)
            self.assertGreaterEqual(rows[path]["lookups"], bindings[path], path)
        statistics = self.linker_log("statistics", *command, env=env)
        cached = int(re.search(r"from cache: (\d+)", statistics)[1])
        self.assertEqual(sum(row["symbolic"] - row["lookups"] for row in rows.values()), cached)
        # The linker also looks up malloc and the vDSO's functions.
        total = int(re.search(r"number of relocations: (\d+)", statistics)[1])
        self.assertAlmostEqual(sum(row["lookups"] for row in rows.values()) + 12, total, delta=10)
        relative = int(re.search(r"relative relocations: (\d+)", statistics)[1])
        self.assertAlmostEqual(sum(row["relative"] - row["packed"] for row in rows.values()), relative, delta=20)

    def test_real_program(self):
        self.assert_counts_as_linker(shutil.which("patchelf"), "--version")

    def test_ld_bind_now_old_hash_tables_and_preloading(self):
        self.library("x", table(40) + calls(40), "-Wl,--hash-style=sysv")
        preloaded = self.library("first", functions(5))
        self.program(MAIN, "-lm", "-lx")
        self.assert_counts_as_linker("./program", env={"LD_BIND_NOW": "1", "LD_PRELOAD": str(preloaded)})

    def test_failed_opens(self):
        self.library("x", WORK)
        self.program(MAIN, "-lx", "-lm")
        (self.directory / "empty").mkdir()
        env = {"LD_LIBRARY_PATH": f"{self.directory}/empty:{self.directory}/missing"}
        self.measure(env=env)
        tries = Counter(Path(path).name for path in re.findall(r"trying file=(\S+)", self.linker_log("libs", "./program", env=env)))
        self.assertEqual({name: self.libraries[name]["failed_opens"] + 1 for name in tries}, tries)

    def test_ifuncs(self):
        resolvers = "".join(f'int f{i}(void) __attribute__((ifunc("pick"))); void *p{i} = f{i};' for i in range(25))
        self.library("x", WORK + "static void *pick(void) { return work; }" + resolvers)
        self.program(MAIN, "-lx")
        self.measure()
        self.assertEqual(self.libraries["libx.so"]["ifuncs"], 25)

    def test_library_with_no_relro_is_estimated(self):
        self.library("x", table(300) + WORK)
        self.program(MAIN + pointers(9000), "-lx")
        self.measure()
        truth = dict(self.libraries)
        self.library("x", table(300) + WORK, "-Wl,-z,norelro")
        self.measure()
        for name in ("libx.so", "program"):
            self.assertEqual((truth[name]["estimated"], self.libraries[name]["estimated"]), (False, True))
            self.assert_near(self.libraries[name]["relocation"], truth[name]["relocation"], 0.15)
        self.assertRegex(rtldsig("report", "--startup", "profile").stdout, r"~\d+ .* libx\.so +program\n")

    def test_dlopen_is_what_it_adds_to_the_run(self):
        self.library("base", functions(100))
        self.library("inner", table(150).replace("f_", "g_"))
        self.library("plugin", "#include <dlfcn.h>\n" + calls(100) +
                     '__attribute__((constructor)) static void start(void) { work(); dlopen("./libinner.so", RTLD_LAZY); }',
                     "-lbase", "-Wl,-rpath,$ORIGIN")
        self.program(opener())
        without = self.measure()
        linking_without = self.linking["whole"]["total"]
        self.program(opener('for (int i = 0; i < 3; i++) dlclose(dlopen("libplugin.so", RTLD_LAZY));',
                            'dlopen("libmissing.so", RTLD_LAZY);'))
        added = self.measure() - without
        whole = self.linking["whole"]
        self.assert_near(whole["total"] - linking_without, added, 0.1)
        self.assertGreater(whole["not_found"], 0)
        plugin, base, inner = (self.libraries[f"lib{name}.so"] for name in ("plugin", "base", "inner"))
        self.assertEqual([row["loads"] for row in (plugin, base, inner)], [3, 3, 1])
        self.assertEqual((base["needed_by"], inner["opened_by"]), ([plugin["object"]], plugin["object"]))
        self.assert_near(plugin["constructors"], plugin["binding"], 0.15)
        self.assertLess(whole["other"], whole["total"] / 10)

    def test_only_what_is_collected(self):
        self.library("plugin", table(50))
        self.program(opener('dlopen("libplugin.so", RTLD_NOW);'))
        self.measure()
        whole_run = self.libraries["libplugin.so"]
        self.measure(options=("--toggle-collect=main",))
        self.assertEqual([name for name, row in self.libraries.items() if row["relocation"]], ["libplugin.so"])
        self.assertEqual(self.libraries["libplugin.so"], whole_run)

    def test_child_of_a_fork_has_only_its_own_loads(self):
        self.library("plugin", table(50))
        self.program("#include <unistd.h>\n#include <sys/wait.h>\n" +
                     opener('if (fork()) wait(0); else dlopen("libplugin.so", RTLD_NOW);'))
        self.measure()
        self.assertNotIn("libplugin.so", self.libraries)
        (child,) = self.directory.glob("profile.*")
        self.read(child)
        self.assertEqual([name for name, row in self.libraries.items() if row["relocation"]], ["libplugin.so"])


class Predictions(Linking):
    def test_symbolic_for_lazy_calls(self):
        source = functions(400) + calls(200) + calls(400, name="unused")
        self.library("x", source)
        self.program(MAIN + functions(1), "-lx", "-rdynamic")
        advice = self.assert_predicts("symbolic", "libx.so", lambda: self.library("x", source, "-Wl,-Bsymbolic-functions"))
        self.assertIn("gets 1 from another object, such as f_function_0", advice["reason"])

    def test_unused_library(self):
        self.library("below", pointers(1000))
        self.library("unused", pointers(1000), "-lbelow", "-Wl,-rpath,$ORIGIN")
        self.library("x", table(300) + WORK)
        self.program(MAIN, "-lunused", "-lx")
        advice = self.assert_predicts("as-needed", "libunused.so", lambda: self.program(MAIN, "-Wl,--as-needed", "-lunused", "-lx"))
        self.assertEqual(advice["relink"], [str(self.directory / "program")])

    def test_unused_library_that_is_empty(self):
        self.library("unused", "")
        self.library("x", WORK)
        self.program(MAIN, "-lunused", "-lx")
        self.assert_predicts("as-needed", "libunused.so", lambda: self.program(MAIN, "-lx"))

    def test_many_small_savings_add_up(self):
        self.program(MAIN, *self.many_libraries(250))
        self.measure()
        changes = [-advice["change"] for advice in self.linking["advice"] if advice["kind"] == "as-needed"]
        self.assertLess(changes[-1], self.linking["whole"]["total"] / 100)
        self.assertGreater(len(changes), 150)

    def test_library_is_used_by_data_by_another_or_through_dlsym(self):
        self.library("data", "int datum;")
        self.library("below", functions(1))
        self.library("x", calls(1))
        self.library("found", "void found(void) {}")
        self.program("extern int datum; int work(void);\n" + opener('datum = work(); ((void (*)(void))dlsym(0, "found"))();'),
                     "-ldata", "-lx", "-lbelow", "-lfound")
        self.measure()
        self.assertEqual(self.advice(), [])

    def test_relr(self):
        for gap in (0, 70):
            self.library("x", pointers(8000, gap) + WORK)
            self.program(MAIN, "-lx")
            self.assert_predicts("relr", "libx.so", lambda: self.library("x", pointers(8000, gap) + WORK, "-Wl,-z,pack-relative-relocs"))

    def test_relr_that_would_cost_is_left_out(self):
        self.library("x", pointers(8000, 3) + WORK)
        self.program(MAIN, "-lx")
        before = self.measure()
        self.assertEqual(self.advice(), [])
        self.library("x", pointers(8000, 3) + WORK, "-Wl,-z,pack-relative-relocs")
        self.assertGreater(self.measure(), before)

    def test_bind_now(self):
        source = calls(500) + MAIN
        self.library("x", functions(500))
        self.program(source, "-lx")
        self.assert_predicts("bind-now", "program", lambda: self.program(source, "-lx", "-Wl,-z,now"))
        self.library("caller", calls(500), "-nostdlib")
        self.program(MAIN, "-lcaller", "-lx")
        self.assert_predicts("bind-now", "libcaller.so", lambda: self.library("caller", calls(500), "-nostdlib", "-Wl,-z,now"))
        self.program(calls(100) + calls(300, name="unused") + MAIN, "-lx")
        self.measure()
        self.assertEqual(self.advice(), [])

    def many_libraries(self, count):
        first = self.library("0", WORK)
        for i in range(1, count):
            shutil.copy(first, f"lib{i}.so")
        return [f"-l{i}" for i in range(count)]

    def directories(self, count, exist=True):
        paths = [self.directory / f"directory-{exist}-{i}" for i in range(count)]
        for path in paths if exist else ():
            path.mkdir()
        return ":".join(map(str, paths))

    def test_search_path_of_the_program(self):
        libraries = self.many_libraries(8)
        self.link("program", MAIN, f"-Wl,-rpath,{self.directories(20)}:$ORIGIN", *libraries)
        advice = self.assert_predicts("search-path", "program", lambda: self.link("program", MAIN, "-Wl,-rpath,$ORIGIN", *libraries))
        self.assertEqual(advice["flag"], "-Wl,-rpath")

    def test_search_path_in_the_environment(self):
        self.link("program", MAIN, *self.many_libraries(8))
        for exist in (True, False):
            advice = self.assert_predicts("search-path", "program", lambda: {"LD_LIBRARY_PATH": str(self.directory)},
                                          env={"LD_LIBRARY_PATH": f"{self.directories(20, exist)}:{self.directory}"})
            self.assertEqual((advice["flag"], advice["relink"]), ("LD_LIBRARY_PATH", []))

    def test_a_directory_for_each_library(self):
        self.link("program", MAIN, *self.many_libraries(12))
        path = self.directories(12)
        for i, directory in enumerate(path.split(":")):
            shutil.copy(f"lib{i}.so", directory)
        self.assert_predicts("search-path", "program", lambda: {"LD_LIBRARY_PATH": str(self.directory)}, env={"LD_LIBRARY_PATH": path})

    def assert_predicts_for_archive(self, name, kind, flag, *needs):
        archive = run("g++", f"-print-file-name=lib{name}.a").stdout.strip()
        whole = ("-Wl,-z,now,--whole-archive", archive, "-Wl,--no-whole-archive,--as-needed", *needs)
        try:
            self.library("x", WORK, *whole)
        except AssertionError:
            self.skipTest(f"lib{name}.a is missing, or is not position-independent")
        self.program(MAIN, "-lx")
        self.assert_predicts(kind, "libx.so", lambda: self.library("x", WORK, *whole, flag))

    def test_libstdcxx(self):
        self.assert_predicts_for_archive("stdc++", "symbolic", "-Wl,-Bsymbolic-functions", "-lm")

    def test_glib(self):
        needs = run("pkg-config", "--static", "--libs", "glib-2.0").stdout.replace("-lglib-2.0", "").split()
        self.assert_predicts_for_archive("glib-2.0", "symbolic", "-Wl,-Bsymbolic-functions", *needs)

    def test_capstone(self):
        self.assert_predicts_for_archive("capstone", "relr", "-Wl,-z,pack-relative-relocs")


class Messages(Linking):
    def test_damaged_tables_do_no_harm(self):
        """The file passes for the one that ran, since its headers and build id are untouched."""
        library = self.library("x", table(30) + calls(30) + pointers(50), "-lm", "-Wl,--hash-style=both,--default-symver")
        self.program(MAIN, "-lx")
        self.measure()
        sections = run("readelf", "-SW", library).stdout
        start, end = (int(re.search(rf"{name} +\w+ +\w+ (\w+)", sections)[1], 16) for name in (r" \.hash", r"\.init"))
        sound = library.read_bytes()
        end = len(sound[:end].rstrip(b"\0"))
        chance = random.Random(1)
        for _ in range(25):
            damaged = bytearray(sound)
            for _ in range(60):
                damaged[chance.randrange(start, end)] = chance.choice((0, 1, 0x7f, 0xff))
            library.write_bytes(damaged)
            self.read("profile")
            self.assertIsNotNone(self.libraries["libx.so"]["symbolic"])

    def test_file_that_has_changed_or_gone(self):
        self.library("x", table(300) + WORK)
        self.program(MAIN, "-lx")
        self.measure()
        measured = self.libraries["libx.so"]["relocation"]
        run("strip", "libx.so")
        self.read("profile")
        self.assertEqual(self.linking["warnings"], [])
        for change, words in ((lambda: self.library("x", table(301) + WORK), "libx.so has changed since the run"),
                              (lambda: os.unlink("libx.so"), "libx.so: No such file")):
            change()
            self.read("profile")
            self.assertEqual((self.libraries["libx.so"]["relocation"], self.libraries["libx.so"]["symbolic"]), (measured, None))
            self.assertEqual(self.advice(), [])
            self.assertIn(words, rtldsig("report", "--startup", "profile").stdout)

    def test_odd_path(self):
        name = os.fsdecode(b"a b%20\xff\x1b\n")
        shutil.copy(self.library("x", table(300)), name)
        self.program("#include <dlfcn.h>\nint main(int n, char **words) { return !dlopen(words[1], RTLD_NOW); }")
        self.measure("./program", f"./{name}")
        text = rtldsig("report", "--startup", "profile").stdout
        self.assertIn("relink a b%20\ufffd\\x1b\\x0a with -Wl,-Bsymbolic-functions\n", text)

    def test_profile_that_does_not_hold_it(self):
        self.program("int main(void) { return 0; }")
        self.measure()
        lines = Path("profile").read_text().splitlines(keepends=True)
        self.write("old", "".join(line for line in lines if not line.startswith("# rtldsig: load")))
        self.assertIn("record the program with 'rtldsig profile'", rtldsig("report", "--startup", "old").stdout)
        self.read("old")
        self.assertEqual((self.linking["whole"], self.linking["advice"], self.libraries["libc.so.6"]["loading"]), (None, [], None))
        self.write("bad", "".join(line for line in lines if not re.match(r"# rtldsig: load =\S+/program ", line)))
        self.assertIn("out of order", rtldsig("report", "--startup", "bad", status=2).stderr)
        self.link("program", "int main(void) { return 0; }", "-static")
        self.measure()
        self.assertIn("no runtime linker", rtldsig("report", "--startup", "profile").stdout)


del OnAStrippedLinker
