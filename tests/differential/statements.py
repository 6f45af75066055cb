"""Writes statements, one to a line and indented by block, which the reducer relies on."""

import textwrap
from collections.abc import Callable

from expressions import PLAIN_MODULUS, Expressions
from model import (
    ANY,
    BOOLEAN,
    NUMBER,
    THREAD,
    THREAD_RANK,
    WHOLE,
    Array,
    Function,
    List,
    Map,
    Maybe,
    Place,
    Record,
    Scope,
    Type,
    fits,
)

Maker = Callable[[Scope], str | None]  # Gives nothing where its statement cannot stand.

MAX_DEPTH = 3
# A function this deep makes no call as it returns, whose arguments could be more functions for ever.
MAX_FUNCTION_DEPTH = 12
MAX_LIST_SIZE = 9
SMALL_RANGES = ["1,3", "0,4", "3,1,-1", "1,0", "2,9,3", "1,W%4", "W%3,3", "4,W%4,-2"]
EDGE_RANGES = ["32765,32767", "-32766,0x8000,-1", "32766,32768", "0,32767,12000", "1,3,0"]
FRACTIONAL_RANGES = ["0,1,0.25", "0.5,3", "1,2.5", "1,0,-0.3", "N%2,3", "32767,0x7fff.ffff,0.4"]
DRAWING = [
    "pset(N,N,W)",
    "rectfill(W,W,N,N,W)",
    "line(N,N,W,W,W)",
    "poke(0x6000+W%64,N)",
    "poke4(0x7000+W%8,N)",
    "pal(W,W)",
    "camera(W%4,N%4)",
    "print(A,W,W)",
    "flip()",
]


def nest(opening: str, body: list[str], closing: str = "end") -> str:
    return "\n".join([opening, *(textwrap.indent(line, " ") for line in body), closing])


class Statements(Expressions):
    types: list[Type]  # A few for each program, so that its values flow into one another.

    def block(self, scope: Scope, size: int = 0) -> list[str]:
        return [self.statement(scope) for _ in range(size or self.rng.randint(1, 2))]

    def statement(self, scope: Scope) -> str:
        makers = self.makers(scope)
        while not (text := self.pick(makers)(scope)):
            pass
        return text

    def makers(self, scope: Scope) -> list[Maker]:
        makers: list[Maker] = [
            *[self.assignment] * 3,
            *[self.update] * 2,
            *[self.call_statement] * 3,
            *[self.table_change] * 2,
            *[self.coroutine_step] * 2,
            self.show,
            self.jump,
            self.parallel_assignment,
            self.side_effect,
        ]
        if scope.depth < MAX_DEPTH:
            makers += [
                self.declaration,
                self.declaration,
                self.branch,
                self.branch,
                self.numeric_for,
                self.numeric_for,
                self.counted_loop,
                self.traversal,
                self.traversal,
                self.pairs_loop,
                self.skipped_block,
                self.recursion,
                self.environment,
                self.replaced_builtin,
            ]
        if scope.depth == 0:
            makers.append(self.long_loop)
        return makers

    def function(self, kind: Function, scope: Scope, size: int, may_yield: bool = False) -> str:
        parameters = [Place(self.name("p"), item) for item in kind.parameters]
        inner = scope.inside(kind, parameters)
        if scope.depth >= MAX_FUNCTION_DEPTH:
            size = 0
        inner.may_yield = may_yield
        body = self.block(inner, size) if size and scope.depth < MAX_DEPTH else []
        if may_yield:
            body.insert(0, f"yield({self.value(WHOLE, scope.inside(kind, parameters), 0)})")
        names = [place.text for place in parameters] + ["..."] * kind.is_vararg
        return nest(f"({','.join(names)})", [*body, self.return_statement(inner, min(size, 1))])

    def return_statement(self, scope: Scope, depth: int) -> str:
        if (
            depth
            and self.chance(0.4)
            and (tail := self.call(scope, lambda f: f.results == scope.results))
        ):
            return f"return {tail[0]}"
        return f"return {self.values(scope.results or (), scope, depth)};"

    def declaration(self, scope: Scope, kind: Type | None = None) -> str:
        kind = kind or self.pick(self.types)
        is_global = self.chance(0.4)
        name, keyword = (self.name("g"), "") if is_global else (self.name("v"), "local ")
        if isinstance(kind, Function):
            text = f"{keyword}function {name}{self.function(kind, scope, self.rng.randint(1, 2))}"
        elif isinstance(kind, Maybe) and self.chance(0.5):
            text = f"-- {name} is nil" if is_global else f"local {name}"
        else:
            text = f"{keyword}{name}={self.value(kind, scope, 1)}"
        is_writable = not isinstance(kind, Function) or self.chance(0.4)
        scope.places.append(Place(name, kind, is_writable, is_global))
        return text

    def target(self, scope: Scope, *kinds: Type) -> Place | None:
        return self.find(scope, lambda p: p.is_writable and (not kinds or p.type in kinds))

    def assignment(self, scope: Scope) -> str | None:
        place = self.target(scope)
        depth = 2 if scope.depth < MAX_DEPTH else 1
        return place and f"{place.text}={self.value(place.type, scope, depth)}"

    def parallel_assignment(self, scope: Scope) -> str | None:
        first, second = self.target(scope), self.target(scope)
        if not first or not second:
            return None
        values = self.values([first.type, second.type], scope)
        if first.type == second.type and self.chance(0.5):
            values = f"{second.text},{first.text}"
        return f"{first.text},{second.text}={values}"

    def update(self, scope: Scope) -> str | None:
        if not (place := self.target(scope, WHOLE, NUMBER)):
            return None
        value = self.value(place.type, scope, 1)
        if self.profile.plain:
            return f"{place.text}=({place.text}+{value})%{PLAIN_MODULUS}"
        signs = "+ + + - * % \\ & | ^^" + (" / >> <<" if place.type == NUMBER else "")
        return f"{place.text}{self.pick(signs.split())}={value}"

    def call_statement(self, scope: Scope) -> str | None:
        if not (found := self.call(scope, lambda _: True)):
            return None
        text, kind = found
        if not kind.results or self.chance(0.3):
            return text
        kinds = [*kind.results, *[ANY] * self.chance(0.2)]
        places = [Place(self.name("v"), item) for item in kinds]
        scope.places += places
        return f"local {','.join(place.text for place in places)}={text}"

    def show(self, scope: Scope) -> str:
        return f"printh(tostr({self.value(ANY, scope)}))"

    def side_effect(self, scope: Scope) -> str | None:
        if self.profile.raises and self.chance(0.2):
            return self.fill(self.pick(["assert(A or B)", "if B then (nil)() end"]), scope, 1)
        if self.profile.metatables and self.chance(0.3):
            place = self.find_a(scope, Record)
            if place and isinstance(place.type, Record) and place.type.metatables:
                return f"setmetatable({place.text},{self.pick(place.type.metatables)})"
        return None if self.profile.plain else self.fill(self.pick(DRAWING), scope, 0)

    def table_change(self, scope: Scope) -> str | None:
        place = self.find_a(scope, List, Map)
        if not place or not isinstance(place.type, List | Map):
            return None
        table, item = place.text, self.value(place.type.item, scope, 1)
        if isinstance(place.type, Map):
            return (
                f"{table}[{self.value(place.type.key, scope, 1)}]={self.pick([item, item, 'nil'])}"
            )
        if self.chance(0.4):
            return self.pick([f"del({table},{item})", f"deli({table})", f"deli({table},1)"])
        growth = self.pick(
            [
                f"add({table},{item})",
                f"add({table},{item},1)",
                f"local item={item} {table}[#{table}+1]=item",
            ]
        )
        if "[" in table:  # The item's side effects might change which table that is.
            growth = f"add({table},{item})"
        return nest(f"if #{table}<{MAX_LIST_SIZE} then", [growth])

    def coroutine_step(self, scope: Scope) -> str | None:
        if scope.may_yield and self.chance(0.7):
            text = f"yield({self.value(WHOLE, scope, 1)})"
            scope.places.append(Place(self.name("v"), WHOLE))
            return f"local {scope.places[-1].text}={text}"
        thread = self.find(scope, lambda place: place.type == THREAD)
        if not thread or scope.rank <= THREAD_RANK:
            return None
        return nest(
            "do",
            [
                f"local ok,v=coresume({thread.text},{self.value(WHOLE, scope, 0)})",
                f"printh(tostr({'ok and v' if self.profile.plain else 'v'})"
                f"..costatus({thread.text}))",
            ],
        )

    def jump(self, scope: Scope) -> str | None:
        exits = list(scope.exits)
        if scope.results is not None:
            exits.append(self.return_statement(scope, 1))
        return (
            nest(f"if {self.value(BOOLEAN, scope, 1)} then", [self.pick(exits)]) if exits else None
        )

    def branch(self, scope: Scope) -> str:
        opening = f"if {self.value(self.pick([BOOLEAN, BOOLEAN, ANY]), scope)} then"
        if self.chance(0.2):
            opening = nest(opening, self.block(scope.inner()), self.fill("elseif B then", scope, 1))
        if self.chance(0.4):
            opening = nest(opening, self.block(scope.inner()), "else")
        return nest(opening, self.block(scope.inner()))

    def loop_body(self, scope: Scope, *variables: Place) -> list[str]:
        inner = scope.inner(*variables, exit_by="break")
        return [self.skipped_block(inner)] if self.chance(0.15) else self.block(inner)

    def skipped_block(self, scope: Scope) -> str:
        label = self.name("skip")
        inner = scope.inner(exit_by=f"goto {label}")
        body = [nest(self.fill("if B then", scope, 1), [f"goto {label}"]), *self.block(inner)]
        return nest("do", body, f"end ::{label}::")

    def numeric_for(self, scope: Scope) -> str:
        ranges, kind = SMALL_RANGES, WHOLE
        if not self.profile.plain and self.chance(0.4):
            ranges, kind = self.pick([(EDGE_RANGES, WHOLE), (FRACTIONAL_RANGES, NUMBER)])
        counter = Place(self.name("i"), kind, is_writable=self.chance(0.2))
        opening = f"for {counter.text}={self.fill(self.pick(ranges), scope, 0)} do"
        return nest(opening, self.loop_body(scope, counter))

    def counted_loop(self, scope: Scope) -> str:
        counter = Place(self.name("n"), WHOLE, is_writable=False)
        n, step = counter.text, f"{counter.text}={counter.text}+1"
        if self.chance(0.3):
            label = self.name("again")
            return nest(
                f"do local {n}=0 ::{label}:: {step}",
                self.block(scope.inner(counter)),
                f"if {n}<3 then goto {label} end end",
            )
        body = self.loop_body(scope, counter)
        if self.chance(0.5):
            return nest(f"local {n}=0 while {n}<3 and {self.value(ANY, scope, 1)} do {step}", body)
        return nest(f"local {n}=0 repeat {step} local last={n}>2", body, "until last")

    def long_loop(self, scope: Scope) -> str | None:
        """Crosses frame boundaries, where the picture shows how far it had got."""
        if self.profile.plain:
            return None
        counter = Place(self.name("i"), WHOLE, is_writable=False)
        inner = Scope([*scope.places, counter], rank=self.pick([0, 0, 1]), depth=MAX_DEPTH)
        i = counter.text
        drawing = self.pick([f"poke(0x6000+{i}%8192,W+{i})", f"pset({i}%128,{i}\\128%128,N)"])
        body = [self.update(inner) or "", self.fill(drawing, inner, 1)]
        last = self.pick([255, 8191, 20000, 32767]) if inner.rank == 0 else 100
        return nest(f"for {i}=0,{last} do", body)

    def traversal(self, scope: Scope) -> str | None:
        place = self.find_a(scope, List, Array)
        if not place or not isinstance(place.type, List | Array):
            return None
        table, item = place.text, Place(self.name("e"), place.type.item, self.chance(0.2))
        is_list = isinstance(place.type, List)
        deletion = [self.fill("if B then", scope, 0) + f" del({table},{item.text}) end"]
        deletion *= is_list and self.chance(0.5)
        if self.chance(0.2):
            shown = [f"printh(tostr({item.text}))"] * fits(item.type, ANY)
            return nest(f"foreach({table},function({item.text})", shown + deletion, "end)")
        index = Place(self.name("i"), WHOLE, is_writable=False)
        header, variables = self.pick(
            [(f"{item.text} in all({table})", [item])] * 2
            + [(f"{index.text},{item.text} in ipairs({table})", [index, item])]
        )
        # A table that the body changes can give items for ever.
        n = self.name("n")
        return nest(
            f"local {n}=0 for {header} do {n}={n}+1 if {n}>{MAX_LIST_SIZE} then break end",
            deletion + self.loop_body(scope, *variables),
        )

    def pairs_loop(self, scope: Scope) -> str | None:
        if not (table := self.find_a(scope, Record, Map, List, Array)):
            return None
        walk = self.pick([f"pairs({table.text})", f"next,{table.text}"])
        changes = []
        if isinstance(table.type, Map) and "[" not in table.text and self.chance(0.4):
            changes = [f"{table.text}[k]=nil"]
        if self.profile.plain:  # Lua's order is its own.
            return nest(
                f"do local n=0 for k,v in {walk} do",
                ["n=n+#tostr(k)+#type(v)", *changes],
                "end printh(n) end",
            )
        if self.profile.raises:
            changes += self.loop_body(scope, Place("k", ANY))
        return nest(
            f"do local n=0 for k,v in {walk} do n+=1 if n>{MAX_LIST_SIZE} then break end",
            ["printh(tostr(k)..tostr(v))", *changes],
            "end end",
        )

    def recursion(self, scope: Scope) -> str | None:
        if scope.rank == 0 or not (result := self.target(scope)):
            return None
        name, n, carried = (
            self.name("r"),
            Place(self.name("n"), WHOLE, False),
            Place(self.name("p"), result.type),
        )
        inner = scope.inside(Function(scope.rank - 1, (), (result.type,)), [n, carried])
        again = f"{name}({n.text}-1,{self.value(result.type, inner, 1)})"
        body = [self.statement(inner), "return " + self.pick([again, f"({again})"])]
        opening = (
            f"{self.pick(['local ', ''])}function {name}({n.text},{carried.text})"
            f" if {n.text}<=0 then return {carried.text} end"
        )
        return nest(opening, body, f"end {result.text}={name}(3,{result.text})")

    def environment(self, scope: Scope) -> str | None:
        if not self.profile.environments:
            return None
        if self.profile.metatables and self.chance(0.5):
            return nest("do local _ENV=setmetatable({},{__index=_ENV})", self.block(scope.inner()))
        place = self.find_a(scope, Record)
        if not place or not isinstance(place.type, Record):
            return None
        name, kind = self.pick(place.type.fields)
        opening = self.pick(
            [f"do local _ENV={place.text}", f"for _ENV in all({{{place.text}}}) do"]
        )
        return nest(
            f"do local v={self.value(kind, scope, 1)} {opening}",
            [f"{name},v=v,{name}"],
            "end printh(tostr(v)) end",
        )

    def replaced_builtin(self, scope: Scope) -> str | None:
        if not self.profile.replaces_builtins:
            return None
        name, replacement = self.pick(
            [
                ("min", "max"),
                ("abs", "function(x) return 3 end"),
                ("max", "function(a,b) return saved(a,b)%9 end"),
                ("count", "function(t) return 1 end"),
                ("del", "function(t,v) printh('del') return saved(t,v) end"),
                ("all", "function(t) printh('all') return saved(t) end"),
            ]
        )
        if self.chance(0.3):
            return nest(
                f"do local saved={name} local {name}={replacement}", self.block(scope.inner())
            )
        return nest(
            f"do local saved={name} {name}={replacement}",
            self.block(scope.inner()),
            f"{name}=saved end",
        )
