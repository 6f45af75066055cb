"""`cartwright bench`. Nothing here depends on how long anything takes."""

import json
import re
from typing import Any

from workspace import PROJECT, Workspace, p8

Json = Any

BUDGET = 279_620

# Its code starts on line 4.
GAME = """\
#include lib.lua
function _init() things={1,2,3} worker=cocreate(work) end
function _update()
 for i=1,2000 do
  hot=i*i%7
 end
 for thing in all(things) do warm=fib(5) end
 foreach(things,function(thing) sum=vec+thing end)
 coresume(worker)
 coresume(cocreate(function() local n=1+hot*hot return n.x.y end))
end
function _draw()
 cls()
 coresume(worker)
 printh(tostr(stat(1),true))
end"""

LIBRARY = """\
function fib(n)
 if n<2 then return n end
 return fib(n-1)+fib(n-2)
end
function step() for i=1,100 do rnd() end end
function hop() return step() end
function work() while true do hop() yield() end end
vec=setmetatable({},{__add=function(a,b) return b*2 end})
"""


def named(profile: Json, name: str) -> Json:
    return next(each for each in profile["functions"] if each["name"] == name)


def advice(profile: Json, line: int) -> dict[str, str]:
    item = next(each for each in profile["lines"] if each["line"] == line)
    return {remark["kind"]: remark["text"] for remark in item["advice"]}


class BenchTest(Workspace):
    def bench(self, *arguments: object, code: int = 0) -> Json:
        """The JSON report, whose parts must add up."""
        self.result = self.tool("bench", "--json", "out.json", *arguments, code=code)
        profile = json.loads((self.folder / "out.json").read_text(encoding="utf-8"))
        self.assertEqual(profile["version"], 1)
        for kind in "functions", "loops", "lines":
            cycles = [item["cycles"] for item in profile[kind]]
            self.assertEqual(cycles, sorted(cycles, reverse=True))
            if kind != "loops" and "--filter" not in arguments:
                self.assertEqual(sum(cycles), profile["totals"]["cycles"])
        self.assertEqual(sum(frame["cycles"] for frame in profile["frames"]["each"]),
                         profile["totals"]["cycles"])
        self.assertTrue(profile["totals"]["builds_agree"])
        return profile

    def bench_code(self, code: str, *arguments: object) -> Json:
        self.write("a.lua", code)
        return self.bench("a.lua", "-O0", *arguments)

    def count_code(self, code: str, *arguments: object) -> Json:
        self.write("a.lua", code)
        return self.bench("a.lua", "--cycles-only", *arguments)


class Profiles(BenchTest):
    def test_a_callback_game_with_coroutines_and_an_include(self) -> None:
        self.write("lib.lua", LIBRARY)
        self.write("game.p8", p8(GAME))
        profile = self.bench("game.p8", "--frames", 10, "--folded", "out.folded")

        loop, line = profile["loops"][0], profile["lines"][0]
        self.assertEqual((loop["file"], loop["line"], loop["iterations"]), ("game.p8", 7, 20_000))
        self.assertEqual((line["line"], line["runs"], line["cycles"]), (8, 20_000, 20_000 * 6))
        self.assertEqual(profile["functions"][0]["name"], "_update")
        self.assertEqual(named(profile, "fib")["calls"], 10 * 3 * 15)
        self.assertEqual(named(profile, "fib")["total_cycles"], named(profile, "fib")["cycles"])
        self.assertEqual(named(profile, "_draw")["builtin_cycles"], 10 * (2048 + 32))
        step = named(profile, "step")
        self.assertEqual((step["file"], step["line"], step["calls"]), ("lib.lua", 5, 20))
        self.assertEqual(step["builtin_cycles"], 20 * 100 * 8)

        # After stat(1), the frame has only a few calls and returns left to pay for.
        readings = [int(text.replace(".", ""), 16) for text in self.result.stderr.split()]
        self.assertEqual(len(readings), 10)
        for reading, frame in zip(readings, profile["frames"]["each"]):
            self.assertIn(frame["cycles"] - reading * BUDGET // 65536, range(24))
        self.assertEqual(self.result.stderr, self.play("game.p8", "--frames", 10))

        stacks = dict(line.rsplit(" ", 1) for line in
                      re.sub(r" \(\S+?\)", "", (self.folder / "out.folded").read_text()).splitlines())
        for resumer in "_update", "_draw":
            self.assertEqual(stacks[f"(main loop);{resumer};work;hop;step;(builtins)"], "8000")
        self.assertIn("(main loop);_update;fib", stacks)

        self.assertIn("hot=i*i%7", self.result.stdout)
        self.assertIn("model", self.result.stdout)
        self.assertNotIn("\033", self.result.stdout + self.result.stderr)
        self.assertLess(len(self.result.stdout.splitlines()), 40)

        narrowed = self.bench("game.p8", "--frames", 10, "--filter", "^fib$")
        self.assertEqual({item["function"] for item in narrowed["lines"]}, {"fib"})

    def test_a_tweetcart_that_drops_one_frame(self) -> None:
        self.write("a.lua", "n=0\n::_::n+=1\nif(n==4)for i=1,200do cls()end\nflip()goto _")
        for mode in "smooth", "console":
            profile = self.bench("a.lua", "-O0", "--frames", 8, "--cpu", mode, "--max-cpu", 150)
            frames = profile["frames"]
            self.assertEqual((frames["over_budget"], frames["dropped"]), (1, 1))
            self.assertAlmostEqual(frames["cpu_percent"]["worst"], 100 * 200 * 2054 / BUDGET, 1)
            self.assertEqual([(loop["kind"], loop["iterations"]) for loop in profile["loops"]],
                             [("for", 200), ("goto", frames["count"])])
        self.bench("a.lua", "-O0", "--frames", 8, "--max-cpu", 140, code=1)
        self.assertIn("frame 4 takes 146.9%", self.result.stderr)

    def test_a_cart_that_never_flips(self) -> None:
        profile = self.bench_code("::_::pset(rnd(128),rnd(128),7)goto _", "--frames", 3,
                                  "--max-cpu", 100)
        self.assertEqual([frame["kind"] for frame in profile["frames"]["each"]], ["unflipped"] * 3)
        self.assertEqual(profile["frames"]["dropped"], 0)
        loop = profile["loops"][0]
        self.assertEqual(loop["builtin_cycles"], loop["iterations"] * 2 * 8)
        self.assertAlmostEqual(loop["cycles"], 3 * BUDGET, delta=40)

    def test_600_frames_by_default_or_until_the_end(self) -> None:
        self.assertEqual(self.bench_code("function _draw() end")["frames"]["count"], 600)
        self.assertEqual(self.bench_code("flip() flip()")["frames"]["count"], 3)
        self.assertEqual(self.bench_code("x=1", "--frames", 0)["frames"]["count"], 0)

    def test_input_and_a_second_cart(self) -> None:
        self.write("two.p8", p8("function _update() for i=1,500 do end end"))
        self.write("keys", "4 x\n")
        profile = self.bench_code("function _update() if btn(5) then load('two.p8') end end",
                                  "--frames", 9, "--input", "keys")
        self.assertEqual((profile["loops"][0]["file"], profile["loops"][0]["line"]), ("two.p8", 4))

    def test_saves_are_left_alone(self) -> None:
        self.bench_code("cartdata('bench') dset(0,dget(0)+1) for i=1,dget(0) do end",
                        "--data-dir", "saves")
        self.assertEqual([path for path in self.folder.glob("saves/**/*") if path.is_file()], [])

    def test_a_local_saves_what_the_advice_says(self) -> None:
        loop = "for i=1,100 do\nx=x+y*i y=i z=max(x,-y) x+=z w={x,k=y}\nend"
        before = self.bench_code(f"x,y=1,2\n{loop}")
        after = self.bench_code(f"local x,y,z,w=1,2\n{loop}")
        saved = (before["lines"][0]["cycles"] - after["lines"][0]["cycles"]) // 100
        self.assertEqual(advice(before, 3)["global"],
                         f"`x`, `y`, `z` and `w` are globals: locals save {saved} cycles a pass")
        self.assertEqual(advice(after, 3), {"allocation": "allocates 1 table a pass"})
        self.assertEqual(advice(self.bench_code("n=9 local i=0\nwhile i<n do i+=1 end"), 2),
                         {"global": "`n` is a global: a local saves 2 cycles a pass"})

    def test_only_what_cannot_change_is_called_invariant(self) -> None:
        profile = self.bench_code("""a,b,c=1,2,3 function bump() c+=1 end
            for i=1,9 do
             local u=sin(a)+cos(i)+sqrt(b)+rnd(a)
             b+=1
            end
            for i=1,9 do
             local u=sin(c)+cos(b)
             bump()
            end""")
        self.assertEqual(advice(profile, 3)["invariant"],
                         "`sin(a)` is the same on every pass: move it out of the loop")
        self.assertRegex(advice(profile, 7)["invariant"], r"^`cos\(b\)` is")

    def test_advice_on_native_code(self) -> None:
        self.write("a.lua", """local known={pos=1,act=function() end}
            local all_kinds={{pos=1,act=function() end},{pos=2,act=function() end,hp=1},
             """ + "{act=function() end}," * 7 + """}
            for e in all(all_kinds) do
             e:act()
             known:act() printh(known.pos)
            end
            for p in all{{pos=1},{size=2,pos=3},pack(1)} do
             printh(p.pos)
            end""")
        profile = self.bench("a.lua")
        self.assertEqual(advice(profile, 5)["unresolved_call"],
                         "the call of `act` could not be resolved: it may reach 9 functions")
        self.assertEqual(advice(profile, 6), {})
        self.assertIn("`p.pos` may meet 2 table layouts", advice(profile, 9)["layouts"])

    def test_native_time_goes_to_the_line_that_calls_a_builtin(self) -> None:
        self.write("a.lua", "function _draw()\n local r=rnd(9)\n for i=1,60 do\n"
                            "  sspr(0,0,99,99,r,0,128,i)\n end\nend")
        profile = self.bench("a.lua", "--frames", 100)
        self.assertEqual(max(profile["lines"], key=lambda line: line["native_ns"])["line"], 4)

    def test_vectorised_loops_are_marked(self) -> None:
        self.write("a.lua", "function _draw()\n local k,s=flr(rnd(99)),0\n"
                            " for i=1,2000 do\n  s^^=i*k\n end\n"
                            " for i=1,9 do\n  print(s)\n end\nend")
        loops = self.bench("a.lua", "--frames", 3)["loops"]
        self.assertEqual({loop["line"]: loop["vectorised"] for loop in loops}, {3: True, 6: False})

    def test_allocation_and_collection(self) -> None:
        totals = self.bench_code("kept={} for i=1,20000 do kept[i]={} end "
                                 "function _draw() for i=1,5000 do x={i} end stat(0) end",
                                 "--frames", 40)["totals"]
        self.assertGreater(totals["allocated_bytes"], 35 * 5000 * 16)
        self.assertGreater(totals["collections"], 0)
        self.assertGreater(totals["collection_ns"], 0)

    def test_the_example_pair(self) -> None:
        before, after = (PROJECT / f"examples/ripples_{name}.p8" for name in ("before", "after"))
        profile = self.bench(before, after, "-O0", "--frames", 3, "--max-cpu", 100)
        comparison, baseline = profile["comparison"], profile["baseline"]
        self.assertTrue(comparison["same_pictures"])
        self.assertEqual(baseline["frames"]["over_budget"], 2)
        before_frame, after_frame = (each["frames"]["each"][-1]["cycles"] for each in (baseline, profile))
        self.assertAlmostEqual(comparison["cycles_change_percent"], 100 * (after_frame / before_frame - 1), 1)
        self.assertLessEqual(comparison["native_change_low_percent"],
                             comparison["native_change_high_percent"])
        self.assertIn("identical", self.result.stdout)

    def test_pictures_that_differ(self) -> None:
        self.write("a.lua", "flip() flip() pset(0,0,1) flip()")
        self.write("b.lua", "flip() flip() pset(0,0,2) flip()")
        self.assertEqual(self.bench("a.lua", "b.lua", "-O0")["comparison"]["first_different_picture"], 3)

    def test_cart_text_stays_text(self) -> None:
        name = "<b>@DATA@;\033[2J.lua"
        self.write(name, "for i=1,9 do x='</script><!--\033[2J' end")
        self.bench(name, "-O0", "--html", "out.html", "--folded", "out.folded")
        self.assertNotIn("\033", self.result.stdout)
        page = (self.folder / "out.html").read_text(encoding="utf-8")
        self.assertEqual(page.count("</script>"), 2)
        data = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
        self.assertEqual(data["cart"], name)
        self.assertIn("</script><!--", data["lines"][0]["source"])
        self.assertEqual(bytes(data["picture"][1:4]), b"PNG")
        self.assertNotIn("@;", (self.folder / "out.folded").read_text(encoding="utf-8"))

    def test_faults(self) -> None:
        self.write("a.lua", "flip()\nx=nil+1")
        self.assertIn("a.lua:2: runtime error", self.tool("bench", "a.lua", code=1).stderr)
        self.assertIn("--filter", self.tool("bench", "a.lua", "--filter", "(", code=2).stderr)
        self.assertIn("overwrite", self.tool("bench", "a.lua", "--json", "a.lua", code=2).stderr)
        self.assertIn("keys", self.tool("bench", "a.lua", "--input", "keys", code=2).stderr)
        self.tool("bench", "a.lua", "missing.p8", code=2)
        self.tool("bench", "a.lua", "--max-cpu", -1, code=2)
        self.assertIn("CART", self.tool("bench", code=2).stderr)
        self.assertIn("--ram", self.tool("bench", "a.lua", "--ram", 264, code=2).stderr)
        self.tool("bench", "a.lua", "--cycles-only", "--target", "cortex-m", code=2)
