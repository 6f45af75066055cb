"""Machines with no operating system or no JIT, under emulation: Cortex-M, RV32 and iOS."""

import json
import plistlib
import re
import zipfile
from pathlib import Path
from typing import Any

from targets.mach_o import as_elf
from targets.test_targets import CART, TargetTest
from workspace import BUILD, PROJECT, p8

FIRMWARE = PROJECT / "examples/firmware"
PROBE = PROJECT / "tests/cli/probe.p8"
HEADERS = Path("/usr/include/newlib")
QEMU_BOARD = ["qemu-system-arm", "-M", "mps2-an500", "-display", "none", "-serial", "none",
              "-monitor", "none", "-semihosting"]
# The example's firmware, as a program for qemu-user.
USER_HOST = ["-O2", "-fno-builtin", "-I", PROJECT, "-I", PROJECT / "runtime/host", "-idirafter", HEADERS,
             FIRMWARE / "main.c", FIRMWARE / "qemu/board.c", PROJECT / "tests/targets/bare/chip.c"]

C_LIBRARY = "mem(cpy|move|set|cmp|chr)|strlen"
ARITHMETIC = "__aeabi_u?[il](div|divmod|mul|lsl|lsr|asr)|__(u?div|u?mod|mul|ashl|ashr|lshr|c[lt]z|bswap|popcount)[sd]i[23]"


class DeviceTest(TargetTest):
    def assert_emulates_desktop(self, *emulator: object) -> None:
        self.assert_plays_as_desktop(BUILD / "lib/cartwright/remote-player", len(emulator), *emulator)

    def assert_imports_only(self, library: str, allowed: str) -> None:
        def symbols(which: str) -> set[str]:
            listing = self.call("llvm-nm-19", "--just-symbol-name", which, library).stdout
            return {line for line in listing.splitlines() if line and not line.endswith(":")}

        imports = symbols("--undefined-only") - symbols("--defined-only")
        self.assertTrue(any(name.endswith("memcpy") for name in imports))
        self.assertEqual({name for name in imports if not re.fullmatch(allowed, name)}, set())


class CortexM(DeviceTest):
    def test_run_plays_as_the_desktop_does(self) -> None:
        self.assert_plays_as_desktop(BUILD / "cartwright", "run", CART, "--target", "cortex-m", "--ram", 8192)

    def test_saves_and_recordings_are_the_desktops(self) -> None:
        def files_from(target: str) -> dict[Path, bytes]:
            folder = self.folder / target
            folder.mkdir()
            for run in (1, 2):
                result = self.tool("run", PROBE, "--target", target, "--headless", "--frames", 20, "--param", "write",
                                   "--data-dir", folder, "--screenshot", folder / "s", "--wav", folder / "w")
                self.assertEqual(result.stdout, f"run {run}\n")
            return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

        self.assertEqual(files_from("cortex-m"), files_from("desktop"))

    def test_it_is_held_to_its_ram(self) -> None:
        self.write("big.p8", p8('printh"started" t={} for i=1,100 do t[i]={peek(0,500)} end printh"fits"'))
        build = ["build", "big.p8", "--target", "cortex-m"]
        self.assertIn("too little", self.tool(*build, "--ram", 64, code=2).stderr)
        self.assertNotIn("big.elf", self.files())
        self.assertRegex(self.tool(*build, "--ram", 264).stdout, r"^flash: \d+ KiB; static RAM: \d+ KiB")
        result = self.call(*QEMU_BOARD, "-kernel", "big.elf", code=1)
        self.assertEqual(result.stdout, "started\n")
        self.assertIn("out of memory", result.stderr)
        self.assertEqual(self.tool("run", *build[1:], "--ram", 1024).stdout, "started\nfits\n")

    def test_the_mouse_and_keyboard_reach_it(self) -> None:
        self.write("in", "4 mouse 5 6 1\n6 mouse 5 6 0\n8 type k\n12 reset\n")
        result = self.tool("run", PROBE, "--target", "cortex-m", "--ticks", 20, "--input", "in")
        self.assertEqual(result.stdout, "run 1\nclick 5 6\ntyped k\nrun 2\n")

    def test_bench_counts_its_instructions_and_memory(self) -> None:
        self.write("game.p8", p8("""function stir(n) for i=1,n do s=s*3+i/7 end end
            function _update60()
             f+=1 stir(f==9 and 20000 or 4000)
             if (f==20) kept={} for i=1,20 do kept[i]={peek(0,500)} end
            end
            f,s=0,1"""))

        def device(*options: object) -> dict[str, Any]:
            self.result = self.tool("bench", "game.p8", "--target", "cortex-m", "--json", "out", *options)
            return json.loads((self.folder / "out").read_text())["device"]

        early, late = device("--frames", 12, "--ram", 400), device("--frames", 21, "--ram", 400)
        self.assertEqual((early["worst_frame"], early["ram_bytes"]), (9, 400 * 1024))
        self.assertAlmostEqual(early["megahertz"]["mean"], early["instructions"]["mean"] * 60 / 1e6, 1)
        self.assertIn(("stir", 4), [(each["name"], each["line"]) for each in early["functions"][:2]])
        self.assertLess(early["static_ram_bytes"], early["peak_ram_bytes"])
        self.assertGreater(late["peak_ram_bytes"] - early["peak_ram_bytes"], 20 * 500 * 8)
        self.assertRegex(self.result.stdout, r"(?s)MHz.*KiB of 400 KiB.*stir")
        self.assertEqual(device("--frames", 12, "--range", 9)["instructions"]["mean"] // 10_000,
                         early["instructions"]["worst"] // 10_000)
        too_little = early["peak_ram_bytes"] // 1024 + 20
        self.assertIn("out of memory", self.tool("bench", "game.p8", "--target", "cortex-m", "--frames", 21,
                                                 "--ram", too_little, code=1).stderr)

    def test_the_example_builds_with_gcc(self) -> None:
        self.tool("emit", CART, "-o", "cart")
        self.call("cmake", "-G", "Ninja", "-S", FIRMWARE, "-B", "out", "--toolchain", "qemu/toolchain.cmake",
                  f"-DCART_DIR={self.folder / 'cart'}", "-DCART_NAME=workout", "-DRAM_KIB=8192")
        self.call("cmake", "--build", "out")
        self.assert_imports_only("out/cart/libworkout_cart.a", f"{C_LIBRARY}|{ARITHMETIC}")
        self.assert_emulates_desktop(*QEMU_BOARD, "-append", "--remote", "-kernel", "out/firmware")


class RiscV(DeviceTest):
    def test_the_emitted_project_plays_as_the_desktop_does(self) -> None:
        # Debian has no C++ headers for this compiler, but those for Arm are portable.
        (cpp,) = (HEADERS / "c++").iterdir()
        machine = ["-march=rv32imac", "-mabi=ilp32"]
        flags = [*machine, f"-isystem{cpp}", f"-isystem{cpp}/arm-none-eabi", f"-idirafter{HEADERS}"]
        self.tool("emit", CART, "-o", "cart")
        self.call("cmake", "-G", "Ninja", "-S", "cart", "-B", "out", "-DCMAKE_SYSTEM_NAME=Generic",
                  "-DCMAKE_CXX_COMPILER=riscv64-unknown-elf-g++", f"-DCMAKE_CXX_FLAGS={' '.join(flags)}",
                  "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", "-DCARTWRIGHT_PLAYER=OFF")
        self.call("cmake", "--build", "out")
        self.assert_imports_only("out/libworkout_cart.a", f"{C_LIBRARY}|{ARITHMETIC}")
        self.call("riscv64-unknown-elf-gcc", *machine, *USER_HOST, "out/libworkout_cart.a", "-nostdlib", "-lgcc",
                  "-Wl,--entry=start,--no-relax", "-o", "program")
        self.assert_emulates_desktop("qemu-riscv32", "program", "--remote")


class Ios(DeviceTest):
    def test_the_framework_plays_as_the_desktop_does(self) -> None:
        self.tool("build", CART, "--target", "ios", "-o", "game.zip")
        with zipfile.ZipFile(self.folder / "game.zip") as archive:
            archive.extractall(self.folder)
        framework = self.folder / "Cartwright.xcframework"
        libraries = {}
        for entry in plistlib.loads((framework / "Info.plist").read_bytes())["AvailableLibraries"]:
            folder = framework / entry["LibraryIdentifier"]
            libraries[entry.get("SupportedPlatformVariant", "device")] = folder / entry["LibraryPath"]
            self.write("app.m", "@import Cartwright;\nuint32_t (*tick)(void) = cw_tick;")
            self.call("clang-19", "--target=arm64-apple-ios14.0", "-ffreestanding", "-nostdlibinc", "-fmodules",
                      "-fmodules-cache-path=modules", "-I", folder / entry["HeadersPath"], "-fsyntax-only", "app.m")
        self.assertEqual(libraries["device"].parent.name, "ios-arm64")

        for variant, suffix in (("device", ""), ("simulator", "-simulator")):
            with self.subTest(variant):
                self.assert_imports_only(libraries[variant], f"_({C_LIBRARY}|bzero|malloc|free)")
                code = self.call("llvm-objdump-19", "--disassemble", libraries[variant]).stdout
                self.assertEqual(re.findall(r".*\b[wx]18\b.*", code), [])
                self.load(libraries[variant], suffix)
                self.assert_emulates_desktop("qemu-aarch64", "program", "--remote")

    def load(self, library: Path, suffix: str) -> None:
        """The linker refuses objects that were made for the other kind of iOS."""
        self.call("clang-19", f"--target=arm64-apple-ios14.0{suffix}", "-nostdlibinc", "-fno-stack-protector",
                  "-c", *USER_HOST)
        self.call("ld64.lld-19", "-arch", "arm64", "-platform_version", f"ios{suffix}", "14.0", "14.0",
                  "-fatal_warnings", "-no_fixup_chains", "-e", "_start", "-exported_symbol", "_start",
                  "main.o", "board.o", "chip.o", library, "-o", "app")
        program = (self.folder / "app").read_bytes()
        self.assertNotIn(b"__mod_init_func", program, "this loader runs no constructors")
        (self.folder / "program").write_bytes(as_elf(program))
        (self.folder / "program").chmod(0o755)
