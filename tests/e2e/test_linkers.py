"""Every ABI without a corpus: the linkers that Debian packages, and builds from glibc's source."""

import re

import glibc_builds
import hosts
import truth
import variants
from support import *

# The sizes are those of the symbols, in Debian 12 and 13. A "?" marks a routine that one of them lacks.
MIPS32, MIPS64 = "resolve=124 pltresolve=120", "resolve=148 pltresolve=148"
PACKAGED = {
    "aarch64-linux-gnu/lib/ld-linux-aarch64.so.1": ("aarch64", "resolve=120 profile=356,364"),
    "alpha-linux-gnu/lib/ld-linux.so.2": ("alpha", "resolve_new=144 resolve_old=408 profile_new=344 profile_old=604"),
    "lib64/ld-linux-x86-64.so.2": ("amd64", "resolve_fxsave=123 resolve_xsave=201 resolve_xsavec=185 profile_sse=387 profile_avx=1003 profile_avx512=1017"),
    "arc-linux-gnu/lib/ld-linux-arc.so.2": ("arc", "resolve=82"),
    "arm-linux-gnueabihf/lib/ld-linux-armhf.so.3": ("arm", "resolve=36 profile=192"),
    "hppa-linux-gnu/lib/ld.so.1": ("hppa", "resolve=200 profile=392"),
    "m68k-linux-gnu/lib/ld.so.1": ("m68k", "resolve=20 profile=158"),
    "mips-linux-gnu/lib/ld.so.1": ("mips", MIPS32),
    "mipsel-linux-gnu/lib/ld.so.1": ("mipsel", MIPS32),
    "mips64-linux-gnuabi64/lib64/ld.so.1": ("mips64", MIPS64),
    "mips64el-linux-gnuabi64/lib64/ld.so.1": ("mips64el", MIPS64),
    "mips64-linux-gnuabin32/lib32/ld.so.1": ("mipsn32", MIPS64),
    "mips64el-linux-gnuabin32/lib32/ld.so.1": ("mipsn32el", MIPS64),
    "mipsisa64r6el-linux-gnuabin32/lib32/ld-linux-mipsn8.so.1": ("mipsn32el", MIPS64),
    "powerpc-linux-gnu/lib/ld.so.1": ("ppc32", "resolve=132 _dl_prof_resolve=212"),
    "powerpc64-linux-gnu/lib/ld64.so.1": ("ppc64", "resolve=168 _dl_profile_resolve=860"),
    "powerpc64le-linux-gnu/lib/ld64.so.2": ("ppc64le", "resolve=172 _dl_profile_resolve=992"),
    "riscv64-linux-gnu/lib/ld-linux-riscv64-lp64d.so.1": ("riscv64", "resolve=94 profile=264,?"),
    "s390x-linux-gnu/lib32/ld.so.1": ("s390", "resolve=72 resolve_vx=84,? profile=218 profile_vx=242,?"),
    "s390x-linux-gnu/lib/ld64.so.1": ("s390x", "resolve=100 resolve_vx=112,? profile=274 profile_vx=298,?"),
    "sh4-linux-gnu/lib/ld-linux.so.2": ("sh4", "resolve=124 profile=324"),
    "sparc64-linux-gnu/lib32/ld-linux.so.2": ("sparc", "resolve=28 profile=80"),
    "sparc64-linux-gnu/lib64/ld-linux.so.2": ("sparc64", "resolve_0=96 resolve_1=36 profile_0=144 profile_1=84"),
    "x86_64-linux-gnux32/lib/ld-linux-x32.so.2": ("x32", "resolve_fxsave=116 resolve_xsave=194 resolve_xsavec=178 profile_sse=364 profile_avx=980 profile_avx512=994"),
    "i686-linux-gnu/lib/ld-linux.so.2": ("x86", "resolve=30 resolve_shstk=29,? profile=180 profile_shstk=69,?"),
}
PACKAGED = {Path("/usr", path): entry for path, entry in PACKAGED.items()}
WITHOUT_UNWIND_RECORDS = re.compile("alpha|arm|mips")


class Linkers(TestCase):
    def packaged(self):
        missing = [str(path) for path in PACKAGED if not path.exists()]
        if missing:
            self.skipTest(f"Debian's cross libc6 packages are not all installed: no {missing[0]}")
        return PACKAGED

    @classmethod
    @functools.cache
    def assembled(cls):
        """{path: (arch, what its symbols said)}"""
        if missing := glibc_builds.missing_tool():
            raise unittest.SkipTest(f"{missing} is not installed")
        made = {name: glibc_builds.assemble(name) for name in glibc_builds.BUILDS}
        return {path: (glibc_builds.BUILDS[name][0], symbols) for name, (path, symbols) in made.items()}

    def test_every_architecture_is_scanned_here(self):
        in_table = {json.loads(line)["arch"] for line in rtldsig("patterns", "--json").stdout.splitlines()}
        self.assertEqual({entry[0] for entry in [*PACKAGED.values(), *glibc_builds.BUILDS.values()]}, in_table)

    def test_packaged(self):
        for result in scan_all("--no-infer", *self.packaged()):
            arch, routines = PACKAGED[Path(result["input"])]
            with self.subTest(result["input"]):
                self.assertEqual((result["arch"], result["status"]), (arch, "found"))
                sizes = dict(routine.split("=") for routine in routines.split())
                found = {symbol.removeprefix("_dl_runtime_"): str(size) for symbol, _, size in ranges(result)}
                self.assertEqual(len(found), len(result["routines"]))
                for name in {*sizes, *found}:
                    self.assertIn(found.get(name, "?"), sizes[name].split(","), name)
                if WITHOUT_UNWIND_RECORDS.match(arch):
                    continue
                records = truth.unwind_records(result["input"])
                for _, address, size in ranges(result):  # a record may start on padding
                    self.assertTrue(any(0 <= address - start < 16 and address < end <= address + size for start, end in records.items()), address)

    def test_loongarch32_is_reported_as_not_supported(self):
        contents = LINKERS["x86"].read_bytes()  # any 32-bit little-endian file, with LoongArch's number
        result = scan(self.write("ld-linux-loongarch-ilp32s.so.1", contents[:18] + (258).to_bytes(2, "little") + contents[20:]), status=1)
        self.assertEqual((result["arch"], result["status"], result["routines"]), (None, "unrecognised", []))
        self.assertIn("machine 258 (class 1, data 1) is not supported", result["warnings"][0]["message"])

    def test_assembled(self):
        found = hosts.findings(self.assembled())
        for path, (arch, symbols) in self.assembled().items():
            with self.subTest(arch=arch, symbols=symbols):
                self.assertTrue(symbols)
                self.assertEqual(found[path], symbols)
        self.assertEqual([result["arch"] for result in scan_all("--no-infer", *self.assembled())], [arch for arch, _ in self.assembled().values()])

    def test_no_warning(self):
        paths = [*self.packaged(), *self.assembled()]
        self.assertEqual(rtldsig("scan", "--no-infer", "--strict", *paths).stderr, "")
        self.assertEqual([entry for found in hosts.findings(paths).values() for entry in found if entry[2] == 0], [])

    def test_no_warning_on_static_programs(self):
        source = self.write("main.c", "int main(void) { return 0; }")
        for arch, triplet in TRIPLETS.items():
            run(f"{triplet}-gcc", "-static", "-o", "ld.so", source)
            expected = truth.symbols("ld.so")
            self.assertTrue(expected)
            self.assertEqual(hosts.findings([self.directory / "ld.so"])[self.directory / "ld.so"], expected, arch)

    def test_four_changed_bytes_are_never_silent(self):
        silent, tried = hosts.silent_damage([*self.packaged(), *self.assembled()])
        self.assertEqual(silent, [])
        self.assertGreater(tried, 10000)

    def test_new_first_instruction_is_a_late_start(self):
        expected = {}
        for path, found in hosts.findings(self.packaged()).items():
            arch, contents = PACKAGED[path][0], bytearray(path.read_bytes())
            offset, base, _ = truth.code_segment(path)
            for symbol, address, size in found:
                if "resolve" not in symbol or arch == "arc":  # there, only a two-byte instruction shows
                    continue
                start = address - base + offset
                routine = contents[start:start + size]
                first = routine[4:8] if arch == "aarch64" else routine[:4]  # its own first is a nop
                expected[self.write(f"{len(expected)}-{arch}/ld.so", bytes(contents[:start] + first + routine + contents[start + size + 4:]))] = address + 4
        for path, found in hosts.findings(expected).items():
            self.assertIn(("late-start", expected.pop(path), 0), found, path)
        self.assertEqual(expected, {})

    def test_unknown_variant_is_a_stray_caller(self):
        for arch, call in {"amd64": "call", "x32": "call", "x86": "call", "aarch64": "bl", "ppc32": "bl"}.items():
            known = min(name for name, _, _ in truth.routines(arch) if "runtime_resolve" in name)
            routines = {known: variants.instructions(arch, known), "_dl_runtime_resolve_new": [f"{call} lookup", "nop"]}
            for order in routines.items(), reversed(routines.items()):
                linker, symbols = variants.link(arch, dict(order))
                self.assertEqual(hosts.findings([linker])[linker],
                                 {(name, address, size) if name == known else ("stray-caller", address, 0) for name, address, size in symbols})

    def test_lookup_function_of_assembled_builds(self):
        for result in scan_all("--no-infer", *self.assembled()):
            starts = {name: address for name, address, _ in truth.symbols(Path(result["input"]).with_name("full"), r"_dl_\w*fixup")}
            for routine in result["routines"]:
                if "fixup" in routine or result["arch"] not in ("loongarch64", "riscv64"):  # which may call through the GOT
                    self.assertEqual(int(routine["fixup"], 16), starts["_dl_fixup" if routine["kind"] == "resolve" else "_dl_profile_fixup"])

    def test_host_of_the_first_release(self):
        current = hosts.findings(self.packaged())
        self.assertEqual(hosts.findings(PACKAGED, "first_release"), {path: found | {("found", 0, 0)} for path, found in current.items()})
