"""What `cartwright bench` says of start-up, of single frames, of long statements and of two carts."""

import json

from cli.test_bench import BenchTest, Json, named

STUTTER = """\
function light() for i=1,3000 do end end
function tidy() for i=1,20000 do end end
function pack_up() for i=1,30000 do local a=i+1 end end
function save() pack_up() tidy() end
n=0
function _update()
 n+=1 light()
 if (n==40 or n==50) save()
 if (n==20) for i=1,5 do light() end
end"""

SLOW_START = """\
function _init() for i=1,9 do for j=1,30000 do t={} end end end
function _update()
 for i=1,%d do end
 idle=true
end"""


def line_costs(profile: Json) -> dict[int, tuple[int, int]]:
    return {line["line"]: (line["runs"], line["cycles"]) for line in profile["lines"]}


class Frames(BenchTest):
    def test_the_worst_frames_are_explained_once_each(self) -> None:
        profile = self.count_code(STUTTER, "--frames", 60)
        saving, lighting = profile["worst_frames"]
        self.assertEqual((saving["number"], saving["calls"]), (50, ["_update", "save", "pack_up"]))
        self.assertEqual([(cause["function"], cause["line"], cause["extra_cycles"]) for cause in saving["causes"]],
                         [("pack_up", 3, 90_009), ("tidy", 2, 40_009)])
        self.assertEqual((lighting["number"], lighting["causes"][0]["extra_cycles"]), (20, 5 * 6009))
        self.assertEqual(profile["frames"]["usual_cycles"], profile["frames"]["each"][1]["cycles"])
        self.assertRegex(self.result.stdout, r" 50 .* in _update > save > pack_up\n.*pack_up  a.lua:3\n")
        self.assertEqual((profile["totals"]["timed_runs"], profile["totals"]["native_ns"]), (0, 0))
        self.assertNotIn("native", self.result.stdout)

    def test_a_range_narrows_everything(self) -> None:
        profile = self.bench_code(STUTTER, "--frames", 60, "--range", 40, "--folded", "stacks")
        self.assertEqual([frame["number"] for frame in profile["frames"]["each"]], [40])
        self.assertEqual([(each["name"], each["calls"]) for each in profile["functions"][:3]],
                         [("pack_up", 1), ("tidy", 1), ("light", 1)])
        stacks = (self.folder / "stacks").read_text().splitlines()
        self.assertEqual(sum(int(line.split()[-1]) for line in stacks), profile["totals"]["cycles"])
        self.assertIsNone(profile["start_up"])

        late = self.count_code(STUTTER, "--range", "41-700", "--max-cpu", 100)
        self.assertEqual((late["frames"]["count"], named(late, "save")["calls"]), (660, 1))
        self.assertIn("--range", self.tool("bench", "a.lua", "--cycles-only", "--frames", 9, "--range", 10,
                                           code=2).stderr)
        for bad in "0", "9-3", "3-", "x", "1" * 30:
            self.assertIn("--range", self.tool("bench", "a.lua", "--range", bad, code=2).stderr)

    def test_a_frame_of_several_pictures_is_in_a_range_whole(self) -> None:
        code = "n=0\n::_::n+=1\nif(n==4)for i=1,300do cls()end\nflip()goto _"
        profile = self.count_code(code, "--frames", 9, "--cpu", "console", "--range", 5)
        self.assertEqual([frame["number"] for frame in profile["frames"]["each"]], [6])
        self.assertEqual(profile["loops"][0]["iterations"], 300)

    def test_a_cart_that_stops_flipping_is_said_to(self) -> None:
        profile = self.count_code("for i=1,5 do cls() flip() end ::_:: goto _", "--frames", 30)
        (warning,) = profile["warnings"]
        self.assertRegex(warning, "after frame 5. The 25 later frames")
        self.assertIn(warning, self.result.stdout)
        self.assertEqual(profile["frames"]["usual_cycles"], profile["frames"]["each"][1]["cycles"])

    def test_a_long_run_keeps_its_spike_in_bounded_room(self) -> None:
        calls = "\n".join(f"function f{n}() x=1 y=2 end" for n in range(150))
        self.count_code(f"""{calls}
            function rare() for i=1,9000 do end end
            n=0 function _update60() n+=1 if (n==17777) rare()
             {" ".join(f"f{n}()" for n in range(150))}
            end""", "--frames", 18_000, "--html", "page")
        self.assertRegex(self.result.stdout, r"17777 .* in _update60 > rare")
        data = json.loads((self.folder / "page").read_text().split('"application/json">')[1].split("</script>")[0])
        spans = data["timeline"]["spans"]
        self.assertLess(sum(sum(span[4:]) for span in spans), 16 << 20)
        self.assertLess(len(spans), 9000)
        self.assertIn([17777, 17777], [span[:2] for span in spans])

    def test_start_up_is_no_part_of_the_mean_frame(self) -> None:
        profile = self.bench_code(SLOW_START % 5000, "--frames", 30)
        steady, start_up = profile["steady"], profile["start_up"]
        self.assertEqual(start_up["functions"][0]["name"], "_init")
        self.assertNotIn("_init", [each["name"] for each in steady["functions"]])
        for field in "cycles", "allocated_bytes":
            self.assertEqual(steady["totals"][field] + start_up["totals"][field], profile["totals"][field])
        frames, section = self.result.stdout.split("Start-up, which")
        self.assertNotIn("_init", frames)
        self.assertIn(" 0 B allocated", frames)
        self.assertRegex(frames, r" 10,011 .* _update")
        self.assertIn("_init", section)

    def test_two_carts_are_compared_by_the_frame(self) -> None:
        self.write("a.lua", SLOW_START % 5000)
        self.write("b.lua", "\n" + (SLOW_START % 6000).split("\n", 1)[1])
        profile = self.bench("a.lua", "b.lua", "--cycles-only", "--frames", 30)
        comparison = profile["comparison"]
        self.assertAlmostEqual(comparison["cycles_change_percent"], 20, delta=0.2)
        self.assertTrue(comparison["same_pictures"])
        self.assertEqual([each["name"] for each in comparison["functions"][:2]], ["_update", "_init"])
        (line,) = comparison["lines"]
        self.assertEqual([(line[side]["source"], line[side]["frame_cycles"]) for side in ("before", "after")],
                         [(" for i=1,5000 do end", 10_007), (" for i=1,6000 do end", 12_007)])

    def test_each_line_of_a_statement_has_what_it_spent(self) -> None:
        code = """\
            local yes,no,x=true,false,4 function f(...) return 1 end
            if yes and
               sqrt(x)<0 and
               never() and
               no then x=1
            elseif no or
               x*x>1 then
             t={
              a=sqrt(x),
              f(x,
                x*x),
             }
            end
            y=no and
              x*2 or
              x+1
            function g() return x and
              f() end
            (function() return
              g() end)()""".replace("(function()", ";(function()")
        apart = self.count_code(code)
        costs = line_costs(apart)
        self.assertEqual({line: costs.get(line) for line in (2, 3, 4, 5, 6, 7, 9, 11, 15, 16)},
                         {2: (1, 2), 3: (1, 37), 4: None, 5: None, 6: (1, 2), 7: (1, 4), 9: (1, 37),
                          11: (1, 2), 15: None, 16: (1, 1)})
        self.assertEqual(named(apart, "f")["calls"], 2)
        together = self.count_code(code.replace("\n", " "))
        self.assertEqual({each["name"]: each["total_cycles"] for each in apart["functions"]},
                         {each["name"]: each["total_cycles"] for each in together["functions"]})
