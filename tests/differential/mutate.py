#!/usr/bin/env python3
"""Differential test on real code: changes a few tokens of a cart, and runs it at -O0 and -O2.

A real cart has shapes of code that no generator writes, and a mutant takes them down paths that
their author never meant, errors above all. The two levels must print the same, show the same
pictures and stop with the same error. The same seed and carts always give the same mutants.
"""

import argparse
import os
import random
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from running import CARTWRIGHT, HERE, disagreement, execute, run_compiled

CODE_SECTION = re.compile(r"(?<=^__lua__\n).*?(?=^__\w+__$|\Z)", re.DOTALL | re.MULTILINE)
TOKEN = re.compile(
    r"""(?P<skipped>--.*|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|^\#include.*)"""
    r"|(?P<number>0x[\da-f.]+|\d+\.?\d*)|(?P<name>[a-z_]\w*)|(?P<sign>[<>=~!]=|\.\.+|[-+*/%<>])",
    re.MULTILINE,
)
KEYWORDS = "break do else elseif end for function goto if in local not repeat return then until while"
FAMILIES = [
    ["+", "-", "*", "/", "%", "\\", ".."],
    ["<", "<=", ">", ">=", "==", "~="],
    ["and", "or"],
    ["true", "false", "nil"],
    ["all", "pairs", "ipairs"],
]
ODD_VALUES = ["0", "1", "(-1)", "0.5", "32767", "nil", '"7"', "false", "{}"]
NEARBY_TOKENS = 30
MOST_TRIES = 20


@dataclass(frozen=True)
class Result:
    kind: str  # "finished", "raised", "skipped" or "failed"
    detail: str = ""


def replacement(tokens: list[re.Match[str]], index: int, rng: random.Random) -> str:
    token = tokens[index]
    if family := next((family for family in FAMILIES if token[0] in family), None):
        return rng.choice(family)
    if token.lastgroup == "number":
        return rng.choice(ODD_VALUES)
    nearby = tokens[max(index - NEARBY_TOKENS, 0) : index + NEARBY_TOKENS]
    return rng.choice([other[0] for other in nearby if other.lastgroup == token.lastgroup])


def mutant(text: str, rng: random.Random) -> tuple[str, list[str]]:
    """The changed cart, and what was changed."""
    section = CODE_SECTION.search(text)
    tokens = [
        token
        for token in TOKEN.finditer(text, *(section.span() if section else (0, len(text))))
        if token.lastgroup != "skipped" and token[0] not in KEYWORDS.split()
    ]
    changes = []
    for index in sorted(rng.sample(range(len(tokens)), min(rng.randint(1, 4), len(tokens))))[::-1]:
        token, new = tokens[index], replacement(tokens, index, rng)
        line = text.count("\n", 0, token.start()) + 1
        changes.append(f"line {line}: {token[0]} becomes {new}")
        text = text[: token.start()] + new + text[token.end() :]
    return text, changes


def examine(carts: list[Path], seed: int, ticks: int) -> Result:
    rng = random.Random(seed)
    original = rng.choice(carts)
    with tempfile.TemporaryDirectory() as name:
        cart = Path(name) / original.name
        text = original.read_text(encoding="utf-8", errors="surrogateescape")
        for _ in range(MOST_TRIES):
            changed, changes = mutant(text, rng)
            cart.write_text(changed, encoding="utf-8", errors="surrogateescape")
            if execute("check", [CARTWRIGHT, "check", cart.name], cart.parent).code == 0:
                break
        else:
            return Result("skipped")
        options = ["--ticks", str(ticks), "--no-search"]
        plain, optimised = (run_compiled(cart, level, options) for level in ("-O0", "-O2"))
        if problem := disagreement(plain, optimised):
            kept = shutil.copy(cart, tempfile.mkdtemp(prefix=f"mutant-{seed}-"))
            heading = f"FAIL seed {seed}, {original}, kept as {kept}"
            return Result("failed", "\n".join([heading, *changes, problem]))
    return Result("raised" if plain.code else "finished")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "paths", nargs="*", type=Path, default=[HERE.parent / "carts/language"],
        help="carts (.p8 or .lua), or folders of them",
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first mutant")
    parser.add_argument("--mutants", type=int, default=4)
    parser.add_argument("--ticks", type=int, default=240)
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    found = [file for path in args.paths for file in [path, *sorted(path.rglob("*"))]]
    if not (carts := [file for file in found if file.suffix in (".p8", ".lua") and file.is_file()]):
        parser.error("there is no .p8 or .lua file there")

    kinds = []
    with ThreadPoolExecutor(args.jobs) as pool:
        seeds = range(args.seed, args.seed + args.mutants)
        for result in pool.map(lambda seed: examine(carts, seed, args.ticks), seeds):
            kinds.append(result.kind)
            if result.detail:
                print(result.detail, flush=True)
    agreed = kinds.count("finished") + kinds.count("raised")
    print(
        f"{agreed} mutants agree, {kinds.count('raised')} of them on an error; "
        f"{kinds.count('failed')} failed; {kinds.count('skipped')} would not compile"
    )
    return 1 if "failed" in kinds or not agreed else 0


if __name__ == "__main__":
    sys.exit(main())
