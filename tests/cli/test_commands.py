"""Arguments, outputs, messages and exit codes."""

import os
import stat
import subprocess

from workspace import Workspace, p8


class Build(Workspace):
    def test_names_the_program_after_the_cart(self) -> None:
        self.write("carts/Game.P8", p8("printh(6*7)"))
        result = self.tool("build", "carts/Game.P8")
        self.assertEqual(result.stdout + result.stderr, "")
        self.assertEqual(self.files(), {"carts", "Game"})
        self.assertEqual(self.call("./Game", "--headless").stdout, "42\n")

    def test_takes_any_name_as_text(self) -> None:
        name = "-l'été \"2\" %%% $(x) *??= \\"
        self.write(f"100%/{name}.p8", p8("printh(1)"))
        self.tool("build", "-O0", "-g", f"100%/{name}.p8", "-o", f"100%/{name}")
        self.assertEqual(self.call(f"100%/{name}", "--headless").stdout, "1\n")

    def test_options_become_the_programs_defaults(self) -> None:
        self.write("game.p8", p8("t={} for i=1,200 do t[i]={peek(0,4096)} end printh(#t)"))
        self.tool("build", "-O0", "game.p8", "--memory", 2)
        self.assertIn("out of memory", self.call("./game", "--headless", code=1).stderr)
        self.assertEqual(self.call("./game", "--headless", "--memory", 64).stdout, "200\n")

    def test_a_picture_becomes_the_first_screen(self) -> None:
        self.write("paint.p8", p8("pset(3,4,9) flip()"))
        self.play("paint.p8", "--screenshot", "shot.png")
        self.write("game.p8", p8("printh(pget(3,4))"))
        self.tool("build", "-O0", "game.p8", "--screen", "shot.png")
        (self.folder / "shot.png").unlink()
        self.assertEqual(self.call("./game", "--headless").stdout, "9\n")

    def test_a_faulty_cart_keeps_the_old_output(self) -> None:
        self.write("game.p8", p8("x=1\nx=)"))
        old = self.write("game", "the last good build")
        self.assertRegex(self.tool("build", "game.p8", code=1).stderr, r"^game\.p8:5:3: error: ")
        self.assertEqual(old.read_text(), "the last good build")

    def test_a_full_disk_keeps_the_old_output(self) -> None:
        self.write("game.p8", p8("x=1"))
        old = self.write("game", "the last good build")
        self.tool("build", "-O0", "game.p8", room=4096, code=2)
        self.play("game.p8")
        result = self.tool("build", "-O0", "game.p8", room=4096, code=2)
        self.assertIn("cannot write ./game", result.stderr)
        self.assertEqual(old.read_text(), "the last good build")
        self.assertEqual(self.files(), {"game.p8", "game"})

    def test_needs_no_temporary_folder(self) -> None:
        self.environment["TMPDIR"] = str(self.write("a-file", ""))
        self.write("game.p8", p8("printh(1)"))
        self.assertEqual(self.play("game.p8"), "1\n")

    def test_clears_away_only_long_abandoned_scratch_folders(self) -> None:
        self.environment["TMPDIR"] = str(self.folder)
        self.write("game.p8", p8("x=1"))
        self.write("cartwright-scratch-in-use/file", "")
        for name in ("cartwright-scratch-abandoned", "cartwright-checkout"):
            os.utime(self.write(f"{name}/file", "").parent, (0, 0))
        self.tool("bench", "-O0", "game.p8")
        self.assertEqual(self.files(), {"game.p8", "cartwright-scratch-in-use", "cartwright-checkout"})

    def test_never_overwrites_its_inputs(self) -> None:
        self.write("game", p8("#include lib.lua"))
        library = self.write("lib.lua", "x=1")
        self.assertIn("overwrite game", self.tool("build", "game", code=2).stderr)
        self.tool("build", "game", "-o", "lib.lua", code=2)
        self.tool("run", "game", "--headless", "--hashes", "lib.lua", code=2)
        self.tool("bench", "game", "--screenshot", "lib.lua", code=2)
        self.assertEqual(library.read_text(), "x=1")

    def test_writes_through_a_link_and_into_a_pipe(self) -> None:
        self.write("game.p8", p8("x=1"))
        target = self.write("target", "old")
        (self.folder / "link").symlink_to(target)
        self.tool("build", "-O0", "game.p8", "-o", "link")
        self.assertEqual(target.read_bytes()[:4], b"\x7fELF")

        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen(["timeout", "60", "cmp", pipe, target]) as comparison:
            self.tool("build", "-O0", "game.p8", "-o", "pipe")
        self.assertEqual(comparison.returncode, 0)
        self.assertTrue(stat.S_ISFIFO(pipe.stat().st_mode))


class Run(Workspace):
    def test_reads_standard_input(self) -> None:
        self.assertEqual(self.tool("run", "-", "--headless", stdin="printh(1+1)").stdout, "2\n")
        self.assertEqual(self.files(), set())

    def test_passes_player_options_on_from_either_side(self) -> None:
        self.write("game.p8", p8("function _draw() printh('<'..stat(6)..'>') end"))
        for text in ("--frames", "", "[a,b] c"):
            result = self.tool("run", "--param", text, "-O0", "game.p8", "--frames=2", "--headless")
            self.assertEqual(result.stdout, f"<{text}>\n" * 2)

    def test_a_runtime_error_is_the_carts_fault(self) -> None:
        self.write("game.p8", p8("printh(1)\nundefined()"))
        result = self.tool("run", "-O0", "game.p8", "--headless", code=1)
        self.assertEqual(result.stdout, "1\n")
        self.assertRegex(result.stderr, r"^game\.p8:5: runtime error: ")


class Emit(Workspace):
    def test_writes_one_file_or_standard_output(self) -> None:
        self.write("game.p8", p8("function wobble() end wobble()"))
        self.tool("emit", "game.p8", "-o", "game.cpp")
        printed = self.tool("emit", "game.p8", "-o", "-").stdout
        self.assertIn("wobble", printed)
        self.assertEqual((self.folder / "game.cpp").read_text(), printed)

    def test_refuses_a_folder_that_it_did_not_write(self) -> None:
        self.write("game.p8", p8("x=1"))
        mine = self.write("out/CMakeLists.txt", "mine")
        self.assertIn("out is not empty", self.tool("emit", "game.p8", "-o", "out", code=2).stderr)
        self.assertEqual(list(mine.parent.iterdir()), [mine])
        self.assertEqual(mine.read_text(), "mine")

    def test_refreshes_its_own_folder(self) -> None:
        self.write("game.p8", p8("before=1"))
        self.tool("emit", "-O0", "game.p8", "-o", "out")
        mine = self.write("out/notes.txt", "mine")
        stale = self.write("out/cartwright/stdlib/retired.cpp", "")
        unchanged = self.folder / "out/cartwright/stdlib/prelude.h"
        written = unchanged.stat().st_mtime_ns

        self.write("game.p8", p8("afterwards=1"))
        self.tool("emit", "-O0", "game.p8", "-o", "out")
        self.assertIn("afterwards", (self.folder / "out/cart.cpp").read_text())
        self.assertTrue(mine.exists())
        self.assertFalse(stale.exists())
        self.assertEqual(unchanged.stat().st_mtime_ns, written)

    def test_a_full_disk_leaves_the_project_as_it_was(self) -> None:
        self.write("game.p8", p8("x=1"))
        self.tool("emit", "-O0", "game.p8", "-o", "out", room=4096, code=2)
        self.assertEqual(self.files(), {"game.p8"})

        self.tool("emit", "-O0", "game.p8", "-o", "out")
        self.write("other.p8", p8("x=2"))
        self.tool("emit", "-O0", "other.p8", "-o", "out", room=4096, code=2)
        self.assertIn("game_cart", (self.folder / "out/CMakeLists.txt").read_text())

    def test_wraps_long_lines(self) -> None:
        self.write("game.p8", p8("function wobble(a) return a*a+a*a+a*a+a*a+a*a end printh(wobble(@0))"))
        printed = self.tool("emit", "-O0", "game.p8", "-o", "-").stdout
        self.assertLessEqual(max(map(len, printed.splitlines())), 100)


class Arguments(Workspace):
    def test_dump_prints_a_stage_and_builds_nothing(self) -> None:
        self.write("game.p8", p8("function wobble() end wobble()"))
        ast, ir = (self.tool("build", "game.p8", "--dump", stage).stdout for stage in ("ast", "ir"))
        self.assertIn("wobble", ast)
        self.assertIn("wobble", ir)
        self.assertNotEqual(ast, ir)
        self.assertEqual(self.files(), {"game.p8"})

    def test_the_ir_can_be_seen_after_each_listed_pass(self) -> None:
        self.write("game.p8", p8("for x in all{1} do printh(x) end"))
        passes = [line.split()[0] for line in self.tool("build", "--dump", "passes").stdout.splitlines()]
        self.assertEqual(len(passes), len(set(passes)))
        after = [self.tool("emit", "game.p8", "--dump-after", name).stdout for name in passes]
        has_step = ["all_step" in ir for ir in after]
        self.assertEqual(passes[has_step.index(True)], "iterators")
        self.assertEqual(after[-1], self.tool("emit", "game.p8", "--dump", "ir").stdout)

    def test_a_bad_call_exits_2_and_names_the_cause(self) -> None:
        self.write("game.p8", p8("x=1"))
        self.write("a-file", "")
        for cause, arguments in {
            "CART": ["build"],
            "no pass called folding": ["build", "game.p8", "--dump-after", "folding"],
            "missing.p8": ["run", "missing.p8"],
            "other.p8": ["run", "game.p8", "--with", "other.p8"],
            "--wrong": ["run", "game.p8", "--wrong"],
            "--frames": ["run", "game.p8", "--frames", "many"],
            "-O": ["build", "game.p8", "-O3"],
            "amiga": ["build", "game.p8", "--target", "amiga"],
            "gone.png": ["build", "game.p8", "--screen", "gone.png"],
            "a-file/game": ["build", "-O0", "game.p8", "-o", "a-file/game"],
            "--output": ["emit", "game.p8"],
        }.items():
            with self.subTest(cause):
                result = self.tool(*arguments, code=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_help_lists_the_player_options(self) -> None:
        self.assertIn("--headless", self.tool("run", "--help").stdout)


class NoCommand(Workspace):
    def test_help_is_a_command(self) -> None:
        self.assertEqual(self.tool("help").stdout, self.tool("--help").stdout)
        self.assertIn("--target", self.tool("help", "build").stdout)
        self.assertIn("Subcommands:", self.tool(code=2).stderr)

    def test_anything_else_is_told_what_to_type(self) -> None:
        for words, advice in [(["game.p8"], "cartwright run game.p8"),
                              (["--headless", "game.p8.png"], "cartwright run game.p8.png"),
                              (["biuld", "game.p8"], "Did you mean 'build'?"),
                              (["compile"], "The commands are: help, build, run")]:
            with self.subTest(words):
                self.assertIn(advice, self.tool(*words, code=2).stderr)
