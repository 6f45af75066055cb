"""A cart keeps within its stacks, however the C++ compiler lays out its frames."""

from targets.test_targets import TargetTest
from workspace import PROJECT, p8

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

CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.21)
project(host CXX)
add_subdirectory(scenes)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE scenes_cart)
"""


# Two stacks take turns, each with more values live across the switch than there are registers to
# keep them in. It exits with 0 if each has the sum that it gets with no switch.
PING_PONG = """
#include "runtime/lua/stack_switch.cpp"

void* stacks[2];
volatile unsigned seed = 3;
alignas(16) char memory[4096];

[[gnu::noinline]] unsigned work(int self, bool switches) {
  unsigned n[12];
  double x[10];
  _Pragma("GCC unroll 12") for (int i = 0; i < 12; ++i) n[i] = seed * (i + 20 * self);
  _Pragma("GCC unroll 10") for (int i = 0; i < 10; ++i) x[i] = seed + i + 20 * self;
  if (switches) cw_switch_stack(&stacks[self], stacks[1 - self]);
  unsigned sum = seed;
  _Pragma("GCC unroll 12") for (int i = 0; i < 12; ++i) sum = sum * seed + n[i];
  _Pragma("GCC unroll 10") for (int i = 0; i < 10; ++i) sum = sum * seed + unsigned(x[i] * sum / 99);
  return sum;
}

[[noreturn]] void leave(int code) {
  asm volatile("mov r0, %0; movs r7, #1; svc 0" : : "r"(code) : "r0");
  __builtin_unreachable();
}

extern "C" void _start() {
  stacks[1] = cw_prepare_stack(memory, memory + sizeof memory,
                               [] { leave(work(1, true) == work(1, false) ? 0 : 2); });
  if (work(0, true) != work(0, false)) leave(1);
  cw_switch_stack(&stacks[0], stacks[1]);
}
"""


class Stacks(TargetTest):
    def test_the_switch_keeps_the_registers_of_each_kind_of_arm(self) -> None:
        self.write("ping_pong.cpp", PING_PONG)
        for flags in ("-mthumb -mcpu=cortex-m0plus", "-marm -march=armv7-a+fp -mfloat-abi=hard",
                      "-mthumb -mcpu=cortex-m7 -mfloat-abi=hard"):
            with self.subTest(flags):
                self.call("arm-none-eabi-g++", *flags.split(), "-std=c++20", "-O2", "-nostartfiles",
                          "-fno-exceptions", "-I", PROJECT, "ping_pong.cpp")
                self.call("qemu-arm", "-cpu", "max", "a.out")

    def test_long_functions_run_in_a_debug_build(self) -> None:
        self.write("scenes.p8", p8(CODE))
        self.write("host.cpp", HOST)
        self.write("CMakeLists.txt", CMAKE_LISTS)
        expected = self.play("scenes.p8")
        self.assertRegex(expected, r"^\d \d\n$")
        self.tool("emit", "scenes.p8", "-o", "scenes")
        for compiler in ("g++", "clang++-19"):
            with self.subTest(compiler):
                self.call("cmake", "-G", "Ninja", "-B", compiler, "-DCMAKE_BUILD_TYPE=Debug",
                          f"-DCMAKE_CXX_COMPILER={compiler}")
                self.call("cmake", "--build", compiler)
                self.assertEqual(self.call(f"{compiler}/host").stdout, expected)
