"""Which carts are compiled in beside the first."""

import re

from workspace import PROJECT, Workspace, p8


class Companions(Workspace):
    def bundled(self, code: str, *options: str) -> dict[str, bool]:
        """Each other cart's name, and whether it has code."""
        self.write("carts/main.p8", p8(code))
        source = self.tool("emit", "-O0", "carts/main.p8", "-o", "-", *options).stdout
        table = source[source.index("kCarts[]"):]
        carts = re.findall(r'\{"([^"]+)",.*?(nullptr|::chunk)\}', table, re.DOTALL)
        self.assertEqual(carts[0], ("main.p8", "::chunk"))
        return {name: code != "nullptr" for name, code in carts[1:]}

    def test_each_way_of_naming_a_cart(self) -> None:
        self.write("carts/Next.p8", p8("x=1"))
        for code in ('load"next"', 'load"NEXT.P8"', 'load"./next.p8"', 'load"#next"',
                     'go=load name="next" go(name)', 'exec"cls;1,load;next.p8"'):
            with self.subTest(code):
                self.assertEqual(self.bundled(code), {"Next.p8": True})

    def test_a_string_alone_brings_nothing_in(self) -> None:
        self.write("carts/next.p8", p8("x=1"))
        for code in ('print"next"', 'reload(0,0,1) print"next.p8"', 'load"other" print"the next"'):
            with self.subTest(code):
                self.assertEqual(self.bundled(code), {})

    def test_reload_needs_no_code(self) -> None:
        for name in ("art", "level_1", "level_2", "level_editor"):
            self.write(f"carts/{name}.p8", p8("not lua\n#include gone.lua"))
        self.assertEqual(self.bundled('reload(0,0,1,"art.p8") print"level_1"'), {"art.p8": False})
        self.assertEqual(self.bundled('reload(0,0,1,"level_"..n..".p8")'),
                         {"level_1.p8": False, "level_2.p8": False})

    def test_only_with_reaches_outside_the_folder(self) -> None:
        outside = self.write("outside.p8", p8("x=1"))
        code = f'load"../outside.p8" load"{outside}"'
        self.assertEqual(self.bundled(code), {})
        self.assertEqual(self.bundled(code, "--with", "outside.p8"), {"../outside.p8": True})

    def test_a_faulty_cart_is_an_error_only_if_asked_for(self) -> None:
        self.write("main.p8", p8('if (@0>0) load"draft"\nprinth(1)'))
        self.write("draft.p8", p8("x="))
        result = self.tool("run", "-O0", "main.p8", "--headless")
        self.assertEqual(result.stdout, "1\n")
        self.assertRegex(result.stderr, r"warning: .*draft\.p8:\d+:")
        self.tool("build", "main.p8", "--with", "draft.p8", code=1)

    def test_a_word_that_happens_to_name_a_faulty_cart_is_no_warning(self) -> None:
        self.write("main.p8", p8('load(stat(6)) print"ui" go"draft.p8"'))
        self.write("ui.p8", p8("#include gone.lua"))
        self.write("draft.p8", p8("x="))
        warnings = self.tool("emit", "-O0", "main.p8", "-o", "-").stderr
        self.assertEqual(re.findall(r"cannot load (\S+)", warnings), ["draft.p8"])

    def test_a_game_plays_through_its_carts(self) -> None:
        self.write("title.p8", p8('printh("title "..stat(6)) if (stat(6)=="") load"levels/one"'))
        self.write("levels/one.p8", p8('reload(0,0,1,"art.p8") load("title",nil,tostr(@0))'))
        self.write("art.p8", p8("", "__gfx__\n70\n"))
        self.assertEqual(self.play("title.p8"), "title \ntitle 7\n")

    def test_names_that_are_not_plain(self) -> None:
        self.write("Étapes/niveau é.p8", p8('printh"accents" load"#part-7"'))
        self.write("part.p8", p8('printh"revision" load"LEVELS\\\\あ"'))
        self.write("levels/あ.p8", p8('printh(#stat(6)) if (stat(6)=="") load("あ",nil,chr(peek(0,2000)))'))
        self.write("main.p8", p8('load"Étapes/niveau é.p8"'))
        self.assertEqual(self.play("main.p8"), "accents\nrevision\n0\n1024\n")

    def test_build_lists_what_it_found_and_what_it_did_not(self) -> None:
        self.write("main.p8", p8('load"1" load"#gone-2" reload(0,0,1,"art.p8")'))
        for name in ("1.p8", "art.p8"):
            self.write(name, p8(""))
        for options, report in [
            ([], "compiled in: 1.p8, art.p8 (data only)\nnot found: #gone-2"),
            (["--no-search", "--with", "1.p8"], "compiled in: 1.p8\nnot found: #gone-2, art.p8"),
        ]:
            self.assertEqual(self.tool("build", "-O0", "main.p8", *options).stderr,
                             report + " (--with adds a cart)\n")

    def test_a_program_does_not_say_where_its_sources_were(self) -> None:
        main = self.write("private/main.p8", p8('#include lib/f.lua\nf() load"other"'))
        self.write("private/lib/f.lua", "function f() missing() end")
        other = self.write("private/other.p8", p8("f()"))
        self.tool("build", "-O0", main, "--with", other)
        program = (self.folder / "main").read_bytes()
        for folder in (self.folder, PROJECT):
            self.assertNotIn(f"{folder}/".encode(), program)
        self.assertRegex(self.call("./main", "--headless", code=1).stderr, r"^lib/f\.lua:1: ")
