"""Runs a cart, and finds where two runs of it differ."""

import os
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


def run_compiled(cart: Path, level: str, options: list[str]) -> Outcome:
    """What it writes, saves included, goes beside the cart."""
    hashes = cart.with_name(f"hashes{level}")
    command = [CARTWRIGHT, "run", cart.name, level, "--verify", "--headless"]
    command += ["--hashes", hashes.name, "--data-dir", f"data{level}", *options]
    outcome = execute(level, command, cart.parent)
    return replace(outcome, pictures=hashes.read_text() if hashes.exists() else "")


def first_difference(a: list[str], b: list[str]) -> tuple[int, str] | None:
    for index, (left, right) in enumerate(zip_longest(a, b)):
        if left != right:
            return index, f"line {index + 1}: {left!r} and {right!r}"
    return None
