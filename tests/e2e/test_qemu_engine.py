"""The QEMU engine, on four of its machines. test_qemu_boards.py has the rest, and root trees."""

import re

from profiling import *


class Amd64(Scenarios, UnderQemu):
    pass


class X86(Scenarios, UnderQemu):
    arch = "x86"


class Ppc32(Scenarios, UnderQemu):
    arch = "ppc32"


class Aarch64(Scenarios, UnderQemu):
    arch = "aarch64"


@unittest.skipUnless(os.environ.get("QEMU10_AARCH64") and not SANITIZE, "QEMU10_AARCH64 names no emulator for this build")
class Aarch64UnderQemu10(Scenarios, Profiling):
    arch = "aarch64"
    options = ("--qemu", os.environ.get("QEMU10_AARCH64"))


class Command(UnderQemu):
    def test_other_plts_of_ppc32(self):
        for flags in ["-fuse-ld=gold"], ["-mbss-plt", "-Wl,--bss-plt"]:
            with self.subTest(flags[0]):
                self.profile(scenarios("ppc32", *flags), "calls")
                self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})
                self.assertEqual(self.resolver_calls("calls"), 3)

    def test_rep_counts_each_round(self):
        """n rounds count n + 1, or n if the condition ends them. Each function also has a nop and a ret."""
        counts = {"no_round": 1, "one_round": 2, "long_fill": 200001, "copy": 101, "load": 101, "all_equal": 70001,
                  "differs_early": 41, "differs_last": 41, "equal_at_once": 1, "found": 41, "found_last": 41,
                  "not_found": 101, "skips_zeros": 11}
        later = os.environ.get("QEMU10_AMD64")
        for arch, *options in [("amd64",), ("x86",)] + [("amd64", "--qemu", later)] * bool(later):
            with self.subTest(arch, options=options):
                self.profile(build("repeats.c", "-mno-red-zone", arch=arch), options=options)
                self.assertEqual({name: self.own[name] - 2 for name in counts}, counts)
                self.assert_adds_up("main", *counts)

    def test_what_qemu_cannot_do_gets_one_warning(self):
        wishes = {"prctl,limit,kill": ["seccomp filter", "address space", "real-time signals"],
                  "seccomp,unshare,raise": ["seccomp filter", "namespace", "real-time signals"],
                  "queue,unknown": ["real-time signals", "syscall: 999"]}
        for arch in "amd64", "x86", "arm", "ppc32", "aarch64":
            for wish, expected in wishes.items():
                with self.subTest(arch, wish=wish):
                    self.profile(build("refused.c", arch=arch), wish)
                    self.assertRegex("|".join(re.findall("warning: QEMU (.*), so", self.done.stderr)),
                                     "^" + r"\|".join(f"[^|]*{text}" for text in expected) + "$")

    def test_process_has_the_programs_name(self):
        program = build("refused.c", arch="arm")
        Path("alias").symlink_to(program)
        self.write("a,script", f"#!{program}\n", 0o755)
        for name in "alias", "a,script":
            for before in [], [build("starter.c", arch="arm"), "plain"]:
                self.profile(*before, f"./{name}")
                self.assertEqual(self.done.stdout, f"{name}\n")

    def test_guess_is_declared(self):
        def guesses(*command):
            self.profile(*command)
            return ["inclusive costs may be wrong" in text for text in (self.done.stderr, self.output.read_text())]

        for arch in "amd64", "aarch64", "ppc32":
            with self.subTest(arch):
                self.assertEqual(guesses(build("one_switch.c", arch=arch)), [True, True])
                self.assertEqual(guesses(scenarios(arch), "longjmps"), [False, False])
        self.assertEqual(guesses(build("exceptions.cc", arch="ppc32")), [False, False])
        self.assertEqual(self.calls["__cxa_get_globals", "__cxa_get_globals"], 0, "it only reads the pc")
        run("strip", "-o", "stripped", build("doubtful.c", "-static"))
        for case in "longjmp", "exit", "return":
            self.assertEqual(guesses("./stripped", case), [True, True], case)
        self.assertEqual(guesses("./stripped", "signal"), [False, False])

    def test_exec_in_a_new_pid_namespace(self):
        self.need_mount_namespace()
        run("unshare", "-r", RTLDSIG, "profile", *self.options, "--trace-children=yes", "-o", "out", "--",
            "unshare", "-pf", scenarios("amd64"), "calls")
        (path,) = self.directory.glob("out.*.exec1")
        self.assertEqual(by_name(callgraph.read(path).calls)["calls", "middle"], 9)

    def test_sysroot(self):
        self.profile(scenarios("x86"), "calls", options=["--sysroot", "/usr/i686-linux-gnu"])
        self.assertIn("/usr/i686-linux-gnu/lib/libc.so.6", self.output.read_text())
        message = rtldsig("profile", "--sysroot", ".", "--", scenarios("ppc32"), status=2).stderr
        self.assertRegex(message, "ld.so.1 is missing.*--sysroot.*libc6-powerpc-cross")

    def test_memory_does_not_follow_the_length_of_the_run(self):
        def peak_kilobytes(*command):
            return int(run("/usr/bin/time", "-f", "%M", *command).stderr.split()[-1])

        def share(name, scale):
            """QEMU 7.2 grows by itself, with every thread that has ever started."""
            program = [scenarios("x86"), name, scale]
            return (peak_kilobytes(RTLDSIG, "profile", *self.options, "-o", "out", "--", *program) -
                    peak_kilobytes("qemu-i386", *program))

        # A peak varies by half a megabyte between runs; a stack kept for each thread adds fifty.
        for name, scale in ("calls", 2000), ("longjmps", 100), ("threads", 4):
            self.assertLess(share(name, 10 * scale) - share(name, scale), 3000, name)

    def test_unknown_instruction_is_named_with_its_function(self):
        for arch, text in ("amd64", r"vpxord .*\(62 f1 7d 48 ef c0\)"), ("ppc32", r".*\(7c 00 00 3c\)"), ("arm", r"mcr p7.*\(00 ee 10 07\)"):
            with self.subTest(arch):
                program = build("unknown_instruction.c", arch=arch)
                self.profile(program, status=-signal.SIGILL)
                self.assertRegex(self.done.stderr, f"QEMU does not know the instruction {text} in culprit; try a newer")
        self.profile(program, "raise", status=-signal.SIGILL)
        self.assertNotIn("does not know", self.done.stderr)

    def test_mffscrni_runs_or_is_named(self):
        source = self.write("sine.c", "double sin(double); int main(int count) { return sin(count) < 0; }")
        program = build(source, "-lm", arch="ppc32")
        status = run("qemu-ppc", "-L", "/usr/powerpc-linux-gnu", program, status=None).returncode
        self.profile(program, status=status)
        self.assertEqual("does not know the instruction mffscrni (fc 17 04 8e) in sin" in self.done.stderr, status != 0)

    def test_callgrind_requests_get_a_warning(self):
        include = self.directory / "include"
        include.mkdir()
        (include / "valgrind").symlink_to("/usr/include/valgrind")
        for arch, *flags in ["amd64"], ["x86"], ["aarch64"], ["ppc32"], ["ppc64le"], ["arm"], ["arm", "-marm"]:
            with self.subTest(arch):
                program = build("one_request.c", f"-I{include}", *flags, arch=arch)
                self.profile(program, "request")
                self.assertRegex(self.done.stderr, "warning: .*callgrind.h.*--engine valgrind")
        self.profile(program)
        self.assertNotIn("warning", self.done.stderr)

    def test_region(self):
        self.profile(scenarios("arm"), "calls", options=["--toggle-collect=middle"])
        self.assertEqual(set(+self.own), {"middle", "leaf"})
        self.assert_calls({("calls", "middle"): 9, ("middle", "leaf"): 27})

    def test_instructions_have_their_addresses(self):
        program = scenarios("arm")
        rtldsig("profile", "-o", "out", "--toggle-collect=leaf", "--dump-instr=yes", "--", program, "calls")
        address = int(re.search(r"(\w+) <leaf>:", run("arm-linux-gnueabihf-objdump", "-d", program).stdout)[1], 16)
        self.assertRegex(Path("out").read_text(), rf"(?m)^{address:#x} \d+ 31$")

    def test_separate_threads(self):
        rtldsig("profile", "-o", "out", "--separate-threads=yes", "--", scenarios("riscv64"), "threads")
        counts = [by_name(callgraph.read(path).calls)["worker", "middle"] for path in sorted(self.directory.glob("out-*"))]
        self.assertEqual(counts, [0] + 12 * [20000])


class Emulators(UnderQemu):
    def message(self, *options, **more):
        done = rtldsig("profile", *self.options, *options, "--", scenarios("aarch64"), status=2, **more)
        self.assertEqual(list(self.directory.glob("callgrind.*")), [])
        return done.stderr

    def later_qemu(self, release, api):
        """The system's QEMU, behind a plugin that speaks a later API to ours."""
        outer = library("future_qemu.c")
        inner = shutil.copy(BUILD / ".libs/qemu-profiler.so", self.directory)
        run("patchelf", "--add-needed", outer, inner)
        return self.write("later", f"""#!/bin/sh
            [ "$1" != --version ] || exec echo qemu-aarch64 version {release}
            for word; do
                shift
                case $word in file=*) word=file={outer},${{word#*,}} ;; esac
                set -- "$@" "$word"
            done
            INNER_PLUGIN={inner} INNER_API={api} exec qemu-aarch64 "$@"
            """, 0o755)

    def test_api_7(self):
        options = ["--qemu", self.later_qemu("11.1.0", 7)]
        oracle = self.profile(scenarios("aarch64"), "signals", env=NOW)
        graph = self.profile(scenarios("aarch64"), "signals", options=options, env=LAZY)
        self.assertEqual(callgraph.faults(oracle, graph), {})
        self.assert_calls({("(signal)", "on_signal"): 5, ("on_signal", "leaf"): 10})
        self.assertNotIn("partial", self.done.stderr)

    def test_unknown_api(self):
        self.assertRegex(self.message("--qemu", self.later_qemu("99.0.0", 99)), "API version 99(.|\n)*7.2 to 11.1")

    def test_named_command_gets_a_qemu_that_is_then_found(self):
        real = shutil.which("qemu-aarch64")
        env = {"XDG_CACHE_HOME": str(self.directory / "cache"), "PATH": f"{self.directory}/bin:{os.environ['PATH']}"}
        self.assertRegex(self.message(env={**env, "PATH": "/nonexistent"}), "qemu-aarch64 was not found; .*rtldsig-get-qemu aarch64\n$")
        self.write("bin/qemu-aarch64", "#!/bin/sh\necho 'qemu: unknown option' >&2; exit 1\n", 0o755)
        command = re.search("no plugin support; .*get one with: (.*)", self.message(env=env))[1]
        self.assertFalse((self.directory / "cache/rtldsig/qemu").exists(), "nothing is fetched unasked")

        # The tests use no network, so this stands in for the package manager.
        self.write("bin/micromamba", f"""#!/bin/sh
            for word; do [ "$last" != -p ] || prefix=$word; last=$word; done
            mkdir -p "$prefix/bin" && ln -s {real} "$prefix/bin/$last"
            """, 0o755)
        run("sh", "-c", command, env=env)
        self.profile(scenarios("aarch64"), "calls", env=env)
        self.assert_calls({("calls", "helper_add"): 5})
        self.assertIn("no machine called 'vax'", run(BUILD / "rtldsig-get-qemu", "vax", env=env, status=2).stderr)
