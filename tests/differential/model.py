"""What the generator knows about the program that it is writing.

Programs are written to a type system of the generator's own. That makes them valid, makes them
regular enough for the optimiser to act on, and lets a few values be spoiled on purpose.

Every program ends. Loops are counted, and a function may call only those of a lower rank.
"""

from __future__ import annotations

import enum
import random
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Profile:
    """What a whole cart may do. One use of some features switches off optimisations everywhere."""

    plain: bool  # Only what Lua 5.2 also has, and only small whole numbers.
    raises: bool  # Programs may fail, so each runs in a coroutine.
    spoils: bool  # Now and then a value has the wrong type.
    metatables: bool
    environments: bool
    dynamic_keys: bool
    replaces_builtins: bool
    coroutines: bool

    @staticmethod
    def draw(rng: random.Random) -> Profile:
        plain, raises = rng.random() < 0.35, rng.random() < 0.35
        return Profile(
            plain=plain,
            raises=raises,
            spoils=raises and not plain,
            metatables=rng.random() < 0.4,
            environments=rng.random() < 0.2,
            dynamic_keys=rng.random() < 0.3,
            replaces_builtins=rng.random() < 0.2,
            coroutines=rng.random() < 0.4,
        )


class Simple(enum.Enum):
    WHOLE = enum.auto()
    NUMBER = enum.auto()
    STRING = enum.auto()
    BOOLEAN = enum.auto()
    ANY = enum.auto()
    THREAD = enum.auto()


WHOLE, NUMBER, STRING, BOOLEAN, ANY, THREAD = Simple


@dataclass(frozen=True)
class Maybe:
    """That type or nil."""

    item: Type


@dataclass(frozen=True)
class Array:
    """Keys 1 to `size`, which are never added or removed."""

    item: Type
    size: int


@dataclass(frozen=True)
class List:
    """A sequence that grows and shrinks."""

    item: Type


@dataclass(frozen=True)
class Map:
    key: Type
    item: Type


@dataclass(frozen=True)
class Function:
    rank: int
    parameters: tuple[Type, ...]
    results: tuple[Type, ...]
    is_vararg: bool = False


@dataclass(frozen=True)
class Record:
    fields: tuple[tuple[str, Type], ...]
    metatables: tuple[str, ...] = ()  # The names of those that it may have.
    operators: tuple[str, ...] = ()  # The metamethods that all of them define.


Type = Simple | Maybe | Array | List | Map | Function | Record

TOP_RANK = 3
THREAD_RANK = 2


def fits(actual: Type, wanted: Type) -> bool:
    if wanted == ANY:
        # Lua 5.2 may reuse a closure, so nothing that is compared or printed holds one.
        return not isinstance(actual.item if isinstance(actual, Maybe) else actual, Function)
    if isinstance(wanted, Maybe) and fits(actual, wanted.item):
        return True
    return actual == wanted or (actual, wanted) == (WHOLE, NUMBER)


@dataclass(frozen=True)
class Place:
    """A variable, or a path from one."""

    text: str
    type: Type
    is_writable: bool = True
    is_global: bool = False


@dataclass
class Scope:
    places: list[Place] = field(default_factory=list)
    rank: int = TOP_RANK
    depth: int = 0  # Of blocks.
    results: tuple[Type, ...] | None = None  # Outside a function, None.
    exits: tuple[str, ...] = ()  # Statements that jump forward from here.
    is_vararg: bool = False
    may_yield: bool = False

    def inner(self, *places: Place, exit_by: str = "") -> Scope:
        exits = (*self.exits, exit_by) if exit_by else self.exits
        return replace(self, places=[*self.places, *places], depth=self.depth + 1, exits=exits)

    def inside(self, function: Function, parameters: list[Place]) -> Scope:
        return Scope(
            [*self.places, *parameters],
            function.rank,
            self.depth + 1,
            function.results,
            is_vararg=function.is_vararg,
        )
