"""One cart gives the same output, pictures and sound on every target."""

import os
import tempfile

from workspace import PROJECT, Workspace

CART = PROJECT / "tests/targets/workout.p8"
INPUT = "10 l\n25 rx\n40 -\n70 x\n"
TICKS = 120
# Wine takes a while to set one up, so the tests share it.
WINE_PREFIX = tempfile.TemporaryDirectory()


class TargetTest(Workspace):
    def setUp(self) -> None:
        super().setUp()
        # Cross runtimes take a while to build, so they stay in the user's own cache.
        self.environment = dict(os.environ)
        self.write("input.txt", INPUT)

    def trace(self, *command: object) -> tuple[str, bytes]:
        """What a program prints, and its hashes."""
        hashes = self.folder / "hashes.txt"
        hashes.unlink(missing_ok=True)
        result = self.call(*command, "--headless", "--ticks", TICKS, "--input", "input.txt",
                           "--hashes", hashes.name)
        return result.stdout, hashes.read_bytes()

    def assert_plays_as_desktop(self, *command: object) -> None:
        self.tool("build", CART, "-o", "desktop")
        printed, hashes = self.trace("./desktop")
        self.assertEqual(printed, "depth 12000\nfailed true\n")
        self.assertGreater(len({line.split()[1] for line in hashes.splitlines()}), TICKS // 2)
        self.assertEqual(self.trace(*command), (printed, hashes))

    def use_wine(self) -> None:
        self.environment |= {"WINEPREFIX": WINE_PREFIX.name, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
                             "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(self.call, "wineserver", "--wait")
        self.call("wine", "cmd", "/c", "exit")  # The first program has messages of its own.


class CrossTargets(TargetTest):
    def test_linux_arm64_without_zig(self) -> None:
        self.environment["PATH"] = "/usr/bin"
        self.tool("build", CART, "--target", "linux-arm64")
        self.assert_plays_as_desktop("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "workout")

    def test_windows(self) -> None:
        self.tool("build", CART, "--target", "windows")
        self.use_wine()
        self.assert_plays_as_desktop("wine", "workout.exe")
