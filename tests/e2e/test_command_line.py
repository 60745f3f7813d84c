"""What all commands share: help, completion, and the names and modes of output files."""

import base64
import re
import zlib

import truth
from support import *

COMMANDS = re.findall(r"(?m)^  ([a-z]+) ", rtldsig("--help").stdout.split("Examples")[0])
WRITERS = [lambda name: ["learn", "-o", name, LINKERS["x86"]], lambda name: ["symbols", "-o", name, LINKERS["x86"]],
           lambda name: ["trace", "-o", name, "--", build("rebind.c")]]


class Help(TestCase):
    def test_three_ways_to_ask(self):
        for command in COMMANDS:
            text = rtldsig(command, "--help").stdout
            self.assertIn(f"Usage: rtldsig {command} ", text)
            self.assertEqual((rtldsig(command, "-h").stdout, rtldsig("help", command).stdout), (text, text))
        self.assertIn("unknown command", rtldsig("help", "frob", status=2).stderr)
        self.assertEqual(rtldsig("trace", "-o", "log", "echo", "-h", "--cache-sim=yes").stdout, "-h --cache-sim=yes\n")

    def test_every_option_of_callgrind_is_ours_or_points_to_it(self):
        listing = run("valgrind", "--tool=callgrind", "--help").stdout.split("user options for Callgrind")[1]
        ours = set(re.findall(r"--[\w-]+", rtldsig("profile", "--help").stdout))
        options = set(re.findall(r"(?m)^    (--[\w-]+)", listing)) - ours
        self.assertGreater(len(options), 20)
        for option in options:
            self.assertIn(f"rtldsig callgrind {option}=1", rtldsig("profile", "-o", "out", f"{option}=1", "true", status=2).stderr)

    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _rtldsig; echo "${COMPREPLY[@]}"'
        return run("bash", "-c", script, SOURCE / "harness/cli/completion/rtldsig", RTLDSIG, *words).stdout.split()

    def test_completion(self):
        self.assertEqual(self.complete("help", ""), COMMANDS)
        self.assertEqual(self.complete("sy"), ["symbols"])
        for command in COMMANDS:
            usage = rtldsig(command, "--usage").stdout
            self.assertCountEqual(self.complete(command, "--"), set(re.findall(r"\[(--[\w-]+)", usage)))
        for words in ["--for", "g"], ["--for", "=", "g"]:
            self.assertEqual(self.complete("symbols", *words), ["gdb"])
        self.write("board/file", "")
        self.write("boat", "")
        self.assertEqual(self.complete("scan", "--sysroot", "bo"), ["board"])
        self.assertIn("objdump", self.complete("trace", "--", "objd"))


class Outputs(TestCase):
    def test_replaced_file_keeps_its_mode(self):
        os.symlink("out", "link")
        for words in WRITERS:
            for mode, name in (0o600, "out"), (0o666, "link"):
                old = self.write("out", "old", mode)
                rtldsig(*words(name), umask=0o022)
                self.assertEqual(old.stat().st_mode & 0o777, mode)
                self.assertNotEqual(old.read_bytes(), b"old")
            old.unlink()
            rtldsig(*words("out"), umask=0o027)
            self.assertEqual(old.stat().st_mode & 0o777, 0o640)

    def test_dash_is_standard_output(self):
        self.assertEqual(rtldsig(*WRITERS[0]("-")).stdout, rtldsig("learn", LINKERS["x86"]).stdout)
        run("sh", "-c", '"$@" >debug', "sh", RTLDSIG, *WRITERS[1]("-"))
        self.assertLessEqual(truth.routines("x86"), truth.symbols("debug"))
        done = rtldsig(*WRITERS[2]("-"), "1")
        self.assertRegex(done.stdout, r"strtol from(.|\n)*lazy bind")
        self.assertEqual((done.stderr, os.listdir()), ("", ["debug"]))

    def test_names_are_expanded(self):
        for words in WRITERS:
            rtldsig(*words("%q{RANK}-%%q{RANK}-50%-%d%q"), env={"RANK": "7%%"})
            os.unlink("7%%-%q{RANK}-50%-%d%q")
            self.assertIn("RANK is not set", rtldsig(*words("%q{RANK}"), status=2).stderr)
        pid = rtldsig("trace", "-o", "binds.%p", "--", "sh", "-c", "echo $$").stdout.strip()
        self.assertEqual(os.listdir(), [f"binds.{pid}"])

    def test_program_sees_no_file_or_descriptor_of_ours(self):
        command = "ls", "-A", ".", "/proc/self/fd"
        self.assertEqual(rtldsig("trace", "-o", "out", "--", *command).stdout, run(*command, cwd=fresh_directory()).stdout)

    def test_closed_stream_stays_closed_and_no_message_lands_in_the_file(self):
        run("sh", "-c", '"$0" trace --json -o out -- sh -c "! test -e /proc/self/fd/2" 2>&-', RTLDSIG)
        self.assertNotIn("lazy bind", Path("out").read_text())

    def test_lost_trace_on_standard_error(self):
        run("sh", "-c", '"$0" trace -- "$1" 1 2>/dev/full', RTLDSIG, build("rebind.c"), status=2)

    def test_program_that_cannot_be_run(self):
        for name, contents, status in ("garbage", "\0\0\0\0", 126), ("orphan", "#!/nonexistent\n", 127):
            self.assertIn("cannot run", rtldsig("trace", "-o", "out", "--", self.write(name, contents, 0o755), status=status).stderr)
        self.assertFalse(Path("out").exists())

    def test_foreign_program_gets_the_command_that_can_run_it(self):
        for command in "trace", "callgrind":
            for arch in "aarch64", "ppc32":
                program = build("rebind.c", arch=arch)
                for named in program, self.write("script", f"#!{program}\n", 0o755):
                    self.assertRegex(rtldsig(command, "--", named, status=126).stderr, f"for {arch},.*rtldsig profile -- {named}\n")


class PageOfARun(TestCase):
    def page_data(self, *options):
        rtldsig("profile", "-o", "out", "--html", "page.html", *options, "--", build("valgrind_client.c"), "measure", "fork")
        packed = re.search(r'<script id="data"[^>]*>([^<]*)', Path("page.html").read_text())[1]
        return zlib.decompress(base64.b64decode(packed)).decode()

    def test_has_every_file_and_the_source(self):
        data = self.page_data()
        names = [path.name for path in Path().glob("out*")]
        self.assertEqual(len(names), 3)
        for text in *map(json.dumps, names), "sum += i;":
            self.assertIn(text, data)
        self.assertTrue(json.loads(rtldsig("report", "--json", "out").stdout)["stacks"])
        self.assertNotIn("sum += i;", self.page_data("--no-source"))

    def test_bad_name_is_refused_before_the_run(self):
        for options in ["--html", "missing/page.html"], ["--html", "out"], ["--no-source"]:
            self.assertEqual(rtldsig("profile", "-o", "out", *options, "echo", "ran", status=2).stdout, "")
