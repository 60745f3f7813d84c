"""Which files a program sees under --sysroot. Every file of "this machine" here is the test's own."""

import tempfile

from profiling import *

LATER_QEMUS = {arch: path for arch in ("aarch64", "amd64") if (path := os.environ.get(f"QEMU10_{arch.upper()}"))}
MISSING = "No such file or directory"


def snapshot(directory):
    return {path.name: (path.lstat().st_ctime_ns, path.lstat().st_size) for path in [directory, *directory.iterdir()]}


class Tree(UnderQemu):
    def setUp(self):
        super().setUp()
        self.ours = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))  # short enough for a socket
        self.root = self.directory / ("tree" + "-with-a-long-name" * 5)  # and this is not
        self.boards = self.root / self.ours.relative_to("/")
        self.boards.mkdir(parents=True)

    def steps(self, *steps, **more):
        shutil.copy(build("file_steps.c", "-static", arch="aarch64"), self.root / "steps")
        self.profile("/steps", *steps, options=["--sysroot", self.root], **more)
        self.assertNotRegex(self.done.stderr, "these calls|shared memory")
        return self.done.stdout.splitlines()

    def test_every_call_does_what_it_does_in_a_chroot(self):
        self.need_mount_namespace()
        shutil.copy(build("path_calls.c", "-static"), self.root / "calls")
        expected = run("unshare", "-r", f"--root={self.root}", "/calls", self.ours).stdout.splitlines()
        self.assertIn(f"open {self.ours}/link: 5 ; no change", expected)
        for name in "file", "link", "socket", "loop", "dangling":
            self.write(self.ours / name, "this machine's")
        (self.ours / "dir").mkdir()
        before = snapshot(self.ours)
        for arch, *options in [("amd64",), ("arm",), *((arch, "--qemu", path) for arch, path in LATER_QEMUS.items())]:
            with self.subTest(arch, options=options):
                shutil.copy(build("path_calls.c", "-static", arch=arch), self.root / "calls")
                self.profile("/calls", self.ours, options=["--sysroot", self.root, *options])
                self.assertEqual(snapshot(self.ours), before)
                self.assertNotIn("these calls", self.done.stderr)
                lines = self.done.stdout.splitlines()
                self.assertEqual(len(lines), len(expected))
                # QEMU 7.2 has no openat2.
                wrong = [pair for pair in zip(lines, expected) if pair[0] != pair[1]
                         and not (pair[0].startswith("openat2") and "not implemented" in pair[0])]
                self.assertEqual(wrong[:5], [])

    def test_files_that_the_tree_lacks_are_this_machines(self):
        self.write(self.ours / "input", "ours")
        self.write(self.ours / "results/old", "ours")
        self.write("here", "relative")
        self.assertEqual(self.steps("read", self.ours / "input", "write", self.ours / "input", "read", "here", "write", "made",
                                    "write", self.ours / "results/new", "enter", self.ours, "read", "results/old"),
                         ["ours", "done", "relative", "done", "done", str(self.ours), "ours"])
        for path in self.ours / "input", self.ours / "results/new", Path("made"):
            self.assertEqual(path.read_text(), "written")

    def test_new_file_goes_into_the_tree_but_for_scratch_directories(self):
        in_tmp = Path(f"{self.ours}.out")
        self.addCleanup(in_tmp.unlink, missing_ok=True)
        self.steps("write", self.ours / "new", "write", in_tmp)
        self.steps("write", self.ours / "at_home", env={"HOME": str(self.ours)})
        self.assertEqual((os.listdir(self.boards), os.listdir(self.ours), in_tmp.exists()), (["new"], ["at_home"], True))

    def test_removed_file_does_not_uncover_this_machines(self):
        ours, boards = self.write(self.ours / "file", "ours"), self.write(self.boards / "file", "boards")
        self.assertEqual(self.steps("remove", ours, "exec", "/steps", "read", ours, "remove", ours, "write", ours),
                         ["done", MISSING, MISSING, "done"])
        self.assertEqual((ours.read_text(), boards.read_text()), ("ours", "written"))

    def test_directory_that_is_a_link_in_the_tree(self):
        """As /var/log and /tmp are on many boards."""
        (self.boards / "log").symlink_to("/volatile")
        both, only_ours = (self.write(self.ours / "log" / name, "ours") for name in ("both", "only"))
        boards = self.write(self.root / "volatile/both", "boards")
        self.assertEqual(self.steps("read", only_ours, "read", both, "remove", both, "write", both), ["ours", "boards", "done", "done"])
        self.assertEqual((both.read_text(), boards.read_text()), ("ours", "written"))

    def test_exec_by_a_relative_path(self):
        (self.boards / "again").symlink_to("/steps")
        self.write(self.boards / "file", "boards")
        self.assertEqual(self.steps("enter", self.ours, "exec", "./again", "read", "file"), [str(self.ours), "boards"])

    def test_links_to_the_kernels_files(self):
        self.write(self.root / "dev/null", "left by a careless copy")
        for name, target in ("version", "/proc/version"), ("near", "../proc/version"), ("masked", "/dev/null"), ("kernel", "/proc"):
            (self.root / name).symlink_to(target)
        self.assertEqual(self.steps("read", "/version", "read", "/near", "read", "/masked", "read", "/kernel/version"),
                         ["Linux", "Linux", "done", "Linux"])

    def test_command_that_is_run_from_inside_the_tree(self):
        self.write("input", "beside")
        self.write(self.root / "input", "inside")
        self.assertEqual(self.steps("read", "../input", "enter", "/", "read", "../input", cwd=self.root), ["beside", "/", "inside"])

    def test_hook_that_fails_is_named(self):
        """This QEMU imports truncate under its other name."""
        image = Path(shutil.which("qemu-aarch64")).read_bytes().replace(b"truncate64\0", b"truncate\0\0\0")
        shutil.copy(build("file_steps.c", "-static", arch="aarch64"), self.root / "steps")
        self.profile("/steps", options=["--sysroot", self.root, "--qemu", self.write("qemu", image, 0o755)])
        self.assertRegex(self.done.stderr, "warning: .*these calls may reach this machine's files.*: truncate; ")
