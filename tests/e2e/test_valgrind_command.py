"""`rtldsig valgrind` and the shims, against the real Valgrind on the same command lines."""

import re
import shlex
import signal

import callgraph
from support import *

REAL = Path(shutil.which("valgrind"))
SHIMS = fresh_directory()
for name in "valgrind", "callgrind_control":
    (SHIMS / name).symlink_to(RTLDSIG)
SHIM = SHIMS / "valgrind"
ALONE, IN_FRONT = {"PATH": str(SHIMS)}, {"PATH": f"{SHIMS}:{os.environ['PATH']}"}
CACHES = ["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"]


def client(arch="amd64"):
    return build("valgrind_client.c", "-idirafter", "/usr/include", arch=arch)


def field(text, name):
    return re.findall(rf"(?m)^{name}: *(.*)", text)


def cost_of_work(path):
    return sum(cost for function, cost in callgraph.read(path).self_cost.items() if "work" in function)


class Outcome:
    """A run in a directory of its own. In names and texts, the ids are FIRST and CHILD."""

    def __init__(self, *command, env=ALONE):
        self.directory = fresh_directory()
        process = subprocess.Popen([str(word) for word in command], cwd=self.directory, env={**os.environ, **env},
                                   text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.pid = process.pid
        self.status = process.wait(timeout=60)
        # Read before the pipes, whose end would wait for a late writer.
        texts = {path.name: path.read_text() for path in self.directory.iterdir()}
        self.output, log = process.communicate()
        self.others = set(re.findall(r"(?m)^(?:pid: |==)(\d+)", "\n".join([log, *texts.values()]))) - {str(self.pid)}
        self.log = self.without_ids(log)
        self.files = {self.without_ids(name): text for name, text in texts.items()}
        self.paths = {self.without_ids(name): self.directory / name for name in texts}

    def without_ids(self, text):
        return re.sub(r"\d+", lambda n: "FIRST" if int(n[0]) == self.pid else "CHILD" if n[0] in self.others else n[0], text)

    def headers(self):
        """What a harness reads of each file, but for the counts."""
        keys = "version", "pid", "part", "thread", "desc: Trigger", "positions", "events"
        return {name: {key: sorted(map(self.without_ids, field(text, key))) for key in keys} if text else None
                for name, text in self.files.items()}

    def log_fields(self, name=None):
        text = self.without_ids(self.files[name]) if name else self.log
        return re.findall(r"(?m)^==(?:[\d:.]+ )?(\w+)== (Command|Parent PID|Events|Collected|I   refs) *:", text)


class LikeCallgrind(TestCase):
    def both(self, *options, steps=(), env={}, arch="amd64"):
        words = ["--tool=callgrind", *options, client(arch), *steps]
        real, ours = Outcome(REAL, *words, env=env), Outcome(SHIM, *words, env={**ALONE, **env})
        self.assertEqual((ours.status, ours.output), (real.status, real.output), ours.log)
        self.assertEqual(ours.headers(), real.headers())
        self.assertEqual(ours.log_fields(), real.log_fields())
        return real, ours

    def test_dump_is_there_when_its_request_returns(self):
        for arch in "amd64", "x86":
            real, ours = self.both(steps=["measure", "read-dump", "print", "fork", "7"], arch=arch)
            self.assertRegex(ours.output, r"summary: \d{4}\n")
            self.assertIn("**FIRST** running on 1\n", ours.log)
            total = sum(int(field(text, "summary")[0]) for name, text in ours.files.items() if "FIRST" in name)
            self.assertIn(f"==FIRST== Collected : {total}\n==FIRST== \n==FIRST== I   refs:      {total:,}\n", ours.log)

    def test_profile_is_there_when_wait_returns(self):
        for arch in "amd64", "x86":
            ours = Outcome(SHIM, "--tool=callgrind", "-q", client(arch), "fork-and-read", "spin", "spin", "work")
            self.assertEqual((ours.status, ours.log), (0, ""))
            self.assertIn("summary:", ours.output)
            self.assertIn("totals:", ours.files["callgrind.out.FIRST"])

    def test_death_by_a_signal(self):
        for arch in "amd64", "x86":
            _, ours = self.both(steps=["abort"], arch=arch)
            self.assertEqual(ours.status, -signal.SIGABRT)
            self.assertIn("SIGABRT", field(ours.files["callgrind.out.FIRST"], "desc: Partial")[0])

    def test_server_that_is_told_to_end(self):
        for number, steps in (signal.SIGTERM, ["pause"]), (signal.SIGINT, ["spin", "pause"]):
            process = self.start(SHIM, "--tool=callgrind", "-q", client(), *steps, env=ALONE)
            process.stdout.readline()
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertIn("totals:", Path(f"callgrind.out.{process.pid}").read_text())

    def test_first_process_of_a_container(self):
        self.need_mount_namespace()
        done = run(shutil.which("unshare"), "-rpf", "--mount-proc", SHIM, "--tool=callgrind", client(), "fork-and-read", "5",
                   env=ALONE, status=5)
        self.assertIn("summary:", done.stdout)

    def test_exec(self):
        _, ours = self.both(steps=["measure", "exec", "work"])
        self.assertEqual(ours.files["callgrind.out.FIRST"], "")
        real, ours = self.both("--trace-children=yes", steps=["work", "exec", "work", "work"])
        self.assertEqual(*(cost_of_work(each.paths["callgrind.out.FIRST"]) for each in (real, ours)))
        _, ours = self.both("--trace-children=yes", "--trace-children-skip=*/sh,*_client", steps=["exec", "work"])
        self.assertEqual(ours.files["callgrind.out.FIRST"], "")

    def test_combined_dumps(self):
        real, ours = self.both("--combine-dumps=yes", "--dump-instr=yes", "--callgrind-out-file=out", steps=["measure"] * 2)
        self.assertEqual(*(field(each.files["out"], "summary")[:2] for each in (real, ours)))
        total = sum(map(int, field(ours.files["out"], "summary")))
        self.assertEqual(json.loads(rtldsig("report", "--json", ours.paths["out"]).stdout)["instructions"], total)

    def test_names_and_logs(self):
        real, ours = self.both("--callgrind-out-file=%q{NAME}.100%%.%p", "--log-file=log.%p", "--time-stamp=yes",
                               steps=["fork"], env={"NAME": "a b"})
        self.assertIn("a b.100%.CHILD", ours.files)
        for name in "log.FIRST", "log.CHILD":
            self.assertEqual(ours.log_fields(name), real.log_fields(name))
            self.assertRegex(ours.files[name], r"^==00:00:00:\d\d\.\d{3} \d+== ")
        self.both("--child-silent-after-fork=yes", steps=["fork"])
        self.assertEqual(self.both("--log-file=log", "--log-fd=2", "--quiet")[1].log, "")
        self.assertIn("Collected", Outcome(SHIM, "--tool=callgrind", "--log-fd=1", client()).output)

    def test_later_option_counts(self):
        for options in (["--collect-atstart=yes", "--toggle-collect=work"], ["--instr-atstart=no"],
                        ["--cache-sim=yes", "--callgrind:cache-sim=no", "--memcheck:leak-check=full", "--toggle-collect=wor?"]):
            real, ours = self.both("--callgrind-out-file=out", *options, steps=["work", "start", "work"])
            self.assertEqual(cost_of_work(ours.paths["out"]), cost_of_work(real.paths["out"]))
            self.assertGreater(cost_of_work(ours.paths["out"]), 0)

    def test_dumps_by_function_and_system_calls(self):
        real, ours = self.both("--zero-before=work", "--dump-after=work", "--collect-systime=usec", steps=["work"] * 2)
        for name in "callgrind.out.FIRST.1", "callgrind.out.FIRST.2":
            self.assertEqual(*(field(each.files[name], "totals")[0].split()[0] for each in (real, ours)))
        self.both("--dump-before=work", steps=["work"])

    def test_options_from_elsewhere(self):
        home = self.write("home/.valgrindrc", "--separate-threads=yes\r\n--callgrind-out-file=home").parent
        env = {"HOME": str(home), "VALGRIND_OPTS": "--callgrind-out-file=variable -q"}
        self.assertIn("variable-01", self.both(env=env)[1].files)
        self.assertIn("callgrind.out.FIRST", self.both("--command-line-only=yes", env=env)[1].files)

    def test_caller_may_hold_the_file_open(self):
        with tempfile.NamedTemporaryFile("r") as file:
            run(SHIM, "--tool=callgrind", f"--callgrind-out-file={file.name}", client(), env=ALONE)
            self.assertIn("totals:", file.read())

    def test_failures(self):
        for words, cause in ((["missing"], "missing"), ([], "no program"), (["--frob", "true"], "--frob"),
                             (["--callgrind-out-file=/missing/out", client()], "/missing/out"),
                             (["--log-file=/missing/log", client()], "/missing/log"),
                             (["--callgrind-out-file=%q{UNSET}", client()], "UNSET"),
                             (["--dump-instr=YES", client()], "--dump-instr=YES")):
            real, ours = Outcome(REAL, "--tool=callgrind", *words, env={}), Outcome(SHIM, "--tool=callgrind", *words)
            self.assertEqual(ours.status, real.status, words)
            self.assertIn(cause, ours.log)


class RealValgrind(TestCase):
    def test_runs_for_what_we_cannot_honour(self):
        program = with_linker(client(), stripped_linker())
        words = ["--tool=callgrind", "-v", "--branch-sim=yes", "--log-file=log", program, "pause", "3"]
        done = Outcome("sh", "-c", 'exec "$@" </dev/null', "sh", SHIM, *words, env=IN_FRONT)
        self.assertEqual(done.status, 3)
        self.assertRegex(done.log, rf"running {REAL}: .*--branch-sim=yes")
        self.assertIn("Bcm", field(done.files["callgrind.out.FIRST"], "events")[0])
        self.assertIn("_dl_runtime_resolve", done.files["callgrind.out.FIRST"])
        self.assertRegex(Outcome(SHIM, *words).log, "--branch-sim=yes, and the real valgrind is not in PATH")

    def test_is_never_the_shim(self):
        self.write("script/valgrind", f'#!/bin/sh\nexec "{RTLDSIG}" valgrind "$@"\n', 0o755)
        os.mkdir("copy")
        shutil.copy(RTLDSIG, "copy/valgrind")
        env = {"PATH": f"script:copy:{IN_FRONT['PATH']}"}
        self.assertIn("Nulgrind", run("script/valgrind", "--tool=none", "true", env=env).stderr)
        rtldsig("callgrind", "--callgrind-out-file=out", "--", "true", env=env)
        self.assertIn("creator: callgrind", Path("out").read_text())

    def test_version_and_help(self):
        for option in "--version", "--help":
            self.assertEqual(run(SHIM, option, env=IN_FRONT).stdout, run(REAL, option).stdout)
        self.assertRegex(run(SHIM, "--version", env=ALONE).stdout, r"^valgrind-3\.\d+\.\d+\n$")
        self.assertIn("Usage: rtldsig valgrind", run(SHIM, "--help", env=ALONE).stdout)


class Control(TestCase):
    def setUp(self):
        super().setUp()
        self.prefix = f"--vgdb-prefix={self.directory}/pipe"  # so that no other test's run is found

    def paused(self, *words):
        process = self.start(SHIM, "--tool=callgrind", "-q", self.prefix, *words, env={**os.environ, **IN_FRONT})
        process.stdout.readline()
        return process

    def control(self, *words, env=ALONE, **options):
        return run(SHIMS / "callgrind_control", self.prefix, *words, env=env, **options)

    def test_window_of_a_waiting_program(self):
        process = self.paused("--instr-atstart=no", client(), "work", "pause", "work", "work", "pause")
        self.assertEqual(self.control("-i", "on", process.pid).stdout.splitlines()[1], "  OK.")
        process.stdin.write("\n")
        process.stdin.flush()
        process.stdout.readline()
        self.control("-d", "window")
        dump = Path(f"callgrind.out.{process.pid}.1")
        once = Outcome(REAL, "--tool=callgrind", client(), "work", env={}).paths["callgrind.out.FIRST"]
        self.assertEqual(cost_of_work(dump), 2 * cost_of_work(once))
        self.assertIn("window", field(dump.read_text(), "desc: Trigger")[0])
        self.assertIn("--vgdb=yes", self.control("-b", status=2).stdout)
        self.assertIn("'other'", self.control("-z", "other", status=2).stderr)
        self.control("-k", "valgrind_client")
        self.assertEqual(process.wait(), -signal.SIGKILL)

    def test_lists_both_kinds_of_run(self):
        self.assertIn("No active", self.control().stdout)
        ours, real, _ = (self.paused(*options, client(), "pause") for options in ([], ["--vgdb=yes"], ["--vgdb=no"]))
        self.assertEqual(re.findall(r"PID (\d+)", self.control(env=IN_FRONT).stdout), [str(ours.pid), str(real.pid)])


class Harnesses(TestCase):
    def gungraun(self, valgrind, simulates):
        """It clears the environment, so there is no PATH."""
        return Outcome(shutil.which("env"), "-i", f"XDG_CACHE_HOME={SCRATCH}", valgrind, "--tool=callgrind",
                       "--error-exitcode=0", "--trace-children=yes", "--fair-sched=try", "--vgdb=no", *CACHES,
                       f"--cache-sim={simulates}", "--compress-strings=no", "--compress-pos=no", "--dump-line=yes",
                       "--dump-instr=no", "--combine-dumps=no", "--separate-threads=yes", "--toggle-collect=*work",
                       "--callgrind-out-file=callgrind.bench.out.#%p", "--log-file=callgrind.bench.log.#%p",
                       client(), "work", "thread", "work")

    def test_gungraun(self):
        for simulates, creator in ("yes", "callgrind"), ("no", "rtldsig"):
            real, ours = self.gungraun(REAL, simulates), self.gungraun(SHIM, simulates)
            self.assertEqual((ours.status, ours.log, ours.headers()), (0, "", real.headers()))
            self.assertEqual(*(each.log_fields("callgrind.bench.log.#FIRST") for each in (real, ours)))
            for name in "callgrind.bench.out.#FIRST-01", "callgrind.bench.out.#FIRST-02":
                text = ours.files[name]
                self.assertRegex(text, f"(?m)^creator: {creator}")
                self.assertEqual(*(field(each.files[name], "totals")[0].split()[0] for each in (real, ours)))
                self.assertIn("\nfn=work\n", text)
                # Its parser stops at any other line.
                body = text[text.index("\nob="):].splitlines()
                self.assertEqual([line for line in body if not re.match(r"$|#|\d|totals:|(c?(ob|f[nlie])|calls)=", line)], [])

    def test_codspeed(self):
        script = self.write("run.sh", '#!/usr/bin/env bash\nbash -c "$1"\necho -n $? > "$2"\n', 0o755)
        done = Outcome("setarch", "x86_64", "--addr-no-randomize", "valgrind", "-q", "--trace-children=yes",
                       "--cache-sim=yes", *CACHES, "--collect-systime=nsec", "--read-inline-info=yes",
                       "--instr-atstart=no", "--separate-threads=no", "--tool=callgrind", "--compress-strings=no",
                       "--combine-dumps=yes", "--dump-line=no", "--trace-children-skip=*esbuild",
                       "--callgrind-out-file=%p.out", "--log-file=valgrind.%p.log", script,
                       shlex.join([str(client()), "start", "measure", "4"]), "status", env=IN_FRONT)
        self.assertEqual((done.status, done.log, done.files["status"]), (0, "", "4"))
        self.assertIn("Client Request: measured", field(done.files["CHILD.out"], "desc: Trigger"))
        self.assertIn("sysCpuTime", field(done.files["CHILD.out"], "events")[0])

    @unittest.skipIf(run("pkg-config", "Qt5Test", status=None).returncode, "Qt Test is not installed")
    def test_qt(self):
        source = self.write("bench.cc", """
            #include <QTest>
            #include <cstring>
            class Bench : public QObject {
                Q_OBJECT
            private slots:
                void loop() { volatile int sum = 0; QBENCHMARK { for (int i = 0; i < 9999; i++) sum += i; } }
                void copy() { alignas(4096) static char a[99999], b[99999]; QBENCHMARK { memcpy(a, b, sizeof a); } }
                void hash() { QString text(999, 'x'); QBENCHMARK { volatile uint hash = qHash(text, 5); } }
            };
            QTEST_GUILESS_MAIN(Bench)
            #include "bench.moc"
        """)
        tools = run("pkg-config", "--variable=host_bins", "Qt5Core").stdout.strip()
        run(f"{tools}/moc", "-o", "bench.moc", source)
        run("g++", "-fPIC", "-o", "bench", source, *run("pkg-config", "--cflags", "--libs", "Qt5Test").stdout.split())
        real, ours = (Outcome(self.directory / "bench", "-callgrind", env=env) for env in ({}, ALONE))
        figures = [re.findall(r"([\d,]+) instruction reads per iteration", each.output) for each in (real, ours)]
        self.assertEqual((ours.status, len(figures[0]), ours.files), (0, 3, {}))
        self.assertEqual(*figures)
