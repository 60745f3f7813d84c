"""Real work in runtimes that compile as they run, switch stacks, or live on signals."""

from comparing import *


class Runtimes(Comparing):
    def test_node(self):
        self.compare("node", WORK / "work.js")

    def test_java(self):
        self.compare("java", "-XX:-UsePerfData", WORK / "Work.java")

    def test_luajit(self):
        self.compare("luajit", WORK / "work.lua")

    def test_go(self):
        # Tests of Go's own library. A subtest's line can come too late to be printed, but its failure is its parent's.
        for package in "sync", "os/signal", "context", "compress/flate":
            with self.subTest(package):
                program = fresh_directory() / "test"
                run("go", "test", "-c", "-o", program, package, env={"GOCACHE": str(SCRATCH / "go"), "GOPROXY": "off"})
                source = Path(run("go", "env", "GOROOT").stdout.strip()) / "src" / package
                self.compare("env", "-C", source, program, "-test.short", "-test.v", kills=package == "os/signal",
                             outcome=lambda done: sorted(re.findall(r"(?m)^--- (\w+: \S+)", done.stdout)))

    def test_postgresql(self):
        self.compare(*AS_USER, "bash", "-c", (WORK / "postgresql.sh").read_text())
