"""Runs a cart, and finds where two runs of it differ."""

import os
import re
import subprocess
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

HERE = Path(__file__).resolve().parent
CARTWRIGHT = os.path.abspath(os.environ.get("CARTWRIGHT", HERE.parents[1] / "build/cartwright"))
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Outcome:
    runner: str
    code: int
    lines: list[str]
    errors: str
    pictures: str = ""


def execute(runner: str, command: list[str], folder: Path) -> Outcome:
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Outcome(runner, -1, [], f"still running after {TIMEOUT_SECONDS} s")
    return Outcome(runner, result.returncode, result.stdout.split("\n")[:-1], result.stderr)


def run_compiled(cart: Path, level: str, options: list[str], folder: Path | None = None) -> Outcome:
    """What it writes, saves included, goes in `folder`, or else beside the cart."""
    hashes = (folder or cart.parent) / f"hashes{level}"
    command = [CARTWRIGHT, "run", str(cart) if folder else cart.name, level, "--verify", "--headless"]
    command += ["--hashes", hashes.name, "--data-dir", f"data{level}", *options]
    outcome = execute(level, command, hashes.parent)
    return replace(outcome, pictures=hashes.read_text() if hashes.exists() else "")


def first_difference(a: list[str], b: list[str]) -> tuple[int, str] | None:
    for index, (left, right) in enumerate(zip_longest(a, b)):
        if left != right:
            return index, f"line {index + 1}: {left!r} and {right!r}"
    return None


def disagreement(plain: Outcome, optimised: Outcome) -> str | None:
    """How two runs of any cart, at -O0 and -O2, show a fault that is not the cart's own."""
    for outcome in (plain, optimised):
        if outcome.code not in (0, 1):
            return f"{outcome.runner} ended with code {outcome.code}: {outcome.errors.strip()}"
    # Only the optimised build warns that inference gave up.
    errors = [re.sub(r"cartwright: warning: .*\n", "", each.errors) for each in (plain, optimised)]
    for what, a, b in [
        ("output", plain.lines, optimised.lines),
        ("error", errors[0].split("\n"), errors[1].split("\n")),
        ("picture or sound", plain.pictures.split("\n"), optimised.pictures.split("\n")),
        ("exit code", [str(plain.code)], [str(optimised.code)]),
    ]:
        if difference := first_difference(a, b):
            return f"the {what} differs: {difference[1]}"
    return None
