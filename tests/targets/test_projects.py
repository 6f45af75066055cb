"""Carts as source, in other people's builds, and the tool as an installed package."""

import re

from targets.test_targets import CART, TargetTest
from workspace import BUILD, PROJECT, p8

CONSUMER = """
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)
find_package(Cartwright REQUIRED)
cartwright_add_cart(game "carts/my game.p8" OPTIONS -O0)
add_executable(host host.c)
target_link_libraries(host PRIVATE game)

cartwright_add_cart(other "carts/my game.p8" OPTIONS -O0)
add_executable(greedy EXCLUDE_FROM_ALL host.c)
target_link_libraries(greedy PRIVATE game other)
"""

HOST = """
#include <cartwright.h>
#include <stdio.h>

static void print(void* user, const char* bytes, size_t size) { fwrite(bytes, 1, size, user); }

int main(void) {
  cw_config config = {.size = sizeof config, .user = stdout, .print = print};
  cw_start(&config);
  while (!(cw_tick() & (CW_FINISHED | CW_FAILED))) continue;
  cw_stop();
}
"""


class Projects(TargetTest):
    def test_an_emitted_project_builds_with_gcc(self) -> None:
        # Ninja has a target of this name.
        self.tool("emit", self.write("all.p8", CART.read_text()), "-o", "the project")
        self.call("cmake", "-G", "Ninja", "-S", "the project", "-B", "out",
                  "-DCMAKE_CXX_COMPILER=g++")
        self.call("cmake", "--build", "out")
        self.assertTrue((self.folder / "out/liball_cart.a").exists())
        self.assert_plays_as_desktop("out/all_player")

        # GCC evaluates arguments from right to left, and Clang from left to right.
        self.write("all.lua", (PROJECT / "tests/carts/language/order.lua").read_text())
        self.tool("emit", "all.lua", "-o", "the project")
        self.call("cmake", "--build", "out")
        self.assertEqual(self.call("out/all_player", "--headless").stdout, self.play("all.lua"))

    def test_an_emitted_project_survives_link_time_optimisation(self) -> None:
        self.tool("emit", self.write("all.p8", CART.read_text()), "-o", "project")
        self.call("cmake", "-G", "Ninja", "-S", "project", "-B", "out", "-DCMAKE_BUILD_TYPE=Release",
                  "-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_CXX_COMPILER=clang++-19",
                  "-DCMAKE_CXX_FLAGS=-flto", "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld")
        self.call("cmake", "--build", "out")
        self.assert_plays_as_desktop("out/all_player")

    def test_the_debian_package_builds_a_cart(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "package")
        (package,) = self.folder.glob("package/cartwright_*.deb")
        self.call("dpkg-deb", "--extract", package, "root")
        self.call("root/usr/bin/cartwright", "build", CART)
        self.assert_plays_as_desktop("./workout")

    def test_links_between_the_installed_pages_work(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder)
        docs = self.folder / "share/doc/cartwright"
        for page in docs.glob("*.md"):
            for link in re.findall(r"\]\(([^:)#]+\.md)[#)]", page.read_text(encoding="utf-8")):
                self.assertTrue((docs / link).exists(), f"{page.name} links {link}")

    def test_the_cmake_package_follows_includes_and_links_one_cart(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.write("CMakeLists.txt", CONSUMER)
        self.write("host.c", HOST)
        self.write("carts/my game.p8", p8("#include my lib.lua"))
        self.call("cmake", "-G", "Ninja", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix",
                  "-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_CXX_COMPILER=clang++-19")
        for word in ("first", "second"):
            self.write("carts/my lib.lua", f"printh'{word}'")
            self.call("cmake", "--build", "out")
            self.assertEqual(self.call("out/host").stdout, f"{word}\n")
        linking = self.call("cmake", "--build", "out", "--target", "greedy", code=1)
        self.assertIn("a_program_can_link_only_one_cartwright_cart", linking.stdout)
