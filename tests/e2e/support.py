"""What the end-to-end tests share: paths, running things, and building the test programs."""

import atexit
import functools
import json
import os
import shutil
import signal
import subprocess
import sys  # noqa: F401 (for the files that import all of this one)
import tempfile
import unittest
from pathlib import Path

import anonymous_linker

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD_DIR", SOURCE / "build")).resolve()
RTLDSIG = BUILD / "rtldsig"
SANITIZE = os.environ.get("SANITIZE", "").split()
SCRATCH = Path(tempfile.mkdtemp(prefix="rtldsig-test-")).resolve()
atexit.register(shutil.rmtree, SCRATCH)

# The caller's variables steer ld.so, QEMU, Valgrind and elfutils, and even change what getenv calls.
for variable in set(os.environ) - {"PATH", "HOME", "TMPDIR", "CORPUS", "FULL_SIZE", "QEMU10_AARCH64", "QEMU10_AMD64"}:
    del os.environ[variable]
os.environ.update(XDG_CACHE_HOME=str(SCRATCH / "cache"), LC_ALL="C")
# A sanitizer's finding must not look like one of our own exit statuses. Some tests preload a library.
os.environ.update(ASAN_OPTIONS="exitcode=86:verify_asan_link_order=0", UBSAN_OPTIONS="exitcode=86", G_SLICE="always-malloc")
# A shell's background job and nohup ignore signals that the tests send, and children inherit that.
for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU:
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)

TRIPLETS = {
    "amd64": "x86_64-linux-gnu",
    "x86": "i686-linux-gnu",
    "ppc32": "powerpc-linux-gnu",
    "aarch64": "aarch64-linux-gnu",
}
TOOLS = {**TRIPLETS, "x32": TRIPLETS["amd64"]}
LINKERS = {
    "amd64": Path("/lib64/ld-linux-x86-64.so.2"),
    "x86": Path("/lib/ld-linux.so.2"),
    "x32": Path("/usr/x86_64-linux-gnux32/lib/ld-linux-x32.so.2"),
    "ppc32": Path("/usr/powerpc-linux-gnu/lib/ld.so.1"),
    "aarch64": Path("/usr/aarch64-linux-gnu/lib/ld-linux-aarch64.so.1"),
}
MUSL = Path("/lib/ld-musl-x86_64.so.1")


def run(*command, status=0, env=None, **options):
    """Fails the test unless the command ends with `status`; None accepts any."""
    options.setdefault("input", "")
    done = subprocess.run(
        [str(word) for word in command], env={**os.environ, **(env or {})}, capture_output=True,
        text=True, errors="surrogateescape", timeout=300, check=False, **options)
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} gave {done.returncode}, not {status}:\n{done.stderr[-3000:]}")
    return done


def rtldsig(*arguments, **options):
    return run(RTLDSIG, *arguments, **options)


def scan_all(*arguments, **options):
    return [json.loads(line) for line in rtldsig("scan", "--json", *arguments, **options).stdout.splitlines()]


def scan(*arguments, **options):
    (result,) = scan_all(*arguments, **options)
    return result


def ranges(result):
    return {(r["symbol"], int(r["vaddr"], 16), r["length"]) for r in result["routines"]}


def fresh_directory():
    return Path(tempfile.mkdtemp(dir=SCRATCH))


@functools.cache
def build(source, *flags, arch="amd64"):
    """Compiles a file of tests/programs, lazily bound."""
    path = SOURCE / "tests/programs" / source
    output = fresh_directory() / (f"lib{path.stem}.so" if "-shared" in flags else path.stem)
    compiler = TRIPLETS[arch] + ("-g++" if path.suffix == ".cc" else "-gcc")
    run(compiler, "-O2", "-g", "-D_GNU_SOURCE", "-fno-builtin", "-pthread", "-Wl,-z,lazy", "-o", output, path, *flags)
    return output


def library(source, *flags, arch="amd64"):
    return build(source, "-shared", "-fPIC", *flags, arch=arch)


def scenarios(arch="amd64", *flags):
    return build("scenarios.c", library("helper.c", arch=arch), *flags, arch=arch)


@functools.cache
def stripped_linker():
    """The amd64 linker, as it is on a machine without its debug package."""
    copy = fresh_directory() / LINKERS["amd64"].name
    anonymous_linker.copy(LINKERS["amd64"], copy)
    return copy


def with_plain_return(program):
    """An x86 program on a linker whose resolver leaves by a plain `ret`, as no release's does."""
    usual = bytes.fromhex("5a 8b0c24 890424 8b442404 c20c00")
    plain = bytes.fromhex("89442410 5a 59 58 83c404 90 90 90 c3")
    linker = fresh_directory() / LINKERS["x86"].name
    linker.write_bytes(LINKERS["x86"].read_bytes().replace(usual, plain))
    linker.chmod(0o755)
    return with_linker(program, linker)


def with_linker(program, linker):
    copy = fresh_directory() / Path(program).name
    shutil.copy(program, copy)
    run("patchelf", "--set-interpreter", linker, copy)
    return copy


class TestCase(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.directory = fresh_directory()
        os.chdir(self.directory)

    def write(self, name, contents, mode=0o644):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        path.chmod(mode)
        return path

    def start(self, *command, **options):
        """A process with pipes, which is ended with the test."""
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def need_mount_namespace(self):
        if run("unshare", "-rm", "true", status=None).returncode:
            self.skipTest("mount namespaces are forbidden here")


def module_build(*options):
    """The sources as distributed, with the module alone configured and built among them."""
    directory = fresh_directory() / "rtldsig"
    run("make", "-C", BUILD, "distdir", f"distdir={directory}")
    run("./configure", "--disable-harness", *options, cwd=directory, env={"PKG_CONFIG": "false"})
    run("make", cwd=directory)
    return directory


def has_qemu_plugins():
    return "-plugin" in run("qemu-x86_64", "-h", status=None).stdout


needs_qemu_plugins = unittest.skipIf(SANITIZE or not has_qemu_plugins(), "QEMU cannot load this build's plugin")
