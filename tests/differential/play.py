#!/usr/bin/env python3
"""Plays each cart in some folders at -O0 and -O2, and reports on it.

The two levels must print the same, give the same pictures and sound, and stop with the same error
if there is one. The exit code is 1 if they do not, or if a run crashes or hangs. A cart's own error
is listed, and fails nothing. No file is written beside a cart.
"""

import argparse
import os
import struct
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from running import HERE, disagreement, run_compiled

PNG_SIZE_OFFSET = 16
CART_PICTURE_SIZE = struct.pack(">II", 160, 205)


class Verdict(Enum):
    PLAYS = "plays"
    ERROR = "error"
    FAILS = "FAILS"


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    detail: str = ""


def is_cart(path: Path) -> bool:
    """A .lua file is usually part of a cart, and a PNG is one only if it has a cart's size."""
    name = path.name.lower()
    if not path.is_file():
        return False
    if name.endswith(".png"):
        return path.read_bytes().startswith(CART_PICTURE_SIZE, PNG_SIZE_OFFSET)
    return name.endswith((".p8", ".p8.rom"))


def find_carts(path: Path) -> list[Path]:
    return sorted(filter(is_cart, path.rglob("*"))) if path.is_dir() else [path]


def play(cart: Path, args: argparse.Namespace) -> Report:
    options = ["--ticks", str(args.ticks), "--input", str(args.input.resolve())]
    if args.shots:
        name = "_".join(part for part in cart.parts if part not in (cart.anchor, ".."))
        options += ["--screenshot", str(args.shots.resolve() / f"{name}.png")]
    with tempfile.TemporaryDirectory() as scratch:
        plain, optimised = (
            run_compiled(cart.resolve(), level, options, Path(scratch)) for level in ("-O0", "-O2")
        )
    if problem := disagreement(plain, optimised):
        return Report(Verdict.FAILS, problem)
    if plain.code == 0:
        return Report(Verdict.PLAYS)
    lines = plain.errors.splitlines()
    return Report(Verdict.ERROR, next((line for line in lines if "error: " in line), plain.errors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder, or a cart")
    parser.add_argument("--ticks", type=int, default=1200, help="default: 1200, or 20 seconds")
    parser.add_argument("--input", type=Path, default=HERE.parent / "wander.input", metavar="FILE",
                        help="the buttons to press (default: tests/wander.input)")
    parser.add_argument("--shots", type=Path, metavar="DIR", help="keep each cart's last picture")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if missing := [path for path in [*args.paths, args.input] if not path.exists()]:
        parser.error(f"there is no {missing[0]}")
    if not (carts := [cart for path in args.paths for cart in find_carts(path)]):
        parser.error("there is no cart there")
    if args.shots:
        args.shots.mkdir(parents=True, exist_ok=True)

    counts: Counter[Verdict] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool:
        for cart, report in zip(carts, pool.map(lambda cart: play(cart, args), carts)):
            counts[report.verdict] += 1
            print(f"{report.verdict.value}  {cart}", flush=True)
            if report.detail:
                print(f"       {report.detail}", flush=True)
    print(
        f"{counts[Verdict.PLAYS]} of {len(carts)} carts play the same at -O0 and -O2; "
        f"{counts[Verdict.ERROR]} stop with the same error; {counts[Verdict.FAILS]} failed"
    )
    return 1 if counts[Verdict.FAILS] else 0


if __name__ == "__main__":
    sys.exit(main())
