"""Counts how much of the optimiser the programs reach: each pass, and both sides of each guard."""

from collections import Counter
from dataclasses import dataclass, field

PLACES = ("changes", "branches", "loops", "closures")  # The columns of `--dump changes`.
GUARDS = ("callee", "handler", "own_field", "deadline", "list", "type", "items")
GUARD_PREFIX = "guard "
# Where a pass can have nothing to change. Two only mark whole functions, and one changes only
# returns, which are no part of any loop.
IMPOSSIBLE = {
    "set_up": ("branches", "loops"),
    "stack_checks": ("branches", "loops"),
    "unused_results": ("loops",),
}


@dataclass
class Coverage:
    passes: dict[str, Counter[str]] = field(default_factory=dict)
    guards: Counter[str] = field(default_factory=Counter)

    def add_changes(self, table: list[str]) -> None:
        """Adds what `--dump changes` printed. The runs of one pass count together."""
        for name, *counts in (line.split("\t") for line in table[1:]):
            total = self.passes.setdefault(name.partition("-")[0], Counter())
            total.update(dict(zip(PLACES, map(int, counts), strict=True)))

    def take_guards(self, printed: list[str]) -> list[str]:
        """Counts the lines that `--trace-guards` added, and returns the others."""
        self.guards.update(line for line in printed if line.startswith(GUARD_PREFIX))
        return [line for line in printed if not line.startswith(GUARD_PREFIX)]

    def add(self, other: "Coverage") -> None:
        for name, counts in other.passes.items():
            self.passes.setdefault(name, Counter()).update(counts)
        self.guards.update(other.guards)

    def outcomes(self, guard: str) -> list[int]:
        return [self.guards[f"{GUARD_PREFIX}{guard} {outcome}"] for outcome in ("true", "false")]

    def gaps(self) -> list[str]:
        if not self.passes:
            return ["no pass ran"]
        return [
            f"{name} has no count under {place}"
            for name, counts in self.passes.items()
            for place in PLACES
            if counts[place] == 0 and place not in IMPOSSIBLE.get(name, ())
        ] + [f"the {name} guard never went both ways" for name in GUARDS if 0 in self.outcomes(name)]

    def table(self) -> str:
        def row(name: str, cells: list[int] | tuple[str, ...]) -> str:
            return f"{name:<16}" + "".join(f"{cell:>12}" for cell in cells)

        return "\n".join(
            [
                row("pass", PLACES),
                *(row(name, [counts[p] for p in PLACES]) for name, counts in self.passes.items()),
                row("guard", ("true", "false")),
                *(row(name, self.outcomes(name)) for name in GUARDS),
            ]
        )
