"""`cartwright check`, end to end. tests/unit/check has the cases for each kind of warning."""

import random
import string

from workspace import PROJECT, Workspace, p8


class Sizes(Workspace):
    def test_counts_against_the_limits(self) -> None:
        self.write("game.lua", "x=1+2")
        self.assertEqual(self.tool("check", "--strict", "game.lua").stdout,
                         "game.lua: 5/8192 tokens, 5/65535 characters\n"
                         "game.lua: 15/15616 bytes compressed\n")

    def test_only_strict_fails_a_large_cart(self) -> None:
        self.write("game.p8", p8("x=1\n" * 2731))
        self.assertIn("8193/8192 tokens (1 over)", self.tool("check", "game.p8").stdout)
        self.assertIn("game.p8: error: ", self.tool("check", "game.p8", "--strict", code=1).stderr)

    def test_goes_on_after_a_fault(self) -> None:
        self.write("bad.p8", p8("x="))
        self.write("good.p8", p8("x=1"))
        self.assertIn("good.p8: 3/", self.tool("check", "bad.p8", "good.p8", code=1).stdout)
        self.tool("check", "missing.p8", "bad.p8", code=2)

    def test_strict_passes_a_cart_that_only_a_png_could_not_hold(self) -> None:
        noise = "".join(random.Random(1).choices(string.ascii_letters, k=30000))
        self.write("game.p8", p8(f"x='{noise}'"))
        self.assertRegex(self.tool("check", "--strict", "game.p8").stdout,
                         r"/15616 bytes compressed \(\d+ over\)")

    def test_gives_no_compressed_size_past_the_character_limit(self) -> None:
        self.write("game.p8", p8("--" + "x" * 65535))
        self.assertNotIn("compressed", self.tool("check", "game.p8").stdout)


class Warnings(Workspace):
    def test_go_to_standard_error_and_fail_only_on_request(self) -> None:
        self.write("game.p8", p8("score=0\nprint(scoer)"))
        result = self.tool("check", "--strict", "game.p8")
        self.assertEqual(result.stderr,
                         "game.p8:5:7: warning: global 'scoer' is never set; "
                         "did you mean 'score'?\n"
                         "    5 | print(scoer)\n"
                         "      |       ^\n")
        self.assertEqual(self.tool("check", "--warnings-as-errors", "game.p8", code=1).stdout,
                         result.stdout)

    def test_name_an_included_file_and_spare_its_functions(self) -> None:
        self.write("game.p8", p8("#include tools.lua"))
        self.write("tools.lua", "function spare() spare_part() end\nprint(lives)")
        errors = self.tool("check", "game.p8").stderr
        self.assertRegex(errors, r"^tools.lua:2:7: warning: global 'lives'")
        self.assertNotIn("spare", errors)

    def test_look_for_the_carts_that_are_loaded(self) -> None:
        self.write("game/one.p8", p8("load('Two')\n\nload('three')"))
        self.write("game/two.p8", p8("print(lives)"))
        errors = self.tool("check", "game/one.p8").stderr
        self.assertRegex(errors, r"^game/one.p8:6:6: warning: load\(\) will not find 'three'")
        self.assertEqual(errors.count("warning"), 1)

    def test_allow_for_a_game_that_starts_in_the_folder_above(self) -> None:
        self.write("menu.p8", p8(""))
        self.write("levels/one.p8", p8("load('../menu')\n\nload('levels/one.p8')"))
        self.assertEqual(self.tool("check", "levels/one.p8").stderr, "")

    def test_come_even_if_inference_gives_up(self) -> None:
        names = [f"a{number}" for number in range(4500)]
        declarations = "".join(f"local {name}=rnd() if ({name}>1) cls()\n" for name in names)
        reads = "".join(f"print({name})\n" for name in names)
        self.write("game.lua", declarations + reads + "hero={size=1} jump(hero.szie)")
        errors = self.tool("check", "game.lua").stderr
        self.assertIn("game.lua: note: type inference gave up", errors)
        self.assertIn("global 'jump' is never set", errors)
        self.assertIn("no table has a field 'szie'; did you mean 'size'?", errors)

    def test_read_standard_input(self) -> None:
        self.assertIn(":1:1: warning: ", self.tool("check", "-", stdin="jump()").stderr)

    def test_find_slips_planted_in_molehill(self) -> None:
        code = (PROJECT / "examples/molehill.p8").read_text(encoding="utf-8")
        code = code.replace("score>best", "socre>best").replace("sound.hurt", "sound.hrut")
        self.write("game.p8", code)
        errors = self.tool("check", "game.p8").stderr
        self.assertIn("global 'socre' is never set; did you mean 'score'?", errors)
        self.assertIn("no table has a field 'hrut'; did you mean 'hurt'?", errors)
        self.assertEqual(errors.count("warning"), 2)

    def test_have_nothing_to_say_of_the_examples(self) -> None:
        carts = sorted((PROJECT / "examples").rglob("*.p8"))
        self.assertEqual(self.tool("check", "--warnings-as-errors", *carts).stderr, "")
