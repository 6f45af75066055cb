"""Writes the shapes of code that one pass looks for, which chance alone would seldom give."""

import re

import forms
from model import ANY, NUMBER, STRING, WHOLE, Function, Place, Scope
from statements import MAX_DEPTH, Maker, Statements, nest


class Idioms(Statements):
    def makers(self, scope: Scope) -> list[Maker]:
        idioms: list[Maker] = [
            *[self.sums] * 3,
            *[self.placed_idiom] * 9,
            self.helper_in_loop,
            self.evaluation_order,
            self.stored_back,
        ]
        return super().makers(scope) + idioms * (scope.depth < MAX_DEPTH - 1)

    def steps(self, choices: list[str], scope: Scope) -> list[str]:
        return [self.fill(self.pick(choices), scope, 0) for _ in range(self.rng.randint(1, 4))]

    def sums(self, scope: Scope) -> str | None:
        """Every bit of each result is shown, and it passes through a variable of its own type."""
        if self.profile.plain:
            return None
        whole, lines = Place(self.name("i"), WHOLE, is_writable=False), []
        inner = Scope([whole, whole, *scope.places[-2:]], rank=0, depth=MAX_DEPTH)
        for _ in range(4):
            kind = self.pick([WHOLE, NUMBER, NUMBER])
            result = Place(self.name("v"), kind)
            lines.append(f"local {result.text}={self.fill(self.pick(self.forms(kind)), inner, 0)}")
            inner.places.append(result)
        shown = "..".join(f"tostr({place.text},1)" for place in inner.places[-4:])
        values = f"{self.literal(WHOLE, scope, 0)},{self.value(WHOLE, scope, 0)},3"
        return nest(f"for {whole.text} in all({{{values}}}) do", [*lines, f"printh({shown})"])

    def as_global(self, local: str, text: str) -> str:
        """Half of the time, makes a global of a variable that the text declares on its own."""
        if self.chance(0.5):
            return text
        return re.sub(rf"(local )?(?<!['\w])(?<![^.]\.){local}\b", self.name("global"), text)

    def string_building(self, scope: Scope) -> str:
        opening = self.fill("do local other,kept=S,{} local s=S", scope, 0)
        loop = nest(f"for _=1,{self.pick([1, 3, 12])} do", self.steps(forms.STRING_STEPS, scope))
        shown = "printh(sub(s,-40)..#s..sub(other,-40)..sub(kept[1] or '',-40)..tostr(kept[s]))"
        return self.as_global("s", nest(opening, [loop, shown]))

    def object_building(self, scope: Scope) -> str:
        choices = forms.BUILDING_STEPS + forms.BUILDING_METATABLES * self.profile.metatables
        look = "local function look(t) t=t or {} printh(type(t.x)..type(t.y)..type(t.z)) end"
        steps = ["local o={}", *self.steps(choices, scope), *self.steps(choices, scope), "look(o)"]
        return self.as_global("o", nest("do local last", [look, nest("for _=1,2 do", steps)]))

    def bound_methods(self, scope: Scope) -> str:
        shown = "if a.x then printh(a.right()..' '..b.left()) end"
        loop = nest("for _=1,2 do", [*self.steps(forms.BOUND_STEPS, scope), shown])
        return nest("do", [*forms.BOUND_CLASS, loop])

    def lookups(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        choices = forms.LOOKUP_STEPS * 3 + forms.SPLIT_STEPS + forms.SEEN_STEPS * self.chance(0.3)
        loop = nest("for _=1,3 do", self.steps(choices, scope) + self.steps(choices, scope))
        shown = "local s='' for i=-2,140 do s=s..tostr(grid[i] or '') end printh(s..tostr(grid['1,2']))"
        return nest(self.fill(f"do local grid={self.pick(forms.LOOKUP_STARTS)}", scope, 0), [loop, shown])

    def tuples(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        choices = [step for step in forms.TUPLE_STEPS if self.profile.metatables or "meta" not in step]
        start = self.fill("local function pair(x,y) return {x,y} end local p,q=pair(W,W),{W,S,N}", scope, 0)
        shown = "printh(type(p[1])..type(p[2])..type(q[1])..type(q[3])..#p..#q)"
        return nest("do", [start, nest("for _=1,3 do", [*self.steps(choices, scope), shown])])

    def constant(self, depth: int) -> str:
        if depth == 0 or self.chance(0.4):
            return self.pick(["1", "-2", "0.25", "0x8000", "'a'", "'long'", "true", "false", "nil"])
        keys = ["", "", "", "", "x=", "y=", "[0]=", "[2]=", "[1.5]=", "[true]=", "['x']="]
        count = self.pick([0, 2, 5, 20] if depth < 3 else [1, 2, 3])
        return "{" + "".join(f"{self.pick(keys)}{self.constant(depth - 1)}," for _ in range(count)) + "}"

    def constant_table(self, scope: Scope) -> str | None:
        """Its length and order show how its parts were sized, and so do those after it has grown."""
        if self.profile.plain:
            return None
        items = [self.constant(self.pick([0, 1, 2])) for _ in range(self.pick([12, 33, 70]))]
        items += [self.constant(8)] * self.chance(0.3) + [self.fill("W", scope, 0)] * self.chance(0.3)
        self.rng.shuffle(items)
        show = (
            "local function show(t) if type(t)~='table' then return tostr(t) end add(t,7)"
            " local s='{'..#t for k,v in pairs(t) do s=s..tostr(k)..show(v) end return s..'}' end"
        )
        return nest("do", [show, f"printh(show{{{','.join(items)}}})"])

    def long_body(self) -> str:
        """So long that its function is cut into pieces, which are left in every way there is."""
        steps = [self.pick(forms.LONG_STEPS).replace("K", str(self.rng.randrange(9))) for _ in range(230)]
        arms = [f"elseif a=={n} then b=(b+{n})%97" + " return b,s" * self.chance(0.1) for n in range(90)]
        steps.insert(self.pick([0, 100, 230]), nest("if a<0 then", arms))
        loop = nest("for i=1,3 do", [*steps, "::skip::"])
        body = ["local b,s,t=1,'',{}", loop, "return a,s,#t"]
        calls = "for n=0,95,19 do local a,b,c=long(n) printh(tostr(a)..tostr(b)..tostr(c)) end"
        return nest("do local shared=0", [nest("local function long(a)", body), calls, "printh(shared)"])

    def vector_maths(self, scope: Scope) -> str | None:
        if not self.profile.metatables:
            return None
        choices = forms.VECTOR_STEPS + forms.VECTOR_FAULTS * self.profile.spoils
        start = self.fill("local u,v=new(W,W),new(W,W)", scope, 0)
        loop = nest("for _=1,2 do", self.steps(choices, scope))
        return nest("do", [*forms.VECTOR_CLASS, start, loop, "printh(u.x..' '..v.y)"])

    def inheritance(self, scope: Scope) -> str | None:
        if not self.profile.metatables:
            return None
        choices = forms.CLASS_STEPS + forms.CLASS_FAULTS * self.profile.spoils
        return nest("do", [*forms.CLASSES, nest("for _=1,2 do", self.steps(choices, scope))])

    def called_classes(self, scope: Scope) -> str | None:
        if not self.profile.metatables:
            return None
        choices = forms.CALLED_STEPS + forms.CALLED_FAULTS * self.profile.spoils
        return nest("do", [*forms.CALLED_CLASSES, nest("for _=1,2 do", self.steps(choices, scope))])

    def placeholder(self) -> str:
        return self.pick(forms.PLACEHOLDERS).replace("G", self.name("first"))

    def grid_walk(self, scope: Scope) -> str:
        start = [
            "local grid={{1,2,3},{4,5,6},{7,8,9},{1,1,1}}",
            self.fill("local level,sum={rows=grid},0 local spare=B and level or nil", scope, 0),
            "local function turn() grid[1],grid[2]=grid[2],grid[1] end",
        ]
        steps = self.steps(forms.GRID_STEPS + forms.GRID_FAULTS * self.profile.spoils, scope)
        steps.append(self.pick(forms.GRID_READS))
        row = nest(self.pick(["for x=1,3 do", "for x in all{1,2,3} do", "for x=2,y do"]), steps)
        return self.as_global("grid", nest("do", [*start, nest("for y=1,3 do", [row]), "printh(sum)"]))

    def list_walk(self, scope: Scope) -> str | None:
        """The length and the order that are shown depend on how the list's parts were sized."""
        if self.profile.plain:
            return None
        changes = forms.LIST_STEPS + forms.LIST_METATABLES * self.profile.metatables
        same = self.pick(["{1,2,3}", "{1,2,3}", "B and list or {1,2,3}"])
        start = self.fill(f"local list,other,sum={{}},{{0}},0 local same={same}", scope, 0)
        walk = nest(self.fill(self.pick(forms.LIST_WALKS), scope, 0), self.steps(forms.WALK_STEPS, scope))
        shown = "local s=sum..' '..#list for k in pairs(list) do if #s<40 then s=s..k end end printh(s)"
        rounds = nest("for _=1,3 do", [*self.steps(changes, scope), walk, shown])
        return nest("do", [start, rounds])

    def named_keys(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        choices = forms.KEY_STEPS + forms.KEY_METATABLES * self.profile.metatables
        loop = nest(f"for k in all({self.pick(forms.KEY_LISTS)}) do", self.steps(choices, scope))
        return nest("do local o,p={x=1,y=2},{y=3}", [loop, "printh(tostr(o.x)..tostr(p.y)..tostr(o.z))"])

    def aliases(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        start = [
            "local a={x=1,inner={x=2,3},4,5}",
            self.fill("local b,k,n=B and a or {x=6,inner=a.inner,7},B and 'x' or 1,1", scope, 0),
            "local shared=0",
            self.fill(f"local function meddle() {self.pick(forms.ALIAS_WRITES)} end", scope, 0),
        ]
        shown = "printh(" + "..".join(f"tostr({read})" for read in self.rng.sample(forms.ALIAS_READS, 3)) + ")"
        choices = forms.ALIAS_WRITES + forms.ALIAS_CALLS + forms.ALIAS_METATABLES * self.profile.metatables
        writes = self.steps(choices, scope)
        steps = [shown, *(line for write in writes for line in (write, shown))]
        return self.as_global("shared", nest("do", [*start, nest("for _=1,2 do", steps)]))

    def siblings(self, scope: Scope) -> str:
        start = [self.fill(line, scope, 0) for line in forms.SIBLINGS]
        return nest("do", [*start, nest("for _=1,2 do", self.steps(forms.SIBLING_STEPS, scope))])

    def machines(self, scope: Scope) -> str:
        """Each has variables of its own, which a closure that it takes from another must not use."""
        choices = forms.MACHINE_OPS + forms.MACHINE_BORROWED_OPS * self.chance(0.3)
        ops = [self.pick(choices) for _ in range(self.rng.randint(3, 8))]
        body = [*forms.MACHINE_HELPERS, f"local ops={{{','.join(ops)},fetch}}"]
        body += [self.pick(forms.MACHINE_CHANGES)] * self.chance(0.4)
        body += ["return function(n) for i=1,n do ops[(at+i)%#ops+1]() end return at..' '..sum end,ops"]
        make = self.fill(nest("local function make(start,other)", body), scope, 0)
        start = self.fill("local first,ops=make(W%5,{}) local second=make(3,ops)", scope, 0)
        return nest("do", [make, start, "for run in all{first,second,first} do printh(run(12)) end"])

    def pixel_loop(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        state = self.fill(self.pick(forms.STATES), scope, 0) * self.chance(0.5)
        loop = nest("for x=-1,12 do", self.steps(forms.PIXEL_STEPS, scope))
        return nest("do local sum=0", [state, loop, "printh(sum..' '..peek(0x5f25)) reset()"])

    def steady_loop(self, scope: Scope) -> str | None:
        """Its operands seldom change. They may be numeric strings, or nil if it never runs."""
        if self.profile.plain:
            return None
        loop = nest("for x=1,n do", ["sum+=x/a", *self.steps(forms.STEADY_STEPS, scope)])
        function = nest("local function sweep(n,a,b,t)", ["local sum=0", loop, "printh(tostr(sum,1))"])
        given = self.fill("{{},{N,N,{x=N}},{'3',W,{x=1}},{W,N,{x=2}}}", scope, 0)
        calls = f"for n,v in ipairs({given}) do sweep(n-1,v[1],v[2],v[3]) end"
        return self.as_global("scale", nest("do local scale=2", [function, calls]))

    def row_sweep(self, scope: Scope) -> str | None:
        """Its second run is too long for the table, and a coroutine catches the error."""
        if self.profile.plain:
            return None
        fills = [self.fill(self.pick(forms.ROW_FILLS), scope, 0) for _ in range(2)]
        start = [fills[0], "local other,sum=row,0", "row={}", fills[1], "local holder={row=row}"]
        start.append(self.fill("local gap=flr(W)%3", scope, 0))
        steps = ["sum+=row[x+gap]", *self.steps(forms.ROW_STEPS, scope)]
        loop = nest(f"for x={self.pick(forms.ROW_RANGES)} do", steps)
        sweep = nest("local function sweep(last)", [loop])
        calls = "for last=12,30,18 do printh(tostr((coresume(cocreate(sweep),last)))) end"
        shown = "for i=0,22 do sum=sum*3+(row[i] or 1)-(other[i] or 2) end printh(tostr(sum,1))"
        shown += " printh(#row)" * self.chance(0.3)
        return self.as_global("gap", nest("do local row={}", [*start, sweep, calls, shown]))

    def stored_back(self, scope: Scope) -> str | None:
        """A value that reaches its variable by way of another, which a branch may overwrite."""
        if not (place := self.target(scope)):
            return None
        held = Place(self.name("v"), place.type)
        inner = scope.inner(held)
        lines = [
            f"{held.text}={self.value(place.type, inner, 1)}",
            f"{place.text}={held.text}",
        ]
        if self.chance(0.5):
            lines.reverse()
        return nest(
            f"do local {held.text}={self.value(place.type, scope, 1)}",
            [nest(self.fill("if B then", scope, 1), lines[:1]), lines[1]],
        )

    def placed_idiom(self, scope: Scope) -> str | None:
        """An idiom, and around it any of a branch, a loop and a closure that is not inlined."""
        idioms: list[Maker] = [
            *[self.string_building, self.vector_maths, self.calls, self.grid_walk, self.list_walk] * 3,
            *[self.object_building, self.bound_methods, self.inheritance, self.lookups] * 2,
            *[self.dispatch, self.long_loop, self.tuples, self.constant_table, self.pixel_loop],
            *[self.named_keys, self.siblings, self.called_classes],
            *[self.aliases, self.steady_loop, self.machines] * 3,
            *[self.row_sweep] * 4,
        ]
        inner = scope.inside(Function(scope.rank, (), ()), [])
        inner.depth = scope.depth
        if not (body := self.pick(idioms)(inner)):
            return None
        if self.chance(0.4):
            body = nest(self.fill("if B then", inner, 0), [body])
        if self.chance(0.3):
            body = nest("for _=1,2 do", [body])
        if self.chance(0.4):
            captured, name = self.name("c"), self.name("f")
            opening = f"for {captured}=1,1 do local function {name}() printh({captured})"
            body = nest(opening, [body], f"end ({{{name}}})[{captured}]() end")
        return body

    def large_idioms(self) -> list[str]:
        """Those that are too slow to compile or too rare to be left to chance, in a branch, a loop and a closure."""
        self.types = [WHOLE, NUMBER]
        tables = [self.constant_table(Scope()) or "" for _ in range(3)]
        loop = nest("for i=1,n do", [nest("if i>1 then", tables + forms.RARE_STEPS)])
        closure = nest("for n=2,2 do local function f()", [loop], "end ({f})[n-1]() end")
        return [closure, self.long_body()]

    def calls(self, scope: Scope) -> str:
        helpers = [self.fill(line, scope, 0) for line in forms.CALL_HELPERS]
        return nest("do", [*helpers, *self.steps(forms.CALL_STEPS, scope)])

    def dispatch(self, scope: Scope) -> str:
        bodies = ["return self.n+x", "self.n=x%50 return 1", "return x,self.n", "return self.n"]
        bodies += ["return x", "return self.n*2%50"]
        objects = [
            f"{{n={number},act=function(self,x) {body} end}},"
            for number, body in enumerate(self.rng.sample(bodies, self.pick([2, 3, 6])))
        ]
        loop = nest("for o in all(objects) do", self.steps(forms.DISPATCH_STEPS, scope))
        return nest("do", [nest("local objects={", objects, "}"), loop])

    def evaluation_order(self, scope: Scope) -> str | None:
        if self.profile.plain:
            return None
        first, *rest = self.pick(forms.ORDER_FORMS).split("X")
        form = first + "".join(f"({self.pick(forms.ORDER_TERMS)}){part}" for part in rest)
        change = self.pick(["g=x", "t.a=x", "t.sub=y and {a=y}", "t[1]=y", "t.b=nil"])
        given = ",".join(self.pick(["1", "2", "0.5", "nil", "nil"]) for _ in range(3))
        return nest(
            "do local g,t=0",
            [
                f"local function f(x,y) printh(tostr(x)..tostr(g)) {change} return x end",
                f"local function try(a,b,c,d) t={{d,a=a,b=b,c=c,sub=d and {{a=a}}}} {form} end",
                f"for v in all{{{{3,4,5,6}},{{{given},7}},{{}}}} do",
                " local ok,why=coresume(cocreate(try),v[1],v[2],v[3],v[4])",
                " printh(tostr(why)..tostr(g)..tostr(t.a)..tostr(t.b)..tostr(stat(1),1))",
                "end",
            ],
        )

    def helper_in_loop(self, scope: Scope) -> str | None:
        if scope.rank == 0:
            return None
        parameters = tuple(self.pick([*self.types, ANY]) for _ in range(self.rng.randint(0, 2)))
        results = tuple(self.pick(self.types) for _ in range(self.rng.randint(0, 2)))
        kind = Function(scope.rank - 1, parameters, results, is_vararg=self.chance(0.3))
        helper = Place(self.name("h"), kind, is_writable=False)
        definition = f"local function {helper.text}{self.function(kind, scope, self.pick([0, 1]))}"
        counter = Place(self.name("i"), WHOLE, is_writable=False)
        values = [place for place in scope.places if not isinstance(place.type, Function)]
        inner = scope.inner(counter)
        inner.places = [*values, helper, counter]
        body = [self.call_statement(inner) or "", self.show(inner)]
        return nest("do", [definition, nest(f"for {counter.text}=1,3 do", body)])
