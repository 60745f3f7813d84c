"""The module by itself: what it needs, what it exports, and where it runs."""

import re

import hosts
import truth
from support import *
from test_linkers import PACKAGED

HOSTS = SOURCE / "tests/hosts"
PREFIX = SCRATCH / "prefix"
MEMORY_FUNCTIONS = {"memchr", "memcmp", "memcpy", "memmove", "memset", "strlen"}


def names(*options):
    return set(re.findall(r"(?m) [A-Z] ([\w.]+)", run("nm", *options).stdout)) - {"_GLOBAL_OFFSET_TABLE_"}


def needed(archive):
    return names("--undefined-only", archive) - names("--defined-only", archive)


def module_sources():
    """Arguments with which a compiler builds the module by itself."""
    sources = [path for path in SOURCE.glob("plugin/**/*.c") if path.name not in ("compile_patterns.c", "builtin.c")]
    return ['-DPACKAGE_VERSION=""', f"-I{SOURCE}/plugin", BUILD / "plugin/builtin.c", *sources]


@functools.cache
def scalar_build():
    return module_build("CFLAGS=-O2 -mgeneral-regs-only", f"--prefix={PREFIX}")


@unittest.skipIf(SANITIZE, "these make builds of their own")
class Module(TestCase):
    def test_needs_and_exports(self):
        archive, shared = BUILD / ".libs/librtldsig.a", BUILD / ".libs/librtldsig.so"
        self.assertLessEqual(needed(archive), MEMORY_FUNCTIONS | {"malloc", "free"})
        self.assertEqual({name for name in names("--defined-only", archive) if not name.startswith("rtldsig_")}, set())
        self.assertEqual(names("-D", "--defined-only", shared), {"rtldsig_get_api", "RTLDSIG_1"})
        self.assertEqual(re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", shared).stdout), ["libc.so.6"])
        self.assertNotRegex(run("size", "-A", archive).stdout, r"(?m)^\.(data|bss|data\.rel|data\.rel\.local) +[1-9]", "no mutable globals")

    def test_header_stands_alone_in_c_and_cxx(self):
        for language, standard in ("c", "c99"), ("c++", "c++11"):
            run("gcc", "-x", language, f"-std={standard}", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", SOURCE / "plugin/rtldsig.h")

    def test_example_host_under_a_private_prefix(self):
        run("make", "-C", scalar_build(), "install")
        page = (SOURCE / "docs/embedding.md").read_text()
        source, commands = (re.search(rf"(?ms)^```{language}\n(.*?)^```", page)[1] for language in ("c", "sh"))
        self.write("host.c", source)
        done = run("sh", "-ec", commands, env={"PREFIX": str(PREFIX)})
        self.assertEqual(done.stderr, "")
        for name, address, size in truth.routines("amd64"):
            self.assertIn(f"{name}: {address:#x}, {size} bytes\n" + (f"    enters the target by a jump at +{size - 3}\n" if "resolve" in name else ""), done.stdout)
        self.assertRegex(run("./host", "/nowhere/librtldsig.so.1", status=1).stderr, "/nowhere.*No such file.*\n.*LD_LIBRARY_PATH")

    def test_runs_with_no_libc(self):
        archive = module_build("--disable-default-allocator") / ".libs/librtldsig.a"
        self.assertLessEqual(needed(archive), MEMORY_FUNCTIONS)
        run("gcc", "-ffreestanding", "-fno-stack-protector", "-nostdlib", "-static", "-Wl,-e,start", f"-I{SOURCE}/plugin", HOSTS / "freestanding.c", archive)
        run("./a.out", status=42)

    def test_built_without_vector_registers(self):
        archive = scalar_build() / ".libs/librtldsig.a"
        self.assertEqual(re.findall(r"%[xyz]mm\d+", run("objdump", "-d", archive).stdout), [])
        run("gcc", f"-I{SOURCE}/plugin", HOSTS / "threads.c", archive)
        run("./a.out")

    def test_contexts_in_threads(self):
        run("gcc", "-O1", "-fsanitize=thread", HOSTS / "threads.c", *module_sources())
        # ThreadSanitizer cannot cope with the wider address randomisation of newer kernels.
        self.assertEqual(run("setarch", "-R", "./a.out").stderr, "")

    def test_needs_no_compiler_library_on_riscv64(self):
        # That machine has no instruction to count bits, so GCC would call libgcc for it.
        run("riscv64-linux-gnu-gcc", "-O1", "-fno-stack-protector", "-nostdlib", "-r", *module_sources())
        self.assertLessEqual(names("--undefined-only", "a.out"), MEMORY_FUNCTIONS | {"malloc", "free"})

    def check_cross_build(self, arch, emulator):
        archive = module_build(f"--host={TRIPLETS[arch]}") / ".libs/librtldsig.a"
        self.assertLessEqual(needed(archive), MEMORY_FUNCTIONS | {"malloc", "free"})
        run(f"{TRIPLETS[arch]}-gcc", "-static", f"-I{SOURCE}/plugin", HOSTS / "ranges.c", archive)
        # test_linkers and test_corpus hold the native build to the truth.
        expected = hosts.findings([*filter(Path.exists, PACKAGED), *truth.corpus()])
        self.assertIn(LINKERS["ppc32"], expected)
        self.assertCountEqual(run(emulator, "./a.out", input=hosts.describe(expected)).stdout.splitlines(),
                              [" ".join(map(str, [path, *routine])) for path, routines in expected.items() for routine in routines])
        run(f"{TRIPLETS[arch]}-gcc", "-O1", "-static", f"-I{SOURCE}/plugin", HOSTS / "callers.c", archive)
        *differences, searches = run(emulator, "./a.out", input=hosts.describe(filter(Path.exists, PACKAGED))).stdout.splitlines()
        self.assertEqual(differences, [])
        self.assertGreater(int(searches), 10)

    def test_built_for_i386(self):
        self.check_cross_build("x86", "qemu-i386")

    def test_built_for_big_endian_ppc32(self):
        self.check_cross_build("ppc32", "qemu-ppc")
