"""Bad files, full disks and wrong options: a message that names the cause, and nothing lost."""

import random
import re
import resource

import truth
from support import *

X86_PATTERNS = SOURCE / "patterns/x86.pat"


class BadInput(TestCase):
    def test_each_bad_file_is_named_and_the_rest_are_scanned(self):
        whole = LINKERS["amd64"].read_bytes()
        os.mkfifo("fifo")
        causes = {
            "missing": "No such file", ".": "is a directory", "fifo": "FIFO", "/dev/zero": "device",
            self.write("empty", ""): "empty", self.write("text", "hello"): "not an ELF file",
            self.write("class", whole[:4] + b"\7" + whole[5:]): "damaged",
            self.write("phoff", whole[:32] + b"\xff" * 8 + whole[40:]): "program header table",
            self.write("loop", "#!loop\n"): "too many levels", self.write("blank", "#!\n"): "names no interpreter",
            self.write("orphan", "#!/nonexistent\n"): "its interpreter /nonexistent: No such file",
            with_linker(build("idle.c"), "/nonexistent"): "interpreter /nonexistent is missing",
            truth.system_debug_file(): "debug file",
            **{self.write(f"cut{size}", whole[:size]): "truncated" for size in (4, 30, 100, 5000, len(whole) - 1)}}
        for path, cause in causes.items():
            with self.subTest(path):
                done = rtldsig("scan", path, LINKERS["x86"], status=2)
                self.assertRegex(done.stderr, f"^rtldsig: {re.escape(str(path))}: .*{cause}.*\n$")
                self.assertEqual(done.stdout, rtldsig("scan", LINKERS["x86"]).stdout)
                self.assertEqual([r["status"] for r in scan_all(path, LINKERS["x86"], status=2)], ["error", "found"])
                for command in "symbols", "learn", "disasm":
                    self.assertEqual(rtldsig(command, path, status=2).stdout, "")

    def test_damaged_headers_never_crash_or_give_a_wrong_length(self):
        generator = random.Random(7)
        for arch in ["amd64", "ppc32"] * 15:
            contents = bytearray(LINKERS[arch].read_bytes())
            for _ in range(12):
                contents[generator.choice([generator.randrange(16, 700), -generator.randrange(1, 1500)])] = generator.randrange(256)
            path = self.write("damaged", contents)
            for command in "symbols", "learn", "disasm":
                self.assertIn(rtldsig(command, path, status=None).returncode, (0, 1, 2))
            lengths = {(name, size) for name, _, size in ranges(scan(path, status=None))}
            self.assertLessEqual(lengths, {(name, size) for name, _, size in truth.routines(arch)})

    def test_counts_in_a_damaged_header_do_not_reach_the_debug_file(self):
        member = bytearray(truth.trampoline_object("x86").read_bytes())
        member[44:46] = b"\0\x31"  # e_phnum
        self.assertIn("object file", rtldsig("symbols", self.write("member.o", member), status=2).stderr)
        linker = bytearray(LINKERS["x86"].read_bytes())
        linker[40:42] = b"\0\x31"  # e_ehsize
        sixth_section = int.from_bytes(linker[32:36], "little") + 6 * 40
        linker[sixth_section + 19] = 0x10  # the top of sh_offset
        rtldsig("symbols", "-o", "out", self.write("linker", linker))
        self.assertEqual(truth.symbols("out"), truth.routines("x86"))
        self.assertLess(Path("out").stat().st_size, 8192)

    def test_full_disk_keeps_the_old_file(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

        for command in ["learn", "-o", "out", LINKERS["x86"]], ["symbols", "-o", "out"], ["trace", "-o", "out", "--", "objdump", "--version"]:
            old = self.write("out", "old")
            self.assertIn("File too large", rtldsig(*command, status=2, preexec_fn=small_disk).stderr)
            self.assertEqual((list(self.directory.iterdir()), old.read_text()), ([old], "old"))
        for command in "scan", "patterns", "disasm", "symbols -o /dev/full":
            self.assertIn("No space left", run("sh", "-c", f'"$0" {command} >/dev/full', RTLDSIG, status=2).stderr)

    def test_really_full_disk(self):
        self.need_mount_namespace()
        script = 'mount -t tmpfs -o size=4k none "$1" && cd "$1" && echo old >out; "$0" symbols -o out; echo $?; ls -A; cat out'
        done = run("unshare", "-rm", "sh", "-c", script, RTLDSIG, self.directory)
        self.assertEqual(done.stdout, "2\nout\nold\n")
        self.assertIn("No space left", done.stderr)

    def test_wrong_options(self):
        for arguments, cause in [
                ([], "Usage"), (["frob"], "unknown command"), (["scan", "--frob"], "unrecognized option"),
                (["scan", "--pid", "1x"], "process id"), (["scan", "--pid", "1", "x"], "only one"), (["disasm", "a", "b"], "too many"),
                (["trace"], "no program"), (["symbols", "--for", "vim"], "callgrind, perf or gdb"),
                (["scan", "--plugin", "missing.so"], "cannot load the module"),
                (["scan", "--plugin", library("helper.c")], "not an rtldsig module"),
                (["scan", "--core", LINKERS["x86"]], "not a core file")]:
            self.assertIn(cause, rtldsig(*arguments, status=2).stderr)


class PatternFiles(TestCase):
    def test_files_as_people_save_them(self):
        clean = X86_PATTERNS.read_text()
        shouted = re.sub(r"(?m)^(    .*|format|pattern|arch.*|symbol|kind.*|glibc|source)", lambda m: m[0].upper(), clean)
        for text in (clean.replace("\n", "\r\n"), "\ufeff" + clean, shouted, clean.replace(" ", "\t"),
                     clean.replace("\n", " \n\n").rstrip(), clean.replace("\n", " \n").replace(" ", "\xa0")):
            result = scan("--no-builtin", "--no-infer", "--patterns", self.write("mine", text), LINKERS["x86"])
            self.assertEqual(result, scan(LINKERS["x86"]))

    def test_files_of_format_1_still_load_whole(self):
        path = SOURCE / "tests/formats/1.pat"
        self.assertIn("ok, 2 patterns", rtldsig("patterns", "--check", path).stdout)
        result = scan("--no-infer", "--patterns", path, LINKERS["x86"])
        self.assertEqual(ranges(result), truth.routines("x86"))
        self.assertEqual(result["routines"][0]["pattern"], "my-resolver", "a user's pattern wins over a built-in one")

    def test_check_reports_every_file(self):
        os.mkfifo("fifo")
        bad = self.write("bad", X86_PATTERNS.read_text().replace("    51 ", "    5g ", 1))
        line = bad.read_text().split("5g")[0].count("\n") + 1
        done = rtldsig("patterns", *(f"--check={path}" for path in (bad, "fifo", "/dev/zero", ".", X86_PATTERNS)), status=2)
        self.assertRegex(done.stderr, rf"bad:{line}: .*'5g'\n.*fifo: holds no patterns\n.*/dev/zero:1: past the limit.*\n.*Is a directory")
        self.assertIn("x86.pat: ok", done.stdout)

    def test_list_has_every_pattern_of_the_directory(self):
        names = [name for path in sorted((SOURCE / "patterns").iterdir()) for name in re.findall(r"(?m)^pattern (\S+)", path.read_text())]
        self.assertCountEqual([json.loads(line)["name"] for line in rtldsig("patterns", "--json").stdout.splitlines()], names)
        self.assertEqual(len(rtldsig("patterns").stdout.splitlines()), len(names) + 1)

    def test_build_refuses_bad_patterns(self):
        first = X86_PATTERNS.read_text().split("\n\n")[1]
        renamed = first.replace("pattern x86", "pattern other")
        head = "pattern weak\narch x86\nsymbol f\nkind resolve\n"
        for text, cause in [(renamed.replace("    51 ", "    ?? "), "new.pat:1: .*collides with x86-glibc2.0 at .*x86.pat:3"),
                            (first.replace("    51 ", "    53 "), "new.pat:1: .*duplicate"),
                            (head + "ff e1 exit jump", "new.pat:1: .*too weak"), (head + "zz", "new.pat:5: .*'zz'")]:
            done = run(BUILD / "compile_patterns", X86_PATTERNS, self.write("new.pat", text), status=1)
            self.assertRegex(done.stderr, cause)
            self.assertEqual(done.stdout, "")
