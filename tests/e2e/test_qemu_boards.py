"""The QEMU engine on the machines of boards, and from a board's root tree."""

import errno
import re

import variants
from profiling import *


class Board(Scenarios):
    other_builds = ()

    def test_other_builds(self):
        for self.flags in self.other_builds:
            with self.subTest(self.flags):
                self.test_calls()
                self.test_signals()

    def test_stripped_program_keeps_its_calls(self):
        """Without symbols, or even sections, a function is still known by its address."""
        program = scenarios(self.arch)
        symbols = [line.split() for line in run("readelf", "-sW", program).stdout.splitlines() if " FUNC " in line]
        address = {fields[-1]: int(fields[1], 16) & ~1 for fields in symbols}
        run(f"{TRIPLETS[self.arch]}-strip", "-o", "stripped", program)
        for path in "./stripped", self.write("bare", variants.without_sections(Path("stripped")), 0o755):
            self.profile(path, "calls")
            middle, leaf = (f"{Path(path).name}+{address[name]:#x}" for name in ("middle", "leaf"))
            self.assert_calls({(middle, leaf): 27})
            (caller,) = (caller for caller, callee in self.calls if callee == "helper_add")
            self.assertEqual((self.calls[caller, "helper_add"], self.calls[caller, middle]), (5, 9))


class Arm(Board, UnderQemu):
    arch = "arm"
    other_builds = ("-marm", "-Wl,--long-plt"),

    def test_every_kind_of_branch(self):
        program = build("arm_branches.c", "-no-pie", "-Wl,--section-start=.distant=0xa00000,--section-start=.far=0x8000000", arch="arm")
        ours = "arm_", "thumb_", "read_"
        run("arm-linux-gnueabihf-strip", "--discard-all", "-o", "unnamed_veneers", program)
        for path in program, "./unnamed_veneers":
            self.profile(path)
            self.assertEqual({edge: count for edge, count in self.calls.items() if edge[0].startswith(ours)}, {
                ("arm_driver", "arm_leaf"): 4, ("arm_driver", "thumb_to_arm"): 4, ("thumb_to_arm", "arm_leaf"): 4,
                ("arm_driver", "arm_early"): 8, ("arm_early", "thumb_leaf"): 4, ("arm_driver", "read_thread_pointer"): 8,
                ("arm_driver", "far_leaf"): 8, ("thumb_driver", "thumb_leaf"): 4, ("thumb_driver", "arm_to_thumb"): 4,
                ("arm_to_thumb", "thumb_leaf"): 4, ("thumb_driver", "thumb_early"): 8, ("thumb_early", "thumb_leaf"): 4,
                ("thumb_driver", "far_leaf"): 8, ("thumb_driver", "distant_leaf"): 8})
            self.assertEqual(self.cost["thumb_driver", "distant_leaf"], 8)
            self.assert_adds_up("main", "arm_driver", "thumb_driver", "arm_early", "thumb_early", "read_thread_pointer")


class SoftFloatArm(Board, UnderQemu):
    arch = "armel"

    def test_other_builds(self):
        """Before Thumb-2 there is no tail call, and before ARMv5 no blx."""
        self.flags = "-mthumb", "-march=armv4t"
        self.test_signals()
        self.test_longjmp_out_of_a_recursion()


class Riscv64(Board, UnderQemu):
    arch = "riscv64"
    other_builds = ("-msave-restore",), ("-msave-restore", "-mno-relax", "-march=rv64imafd")


class Ppc64le(Board, UnderQemu):
    arch = "ppc64le"
    other_builds = ("-Os", "-no-pie", "-fno-pie"), ("-fuse-ld=gold",)

    def test_code_with_no_toc(self):
        self.profile(scenarios(self.arch, "-mcpu=power10"), "calls", env={"QEMU_CPU": "power10"})
        self.assert_calls({("calls", "helper_add"): 5, ("calls", "chosen_variant"): 8, ("ping", "pong"): 1000})
        self.assertEqual(self.resolver_calls("calls"), 3)


@functools.cache
def board():
    """An armhf tree, laid out as Debian's are, in which every link is absolute."""
    root = fresh_directory() / "board"
    home = "/usr/lib/arm-linux-gnueabihf"
    files = {f"{home}/{name}.real": f"/usr/arm-linux-gnueabihf/lib/{name}"
             for name in ("ld-linux-armhf.so.3", "libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1")}
    links = {name.removesuffix(".real"): name for name in files}
    files.update({"/opt/starter": build("starter.c", arch="arm"), "/opt/app": build("exceptions.cc", arch="arm")})
    links.update({"/lib": "/usr/lib", "/bin": "/usr/bin", "/usr/lib/ld-linux-armhf.so.3": f"{home}/ld-linux-armhf.so.3",
                  "/usr/bin/starter": "/opt/starter", "/usr/bin/app": "/opt/app", "/etc/passwd": "/opt/text"})
    for name in [*files, *links]:
        (root / name[1:]).parent.mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        shutil.copy(source, root / name[1:])
    for name, target in links.items():
        (root / name[1:]).symlink_to(target)
    (root / "opt/text").write_text("on the board")
    (root / "opt/script").write_text("#!/bin/starter show\n")
    (root / "opt/script").chmod(0o755)
    return root


class RootTree(UnderQemu):
    FOLLOW = "--trace-children=yes"

    def start_in_tree(self, *arguments, options=(), **more):
        self.profile("/bin/starter", *arguments, options=["--sysroot", board(), *options], **more)
        return self.done.stdout

    def later_programs(self):
        return [path.read_text() for path in sorted(self.output.parent.glob("profile.*.exec*"))]

    def test_absolute_links_stay_in_the_tree(self):
        self.assertEqual(self.start_in_tree("look", "/etc/passwd"), "on the board 12\n")
        self.assertIn(f"{board()}/usr/lib/arm-linux-gnueabihf/libc.so.6.real", self.output.read_text())
        self.assertNotIn("warning", self.done.stderr)

    def test_bare_name_is_sought_in_the_tree(self):
        self.profile("starter", "show", options=["--sysroot", board()], env={"PATH": f"{os.environ['PATH']}:/bin"})
        self.assertRegex(self.done.stdout, "^starter show ")

    def test_linker_cache_is_the_trees(self):
        root = self.directory / "x86"
        for source, name in [(LINKERS["x86"], "lib/ld-linux.so.2"), ("/usr/lib32/libc.so.6", "opt/libs/libc.so.6")]:
            self.write(root / name, Path(source).read_bytes(), 0o755)
        self.write(root / "etc/ld.so.conf", "/opt/libs\n")
        self.need_mount_namespace()
        run("unshare", "-r", "/sbin/ldconfig", "-r", root)
        self.profile(build("starter.c", arch="x86"), options=["--sysroot", root])
        self.assertIn(f"{root}/opt/libs/libc.so.6", self.output.read_text())

    def test_script_with_an_interpreter_in_the_tree(self):
        self.profile("/opt/script", "a", options=["--sysroot", board()])
        self.assertRegex(self.done.stdout, r"^/bin/starter show \S*/opt/script a ")
        self.assertEqual(self.start_in_tree("plain", "/opt/script", "a,b", options=[self.FOLLOW]), "/bin/starter show /opt/script a,b 10 3\n")

    def test_exec_is_followed(self):
        for way, name in ("plain", "/bin/starter"), ("search", "starter"), ("at", "/bin/starter"), ("plain", "/proc/self/exe"):
            with self.subTest(way):
                output = self.start_in_tree(way, name, "show", options=[self.FOLLOW], env={"PATH": f"/nowhere:{os.environ['PATH']}:/bin"})
                self.assertEqual(output, f"{name} show 10 3\n", "its arguments, signal mask and descriptors")
                (later,) = self.later_programs()
                self.assertIn(f"cmd: {name} show", later)
                self.assertNotIn("warning", self.done.stderr)
        self.start_in_tree("memory", "/bin/starter", "show", options=[self.FOLLOW])
        self.assertIn("sigismember", self.later_programs()[0])

    def test_exec_that_is_not_followed_still_runs(self):
        output = self.start_in_tree("plain", "/bin/starter", "plain", "/bin/starter", "look", "/etc/passwd")
        self.assertEqual((output, self.later_programs()), ("on the board 12\n", []))
        self.assertIn("not profiled: /bin/starter; add --trace-children=yes", self.done.stderr)

    def test_native_program_sees_nothing_of_the_tree(self):
        for options in [], [self.FOLLOW]:
            output = self.start_in_tree("plain", "/usr/bin/env", options=options, env={"QEMU_CPU": "cortex-a9"})
            self.assertEqual(dict(line.split("=", 1) for line in output.splitlines()), {**os.environ, "QEMU_CPU": "cortex-a9"})
        self.assertIn("cmd: /usr/bin/env", self.later_programs()[0])
        self.start_in_tree("plain", build("starter.c"), "look", "/etc/passwd", options=[self.FOLLOW])
        self.assertNotIn("board", self.done.stdout)

    def test_failed_exec_stays_failed(self):
        lone = with_linker(build("starter.c"), "/no/linker")
        for name, error in ("/bin/none", errno.ENOENT), ("/opt", errno.EACCES), (self.write("text", "a", 0o755), errno.ENOEXEC), (lone, errno.ENOENT):
            with self.subTest(name):
                self.start_in_tree("plain", name, options=[self.FOLLOW], status=error)
                self.assertEqual(self.later_programs(), [])
                self.assertNotRegex(self.done.stderr, "warning|no profile")

    def test_program_that_cannot_be_followed_is_named(self):
        self.write("bin/qemu-x86_64", "#!/bin/sh\nexit 1\n", 0o755)
        env = {"PATH": f"{self.directory}/bin:{os.environ['PATH']}"}
        output = self.start_in_tree("plain", "/bin/echo", "ran", options=[self.FOLLOW], env=env, status=2)
        self.assertEqual(output, "ran\n")
        self.assertRegex(self.done.stderr, "/bin/echo has no profile: .*no plugin support.*rtldsig-get-qemu amd64")

    def test_the_manuals_walk(self):
        (self.directory / "board").symlink_to(board())
        viewer = self.write("bin/kcachegrind", '#!/bin/sh\nexec callgrind_annotate --tree=calling --threshold=100 "$@"\n', 0o755)
        commands = "".join(re.findall(r"```sh\n(.*?)```", (SOURCE / "docs/board.md").read_text(), re.S))
        done = run("sh", "-ec", commands, env={"PATH": f"{viewer.parent}:{BUILD}:{os.environ['PATH']}"})
        self.assertIn("_dl_runtime_resolve", done.stdout)
        self.assertRegex(done.stdout, r"> +\S*game::burn\(\) \(3x\)")
