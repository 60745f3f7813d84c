"""profile --stable: one count in any environment, and a line for what can still move it."""

import random
import re

from profiling import *

RUNS = 20 if os.environ.get("FULL_SIZE") else 4
PERL = 'my %seen = map { $_ => 1 } 1 .. 2000; print join(",", (keys %seen)[0 .. 7]), rand'
PYTHON = "import random; print(list({str(i) for i in range(2000)})[:8], random.random())"


def surroundings(seed):
    """Options for `run`: other variables, directory, stack limit, processors and ignored signals."""
    chance = random.Random(seed)
    directory = fresh_directory() / ("d" * chance.randint(1, 60))
    directory.mkdir()
    cpus = sorted(os.sched_getaffinity(0))
    stack = chance.choice([4 << 20, 16 << 20, 512 << 20, resource.RLIM_INFINITY])

    def prepare():
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (stack if hard == resource.RLIM_INFINITY else hard, hard))
        os.sched_setaffinity(0, cpus[:1] if seed % 2 else cpus)
        signal.signal(signal.SIGINT, signal.SIG_IGN if seed % 3 else signal.SIG_DFL)

    variables = {f"V{i}": "x" * chance.randint(0, 300) for i in range(chance.randint(0, 40))}
    return {"cwd": directory, "preexec_fn": prepare, "env": {**variables, "LANG": "C.UTF-8", "PYTHONHASHSEED": str(seed)}}


@unittest.skipUnless("avx2" in Path("/proc/cpuinfo").read_text(), "the processor lacks x86-64-v3")
class Stable(Natively):
    options = ("--stable",)

    def assert_one_count(self, *command, carried=None):
        """`carried` is a program that each run gets a copy of, in its own directory."""
        results = set()
        for seed in range(RUNS):
            more = surroundings(seed)
            if carried:
                shutil.copy(carried, more["cwd"])
            results.add((self.profile(*command, **more).self_cost.total(), self.done.stdout))
        self.assertEqual(len(results), 1, results)
        return results.pop()[1]

    def assert_seeded_program_has_one_count(self, *command, carried=None):
        where = {"cwd": carried.parent} if carried else {}
        self.assertNotEqual(run(*command, **where).stdout, run(*command, **where).stdout, "it is not seeded at random")
        self.assert_one_count(*command, carried=carried)

    def test_perl(self):
        self.assert_seeded_program_has_one_count("/usr/bin/perl", "-e", PERL)

    def test_python(self):
        self.assert_seeded_program_has_one_count("/usr/bin/python3", "-IS", "-c", PYTHON)

    @unittest.skipUnless(shutil.which("rustc"), "no rustc")
    def test_rust(self):
        run("rustc", "-O", SOURCE / "tests/programs/hashes.rs")
        self.assert_seeded_program_has_one_count("./hashes", carried=self.directory / "hashes")

    def test_random_bytes_repeat_between_runs_and_never_within_one(self):
        """It has threads, which may move its count."""
        (output,) = {self.profile(build("steady.c"), "draws", **surroundings(seed)) and self.done.stdout for seed in range(4)}
        self.assertEqual(len(set(output.split())), 11)

    def test_processors_and_addresses(self):
        self.assertRegex(self.assert_one_count("./steady", "looks_around", carried=build("steady.c")), "^1 1 0 ")
        self.assertRegex(self.assert_one_count(build("steady.c", "-static"), "looks_around"), "^1 1 0 ")

    def test_length_of_the_programs_path_moves_no_address(self):
        outputs = set()
        for name in "a", "b" * 99:
            self.profile(self.write(f"{name}/steady", build("steady.c").read_bytes(), 0o755), "looks_around")
            outputs.add(self.done.stdout)
        self.assertEqual(len(outputs), 1)

    def test_holds_for_children(self):
        command = "sh", "-c", f"trap '' INT; unset PWD; perl -e '{PERL}'; {build('steady.c')} looks_around"
        outputs = {self.profile(*command, options=["--trace-children=yes"], **surroundings(seed)) and self.done.stdout for seed in (0, 1)}
        self.assertEqual(len(outputs), 1)
        self.assertIn("1 1 1 0x", outputs.pop(), "what the program itself ignores stays ignored")

    def test_says_what_can_still_move_the_count(self):
        for scenario, deeds in {
                "looks_around": [], "runs_thread": ["ran threads"], "forks": ["started processes"],
                "reads_clock": ["read a clock"], "reads_counter": ["read a clock"],
                **({"reads_noise": ["used rdrand or rdseed"]} if "rdrand" in Path("/proc/cpuinfo").read_text() else {}),
                "takes_signal": ["handled signals", "asked for a process id"],
                "reads_files": ["asked about the machine", "asked for its own path or directory", "listed a directory"],
                "reads_input": ["asked whether a standard stream is a file, a pipe or a terminal",
                                "read from a pipe, a socket or a terminal"]}.items():
            with self.subTest(scenario):
                self.profile(build("steady.c"), scenario, options=["-q"], input="x")
                for text in self.done.stderr, self.output.read_text():
                    self.assertEqual(re.findall("in spite of --stable, since the program (.*)", text), ["; ".join(deeds)] * bool(deeds))

    def test_says_that_it_must_make_no_keys(self):
        self.profile("true", options=["-q"])
        for text in self.done.stderr, rtldsig("profile", "--help").stdout:
            self.assertRegex(" ".join(text.split()), "never.* make real keys")
