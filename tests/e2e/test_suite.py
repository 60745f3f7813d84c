"""`diff` and `report --check` on whole runs and on directories, and the recipes of docs/ci.md."""

import base64
import gzip
import re
import zlib

import yaml
from support import *

# Each argument is a step: w works, f forks a worker, x forks and execs one, d dumps, t works in a thread, k crashes.
APP = r"""
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/callgrind.h>
__attribute__((noipa)) void *work(void *unused) { for (volatile int i = atoi(getenv("N")); i; i--); return unused; }
int main(int count, char **steps)
{
    pthread_t thread;
    for (int i = 1; i < count; i++, wait(0)) switch (*steps[i]) {
    case 'w': work(0); break;
    case 'f': if (!fork()) work(0), _exit(0); break;
    case 'x': if (!fork()) execl(*steps, *steps, "w", steps[i] + 1, (char *)0); break;
    case 'k': if (!fork()) raise(SIGKILL); break;
    case 'd': CALLGRIND_DUMP_STATS; break;
    case 't': pthread_create(&thread, 0, work, 0), pthread_join(thread, 0); break;
    }
}
"""


@functools.cache
def app():
    path = fresh_directory() / "app"
    run("gcc", "-O2", "-g", "-pthread", "-Wl,-z,now", "-xc", "-o", path, "-", input=APP)
    return path


def record(output, rounds, *steps, options=()):
    Path(output).parent.mkdir(exist_ok=True)
    return rtldsig("profile", "--trace-children=yes", *options, "-o", output, "--", app(), *steps, env={"N": f"{rounds:07}"})


def diff(*arguments, **options):
    return json.loads(rtldsig("diff", "--json", *arguments, **options).stdout)


def kinds(result):
    return {warning["kind"] for warning in result["warnings"]}


def total(glob):
    return sum(int(n) for path in Path().glob(glob) for n in re.findall(r"(?m)^summary: (\d+)", path.read_text()))


def page_data(path):
    return zlib.decompress(base64.b64decode(max(re.findall(r"[\w+/=]+", path.read_text()), key=len))).decode()


class Runs(TestCase):
    def assert_work_is_seen(self, old="old", new="new"):
        result = diff("--fail-above", "50", old, new, status=1)
        self.assertEqual((result["old"], result["new"], result["partial"]), (total("old*"), total("new*"), False))
        self.assertEqual(result["causes"][0]["name"], "work")
        self.assertAlmostEqual(result["causes"][0]["change"] / (result["new"] - result["old"]), 1, delta=0.02)
        return result

    def test_work_anywhere_in_the_run(self):
        for steps, options in ("f", []), ("x", []), ("wd", []), ("tdt", ["--separate-threads=yes"]), ("xdfx", ["--stacks"]):
            with self.subTest(steps):
                self.setUp()
                record("old", 10000, *steps, options=options)
                record("new", 100000, *steps, options=options)
                self.assertEqual(kinds(self.assert_work_is_seen()), set())
                rtldsig("report", "--check", "new")

    def test_every_missing_file_is_noticed(self):
        record("old", 10, *"xdtf", options=["--separate-threads=yes"])
        record("new", 10, *"xdtf", options=["--separate-threads=yes"])
        for path in set(Path().glob("new*")) - {Path("new-01")}:
            text = path.read_text()
            path.unlink()
            self.assertTrue(diff("--fail-above", "99", "old", "new", status=1)["partial"], path)
            self.assertIn("partial", rtldsig("report", "--check", "new", status=1).stderr)
            path.write_text(text)
        rtldsig("report", "--check", *Path().glob("new*"))

    def test_more_dumps_are_not_more_calls_of_main(self):
        record("old", 50000, *"wd" * 2)
        record("new", 50000, *"wd" * 5)
        cause = diff("old", "new")["causes"][0]
        self.assertEqual((cause["name"], cause["callee"]), ("main", {"name": "work", "old_calls": 2, "new_calls": 5}))

    def test_a_child_that_is_killed(self):
        record("out", 10, "k")
        self.assertIn("partial: killed", rtldsig("report", "--check", "out", status=1).stderr)
        rtldsig("diff", "--fail-above", "1", "out", "out", status=1)

    def test_a_child_that_is_not_followed(self):
        rtldsig("profile", "-o", "out", "--", "sh", "-c", "/bin/true; :")
        self.assertIn("not-followed", kinds(diff("out", "out")))

    def test_stale_copied_and_joined_files(self):
        record("out", 99999, *"xddf")
        stale = set(Path().iterdir()) - {Path("out"), Path("out.1")}
        record("out", 10, *"xd")
        fresh = sorted(set(Path().iterdir()) - stale)
        expected = sum(total(str(path)) for path in fresh)
        self.write("joined", "".join(path.read_text() for path in fresh))
        self.write("base.gz", gzip.compress(Path("out").read_bytes()))
        shutil.copy("out.1", "out.1.saved")
        for name in "joined", "base.gz":
            result = diff("--fail-above", "0", name, "out")
            self.assertEqual((result["old"], result["new"], result["warnings"]), (expected, expected, []))
        result = diff("out.1", "out.1")
        self.assertEqual((result["new"], kinds(result)), (total("out.1"), {"part-of-run"}))
        self.assertTrue(diff("out", "-", input=Path("out").read_text())["partial"])

    def test_names_with_process_ids(self):
        record("old.%p", 10000, *"xf")
        record("new.%p", 100000, *"xf")
        firsts = [next(p for p in Path().glob(glob) if re.search(r"rtldsig: run \d+ 1 ", p.read_text())) for glob in ("old*", "new*")]
        self.assertEqual(self.assert_work_is_seen("old.%p", "new.%p"), self.assert_work_is_seen(*firsts))

    def test_programs_are_paired_by_what_they_ran(self):
        record("old", 50000, "xa", "xb", "x/tmp/1")
        shown = record("new", 50000, "xb", "x/tmp/2", "xa", "xa").stderr
        self.assertEqual(len(re.findall(r"(?m)^ +[\d.]+% .* new\S* +/", shown)), 5, shown)
        result = diff("old", "new")
        found = {(p["old_command"].split()[-1], p["new_command"].split()[-1]): (p["old_processes"], p["new_processes"]) for p in result["programs"]}
        self.assertEqual((found["a", "a"], found["b", "b"]), ((1, 2), (1, 1)))
        self.assertEqual((result["causes"][0]["name"], result["causes"][0]["callee"]["name"]), ("(run)", "(program app)"))

    def test_files_of_earlier_releases(self):
        for name, rounds in ("old", 10000), ("new", 100000):
            record(name, rounds, *"xwdf")
        for path in Path().iterdir():
            path.write_text(re.sub(r"# rtldsig: run .*\n", "", path.read_text()))
        self.assertEqual(kinds(self.assert_work_is_seen()), {"guessed-run"})
        expected, dump = total("new*"), Path("new.1").read_text()
        self.write("new.2", dump.replace("part: 1", "part: 2"))
        self.write("new.1.exec1", re.sub(r"pid: \d+", "pid: 1", Path("new").read_text()))
        result = diff("old", "new")
        self.assertEqual((result["new"], kinds(result)), (expected, {"guessed-run", "stale-files"}))
        for path in Path("new.1"), *Path().glob("new.*.exec1"):
            path.unlink()
        self.assertLessEqual({"missing-dump", "fewer-processes"}, kinds(diff("old", "new")))

    def test_callgrinds_files(self):
        for suffix, steps, options in ("", "tdw", ["--separate-threads=yes"]), (".%p", "fx", ["--trace-children=yes"]):
            self.setUp()
            for name, rounds in ("old", "010000"), ("new", "100000"):
                run("valgrind", "--tool=callgrind", f"--callgrind-out-file={name}{suffix}", *options, app(), *steps,
                    env={"N": rounds, "LD_BIND_NOW": "1"})
            self.assert_work_is_seen("old" + suffix, "new" + suffix)
        self.assertIn("possible-child", kinds(diff(min(Path().glob("old*"), key=lambda p: int(p.suffix[1:])), "new.%p")))


class Directories(TestCase):
    def benchmarks(self, directory, costs, header=""):
        for name, cost in costs.items():
            self.write(f"{directory}/{name}", f"{header}events: Ir\nfn=main\n1 {cost}\n")

    def test_a_gain_hides_no_loss(self):
        self.benchmarks("old", {"big": 9000, "a/small": 100, "gone": 5, "small.1": 7})
        self.benchmarks("new", {"big": 5000, "a/small": 102, "fresh": 8, "small.1": 7})
        self.write("new/README", "Profiles.\n")
        result = diff("--fail-above", "1", "old", "new/", status=1)
        self.assertEqual([(b["name"], b["old"], b["new"], bool(b["failure"])) for b in result["benchmarks"]], [
            ("a/small", 100, 102, True), ("big", 9000, 5000, False), ("fresh", None, 8, False), ("gone", 5, None, False), ("small.1", 7, 7, False)])
        self.assertEqual([(c["benchmark"], c["change"]) for c in result["causes"]], [("big", -4000), ("a/small", 2)])
        self.assertEqual(kinds(result), {"missing-benchmark", "not-a-profile"})
        self.assertRegex(rtldsig("diff", "--fail-above", "2", "old", "new").stdout, r"fresh \(new\)\n.*gone \(missing\)\n")

    def test_what_cannot_pass(self):
        self.benchmarks("old", {"a": 10})
        self.benchmarks("new", {"b": 10})
        self.assertIn("no benchmark is in both", rtldsig("diff", "--fail-above", "1", "old", "new", status=1).stderr)
        self.assertIn("is a directory", rtldsig("diff", "old/a", "new", status=2).stderr)
        self.write("new/a", "")
        self.assertIn("new/a: is empty", rtldsig("diff", "old", "new", status=2).stderr)
        self.benchmarks("new", {"a": 10}, "creator: callgrind-3.19.0\n")
        self.assertIn("a: a partial", rtldsig("diff", "--fail-above", "1", "old", "new", status=1).stderr)

    def test_runs_with_default_names_and_stale_files(self):
        record("new/named", 999999, "f")
        for directory, rounds, order in ("old", 10000, "fx"), ("new", 100000, "xf"):
            record(f"{directory}/named", 10000, "f")
            for step in order:
                record(f"{directory}/out.%p", rounds if step == "x" else 10000, step)
        result = diff("--fail-above", "1", "old", "new", status=1)
        self.assertEqual({b["name"]: bool(b["failure"]) for b in result["benchmarks"]},
                         {"named": False, f"out.%p: {app()} f": False, f"out.%p: {app()} x": True})
        self.assertEqual(kinds(result), {"stale-files"})

    def test_names_stay_text_in_markdown(self):
        for directory, cost in ("old", 100), ("new", 150):
            self.write(f"{directory}/a|b\n# c", f"events: Ir\nfn=`@team` operator|<img>\n1 {cost}\n")
        shown = rtldsig("diff", "--markdown", "--fail-above", "1", "old", "new", status=1).stdout
        self.assertIn("| `a\\|b\\x0a# c` | 100 | 150 | +50 | +50.00% | **failed** |\n", shown)
        self.assertIn("| `` `@team` operator\\|<img> `` | +50 | +50.00% | its own code |\n", shown)
        rtldsig("diff", "--markdown", "--json", "old", "new", status=2)

    def test_page(self):
        self.write("app.c", "secret_line\n")
        for directory, cost in ("old", 100), ("new", 150):
            self.write(f"{directory}/parse", f"events: Ir\nfl=app.c\nfn=guilty\n1 {cost}\n")
        for operands in ["old", "new"], ["old/parse", "new/parse"]:
            for options in [], ["--no-source"]:
                rtldsig("diff", "--fail-above", "1", "--html", "page", *options, *operands, status=1)
                page = page_data(Path("page"))
                self.assertEqual(("guilty" in page, "secret_line" in page), (True, not options))
        rtldsig("diff", "--html", "new/parse", "old/parse", "new/parse", status=2)
        rtldsig("diff", "--no-source", "old", "new", status=2)


@unittest.skipUnless((BUILD / "native-runtime.so").exists() and "avx2" in Path("/proc/cpuinfo").read_text(), "--stable cannot run here")
class Recipes(TestCase):
    def commit(self, small_rounds, message):
        self.write("repo/app.c", f"""int main(int count, char **words) {{
            for (volatile int i = words[1][11] == 's' ? {small_rounds} : 90000; i; i--); }}""")
        self.git("add", ".")
        self.git("commit", "-m", message)

    def git(self, *arguments):
        return run("git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments, cwd="repo", env={"HOME": str(self.directory)}).stdout.strip()

    def test_commands_of_the_manual(self):
        page = (SOURCE / "docs/ci.md").read_text()
        (script,), (github, gitlab) = (re.findall(rf"(?ms)^```{language}\n(.*?)^```", page) for language in ("sh", "yaml"))
        steps, job = yaml.safe_load(github)["jobs"]["compare"]["steps"], yaml.safe_load(gitlab)["benchmarks"]
        for name, text in {"ci/compare.sh": script, "Makefile": "app: CFLAGS = -g\napp:\n", "benchmarks/small.txt": "", "benchmarks/large.txt": ""}.items():
            self.write(f"repo/{name}", text)
        self.git("init", "-b", "main")
        self.commit(1000, "base")
        base = self.git("rev-parse", "HEAD")
        for rounds, status in (1001, 0), (2000, 1):
            self.git("checkout", "-B", "change", base)
            self.commit(rounds, "change")
            self.git("checkout", "-B", "merge", base)
            self.git("merge", "--no-ff", "-m", "merge", "change")
            for branch, commands, artifacts in (
                    ("merge", [step["run"] for step in steps if "run" in step], ["summary", steps[-1]["with"]["path"]]),
                    ("change", job["script"], job["artifacts"]["paths"])):
                checkout = fresh_directory()
                depth = [f"--depth={steps[0]['with']['fetch-depth']}"] * (branch == "merge")
                self.git("clone", *depth, "-b", branch, (self.directory / "repo").as_uri(), checkout)
                run("sh", "-ec", "\n".join(commands), cwd=checkout, status=status, env={
                    "PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": str(self.directory), "TMPDIR": str(self.directory),
                    "GITHUB_STEP_SUMMARY": "summary", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base})
                table, html = (checkout / artifacts[0]).read_text(), page_data(checkout / artifacts[1])
                self.assertRegex(table, r"`large` \| (\d+) \| \1 \| \+0 ")
                self.assertEqual(bool(re.search(r"(?s)`small`[^\n]*failed.*`main \(app\)`", table)), bool(status))
                self.assertIn("volatile int i", html)
