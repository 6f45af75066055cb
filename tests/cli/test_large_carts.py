"""Code far larger than the console allows, which the optimiser turns into data or cuts up."""

from workspace import Workspace, p8


class LargeCarts(Workspace):
    def outcome(self, code: str, exit_code: int = 0) -> str:
        self.write("large.p8", p8(code))
        result = self.tool("run", "--verify", "--headless", "--ticks", 600, "large.p8", code=exit_code)
        return result.stdout + result.stderr

    def test_a_long_table_of_records(self) -> None:
        rows = "".join(f'{{x={n},name="n{n}",[0]=true,{{1,{n % 7}}}}},\n' for n in range(1, 601))
        total = "s=0 for r in all(rows) do s+=r.x%5+r[1][2]+#r.name end printh(s..rows[600].name)"
        wanted = sum(n % 5 + n % 7 + len(f"n{n}") for n in range(1, 601))
        self.assertEqual(self.outcome(f"rows={{{rows}}} {total}"), f"{wanted}n600\n")

    def test_an_error_in_a_long_function_names_that_function(self) -> None:
        arms = "".join(f"elseif n=={n} then total+=n return {2 * n}\n" for n in range(1, 401))
        code = f"total=0 function pick(n,t) if n==0 then\n{arms}else total=t.x end end\n"
        outcome = self.outcome(code + "for n=1,401,133 do printh(pick(n)) end printh(total) pick(-1)", 1)
        self.assertRegex(outcome, r"^2\n268\n534\n800\n802\n")
        self.assertRegex(outcome, r"in pick \(large.p8:405\)\n  in main chunk \(large.p8:406\)\n")

    def test_a_long_loop_over_an_iterator_of_the_carts_own(self) -> None:
        steps = "if (@i==0) total+=i\n" * 70
        loops = f"for i in step,3,0 do\n{steps}end\n" * 8
        code = f"function step(n,i) if (i<n) return i+1\nend total=0 {loops} printh(total)"
        self.assertEqual(self.outcome(code), f"{8 * 70 * 6}\n")

    def test_a_sum_of_thousands_of_terms(self) -> None:
        terms = "+".join(["a*2"] * 3000)
        self.assertEqual(self.outcome(f"local a=@0+1 printh({terms})"), "6000\n")

    def test_more_fields_than_there_are_names(self) -> None:
        stores = "".join(f"t.f{n}={n}\n" for n in range(1100))
        reads = "t['f'..1099]='x' printh((t.f3+t.f1098)..t.f1099)"
        self.assertEqual(self.outcome(f"t={{}} {stores} {reads}"), "1101x\n")
