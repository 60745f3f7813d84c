"""The QEMU engine, on each machine that it runs."""

from profiling import *


@needs_qemu_plugins
class UnderQemu(Profiling):
    options = ("--engine", "qemu")


class Amd64(Scenarios, UnderQemu):
    pass


class X86(Scenarios, UnderQemu):
    arch = "x86"


class Ppc32(Scenarios, UnderQemu):
    arch = "ppc32"


class Aarch64(Scenarios, UnderQemu):
    arch = "aarch64"


@unittest.skipUnless(os.environ.get("QEMU10_AARCH64"), "QEMU10_AARCH64 names no emulator")
class Aarch64UnderQemu10(Aarch64):
    options = ("--qemu", os.environ.get("QEMU10_AARCH64"))


class Command(UnderQemu):
    def test_other_plts_of_ppc32(self):
        for flags in ["-fuse-ld=gold"], ["-mbss-plt", "-Wl,--bss-plt"]:
            with self.subTest(flags[0]):
                self.profile(scenarios("ppc32", *flags), "calls")
                self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8})
                self.assertEqual(self.resolver_calls("calls"), 3)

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

    def test_emulator_trouble_says_what_to_do(self):
        def message(*options, **more):
            return rtldsig("profile", *self.options, *options, "--", scenarios(), status=2, **more).stderr

        self.assertRegex(message(env={"PATH": "/nonexistent"}), "qemu-x86_64 was not found; install .*qemu-user")
        static = self.write("static", "#!/bin/sh\necho 'qemu: unknown option' >&2; exit 1\n", 0o755)
        self.assertRegex(message("--qemu", static), "no plugin support; install")
        self.assertRegex(message("--qemu", build("future_qemu.c", "-rdynamic")), "API version 99(.|\n)*install a QEMU 7.2 to 10")
        self.assertEqual(list(self.directory.glob("callgrind.*")), [])
