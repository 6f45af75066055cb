#!/usr/bin/env python3
"""Runs the carts under tests/carts, each at -O0 and -O2. Comments in a cart say what must happen:

    -- expect: TEXT         the next line of printh output; there must be no other output
    -- expect error: TEXT   the cart fails with exit code 1, and standard error holds TEXT
    -- options: WORDS       more arguments for `cartwright run`, relative to the cart's folder

Files that other carts include or load go in a folder called support/.
"""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
CARTWRIGHT = os.path.abspath(os.environ.get("CARTWRIGHT", TESTS.parent / "build/cartwright"))
DEFAULT_LIMIT = ["--ticks", "3600"]
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Run:
    cart: Path
    level: str

    def __str__(self) -> str:
        return f"{os.path.relpath(self.cart)} {self.level}"


def directives(text: str, name: str) -> list[str]:
    return re.findall(rf"-- {name}: ?(.*)", text)


def fault(run: Run) -> str:
    """What was wrong with the run, or nothing."""
    text = run.cart.read_text(encoding="utf-8", errors="replace")
    lines, errors = directives(text, "expect"), directives(text, "expect error")
    if not lines and not errors:
        return "the cart expects nothing"
    options = shlex.split(" ".join(directives(text, "options")))
    if not {"--frames", "--ticks"} & set(options):
        options += DEFAULT_LIMIT

    with tempfile.TemporaryDirectory() as data:
        command = [CARTWRIGHT, "run", run.cart.name, run.level, "--verify", "--headless",
                   "--data-dir", data]
        try:
            result = subprocess.run(command + options, cwd=run.cart.parent, capture_output=True,
                                    stdin=subprocess.DEVNULL, timeout=TIMEOUT_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            return f"still running after {TIMEOUT_SECONDS} s"
    out, err = (stream.decode(errors="replace") for stream in (result.stdout, result.stderr))

    printed = out.removesuffix("\n").split("\n") if out else []
    faults = list(difflib.unified_diff(lines, printed, "expected", "printed", n=1, lineterm=""))
    faults += [f"no error says: {error}" for error in errors if error not in err]
    if result.returncode != (1 if errors else 0):
        faults.append(f"exit code {result.returncode}")
    return "\n".join([*faults, err.rstrip()]).rstrip() if faults else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="run the carts whose path holds one of these")
    parser.add_argument("-O", dest="level", choices=["0", "2"], help="run at this level only")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, default=TESTS / "carts")
    args = parser.parse_args()

    carts = [
        path
        for path in sorted(args.folder.resolve().rglob("*"))
        if path.suffix in (".p8", ".lua") and "support" not in path.parent.parts[-2:]
        and (not args.words or any(word in str(path) for word in args.words))
    ]
    runs = [Run(cart, f"-O{level}") for cart in carts for level in args.level or "02"]
    failed = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for run, found in zip(runs, pool.map(fault, runs)):
            if found:
                failed += 1
                print(f"FAIL {run}\n{found}\n", flush=True)
    print(f"{len(runs) - failed} passed, {failed} failed")
    return 1 if failed or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
