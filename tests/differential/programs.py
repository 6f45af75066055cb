"""Writes whole programs, and carts that hold many of them."""

import random
from dataclasses import dataclass

from constants import misuse
from forms import RARE_CLASS
from model import (
    ANY,
    NUMBER,
    STRING,
    THREAD,
    TOP_RANK,
    WHOLE,
    Array,
    Function,
    List,
    Map,
    Maybe,
    Profile,
    Record,
    Scope,
    Type,
    fits,
)
from idioms import Idioms
from statements import nest

HEADING = "program "
LAST_LINE = "finished"
LARGE_PROGRAM = 24  # The last of a default run.
METAMETHODS = [
    "__index",
    "__newindex",
    "__add",
    "__unm",
    "__len",
    "__concat",
    "__call",
    "__eq",
    "__lt",
]


class Program(Idioms):
    """One program. Its global names are its own, so it can run with others or alone."""

    def write(self, size: int) -> list[str]:
        scope = Scope()
        self.types = [WHOLE, WHOLE if self.profile.plain else NUMBER]
        lines = [self.declaration(scope, self.pick(self.types))]
        for _ in range(self.rng.randint(1, 3)):
            kind = self.new_type()
            if isinstance(kind, Record) and self.profile.metatables and self.chance(0.7):
                kind = self.with_metatables(kind, scope, lines)
            self.types.append(kind)
            lines.append(self.declaration(scope, kind))
        lines += self.block(scope, size)
        shown = [
            path.text
            for place in scope.places
            for path in self.paths(place, scope)
            if fits(path.type, ANY) and not isinstance(path.type, Record | Array)
        ]
        return lines + [
            f"printh(tostr({text}))" for text in self.rng.sample(shown, min(4, len(shown)))
        ]

    def new_type(self) -> Type:
        def some(most: int, least: int = 0) -> tuple[Type, ...]:
            kinds = [*self.types, self.types[-1], self.scalar_type(), Maybe(WHOLE), ANY]
            return tuple(self.pick(kinds) for _ in range(self.rng.randint(least, most)))

        # Sequences hold no nils. Nor functions, which Lua 5.2 may compare differently.
        item = self.pick(
            [kind for kind in self.types if not isinstance(kind, Maybe) and kind != ANY]
        )
        listed = item if fits(item, ANY) else WHOLE
        record = Record(tuple((f"k{i}", kind) for i, kind in enumerate(some(3, 1))))
        function = Function(self.rng.randrange(TOP_RANK), some(3), some(2), self.chance(0.2))
        key = self.pick([self.types[1], STRING if self.profile.dynamic_keys else WHOLE])
        return self.pick(
            [
                record,
                record,
                record,
                function,
                function,
                function,
                List(listed),
                List(listed),
                Array(item, self.rng.randint(1, 3)),
                Map(key, item),
                Maybe(item),
                self.scalar_type(),
                ANY,
                *[THREAD] * 2 * self.profile.coroutines,
            ]
        )

    def with_metatables(self, kind: Record, scope: Scope, lines: list[str]) -> Record:
        operators = tuple(self.rng.sample(METAMETHODS, 3))
        names = tuple(self.name("m") for _ in range(self.rng.randint(1, 2)))
        for name in names:
            fields = [
                f"{operator}={self.handler(operator, kind, scope)}," for operator in operators
            ]
            lines.append(nest(f"{self.pick(['local ', ''])}{name}={{", fields, "}"))
        return Record(kind.fields, names, operators)

    def handler(self, operator: str, kind: Record, scope: Scope) -> str:
        def function(*parameters: Type) -> str:
            return "function" + self.function(
                Function(0, parameters, (WHOLE,)), scope, self.pick([0, 1])
            )

        if operator == "__index":
            defaults = "".join(
                f",{name}={self.value(item, scope, 0)}"
                for name, item in kind.fields
                if isinstance(item, Maybe)
            )
            table = f"{{method={function(kind, WHOLE)}{defaults}}}"
            return self.pick([table, f"function(t,k) return ({table})[k] end"])
        if operator == "__newindex":
            return self.pick(["function(t,k,v) printh(k) rawset(t,k,v) end", "{}"])
        if operator in ("__eq", "__lt"):
            return f"function(a,b) return {self.pick(['a.k0==b.k0', '1', 'nil'])} end"
        return {
            "__call": lambda: function(kind, WHOLE),
            "__len": lambda: function(kind),
            "__unm": lambda: function(kind),
        }.get(operator, lambda: function(ANY, ANY))()


@dataclass(frozen=True)
class Cart:
    seed: int
    profile: Profile
    programs: tuple[str, ...]

    @staticmethod
    def generate(seed: int, count: int, size: int) -> "Cart":
        profile = Profile.draw(random.Random(seed))
        return Cart(
            seed, profile, tuple(wrap(seed, number, profile, size) for number in range(count))
        )

    def text(self) -> str:
        return "\n".join(
            [f"-- seed {self.seed}: {self.profile}", *self.programs, f'printh("{LAST_LINE}")\n']
        )


def wrap(seed: int, number: int, profile: Profile, size: int) -> str:
    """A program, with the code that runs it and then reports the console's clock."""
    rng = random.Random(f"{seed}/{number}")
    program = Program(rng, profile, str(number))
    is_large = number == LARGE_PROGRAM and not profile.plain
    body = program.large_idioms() if is_large else program.write(rng.randint(1, size))
    name = f"program{number}"
    if profile.spoils and not is_large and rng.random() < 0.5:
        code = "\n".join(
            f"do local _,v=coresume(cocreate(function() {misuse(rng)} end)) printh(tostr(v)) end"
            for _ in range(size)
        )
    elif profile.raises:
        outcome = "ok" if profile.plain else "ok or tostr(why)..trace(co)"
        code = nest(
            "do local co=cocreate(function()",
            body,
            f"end) local ok,why=coresume(co) printh(tostr({outcome})) end",
        )
    else:
        code = rng.choice(
            [
                nest("do", body),
                nest(f"function {name}()", body, f"end {name}()"),
                nest(f"function {name}()", body, f"end for _=1,2 do {name}() end"),
            ]
        )
    if is_large:
        code = f"{RARE_CLASS}\n{code}"
    elif not profile.plain and rng.random() < 0.1:
        code = f"{program.placeholder()}\n{code}"
    clock = "" if profile.plain else "\nprinth(tostr(stat(1),1)..tostr(time(),1))"
    return f'printh("{HEADING}{number}")\n{code}{clock}'
