"""The cache saves time, and nothing that happens to it changes a result."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workspace import Workspace, p8


class Cache(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("game.p8", p8("#include lib.lua\nprinth(x)"))
        self.write("lib.lua", "x=1")

    def entries(self) -> dict[Path, int]:
        """Each entry's inode, which changes when it is written again."""
        return {path: path.stat().st_ino for path in (self.cache_home / "cartwright").iterdir()}

    def test_a_second_run_writes_nothing(self) -> None:
        self.play("game.p8")
        before = self.entries()
        self.assertTrue(before)
        self.assertEqual(self.play("game.p8"), "1\n")
        self.assertEqual(self.entries(), before)

    def test_is_keyed_on_includes_and_options(self) -> None:
        self.play("game.p8")
        self.write("lib.lua", "x=2")
        self.assertEqual(self.play("game.p8"), "2\n")
        programs = set()
        for options in (["-O0"], ["-O2"], ["-O0", "-g"], ["-O0", "--cpu", "console"]):
            self.tool("build", "game.p8", *options)
            programs.add((self.folder / "game").read_bytes())
        self.assertEqual(len(programs), 4)

    def test_an_edit_to_a_large_cart_compiles_only_a_part_of_it(self) -> None:
        functions = [f"function f{n}(t)\n" + f" if (t.x>{n}) t.y+=t.x\n" * 20 + "end" for n in range(60)]
        calls = "".join(f"f{n}(p) " for n in range(60))
        game = "\n".join(functions) + f"\np={{x=3,y=0}} {calls} printh(p.y)\nf59(nil)"

        def new_entries_and_outcome(code: str) -> tuple[int, str]:
            before = set(self.entries())
            self.write("large.p8", p8(code))
            result = self.tool("run", "-O0", "--headless", "large.p8", code=1)
            return len(set(self.entries()) - before), result.stdout + result.stderr

        self.play("game.p8")
        cold, outcome = new_entries_and_outcome(game)
        self.assertGreaterEqual(cold, 7)
        self.assertRegex(outcome, r"180\n(.|\n)*large.p8:1303")
        edited, outcome = new_entries_and_outcome(game.replace("function f1(t)", "function f1(t)\n t.y+=1"))
        self.assertEqual(edited, 3)  # The part, the data and the program.
        self.assertRegex(outcome, r"181\n(.|\n)*large.p8:1304")

    def test_damaged_entries_are_made_again(self) -> None:
        self.play("game.p8")
        for damage in (lambda data: b"", lambda data: data[:-1], lambda data: data[::-1]):
            sound = {path: path.read_bytes() for path in self.entries()}
            for path, data in sound.items():
                path.write_bytes(damage(data))
            self.assertEqual(self.play("game.p8"), "1\n")
            self.assertEqual({path: path.read_bytes() for path in self.entries()}, sound)

    def test_is_not_needed(self) -> None:
        self.environment["XDG_CACHE_HOME"] = str(self.write("a-file", ""))
        self.assertEqual(self.play("game.p8"), "1\n")

    def test_stays_within_its_limit(self) -> None:
        self.play("game.p8")
        oldest = set(self.entries())
        limit_mib = sum(path.stat().st_size for path in oldest) // 2**20 + 1
        self.environment["CARTWRIGHT_CACHE_MIB"] = str(limit_mib)
        for value in range(2, 6):
            self.write("lib.lua", f"x={value}")
            self.assertEqual(self.play("game.p8"), f"{value}\n")
        self.assertLessEqual(sum(path.stat().st_size for path in self.entries()), limit_mib << 20)
        self.assertTrue(self.entries())
        self.assertFalse(oldest & set(self.entries()))

    def test_a_limit_that_is_no_number_is_ignored_with_a_warning(self) -> None:
        self.environment["CARTWRIGHT_CACHE_MIB"] = "2G"
        self.assertEqual(self.tool("build", "-O0", "game.p8").stderr.count("CARTWRIGHT_CACHE_MIB"), 1)
        self.assertTrue(self.entries())

    def test_builds_may_share_the_cache_and_the_output(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: self.tool("build", "-O0", "game.p8"), range(4)))
        self.assertEqual(self.call("./game", "--headless").stdout, "1\n")
        self.assertEqual(self.files(), {"game.p8", "lib.lua", "game"})
