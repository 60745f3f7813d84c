"""Finding and telling objects: root trees, separate debug files, cores, and what is a linker."""

import re
import struct

import callgraph
from support import *

LIBRARIES = "usr/lib/x86_64-linux-gnu"


def build_id_path(path):
    digits = re.search(r"Build ID: (\w+)", run("readelf", "-n", path).stdout)[1]
    return f".build-id/{digits[:2]}/{digits[2:]}.debug"


class Tree(TestCase):
    """As copied from another machine: with absolute links, which lead elsewhere on this one."""

    def setUp(self):
        super().setUp()
        self.root = self.directory / "my root"
        self.linker = self.put(f"{LIBRARIES}/ld-linux-x86-64.so.2", stripped_linker())
        self.libc = self.put(f"{LIBRARIES}/libc.so.6", "/lib/x86_64-linux-gnu/libc.so.6")
        self.link("lib", "/usr/lib")
        self.link("lib64/ld-linux-x86-64.so.2", "/lib/../../../../../../lib/x86_64-linux-gnu/ld-linux-x86-64.so.2")
        self.link("bin/sh", "/opt/app")

    def put(self, name, source):
        return self.write(self.root / name, Path(source).read_bytes(), 0o755)

    def link(self, name, target):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).symlink_to(target)

    def put_stripped(self, *flags, name="opt/app"):
        """Returns its debug file, which is nowhere that we look."""
        debug = fresh_directory() / "app.debug"
        program = self.put(name, build("binds.c", *flags))
        run("objcopy", "--only-keep-debug", "--compress-debug-sections", program, debug)
        run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug}", program)
        return debug

    def test_links_resolve_inside(self):
        self.put("opt/app", build("rebind.c"))
        self.write(self.root / "opt/script", "#!/bin/sh\n")
        os.symlink(self.root, "door")
        for operands in ([], ["/bin/sh"], ["/opt/script"], ["door/bin/sh"], [self.root / "lib64/ld-linux-x86-64.so.2"],
                         [build("rebind.c")]):
            self.assertEqual(scan("--sysroot", "my root", *operands)["path"], str(self.linker), operands)
        self.assertEqual(scan("--sysroot", "..", "../bin/sh", cwd=self.root / "opt")["path"], str(self.linker))
        self.linker.write_bytes(b"spoilt")
        for command in "symbols", "learn", "disasm", "trace", "callgrind":
            self.assertIn("my root", rtldsig(command, "--sysroot", self.root, "/bin/sh", status=2).stderr)

    def test_bad_trees(self):
        self.link("bin/ls", "/bin/ls")
        self.assertIn("loop of links", rtldsig("scan", "--sysroot", self.root, self.root / "bin/ls", status=2).stderr)
        self.assertIn("no linker", rtldsig("scan", "--sysroot", fresh_directory(), status=2).stderr)
        for option in "--sysroot", "--debug-dir":
            self.assertIn("No such file", rtldsig("scan", option, "missing", status=2).stderr)
            self.assertIn("Not a directory", rtldsig("scan", option, self.libc, status=2).stderr)

    def strlen_bind(self, *options):
        lines = rtldsig("trace", "--json", "-o", "-", "--sysroot", self.root, *options, "--", "/bin/sh", status=3).stdout
        (bind,) = [bind for bind in map(json.loads, lines.splitlines()) if bind["symbol"] == "strlen"]
        self.assertEqual(bind["object"], str(self.libc))
        return bind["stack"][0]["function"]

    def test_each_place_for_a_debug_file(self):
        given = self.directory / "given"
        given.mkdir()
        system = self.root / "usr/lib/debug"
        for flags in [], ["-Wl,--build-id=none"]:
            debug = self.put_stripped(*flags)
            wrong = self.put_stripped(*flags, "-O1", name="opt/other")
            places = [self.root / "opt/app.debug", self.root / "opt/.debug/app.debug", system / "opt/app.debug",
                      given / "opt/app.debug", given / "app.debug"]
            for place in places + ([] if flags else [directory / build_id_path(debug) for directory in (system, given)]):
                with self.subTest(place=place, flags=flags):
                    self.put(place, wrong)
                    self.assertRegex(self.strlen_bind("--debug-dir", given), r"^app\+0x")
                    self.put(place, debug)
                    self.assertEqual(self.strlen_bind("--debug-dir", given), "inner")
                    place.unlink()

    def test_debug_file_behind_an_absolute_link(self):
        debug = self.put("srv/app.debug", self.put_stripped())
        self.link(f"usr/lib/debug/{build_id_path(debug)}", "/srv/app.debug")
        self.assertEqual(self.strlen_bind(), "inner")
        rtldsig("callgrind", "--callgrind-out-file=out", "--sysroot", self.root, "--", "/bin/sh", status=3)
        self.assertEqual(callgraph.read(Path("out")).calls[("app", "outer"), ("app", "inner")], 1)
        self.assertIn(str(self.libc), Path("out").read_text())


class Linkers(TestCase):
    def test_library_that_needs_no_other_is_no_linker(self):
        for flags in [], ["-Wl,-e,helper_add"], ["-Wl,-soname,libld-helper.so.1"]:
            self.assertEqual(scan(library("helper.c", "-nostdlib", *flags), status=1)["status"], "not-a-linker")

    def test_linker_under_any_name_is_still_one(self):
        blind = "--no-builtin", "--no-infer"
        for linker in LINKERS.values():
            self.assertEqual(scan(*blind, self.write("plain", linker.read_bytes()), status=1)["status"], "unrecognised")
        program = with_linker(build("rebind.c"), library("helper.c", "-nostdlib"))
        self.assertEqual(scan(*blind, program, status=1)["status"], "unrecognised")


class Cores(TestCase):
    def core(self):
        linker = Path(shutil.copy(stripped_linker(), self.directory))
        run("gdb", "-nx", "-batch", "-ex", "run", "-ex", "gcore core", "--args", build("idle.c", f"-Wl,--dynamic-linker={linker}"), "abort")
        return Path("core").read_bytes()

    def test_segments_in_any_order(self):
        core = self.core()
        expected = scan("--core", "core")
        self.assertIn(True, [routine["active"] for routine in expected["routines"]])
        (table,), (count,) = struct.unpack_from("Q", core, 32), struct.unpack_from("H", core, 56)
        layout = struct.Struct("IIQQQQQQ")
        headers = [layout.unpack_from(core, table + i * layout.size) for i in range(count)]
        for order in lambda header: header[6], lambda header: -header[3]:  # by size, as Linux can; and backwards
            body, packed = bytearray(core[:table + count * layout.size]), b""
            for header in sorted(headers, key=lambda header: (header[0] == 1, order(header))):
                packed += layout.pack(*header[:2], len(body), *header[3:])
                body += core[header[2]:header[2] + header[5]]
            body[table:table + len(packed)] = packed
            body[40:48], body[60:64] = bytes(8), bytes(4)  # no sections
            self.write("core", bytes(body))
            self.assertEqual(scan("--core", "core"), expected)

    def test_core_with_no_list_of_files(self):
        core = self.core()
        expected = scan("--core", "core")
        self.write("core", core.replace(b"ELIFCORE", b"ENONCORE"))
        self.assertEqual(scan("--core", "core"), expected)
