"""A cart keeps within its stacks, however the C++ compiler lays out its frames."""

from targets.test_targets import TargetTest
from workspace import p8

# Unoptimised, each of these frames is larger than a stack segment or nearly so.
LINES = 'print"line" yield()\n'
SUM = "x=x+#(t..n..t)\n"
CODE = f"""
function cutscene() {LINES * 300} end
function heavy(n,t) local x=0 {SUM * 150} if (n>0) x+=heavy(n-1,t)
 return x%7 end
function light(n,t) local x=0 {SUM * 20} if (n>0) x+=light(n-1,t)+heavy(1,t)
 return x%7 end
scenes={{}}
for i=1,4 do add(scenes,cocreate(cutscene)) end
repeat
 for scene in all(scenes) do assert(coresume(scene)) end
until costatus(scenes[1])=="dead"
printh(heavy(50,"a").." "..select(2,coresume(cocreate(light),300,"bc")))
"""

HOST = """
#include <cartwright.h>
#include <cstdio>

int main() {
  cw_config config = {sizeof config};
  config.print = [](void*, const char* bytes, size_t size) { std::fwrite(bytes, 1, size, stdout); };
  cw_start(&config);
  while (!(cw_tick() & (CW_FINISHED | CW_FAILED))) continue;
}
"""

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(host CXX)
add_subdirectory(scenes)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE scenes_cart)
"""


class Stacks(TargetTest):
    def test_long_functions_run_in_a_debug_build(self) -> None:
        self.write("scenes.p8", p8(CODE))
        self.write("host.cpp", HOST)
        self.write("CMakeLists.txt", PROJECT)
        expected = self.play("scenes.p8")
        self.assertRegex(expected, r"^\d \d\n$")
        self.tool("emit", "scenes.p8", "-o", "scenes")
        for compiler in ("g++", "clang++-19"):
            with self.subTest(compiler):
                self.call("cmake", "-G", "Ninja", "-B", compiler, "-DCMAKE_BUILD_TYPE=Debug",
                          f"-DCMAKE_CXX_COMPILER={compiler}")
                self.call("cmake", "--build", compiler)
                self.assertEqual(self.call(f"{compiler}/host").stdout, expected)
