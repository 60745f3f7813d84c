"""The Valgrind engine, against counts by construction and against Callgrind."""

from instructions import Instructions, is_call, is_in_text, is_padding
from stack_pointer import *


class Amd64(Scenarios, Stacks, UnderValgrind):
    pass


@needs_i386
class X86(Scenarios, Stacks, UnderValgrind):
    arch = "x86"


class AgainstCallgrind(Requests, UnderValgrind):
    def test_real_programs(self):
        self.write("text", (SOURCE / "harness/graph/tally.h").read_text() * 40)
        # Debian's `valgrind` is a script that adds to the environment, and so to the count.
        callgrind = (shutil.which("valgrind.bin") or "valgrind", "--tool=callgrind", "--callgrind-out-file=theirs",
                     "--dump-instr=yes", "--compress-pos=no")
        # The size of the environment aligns the stack, and so chooses the paths of string functions.
        self.profile("env")
        their_padding, our_padding = ({"PAD": "x" * (9000 - len(shown)), **NOW} for shown in (run(*callgrind, "env").stdout, self.done.stdout))
        for command in ["/bin/bzip2", "-c", "text"], ["/bin/objdump", "-d", "/bin/ls"], [build("exceptions.cc")]:
            with self.subTest(command[0]):
                run(*callgrind, *command, env=their_padding)
                total = self.profile(*command, env=our_padding, options=["--dump-instr=yes"]).self_cost.total()
                self.assertAlmostEqual(total / callgraph.read(Path("theirs")).self_cost.total(), 1, delta=1e-4)
                self.assert_same_instructions(Instructions(self.output), Instructions(Path("theirs")))

    def assert_same_instructions(self, ours, theirs):
        """Every instruction that either has, but for the kinds of difference that docs/profile.md lists."""
        def is_compared(place):
            depends_on_environment = re.search("getenv|str|mem|_Exit|_exit", ours.functions.get(place, ""))
            return not re.search(r"/ld-|vgpreload|^\?\?\?$", place[0]) and not depends_on_environment and is_in_text(*place)

        places = set(filter(is_compared, {*ours.costs, *theirs.costs}))
        sites = set(filter(is_compared, {*ours.calls, *theirs.calls}))
        # Each adds the instructions of a stub to its call or jump, and they know different stubs.
        self.assertEqual({place: ours.costs[place] for place in places - sites}, {place: theirs.costs[place] for place in places - sites})
        calls = {site for site in sites if is_call(*site)}
        self.assertEqual({site: ours.calls[site].total() for site in calls}, {site: theirs.calls[site].total() for site in calls})
        for site in sites:
            for target in {*ours.calls[site], *theirs.calls[site]}:
                is_seen_otherwise = ("???" in (object for object, _ in theirs.calls[site]) or target not in ours.named_entries or
                                     ours.named_entries[target].endswith((".cold", ".cold]", "register_tm_clones")) or not ours.costs[target])
                # __memcpy_chk has no jump: it runs on through padding into memcpy, which Callgrind misses.
                is_seen_otherwise |= is_padding(*site)
                if not is_seen_otherwise and is_in_text(*target):
                    self.assertEqual(ours.calls[site][target], theirs.calls[site][target], (site, ours.named_entries[target]))
        self.assertGreater(len(calls), 100)


class Exec(Execs, UnderValgrind):
    pass


class Setting(UnderValgrind):
    def test_options_for_another_tool_do_no_harm(self):
        self.write(".valgrindrc", "--leak-check=full\n")
        self.scenario("calls", env={"VALGRIND_OPTS": "--track-origins=yes", "VALGRIND_LIB": "/nowhere", "HOME": str(self.directory)})
        self.assert_calls({("middle", "leaf"): 27})

    def test_needs_nothing_of_the_installed_valgrind(self):
        home = self.directory / "a b:c"
        shutil.copytree(BUILD / ".libs", home / ".libs", ignore=shutil.ignore_patterns("*.a", "*.o", "qemu*"))
        for name in "rtldsig", "vgpreload_core-amd64-linux.so":
            shutil.copy(BUILD / name, home if name == "rtldsig" else home / ".libs")
        done = run(home / "rtldsig", "profile", *self.options, "-q", "-o", "out", "--", "/bin/echo", "ran", env={"PATH": "/nowhere"})
        self.assertEqual((done.stdout, done.stderr), ("ran\n", ""))
        self.assertIn("valgrind", Path("out").read_text())

    def test_generated_code_passes_the_checks_of_vex(self):
        for arch in "amd64", *["x86"] * (BUILD / "rtldsig-x86-linux").exists():
            self.profile(scenarios(arch), "signals", env={"RTLDSIG_SELF_CHECK": "1"})
            self.assert_calls({("on_signal", "leaf"): 10})

    @needs_i386
    def test_padding_of_new_assemblers_runs(self):
        source = self.write("padded.c", 'int main(void) { __asm__(".byte 0x2e, 0x8d, 0xb4, 0x26, 0, 0, 0, 0, 0x2e, 0x8d, 0x74, 0x26, 0"); }')
        self.profile(build(source, arch="x86"))
        self.assertEqual(self.own["main"], 4, "with its xor and ret")

    def test_printing_hides_no_warning(self):
        self.profile(build("regions.c"), "prints")
        self.assertIn("syscall: 999", self.output.read_text())

    def test_core_that_cannot_be_wrapped_is_left_out(self):
        """Linking its objects into one has the effect that LTO has."""
        libraries = Path(run("pkg-config", "--variable=libdir", "valgrind").stdout.strip()) / "valgrind"
        shutil.copytree(libraries, "valgrind", copy_function=os.symlink)
        core = Path("valgrind/libcoregrind-amd64-linux.a")
        core.unlink()
        run("ld", "-r", "-u", "_start", libraries / core.name, "-o", "core.o")
        run("ar", "rc", core, "core.o")
        pkg_config = self.write("pkg-config", '#!/bin/sh\nexec pkg-config "$@"\n'.replace(
            "exec", f'[ "$*" != "--variable=libdir valgrind" ] || exec echo {self.directory}\nexec'), 0o755)
        run("make", "-C", BUILD, "distdir", f"distdir={self.directory}/source")
        shown = run("./configure", cwd="source", env={"PKG_CONFIG": str(pkg_config)}).stderr
        self.assertRegex(shown, "left out for amd64 programs: .*LTO.* vgPlain_do_syscall")

    def test_needs_no_temporary_directory(self):
        self.profile("cat", "/proc/self/cmdline", env={"TMPDIR": "/nowhere"})
        self.assertTrue(self.done.stdout.endswith("cat\0/proc/self/cmdline\0"))

    def test_failure_of_the_core_is_told(self):
        script = self.write("script", "#!/nowhere\n", 0o755)
        self.profile("sh", "-c", f"{script}; true", status=2)
        self.assertRegex(self.done.stderr, "EXEC FAILED(.|\n)*cut short: Valgrind failed in execve")

    def test_handler_that_mends_a_fault_unforeseen_is_told_of(self):
        self.profile(build("unruly.c"), "mends_fault", 1)
        self.assertNotIn("warning", self.done.stderr)
        self.profile(build("unruly.c"), "mends_fault", 0, status=None)
        self.assertIn("stale registers", self.done.stderr)

    def test_instruction_that_valgrind_lacks_is_named(self):
        self.profile(build("unruly.c"), "uses_avx512", status=-signal.SIGILL)
        self.assertRegex(self.done.stderr, r"does not know the instruction vpaddd .*62 f1 7d 48 fe c0\) in uses_avx512; try --engine qemu")
        self.profile(build("unruly.c"), "traps", status=-signal.SIGILL)
        self.assertNotIn("does not know", self.done.stderr)
        self.assertIn("killed by SIGILL in traps", self.done.stderr)

    def test_functions_that_share_a_name_stay_apart(self):
        for name in "ab":
            self.write(name + ".c", f"static void same(void) {{}}\nvoid {name}(void) {{ same(); }}\n")
        self.write("main.c", "void a(void), b(void); int main(void) { a(); b(); }")
        run("gcc", "-o", "twins", "main.c", "a.c", "b.c")
        self.profile("./twins")
        self.assertEqual(len(set(re.findall(r"fn=\((\d+)\) same\n", self.output.read_text()))), 2)
