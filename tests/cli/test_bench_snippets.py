"""`cartwright bench --snippet`. Nothing here depends on how long anything takes."""

import json
from typing import Any

from workspace import Workspace, p8

PASSES = 1000


class Snippets(Workspace):
    def costs(self, *arguments: object) -> list[dict[str, Any]]:
        self.result = self.tool("bench", *arguments, "--json", "out.json")
        return json.loads((self.folder / "out.json").read_text(encoding="utf-8"))["snippets"]

    def test_cycles_are_what_stat_reads_around_a_plain_loop(self) -> None:
        setup = "x=5 local t,n={1,2,3},0 local function bump() n+=1 end"
        codes = ["y=x\\2", "y=flr(x/2)", "local sum=0 for v in all(t) do sum+=v end", "sqrt(x) -- unused",
                 "bump()", "if (x>9) goto done\n?'⬅️'\n::done::", "local s='' s..=x printh(#t,unpack{'@clip'})", ""]
        costs = self.costs("--setup", setup, "--verify", "--snippet", *codes)
        self.assertEqual([cost["code"] for cost in costs], codes)
        self.assertEqual([cost["tokens"] for cost in costs[:2]], [5, 7])
        self.assertEqual(costs[3]["builtin_cycles"], 30)
        self.assertRegex(self.result.stdout, r"\n +6 +0 +\S+ .s +\S+ .s +5  y=x\\2\n")

        loops = "".join(f"flip() for i=1,{PASSES} do\n{code}\nend printh(tostr(stat(1),2))\n" for code in codes)
        self.write("plain.lua", f"{setup}\n{loops}")
        readings = [int(line) * 279_620 / 65536 / PASSES for line in self.play("plain.lua").split()]
        for cost, reading in zip(costs, readings, strict=True):
            self.assertAlmostEqual(cost["cycles"], reading - readings[-1], delta=0.02, msg=cost["code"])

    def test_a_cart_is_in_scope_once_it_has_started(self) -> None:
        self.write("game.p8", p8("local size=3 function _init() flip() rows=4 end function poke2() end\n"
                                 "function walk() for i=1,rows*size do end end function _update() oops() end"))
        walk, more = self.costs("game.p8", "--cycles-only", "--snippet", "walk()", "--snippet", "walk() walk()")
        self.assertEqual((walk["cycles"], more["cycles"], walk["native_ns"]), (42, 84, 0))

    def test_faults(self) -> None:
        def fails(code: int, *arguments: str) -> str:
            return self.tool("bench", "--cycles-only", *arguments, code=code).stderr

        self.assertIn("snippet 2:1:", fails(1, "--snippet", "x=1", "x=1 end"))
        self.assertIn("--setup:2:", fails(1, "--snippet", "x=1", "--setup", "y=1\nbreak"))
        self.assertIn("nothing to return from", fails(1, "--snippet", "return 1"))
        self.assertIn("snippet 1:1: runtime error", fails(1, "--snippet", "x+=1"))
        self.assertIn("may not flip", fails(1, "--snippet", "if (not done) flip()"))
        self.assertIn("must finish", fails(1, "--snippet", "x=1", "--setup", "::_:: flip() goto _"))
        self.assertIn("--snippet", fails(2, "--setup", "x=1"))
        self.assertIn("--html", fails(2, "--snippet", "x=1", "--html", "page"))
