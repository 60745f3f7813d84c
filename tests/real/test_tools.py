"""Everyday tools, sanitizers, and other people's smaller suites."""

from comparing import *

GLIB_TESTS = Path("/usr/libexec/installed-tests/glib")


class Tools(Comparing):
    def test_bash(self):
        self.compare("bash", WORK / "work.bash", kills=True)

    def test_git(self):
        self.compare("bash", "-ec", f"""
            git init -q one; cp -r '{SOURCE}/plugin' one; cd one; git add .; git commit -qm first
            git checkout -qb other; sed -i 1d plugin/*.h; git commit -qam second; git checkout -q -; git merge -q other
            git -c pack.threads=3 gc -q --aggressive; git clone -q --no-local . ../two; cd ../two; git fsck; git grep -c rtldsig""",
                     env={f"GIT_{who}_{what}": "a" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")})

    def test_perl(self):
        self.compare("perl", WORK / "work.pl")

    def test_ruby(self):
        self.compare("ruby", WORK / "work.rb")

    def test_rustc(self):
        self.compare("sh", "-c", f"rustc -O --test '{WORK}/work.rs' && ./work | grep -o '^test .* ok' | sort",
                     env={"RUSTUP_HOME": str(Path.home() / ".rustup")})

    def test_glib(self):
        for name in "thread", "thread-pool", "mutex", "once", "unix", "mainloop", "spawn-multithreaded", "timeout", "regex":
            with self.subTest(name):
                self.compare(GLIB_TESTS / name, outcome=lambda done: re.findall(r"^(?:not )?ok .*", done.stdout, re.M), kills=True)


class Sanitizers(Comparing):
    """Each must find its one fault, and no other."""

    def check(self, compiler, sanitizer, fault):
        program = fresh_directory() / "faulty"
        run(compiler, "-g", f"-fsanitize={sanitizer}", "-pthread", "-o", program, WORK / "faulty.c")
        # Older sanitizers cannot cope with the widest random layouts.
        command = "setarch", "-R", program
        self.compare(*command, "none")
        self.compare(*command, fault, status=None, kills=True,
                     outcome=lambda done: re.findall(r"(?:ERROR|WARNING): (\w+Sanitizer: [\w-]+)", done.stderr))

    def test_address(self):
        for compiler, fault in ("gcc", "overflow"), ("gcc", "null"), ("clang", "leak"):
            with self.subTest(fault):
                self.check(compiler, "address", fault)

    def test_thread(self):
        for compiler in "gcc", "clang":
            with self.subTest(compiler):
                self.check(compiler, "thread", "race")

    def test_memory(self):
        self.check("clang", "memory", "unset")
