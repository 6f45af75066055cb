#!/usr/bin/env python3
"""Differential test: generates programs, many to a cart, and runs each cart at -O0 and -O2.

The two must agree on what is printed, on every picture, and on the console's clock. A cart of
plain Lua must also print what lua5.2 prints. The same seed always gives the same cart.

It ends with how often each pass and each guard was reached, and fails if any was not.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from programs import HEADING, LAST_LINE, Cart
from reach import Coverage
from running import CARTWRIGHT, HERE, Outcome, execute, first_difference, run_compiled

TICK_LIMIT = ["--ticks", "100000"]


@dataclass(frozen=True)
class Finding:
    kind: str
    detail: str
    program: int | None = None  # The one that was running, if that is known.


def running_program(lines: list[str]) -> int | None:
    headings = [line for line in lines if line.startswith(HEADING)]
    return int(headings[-1].removeprefix(HEADING)) if headings else None


def disagreement(a: Outcome, b: Outcome) -> Finding | None:
    if not (difference := first_difference(a.lines, b.lines)):
        return None
    index, detail = difference
    kind = f"{a.runner} (exit {a.code}) and {b.runner} (exit {b.code}) print differently"
    return Finding(kind, f"{detail}\n{a.errors}{b.errors}"[:1000], running_program(a.lines[:index]))


def run_optimised(cart: Cart, path: Path, coverage: Coverage) -> Outcome:
    """Tracing changes the code a little, so one cart in four is run just as a user's would be."""
    if cart.seed % 4 == 0:
        return run_compiled(path, "-O2", TICK_LIMIT)
    changes = execute("changes", [CARTWRIGHT, "emit", path.name, "--dump", "changes"], path.parent)
    coverage.add_changes(changes.lines)
    traced = run_compiled(path, "-O2", [*TICK_LIMIT, "--trace-guards"])
    return replace(traced, lines=coverage.take_guards(traced.lines))


def examine(cart: Cart, coverage: Coverage) -> Finding | None:
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "cart.lua"
        path.write_text(cart.text())
        reference = run_compiled(path, "-O0", TICK_LIMIT)
        if cart.profile.plain:
            command = ["lua5.2", str(HERE / "lua52_builtins.lua"), path.name]
            if finding := disagreement(execute("lua5.2", command, path.parent), reference):
                return finding
        optimised = run_optimised(cart, path, coverage)
    if finding := disagreement(reference, optimised):
        return finding
    for outcome in (reference, optimised):
        if outcome.code != 0 or outcome.lines[-1:] != [LAST_LINE]:
            return Finding(
                f"{outcome.runner} did not finish (exit {outcome.code})",
                outcome.errors[:1000],
                running_program(outcome.lines),
            )
    if reference.pictures != optimised.pictures:
        return Finding("the pictures differ", "")
    return None


def without_statement(lines: list[str], first: int) -> list[str]:
    """Drops a line, and the block that it opens if it opens one."""

    def indent(index: int) -> int:
        return len(lines[index]) - len(lines[index].lstrip()) if index < len(lines) else 0

    last = first
    while indent(last + 1) > indent(first):
        last += 1
        if indent(last + 1) <= indent(first):
            last += 1  # The line that closes it, which may open another.
    return lines[:first] + lines[last + 1 :]


def isolate(cart: Cart, suspect: int | None, fails: Callable[[Cart], bool]) -> Cart:
    if suspect is not None and fails(alone := replace(cart, programs=(cart.programs[suspect],))):
        return alone
    while len(cart.programs) > 1:
        middle = len(cart.programs) // 2
        halves = (
            replace(cart, programs=half)
            for half in (cart.programs[:middle], cart.programs[middle:])
        )
        if not (smaller := next(filter(fails, halves), None)):
            break
        cart = smaller
    return cart


def reduce(cart: Cart, fails: Callable[[Cart], bool]) -> Cart:
    lines = "\n".join(cart.programs).split("\n")
    for index in reversed(range(len(lines))):
        if index < len(lines) and not lines[index].lstrip().startswith(
            ("end", "else", "until", "}")
        ):
            shorter = without_statement(lines, index)
            if fails(replace(cart, programs=("\n".join(shorter),))):
                lines = shorter
    return replace(cart, programs=("\n".join(lines),))


def report(cart: Cart, finding: Finding, wants_reduction: bool) -> None:
    def fails(candidate: Cart) -> bool:
        found = examine(candidate, Coverage())
        return found is not None and found.kind == finding.kind

    print(
        f"FAIL seed {cart.seed}, program {finding.program}: {finding.kind}\n{finding.detail}",
        flush=True,
    )
    cart = isolate(cart, finding.program, fails)
    if len(cart.programs) == 1:
        print((reduce(cart, fails) if wants_reduction else cart).text(), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first cart")
    parser.add_argument("--carts", type=int, default=8)
    parser.add_argument("--programs", type=int, default=25, help="in each cart")
    parser.add_argument(
        "--size", type=int, default=4, help="most top-level statements in a program"
    )
    parser.add_argument("--reduce", action="store_true", help="shrink each failing program")
    parser.add_argument("--print", action="store_true", help="only print the carts")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.carts)
    if args.print:
        print(*(Cart.generate(seed, args.programs, args.size).text() for seed in seeds), sep="\n")
        return 0

    def try_seed(seed: int) -> tuple[Cart, Finding | None, Coverage]:
        cart, reached = Cart.generate(seed, args.programs, args.size), Coverage()
        return cart, examine(cart, reached), reached

    agreed = plain = failed = 0
    coverage = Coverage()
    with ThreadPoolExecutor(args.jobs) as pool:
        for cart, finding, reached in pool.map(try_seed, seeds):
            coverage.add(reached)
            if finding:
                failed += 1
                report(cart, finding, args.reduce)
            else:
                agreed += args.programs
                plain += args.programs * cart.profile.plain
    print(coverage.table(), *(f"NOT REACHED: {gap}" for gap in coverage.gaps()), sep="\n")
    print(f"{agreed} programs agree, {plain} of them with lua5.2 too; {failed} carts failed")
    return 1 if failed or coverage.gaps() else 0


if __name__ == "__main__":
    sys.exit(main())
