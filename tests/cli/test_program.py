"""What is and is not in a built cart."""

import re
import signal
import sys

from workspace import BUILD, PROJECT, Workspace, p8

CART = PROJECT / "tests/targets/workout.p8"


# A snapshot holds the first four. The rest belong to the host or the process, or are scratch.
WRITABLE = {"lua::state", "machine::state", "machine::ram", "scheduler",
            "machine::platform", "platform", "is_ticking", "host::process_mark", "machine::samples",
            "lua::pages::regions", "lua::pages::system_regions", "lua::pages::arena_region",
            "machine::kHasSsse3", "machine::wide::is_usable", "machine::avx2::is_usable"}


class Program(Workspace):
    def test_the_runtime_keeps_its_state_nowhere_else(self) -> None:
        parts = ("lua", "machine", "stdlib", "host")
        archives = [BUILD / f"lib/cartwright/libcartwright_{part}.a" for part in parts]
        symbols = self.call("objdump", "--syms", "--demangle", *archives).stdout
        found = re.findall(r" O \.t?(?:bss|data)(?!\.rel\.ro)\S*\t\w+ (?:\.hidden )?(.*)", symbols)
        names = {re.sub(r"^cw::|\(anonymous namespace\)::", "", name) for name in found}
        self.assertEqual(names, WRITABLE)

    def test_needs_only_the_c_library(self) -> None:
        self.tool("build", CART, "-o", "game")
        needed = re.findall(r"NEEDED.*\[(.*)\]", self.call("readelf", "-d", "game").stdout)
        self.assertIn("libc.so.6", needed)
        self.assertLessEqual(set(needed), {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"})
        self.assertNotIn(".symtab", self.call("readelf", "-S", "game").stdout)

    def test_runs_without_making_executable_memory(self) -> None:
        self.tool("build", CART, "-o", "game")
        self.assertNotIn("RWE", self.call("readelf", "-lW", "game").stdout)
        self.environment["LD_PRELOAD"] = str(BUILD / "libdeny_executable_memory.so")
        self.assertIn("depth 12000", self.call("./game", "--headless", "--ticks", 300).stdout)

        jit = "import mmap; mmap.mmap(-1, 4096, prot=mmap.PROT_EXEC)"
        self.call(sys.executable, "-c", jit, code=-signal.SIGSYS)

    def test_holds_no_parser_or_compiler(self) -> None:
        self.tool("build", "-g", CART, "-o", "game")
        symbols = self.call("nm", "--demangle", "game").stdout
        self.assertEqual(set(re.findall(r"\bcw::([a-z]+)::", symbols)),
                         {"lua", "machine", "lib", "host"})
        self.assertNotRegex(symbols, r"\b(llvm|clang|lld|re2)::")

    def test_passes_the_cycle_counter_in_a_register_only_if_it_is_optimised(self) -> None:
        self.write("game.p8", p8("function f(n) return n<2 and n or f(n-1)+f(n-2) end function _draw() ?f(9)\nend"))
        for level, has_wrapper in (("-O2", True), ("-O0", False)):
            self.tool("build", "game.p8", level, "-g", "-o", "game")
            self.assertEqual(".wrapper" in self.call("nm", "game").stdout, has_wrapper, level)

    def test_debug_information_has_the_carts_lines(self) -> None:
        self.tool("build", "-g", CART, "-o", "game")
        lines = self.call("readelf", "--debug-dump=decodedline", "game").stdout
        line = CART.read_text().split("\n").index(" cls(1)") + 1
        self.assertRegex(lines, rf"workout\.p8 +{line} ")


class Display(Workspace):
    def pictures(self, code: str) -> list[str]:
        self.write("game.p8", p8(code))
        self.tool("run", "-O0", "game.p8", "--headless", "--ticks", 20, "--hashes", "hashes")
        return [line.split()[1] for line in (self.folder / "hashes").read_text().splitlines()]

    def test_holdframe_keeps_the_picture_until_the_next_flip(self) -> None:
        draw = "repeat cls(time()*30) until time()>.1 "
        self.assertGreater(len(set(self.pictures(draw + "::_:: goto _"))), 2)
        self.assertEqual(self.pictures(f"holdframe() {draw} ::_:: goto _"), [])
        self.assertEqual(len(set(self.pictures(f"holdframe() {draw} flip() ::_:: goto _"))), 1)
