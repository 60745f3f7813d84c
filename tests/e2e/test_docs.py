"""The code and commands in the manual do what it says."""

import re

import truth
import variants
from support import *

COMMANDS = re.findall(r"(?m)^  ([a-z]+) ", rtldsig("--help").stdout.split("Examples")[0])


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (SOURCE / "docs" / page).read_text())


class Docs(TestCase):
    def test_example_host(self):
        (source,) = blocks("embedding.md", "c")
        run("gcc", "-Wall", "-Wextra", "-Werror", *SANITIZE, f"-I{SOURCE}/plugin", self.write("host.c", source))
        printed = run("./a.out", env={"LD_LIBRARY_PATH": str(BUILD / ".libs")}).stdout
        found = re.findall(r"(\w+): (\w+), (\d+) bytes", printed)
        self.assertEqual({(name, int(address, 16), int(size)) for name, address, size in found}, truth.routines("amd64"))

    def test_example_pattern(self):
        result = scan("--no-builtin", "--no-infer", "--patterns", self.write("example", blocks("patterns.md", "text")[0]), LINKERS["x86"])
        self.assertEqual(ranges(result), {r for r in truth.routines("x86") if r[0] == "_dl_runtime_resolve"})

    def test_adding_a_release(self):
        old, new = "_dl_runtime_resolve_fxsave", "_dl_runtime_resolve_xsavec"
        linker, expected = variants.link("amd64", {
            old: variants.instructions("amd64", old),
            new: variants.replace(variants.instructions("amd64", new), "call lookup", "lfence; call lookup")})
        tree = module_build()
        script = "".join(blocks("adding-a-release.md", "sh"))
        run("sh", "-ec", script, cwd=tree, env={"LINKER": str(linker), "PATH": f"{BUILD}:{os.environ['PATH']}"})
        self.assertEqual(ranges(scan("--no-infer", "--plugin", tree / ".libs/librtldsig.so", linker)), expected)
        self.assertEqual(len(scan("--no-infer", linker)["routines"]), 1)
        self.assertNotEqual((tree / "docs/support.md").read_text(), (SOURCE / "docs/support.md").read_text())

    def test_walk_through(self):
        def play(block):
            return run("sh", "-ec", "exec 2>&1\n" + "".join(re.findall(r"(?m)^\$ (.*\n)", block)), env={"PATH": f"{BUILD}:{os.environ['PATH']}"}).stdout

        program, fix = blocks("walk-through.md", "c")
        profile, search, compare = blocks("walk-through.md", "console")
        self.write("sum.c", program)
        self.assertRegex(play(profile), r"^5000050000\n(.|\n)*(100\.0|99\.\d)% +sum.c:8 +add_up in main \(sum\) => \w*sscanf")
        self.assertRegex(play(search), r"sscanf \(100001x\)(.|\n)*CALLER\n.*sscanf.*\n.*CALLEE\n +9\d.\d%")
        self.write("sum.c", re.sub(r"(?ms)^static long add_up.*?^}\n", fix, program))
        self.assertRegex(play(compare), r"^5000050000\n.*CAUSE\n.* -9\d.\d+% +add_up in main \(sum\): 100001 -> 0 calls of \w*sscanf")

    def test_support_table_is_current(self):
        made = run(sys.executable, SOURCE / "tools/support_table.py", input=rtldsig("patterns", "--json").stdout).stdout
        self.assertEqual(made, (SOURCE / "docs/support.md").read_text())

    def test_every_command_has_examples_and_every_option_is_in_the_man_page(self):
        page = run("man", "--warnings", "-l", SOURCE / "docs/rtldsig.1", env={"MANWIDTH": "300"})
        self.assertEqual(page.stderr, "")
        self.assertGreaterEqual(set(COMMANDS), {"scan", "profile", "report", "diff", "patterns"})
        for command in COMMANDS:
            text = rtldsig(command, "--help").stdout
            self.assertRegex(text, rf"Examples:(\n  .*)+rtldsig {command}")
            for word in command, *re.findall(r"(?m)^ +(?:-., )?(--[\w-]+)", text.split("Examples:")[0]):
                self.assertIn(word, page.stdout)

    def test_readme_lists_every_page(self):
        table = (SOURCE / "README.md").read_text().split("## Documentation")[1]
        self.assertEqual(set(re.findall(r"docs/([\w-]+\.md)", table)), {page.name for page in SOURCE.glob("docs/*.md")})

    def test_links_lead_somewhere(self):
        for page in SOURCE / "README.md", *SOURCE.glob("docs/*.md"):
            for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), f"{page}: {target}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings], page)
