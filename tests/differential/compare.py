#!/usr/bin/env python3
"""Differential test: generates programs, many to a cart, and runs each cart at -O0 and -O2.

The two must agree on what is printed, on every picture, and on the console's clock. A cart of
plain Lua must also print what lua5.2 prints. The same seed always gives the same cart.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from programs import HEADING, LAST_LINE, Cart

HERE = Path(__file__).resolve().parent
CARTWRIGHT = os.path.abspath(os.environ.get("CARTWRIGHT", HERE.parents[1] / "build/cartwright"))
TICK_LIMIT = 100_000
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Outcome:
    runner: str
    code: int
    lines: list[str]
    errors: str
    pictures: str = ""


@dataclass(frozen=True)
class Finding:
    kind: str
    detail: str
    program: int | None = None  # The one that was running, if that is known.


def execute(runner: str, command: list[str], folder: Path) -> Outcome:
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Outcome(runner, -1, [], f"still running after {TIMEOUT_SECONDS} s")
    return Outcome(runner, result.returncode, result.stdout.split("\n")[:-1], result.stderr)


def run_compiled(level: str, folder: Path) -> Outcome:
    hashes = folder / f"hashes{level}"
    outcome = execute(
        level,
        [
            CARTWRIGHT,
            "run",
            "cart.lua",
            level,
            "--verify",
            "--headless",
            "--hashes",
            hashes.name,
            "--ticks",
            str(TICK_LIMIT),
        ],
        folder,
    )
    return replace(outcome, pictures=hashes.read_text() if hashes.exists() else "")


def running_program(lines: list[str]) -> int | None:
    headings = [line for line in lines if line.startswith(HEADING)]
    return int(headings[-1].removeprefix(HEADING)) if headings else None


def disagreement(a: Outcome, b: Outcome) -> Finding | None:
    for index, (left, right) in enumerate(zip_longest(a.lines, b.lines)):
        if left != right:
            detail = f"line {index + 1}: {left!r} and {right!r}\n{a.errors}{b.errors}"[:1000]
            kind = f"{a.runner} (exit {a.code}) and {b.runner} (exit {b.code}) print differently"
            return Finding(kind, detail, running_program(a.lines[:index]))
    return None


def examine(cart: Cart) -> Finding | None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cart.lua").write_text(cart.text())
        reference = run_compiled("-O0", folder)
        if cart.profile.plain:
            lua = execute(
                "lua5.2", ["lua5.2", str(HERE / "lua52_builtins.lua"), "cart.lua"], folder
            )
            if finding := disagreement(lua, reference):
                return finding
        optimised = run_compiled("-O2", folder)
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
        found = examine(candidate)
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
    args = parser.parse_args()

    agreed = plain = failed = 0
    for seed in range(args.seed, args.seed + args.carts):
        cart = Cart.generate(seed, args.programs, args.size)
        if args.print:
            print(cart.text())
        elif finding := examine(cart):
            failed += 1
            report(cart, finding, args.reduce)
        else:
            agreed += args.programs
            plain += args.programs * cart.profile.plain
    if not args.print:
        print(f"{agreed} programs agree, {plain} of them with lua5.2 too; {failed} carts failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
