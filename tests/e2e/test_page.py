"""The HTML page, as a reader uses it in Chromium: on files with known sums, and on real runs."""

import re
from urllib.parse import quote

import callgraph
from browser import CHROMIUM, Browser
from support import *

# cheap and dear each call leaf, for 10 and for 60. main has 20 of its own, in parse, which is inlined.
APP = """creator: rtldsig 1
pid: 7
cmd: ./app input
desc: Warning: odd 0x0 something is odd
# rtldsig: assessed
events: Ir D1mr
# rtldsig: text 1 parse
# rtldsig: text 2 app.c
# rtldsig: link 1 1 0 2 2
ob=/bin/app
fl=app.c
fn=(1) main
# rtldsig: inclusive 100 7
cfn=(2) cheap
calls=1 1
3 15
cfn=(3) dear
calls=2 1
4 65
# rtldsig: in 1
1 20 7
fn=(2)
5 5
cfn=(4) leaf
calls=1 1
5 10
fn=(3)
6 5
cfn=(4)
calls=3 1
6 60
fn=(4)
7 70
# rtldsig: at 0 1 0 0 0 0 1 20
# rtldsig: at 1 2 0 2 3 1 0 5
# rtldsig: at 1 4 0 2 5 1 0 10
# rtldsig: at 3 3 0 2 4 2 0 5
# rtldsig: at 1 4 0 2 6 3 0 60
totals: 100 7
"""
APP_SOURCE = "".join(f"secret line {number}\r\n" for number in range(1, 8))
CHILD = "pid: 8\ncmd: child\nthread: 2\ndesc: Thread name: pool\nevents: Ir\nob=/bin/app\nfl=app.c\nfn=leaf\n7 300\n"
HOSTILE = """</script><img src=//x onerror="document.title='hit'"><!--&amp;#=%s${1}'"""


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class PageCase(TestCase):
    browser = None

    def setUp(self):
        super().setUp()
        if not PageCase.browser:
            PageCase.browser = Browser()
            atexit.register(PageCase.browser.close)
        self.browser.errors.clear()
        self.browser.requests.clear()

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not url.endswith("/page.html")], [])

    def show(self, *arguments, command="report", at=""):
        rtldsig(command, "--html", "page.html", *arguments)
        self.browser.open("page.html", at)

    def show_app(self, *arguments, at=""):
        self.write("app.c", APP_SOURCE)
        self.show(self.write("app.out", APP), *arguments, at=at)

    def frames(self):
        """Each frame's label, depth, and width in percent."""
        return [tuple(frame) for frame in self.browser.value("""[...document.querySelectorAll(".frame")].map(box =>
            [box.title, box.offsetTop / box.offsetHeight, Math.round(100 * box.offsetWidth / box.parentNode.offsetWidth)])""")]

    def listed(self, table="#functions"):
        return self.browser.texts(f"{table} tbody a")


class OneProfile(PageCase):
    def test_overview(self):
        self.show_app()
        self.assertEqual(self.browser.text("h1"), "./app input")
        self.assertRegex(self.browser.text(".tile"), r"Total100 instructions\n.*70.00% leaf\nD1mr7")
        self.assertEqual(self.browser.texts(".warning"), ["something is odd"])
        self.assertEqual(self.frames(), [("all", 0, 100), ("main", 1, 100), ("dear", 2, 65), ("parse", 2, 20),
                                         ("cheap", 2, 15), ("leaf", 3, 60), ("leaf", 3, 10)])
        self.assertNotIn("estimated", self.browser.text("main"))
        self.assertEqual(self.browser.rows("#functions")[0], ["70.00%", "70", "70.00%", "70", "4", "leaf app"])
        self.assertEqual(self.browser.rows("#lines")[0], ["70.00%", "70", "app.c:7", "leaf", "secret line 7"])
        self.browser.click("nav a", "Summary")
        self.assertEqual(self.browser.text("#summary"), rtldsig("report", "--top", "16", "app.out").stdout)

    def test_another_event_has_estimated_stacks(self):
        self.show_app("--event", "D1mr")
        self.assertIn("Total7 D1mr", self.browser.text(".tile"))
        self.assertIn("estimated", self.browser.texts("main .badge"))

    def test_sort_and_filter(self):
        self.show_app()
        self.browser.click("#functions button", "Inclusive")
        self.assertEqual(self.listed(), ["main", "leaf", "dear", "cheap"])
        self.browser.press("Enter")
        self.assertEqual(self.listed(), ["cheap", "dear", "leaf", "main"])
        self.browser.click("#all")
        self.assertEqual(self.listed()[1], "parse")
        self.browser.press(*"/EA")
        self.assertEqual(self.listed(), ["cheap", "dear", "leaf"])
        self.assertEqual(self.browser.texts(".frame.match"), ["dear", "cheap", "leaf", "leaf"])
        self.assertEqual(self.browser.text("#found"), "80.00% match", "a match under a match counts once")

    def test_function(self):
        self.show_app(at="#fn=leaf")
        self.assertEqual(self.browser.rows("#callers"), [["60.00%", "60", "3", "dear app"], ["10.00%", "10", "1", "cheap app"]])
        self.assertEqual(self.frames(), [("leaf", 0, 100), ("dear", 1, 86), ("cheap", 1, 14), ("main", 2, 86), ("main", 2, 14)])
        self.browser.click("#callers a", "dear")
        self.assertEqual(self.browser.rows("#callees"), [["60.00%", "60", "3", "leaf app"]])
        self.assertIn(["65.00%", "65", "5", "6", "secret line 6→ 3 × leaf"], self.browser.rows(".source"))
        self.assertEqual(self.frames(), [("dear", 0, 100), ("leaf", 1, 92)])
        self.browser.click("#callers a", "main")
        self.browser.click("#holds a", "parse")
        self.assertEqual(self.browser.rows("#callers"), [["20.00%", "20", "main app"]])
        self.browser.open("page.html", "#fn=absent&view=99&zoom=x")
        self.assertIn("no function named absent", self.browser.text("main"))

    def test_back_button_and_links(self):
        self.show_app()
        self.browser.click(".frame", "dear")
        zoomed = self.frames()
        self.assertEqual(zoomed[2:], [("dear", 2, 100), ("leaf", 3, 92)])
        address = self.browser.value("location.hash")
        self.browser.click("#lines a", "app.c:7")
        self.assertIn("secret line 7", self.browser.text(".linked"))
        self.browser.back()
        self.assertEqual(self.frames(), zoomed)
        self.browser.back()
        self.assertEqual(len(self.frames()), 7)
        self.browser.open("page.html", address)
        self.assertEqual(self.frames(), zoomed)

    def test_keyboard(self):
        self.show_app()
        for _ in range(12):
            self.browser.press("Tab")
            if self.browser.value("document.activeElement.id") == "flame":
                break
        self.browser.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight")
        self.assertRegex(self.browser.text("#detail"), "^15.00% 15 instructions · self 5.00% · 1 call · cheap")
        self.browser.press("Enter")
        self.assertIn(("cheap", 2, 100), self.frames())
        self.browser.press("Escape")
        self.assertIn(("cheap", 2, 15), self.frames())
        self.browser.press("ArrowDown", "Enter", "Enter")
        self.assertEqual(self.browser.text("#name"), "main")
        self.browser.press(*"/dea", "Enter")
        self.assertEqual(self.browser.text("#name"), "dear")

    def test_source_is_declared_and_can_be_left_out(self):
        self.show_app()
        self.assertIn("holds source code", self.browser.text("header"))
        self.show_app("--no-source", at="#fn=leaf")
        self.assertIn("holds no source code", self.browser.text("footer"))
        self.assertEqual(self.browser.rows(".source"), [["70.00%", "70", "70", "7", ""]])
        self.assertNotIn("secret", self.browser.value("JSON.stringify(data)"))
        self.assertIn("goes with --html", rtldsig("report", "--no-source", "app.out", status=2).stderr)

    def test_source_that_does_not_fit(self):
        profile = self.write("app.out", APP)
        for trouble, source, time in ("missing", "", 0), ("shorter", "one\n", 1), ("newer", APP_SOURCE, 2**32):
            if source:
                os.utime(self.write("app.c", source), (time, time))
            self.show(profile, at="#fn=leaf")
            self.assertIn(f"This file is {trouble}", self.browser.text(".source"))

    def test_names_and_source_stay_text(self):
        file = HOSTILE.replace("/", "")
        self.write(file, HOSTILE.encode() + b" \xff\n")
        self.show(self.write(file + ".out", f"cmd: {HOSTILE}\nevents: Ir <b>\nob={HOSTILE}\nfl={file}\nfn={HOSTILE}\n1 5\nfn=__proto__\n1 1\n"))
        self.assertEqual(self.browser.text("h1"), HOSTILE)
        for name, step in (HOSTILE, 0), ("__proto__", 1):
            self.browser.open("page.html")
            self.assertEqual(self.browser.texts("img, .tile b"), [])
            self.browser.click(f"#functions tr:nth-child({step + 1}) a")
            self.assertEqual(self.browser.text("#name"), name)
            self.assertEqual(self.browser.rows(".source")[0][-1], HOSTILE + " \ufffd")
            self.assertEqual(self.browser.texts("img"), [])
        self.browser.open("page.html", f"#fn=x{quote(HOSTILE)}")
        self.assertIn(HOSTILE, self.browser.text("main"))

    def test_light_and_dark(self):
        self.show_app()
        for scheme in "dark", "light":
            self.browser.prefer(scheme)
            paper, ink = (int(re.search(r"\d+", self.browser.value(f"getComputedStyle(document.body).{name}"))[0])
                          for name in ("backgroundColor", "color"))
            self.assertGreater(ink - paper if scheme == "dark" else paper - ink, 180)

    def test_empty_profile(self):
        self.show(self.write("empty", "events: Ir\n"))
        self.assertIn("Total0 instructions", self.browser.text(".tile"))


class WholeRun(PageCase):
    def test_choice_of_profile(self):
        self.show_app(self.write("child.out", CHILD))
        self.assertEqual(self.browser.text("h1"), "./app input")
        self.assertEqual(self.browser.rows("#functions")[0][:2], ["92.50%", "370"])
        self.assertIn("app.out: something is odd", self.browser.text(".warning"))
        self.assertIn("partly estimated", self.browser.text("main"))
        self.browser.click("#profiles a", "child")
        self.assertIn("thread 2 (pool)", self.browser.text("#origin"))
        self.assertEqual(self.frames(), [("all", 0, 100), ("leaf", 1, 100)])
        self.browser.click("#functions a", "leaf")
        self.browser.value("document.getElementById('view').focus()")
        self.browser.press("ArrowDown")
        self.assertEqual(self.listed("#callers"), ["dear", "cheap"])

    def test_sum_has_what_single_profiles_lack(self):
        """Two profiles of 25,100 functions each pass the limit of 50,000."""
        wide = "events: Ir\n" + "".join(f"fn=f{i}\n0 {i}\n" for i in range(1, 25101))
        self.show(self.write("one", wide), self.write("two", wide), at="#fn=f7")
        self.assertIn("Self<0.01% 14\n", self.browser.text(".tile") + "\n")
        self.assertEqual(self.browser.texts("#omissions"), [])
        self.browser.open("page.html", "#view=2")
        self.assertIn("200 functions that cost at most 100 each", self.browser.text("#omissions"))
        self.assertIn(f"Total{25100 * 25101 // 2:,} ", self.browser.text(".tile"))

    def test_stacks_of_several_profiles_merge(self):
        self.show_app(self.write("again.out", APP), at="#fn=leaf&stacks=callers")
        self.assertEqual(self.frames()[:3], [("leaf", 0, 100), ("dear", 1, 86), ("cheap", 1, 14)])
        self.browser.click("nav a", "Overview")
        self.browser.click(".frame", "leaf")
        self.assertRegex(self.browser.text("#detail"), "^60.00% 120 instructions .* 6 calls")

    def test_first_file_brings_in_its_run(self):
        rtldsig("profile", "-q", "--trace-children=yes", "-o", "out", "--", "sh", "-c", "/bin/true; /bin/echo; :")
        files = sorted(Path().glob("out*"))
        self.show("out")
        self.assertEqual(self.browser.text("h1"), json.loads(rtldsig("report", "--json", "out").stdout)["command"])
        self.assertIn(f"Total{sum(callgraph.read(file).self_cost.total() for file in files):,} ", self.browser.text(".tile"))
        files[-1].unlink()
        self.show("out")
        self.assertIn("partial: ", self.browser.text("header .warning"))

    def test_start_up(self):
        rtldsig("profile", "-q", "-o", "out", "--", build("regressions.cc", "-DNONE"))
        linking = json.loads(rtldsig("report", "--json", "out").stdout)["linking"]
        self.show("out", self.write("child.out", CHILD))
        self.browser.click("nav a", "Start-up")
        self.browser.click("#profiles a")
        dearest = self.browser.rows("#libraries")[0]
        self.assertEqual(dearest[1], f"{linking['libraries'][0]['total']:,}")
        self.assertRegex(" ".join(dearest[-2:]), r"^libstdc\+\+\S+ regressions$")
        self.assertIn(linking["advice"][0]["action"], self.browser.text("#advice"))

    def test_callgrinds_file_of_a_real_program(self):
        run("valgrind", "--tool=callgrind", "--callgrind-out-file=out", build("regressions.cc", "-DNONE"), env={"LD_BIND_NOW": "1"})
        graph = callgraph.read(Path("out"))
        self.show("out", at="#fn=mix")
        (edge,) = (edge for edge in graph.calls if edge[1][1] == "mix")
        self.assertEqual(self.browser.rows("#callers")[0][1:], [f"{graph.edge_cost[edge]:,}", f"{graph.calls[edge]:,}", "measure regressions"])
        self.assertIn("return value * 2654435761U >> 7;", self.browser.text(".source"))
        self.browser.click("nav a", "Start-up")
        self.assertIn("estimated", self.browser.text(".tile"))


class Comparison(PageCase):
    # dear calls leaf twice as often, and cheap's own code costs 1 in place of 5.
    CHANGES = {"inclusive 100": "inclusive 156", "3 15": "3 11", "4 65": "4 125", "\n5 5\n": "\n5 1\n", "calls=3 1\n6 60": "calls=6 1\n6 120",
               "7 70": "7 130", "3 1 0 5": "3 1 0 1", "6 3 0 60": "6 6 0 120", "totals: 100": "totals: 156"}

    def setUp(self):
        super().setUp()
        self.changed = functools.reduce(lambda text, change: text.replace(*change), self.CHANGES.items(), APP)

    def redness(self, label):
        """How much more red than blue a frame has."""
        return self.browser.value(f"""(pen => {{
            pen.fillStyle = getComputedStyle({self.browser.element(".frame", label)}).backgroundColor;
            pen.fillRect(0, 0, 1, 1);
            const [red, , blue] = pen.getImageData(0, 0, 1, 1).data;
            return red - blue;
        }})(document.createElement("canvas").getContext("2d"))""")

    def test_causes_and_colours(self):
        self.show(self.write("old", APP), self.write("new", self.changed), command="diff")
        self.assertIn("+56.00% +56", self.browser.text(".tile"))
        self.assertEqual(self.browser.rows("#causes"), [["+60", "+60.00%", "dear app", "3 -> 6 calls of leaf"], ["−4", "−4.00%", "cheap app", "its own code"]])
        self.assertGreater(self.redness("dear"), self.redness("parse") + 30)
        self.assertLess(self.redness("cheap"), self.redness("parse") - 30)
        self.assertIn(("dear", 2, 80), self.frames())
        self.browser.click("button", "Old")
        self.assertIn(("dear", 2, 65), self.frames())
        self.browser.back()
        self.browser.click("#causes a", "dear")
        self.assertEqual(self.browser.rows("#callees"), [["+60", "120", "+3", "6", "leaf app"]])

    def test_benchmarks(self):
        for name, contents in {"old/a": APP, "new/a": APP, "old/b": APP, "new/b": self.changed}.items():
            self.write(name, contents)
        self.show("old", "new", command="diff")
        self.assertEqual((self.browser.text("h1"), self.listed("#benchmarks")), ("b", ["b", "a"]))
        self.assertEqual(self.browser.rows("#functions")[0][:2], ["+60", "130"])
        self.browser.click("#benchmarks a", "a")
        self.assertEqual((self.browser.text("#causes"), self.browser.rows("#functions")[0][0]), ("None.", "0"))
