"""Writes an expression of a given type."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from model import (
    ANY,
    BOOLEAN,
    NUMBER,
    STRING,
    THREAD,
    THREAD_RANK,
    WHOLE,
    Array,
    Function,
    List,
    Map,
    Maybe,
    Place,
    Profile,
    Record,
    Scope,
    Type,
    fits,
)

T = TypeVar("T")

EDGE_WHOLES = "0 1 (-1) 2 16 127 128 181 182 255 256 16384 32766 32767 (-32767) 0x8000".split()
EDGE_FRACTIONS = (
    "0.5 (-0.5) 0.25 1.5 0.1 (-2.75) 0x0.0001 0xffff.ffff 0x7fff.ffff 0x8000.0001".split()
)
STRINGS = ['""', '"a"', '"b"', '"k1"', '"k2"', '"7"', '"abc"']
SPOILED = ["nil", '"3"', '"x"', "false", "true", "0.5", "{}", "2"]
# A plain program keeps its numbers below this, so that no product overflows the console's.
PLAIN_MODULUS = 101


class Expressions(ABC):
    def __init__(self, rng: random.Random, profile: Profile, prefix: str) -> None:
        self.rng, self.profile, self.prefix = rng, profile, prefix
        self.names = 0

    @abstractmethod
    def function(self, kind: Function, scope: Scope, size: int, may_yield: bool = False) -> str:
        """A parameter list, a body of `size` statements, and `end`."""

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return self.rng.choice(options)

    def name(self, letter: str) -> str:
        self.names += 1
        return f"{letter}{self.prefix}_{self.names}"

    def paths(self, place: Place, scope: Scope) -> Iterator[Place]:
        yield place
        if place.is_global and self.profile.environments and self.chance(0.2):
            yield Place(f"_ENV[{self.key(place.text)}]", place.type, place.is_writable)
        if isinstance(place.type, Record):
            for name, kind in place.type.fields:
                is_dynamic = self.profile.dynamic_keys and self.chance(0.2)
                step = f"[{self.key(name)}]" if is_dynamic else f".{name}"
                yield from self.paths(Place(place.text + step, kind), scope)
        elif isinstance(place.type, Array):
            wholes = [other.text for other in scope.places if other.type == WHOLE]
            index = str(self.rng.randint(1, place.type.size))
            if wholes and self.chance(0.6):
                index = f"{self.pick(wholes)}%{place.type.size}+1"
            yield from self.paths(Place(f"{place.text}[{index}]", place.type.item), scope)

    def key(self, name: str) -> str:
        if not self.profile.dynamic_keys:
            return f'"{name}"'
        return self.pick([f'"{name[0]}".."{name[1:]}"', f'sub("-{name}",2)'])

    def find(self, scope: Scope, accepts: Callable[[Place], bool]) -> Place | None:
        found = [
            path for place in scope.places for path in self.paths(place, scope) if accepts(path)
        ]
        return self.pick(found) if found else None

    def find_a(self, scope: Scope, *kinds: type) -> Place | None:
        return self.find(scope, lambda place: isinstance(place.type, kinds))

    def value(self, kind: Type, scope: Scope, depth: int = 2) -> str:
        if self.profile.spoils and self.chance(0.015):
            return f"({self.pick(SPOILED)})"
        if depth > 0 and self.chance(0.75):
            makers = [self.operation] * 5 + [self.call_for, self.call_for, self.lookup, self.choice]
            if text := self.pick(makers)(kind, scope, depth - 1):
                return text
        if self.chance(0.75) and (place := self.find(scope, lambda p: fits(p.type, kind))):
            return place.text
        if kind == BOOLEAN and self.chance(0.8):  # A constant would let the branch fold away.
            return self.fill(self.pick(["(W<W)", "(W>=2)", "(W%2==0)"]), scope, 0)
        return self.literal(kind, scope, depth - 1)

    def values(self, kinds: Sequence[Type], scope: Scope, depth: int = 1) -> str:
        return ",".join(self.value(kind, scope, depth) for kind in kinds)

    def scalar_type(self) -> Type:
        return self.pick([WHOLE, WHOLE, WHOLE if self.profile.plain else NUMBER, STRING, BOOLEAN])

    def literal(self, kind: Type, scope: Scope, depth: int) -> str:
        match kind:
            case Maybe(item):
                return "nil" if self.chance(0.4) else self.literal(item, scope, depth)
            case Array(item, size):
                return f"{{{self.values([item] * size, scope, depth)}}}"
            case List(item):
                return f"{{{self.values([item] * self.rng.randrange(5), scope, depth)}}}"
            case Map(key, item) if self.chance(0.5):
                return f"{{[{self.value(key, scope, 0)}]={self.value(item, scope, depth)}}}"
            case Map():
                return "{}"
            case Function():
                return "function" + self.function(
                    kind, scope, self.rng.randint(0, max(depth + 1, 0))
                )
            case Record():
                return self.record(kind, scope, depth)
        if kind == THREAD:
            body = Function(THREAD_RANK, (WHOLE,), (WHOLE,))
            return f"cocreate(function{self.function(body, scope, 2, may_yield=True)})"
        if kind == ANY:
            return self.literal(Maybe(self.scalar_type()), scope, depth)
        if kind in (STRING, BOOLEAN):
            return self.pick(STRINGS if kind == STRING else ["true", "false"])
        if self.profile.plain or self.chance(0.5):
            return self.pick(["0", "1", "2", "3", "5", "8", "50", "(-1)", "(-7)"])
        return self.pick(EDGE_WHOLES if kind == WHOLE else EDGE_FRACTIONS)

    def record(self, kind: Record, scope: Scope, depth: int) -> str:
        fields = [
            (name, item)
            for name, item in kind.fields
            if not isinstance(item, Maybe) or self.chance(0.4)
        ]
        if self.chance(0.3):
            self.rng.shuffle(fields)
        items = ",".join(f"{name}={self.value(item, scope, depth)}" for name, item in fields)
        if kind.metatables:
            return f"setmetatable({{{items}}},{self.pick(kind.metatables)})"
        return f"{{{items}}}"

    def choice(self, kind: Type, scope: Scope, depth: int) -> str:
        test = self.value(BOOLEAN, scope, depth)
        return f"({test} and {self.value(kind, scope, depth)} or {self.value(kind, scope, depth)})"

    def lookup(self, kind: Type, scope: Scope, depth: int) -> str | None:
        place = self.find(
            scope, lambda p: isinstance(p.type, Maybe | List | Map) and fits(p.type.item, kind)
        )
        if not place:
            return None
        text = place.text
        if not isinstance(place.type, Maybe):
            key = place.type.key if isinstance(place.type, Map) else WHOLE
            text += f"[{self.value(key, scope, depth)}]"
        return f"({text} or {self.value(kind, scope, 0)})"

    def call(
        self, scope: Scope, accepts: Callable[[Function], bool]
    ) -> tuple[str, Function] | None:
        place = self.find(
            scope,
            lambda p: isinstance(p.type, Function) and p.type.rank < scope.rank and accepts(p.type),
        )
        if not place or not isinstance(place.type, Function):
            return None
        kinds = list(place.type.parameters)
        if kinds and fits(Maybe(WHOLE), kinds[-1]) and self.chance(0.5):
            kinds.pop()
        elif place.type.is_vararg or self.chance(0.1):
            kinds += [ANY] * self.rng.randrange(4)
        arguments = [self.value(kind, scope, self.pick([0, 0, 1])) for kind in kinds]
        if scope.is_vararg and len(kinds) >= len(place.type.parameters) and self.chance(0.5):
            arguments.append("...")
        return f"{place.text}({','.join(arguments)})", place.type

    def call_for(self, kind: Type, scope: Scope, _depth: int) -> str | None:
        found = self.call(scope, lambda f: bool(f.results) and fits(f.results[0], kind))
        if not found:
            return None
        return found[0] if len(found[1].results) == 1 else f"({found[0]})"

    def operation(self, kind: Type, scope: Scope, depth: int) -> str | None:
        if kind == ANY:
            return self.any_operation(scope, depth)
        if kind in (WHOLE, BOOLEAN) and self.chance(0.4):
            if text := self.metamethod(kind, scope):
                return text
        if kind == WHOLE and self.chance(0.15):
            if text := self.measure(scope):
                return text
        forms = self.forms(kind)
        return self.fill(self.pick(forms), scope, depth) if forms else None

    def fill(self, form: str, scope: Scope, depth: int) -> str:
        """Replaces each capital W, N, S, B and A by an expression of that type."""
        kinds = {"W": WHOLE, "N": NUMBER, "S": STRING, "B": BOOLEAN, "A": ANY}
        return "".join(self.value(kinds[c], scope, depth) if c in kinds else c for c in form)

    def forms(self, kind: Type) -> list[str]:
        plain = self.profile.plain
        if kind == WHOLE and plain:
            wrapped = [f"((W{op}W)%{PLAIN_MODULUS})" for op in "++--*"]
            return [*wrapped, "(W%7)", "(0-W)", "abs(W)", "min(W,W)", "max(W,W)", "(#S)"]
        if kind == WHOLE:
            return (
                "(W+W) (W+1) (W-W) (W*W) (W*4) (-W) (W%W) (W%8) (W%5) (N\\N) (N\\1) (W\\2) (W\\3) "
                "(W&W) (N&15) (W|W) (W^^W) (W<<2) flr(N) flr(W/2) ceil(N) sgn(N) min(W,W) "
                "max(W,W) mid(0,W,9) (#S) (@W) (%W) pget(W,W) flr(rnd(9))"
            ).split()
        if kind == NUMBER:
            return (
                "(N+N) (N-N) (N*N) (N*0.5) (N/N) (W/W) (N/2) (N/3) (N/0.5) (N/-1) (N%N) (N%1) (-N) "
                "(~N) (N^2) (N^N) (N&N) (N|N) (N<<W) (N>>1) (N>>N) (N>>>W) (N<<>W) (N>><3) "
                "($W) abs(N) abs(W) min(N) mid(N,N,N) sqrt(N) sin(N) cos(N) atan2(N,N) "
                "rnd(N) band(N,N) shr(N,W) flr(A) (tostr(N)+0) stat(1) time()"
            ).split()
        if kind == STRING:
            return [
                "sub(S..S,1,9)",
                "sub(S..(W)..S,-9)",
                "sub(S,W,W)",
                "tostr(A)",
                "type(A)",
                *([] if plain else ['(""..(N))', "tostr(N,1)", "chr(97+W%9)", '((S)[W] or "")']),
            ]
        if kind == BOOLEAN:
            orderings = [
                f"({t}{op}{t})"
                for op in ("<", "<=", ">", ">=", "==", "~=")
                for t in ("W" if plain else "WN")
            ]
            return [
                *orderings,
                "(S<S)",
                "(S==S)",
                "(A==A)",
                "(A~=nil)",
                "(not A)",
                "(B and B)",
                "(B or B)",
                '(type(A)=="number")',
            ]
        return []

    def any_operation(self, scope: Scope, depth: int) -> str:
        if scope.is_vararg and self.chance(0.5):
            return self.pick(["(...)", "(select(2,0,...))", "({...})[2]"])
        if self.profile.dynamic_keys and self.chance(0.3) and (table := self.find_a(scope, Record)):
            return f"type({table.text}[{self.value(STRING, scope, depth)}])"
        if self.chance(0.3):
            return self.fill(self.pick(["(A and A)", "(A or A)"]), scope, depth)
        return self.value(self.scalar_type(), scope, depth + 1)

    def measure(self, scope: Scope) -> str | None:
        if scope.is_vararg and self.chance(0.5):
            return self.pick(['select("#",...)', "pack(...).n"])
        # Where a table with holes ends is left open by Lua, though not by us.
        table = self.find_a(scope, Array, List, *([] if self.profile.plain else [Map]))
        return table and self.pick([f"(#{table.text})", f"count({table.text})"])

    def metamethod(self, kind: Type, scope: Scope) -> str | None:
        left = self.find(scope, lambda p: isinstance(p.type, Record) and bool(p.type.operators))
        if not left or not isinstance(left.type, Record) or scope.rank == 0:
            return None
        a, b = left.text, self.value(left.type, scope, 0)
        if kind == BOOLEAN:
            forms = {"__eq": f"({a}=={b})", "__lt": f"({a}{self.pick(['<', '>', '<='])}{b})"}
        else:
            n = self.value(WHOLE, scope, 0)
            forms = {
                "__add": self.pick([f"({a}+{n})", f"({n}+{a})"]),
                "__unm": f"(-{a})",
                "__len": f"(#{a})",
                "__concat": f'("s"..{a})',
                "__call": f"{a}({n})",
                "__index": f"{a}:method({n})",
            }
        usable = [form for name, form in forms.items() if name in left.type.operators]
        return self.pick(usable) if usable else None
