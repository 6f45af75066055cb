"""Whatever a cart calls things, its C++ compiles; and it is laid out to be read."""

import re

from workspace import PROJECT, Workspace, p8

LUA_KEYWORDS = set(
    "and break do else elseif end false for function goto if in local nil not or repeat return then "
    "true until while".split()
)
# Between them, these use every part of the emitter.
CARTS = ["control.lua", "inlined.lua", "shortcuts.lua", "order.lua", "functions.lua"]


class Names(Workspace):
    def words_of_the_emitter(self) -> set[str]:
        """Every lower-case word in the strings of the emitter's source."""
        source = "".join(path.read_text() for path in (PROJECT / "compiler/emit").glob("*.cpp"))
        source = re.sub(r"(?m)^#include.*|^\s*//.*", "", source)
        strings = " ".join(re.findall(r'"((?:\\.|[^"\\\n])*)"', source))
        return set(re.findall(r"\b[a-z][a-z0-9_]*\b", re.sub(r"\\.", " ", strings)))

    def macros(self) -> set[str]:
        defined = self.call("clang++-19", "-std=gnu++20", "-I", PROJECT, "-dM", "-E", "-x", "c++",
                            PROJECT / "stdlib/prelude.h").stdout
        return set(re.findall(r"#define ([a-z][a-z0-9_]*)\b", defined))

    def test_no_name_of_a_cart_hides_one_that_its_code_needs(self) -> None:
        words = sorted((self.words_of_the_emitter() | self.macros()) - LUA_KEYWORDS)
        self.assertTrue({"charge", "checked_table", "class", "errno"} <= set(words))
        # Each word names a function, a parameter, a global and a field. A function's name is in
        # scope in every other function, those of the carts too.
        code = "F,T,N={},{},0\n"
        for word in words:
            code += f"do local function {word}({word}) return {word}+T.{word} end F[#F+1]={word} end\n"
            code += f"do local {word}=@0 F[#F+1]=function() {word}+=1 return {word} end end T.{word}=1\n"
        for name in CARTS:
            text = re.sub(r"#include.*", "", (PROJECT / "tests/carts/language" / name).read_text())
            code += f"if @0>0 then (function(...)\n{text}\nend)() end\n"
        self.write("names.p8", p8(code + "for f in all(F) do N+=f(1) end printh(N)"))
        self.tool("emit", "names.p8", "-o", "names.cpp")
        self.assertIn(" body::charge_(", (self.folder / "names.cpp").read_text())
        self.call("clang++-19", "-std=gnu++20", "-I", PROJECT, "-fsyntax-only", "-w", "names.cpp")


class Layout(Workspace):
    def test_the_example_games_code_keeps_within_the_margin(self) -> None:
        lines = self.tool("emit", PROJECT / "examples/molehill.p8", "-o", "-").stdout.splitlines()
        code = [line for line in lines if not line.lstrip().startswith("//")]
        self.assertGreater(len(code), 1000)
        self.assertEqual([line for line in code if len(line) > 100 or line.endswith(" ")], [])
