"""The tool without LLVM: built here with GCC and, where RELEASES names a folder, as released."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from targets.test_targets import CART, TargetTest
from workspace import PROJECT, p8

MOLEHILL = PROJECT / "examples/molehill.p8"


class SmallTool(TargetTest):
    @classmethod
    def setUpClass(cls):
        build = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "-G", "Ninja", "-S", PROJECT, "-B", build, "--log-level=WARNING",
                        "-DCARTWRIGHT_LLVM=OFF", "-DCMAKE_CXX_COMPILER=g++", "-DCMAKE_BUILD_TYPE=None"], check=True)
        subprocess.run(["ninja", "--quiet", "-C", build], check=True)
        cls.small = build / "bin/cartwright"

    def test_it_links_no_llvm(self):
        self.assertNotRegex(self.call("ldd", self.small).stdout, "(?i)llvm|clang|libzip")

    def test_it_emits_what_the_full_tool_does(self):
        self.assertEqual(self.call(self.small, "emit", MOLEHILL, "-o", "-").stdout,
                         self.tool("emit", MOLEHILL, "-o", "-").stdout)

    def test_it_plays_and_counts_with_the_compiler_that_it_is_given(self):
        self.environment["CXX"] = "clang++-19 -pipe"
        self.assert_plays_as_desktop(self.small, "run", CART)
        options = ["bench", CART, "--cycles-only", "--frames", 5, "--folded", "-"]
        self.assertEqual(self.call(self.small, *options).stdout, self.tool(*options).stdout)

    def test_it_says_what_it_lacks(self):
        self.assertIn("--cycles-only", self.call(self.small, "bench", CART, code=2).stderr)
        self.assertIn("without LLVM", self.call(self.small, "build", CART, "--target", "web", code=2).stderr)
        self.environment |= {"PATH": str(self.folder), "CXX": ""}
        self.assertIn("needs a C++20 compiler", self.call(self.small, "run", CART, code=2).stderr)
        self.environment["CXX"] = "lost++"
        self.assertIn("no such program", self.call(self.small, "run", CART, code=2).stderr)


@unittest.skipUnless("RELEASES" in os.environ, "`.ci/run releases` builds them")
class Releases(TargetTest):
    def unpack(self, pattern):
        (archive,) = Path(os.environ["RELEASES"]).glob(pattern)
        shutil.unpack_archive(archive, self.folder / "outils à moi")
        (program,) = self.folder.glob("outils à moi/*/bin/cartwright*")
        return program

    def test_linux_builds_a_cart_that_saves_pictures(self):
        tool = self.unpack("*-linux.tar.gz")
        self.environment["CXX"] = "zig c++"
        self.assert_plays_as_desktop(tool, "run", CART, "--gif", "film.gif")
        self.assertTrue((self.folder / "film.gif").read_bytes().startswith(b"GIF89a"))

    def test_windows_checks_and_emits_as_linux_does(self):
        tool = self.unpack("*-windows.zip")
        self.use_wine()
        self.write("été/lib/héros.lua", "function greet() print(nmae) end name=1")
        self.write("été/levels/2.p8", p8("print(2)"))
        self.write("été/jeu.p8", p8('#include lib\\héros.lua\ngreet() load"levels/2"'))
        shutil.copy(MOLEHILL, self.folder / "été")
        for cart in ("jeu.p8", "molehill.p8"):
            there, here = self.call("wine", tool, "check", f"été/{cart}"), self.tool("check", f"été/{cart}")
            self.assertEqual((there.stdout, there.stderr), (here.stdout, here.stderr))
            self.call("wine", tool, "emit", f"été\\{cart}", "-o", "été\\projet")
            self.tool("emit", f"été/{cart}", "-o", "wanted.cpp")
            self.assertEqual((self.folder / "été/projet/cart.cpp").read_bytes(),
                             (self.folder / "wanted.cpp").read_bytes())
        self.environment.pop("CXX", None)
        self.assertIn("winget", self.call("wine", tool, "run", "été/jeu.p8", code=2).stderr)
