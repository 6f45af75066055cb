"""Measures Cartwright beside its peers, and prints the tables of docs/performance.md and the README.

Programs that are compared run in turn, and each keeps its best wall-clock time. Use an idle machine.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
KERNELS = HERE / "kernels"
CARTWRIGHT = os.path.abspath(os.environ.get("CARTWRIGHT", PROJECT / "build/cartwright"))
CLANG = ["clang++-19", "-std=c++20", "-O2"]
TICKS_IN_A_MINUTE = 3600

Command = list[str | Path]
Headline = tuple[str, str]


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes


def run(command: Command, folder: Path, cache: Path | None = None, stdin: bytes = b"") -> Run:
    """Ends the script if the command fails."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache or folder / "cache")}
    start = time.perf_counter()
    result = subprocess.run(
        command, cwd=folder, env=environment, input=stdin, capture_output=True, check=False
    )
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        words = " ".join(map(str, command))
        sys.exit(f"{words}: exit code {result.returncode}\n{result.stderr.decode(errors='replace')}")
    return Run(seconds, result.stdout)


def race(commands: list[Command], folder: Path, runs: int) -> list[Run]:
    """The quickest run of each command."""
    rounds = [[run(command, folder) for command in commands] for _ in range(runs)]
    return [min(attempts, key=lambda each: each.seconds) for attempts in zip(*rounds)]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def summary(speeds: list[float]) -> str:
    return f"{geometric_mean(speeds):.1f}x its speed (geometric mean); {min(speeds):.1f}x at worst"


def span(seconds: list[float]) -> str:
    least, most = f"{min(seconds):.1f}", f"{max(seconds):.1f}"
    return f"{least} s" if least == most else f"{least} to {most} s"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, {system}"


def time_kernel(name: str, scratch: Path, runs: int) -> tuple[float, float, float]:
    """The seconds that Cartwright, LuaJIT and the C++ port take."""
    cart, peer = KERNELS / f"{name}.p8", KERNELS / "peer.lua"
    run([CARTWRIGHT, "build", cart, "-o", "compiled"], scratch)
    run([*CLANG, cart.with_suffix(".cpp"), "-o", "port"], scratch)
    commands: list[Command] = [
        ["./compiled", "--headless"],
        ["./port"],
        ["luajit", peer, cart],
        ["luajit", "-joff", peer, cart],
    ]
    compiled, port, with_jit, without_jit = race(commands, scratch, runs)
    # LuaJIT computes in doubles, so its checksum may differ.
    checksum = cart.with_suffix(".out").read_bytes()
    for who, result in [("the cart", compiled), ("its port", port)]:
        if result.output != checksum:
            sys.exit(f"{name}: {who} printed {result.output!r}, not {checksum!r}")
    return compiled.seconds, min(with_jit.seconds, without_jit.seconds), port.seconds


def measure_kernels(names: list[str], scratch: Path, runs: int) -> Headline:
    print_heading("Kernel", "Cartwright", "LuaJIT", "C++", "Speed against LuaJIT", "Time against C++")
    speeds, costs = [], []
    for name in names:
        compiled, luajit, port = time_kernel(name, scratch, runs)
        speeds.append(luajit / compiled)
        costs.append(compiled / port)
        times = [f"{seconds:.3f}" for seconds in (compiled, luajit, port)]
        print_row(name, *times, f"{speeds[-1]:.2f}x", f"{costs[-1]:.2f}x")
    means = [f"**{geometric_mean(ratios):.2f}x**" for ratios in (speeds, costs)]
    print_row("**Geometric mean**", "", "", "", *means)
    return f"{len(names)} benchmark kernels, against LuaJIT", summary(speeds)


def measure_games(carts: list[Path], core: Path, scratch: Path, runs: int) -> Headline:
    run([*CLANG, HERE / "peers/run_core.cpp", "-o", "run_core"], scratch)
    ticks, buttons = str(TICKS_IN_A_MINUTE), PROJECT / "tests/wander.input"
    print_heading("Game", "Seconds", f"Speed against {core.name}")
    speeds = []
    for cart in carts:
        run([CARTWRIGHT, "build", cart, "-o", "game"], scratch)
        # Asking for hashes makes a headless run render every picture and all the sound.
        ours: Command = ["./game", "--headless", "--ticks", ticks, "--input", buttons, "--hashes", "hashes"]
        theirs: Command = ["./run_core", core, cart, ticks, buttons, "seconds"]
        our_times, their_times = [], []
        for _ in range(runs):
            our_times.append(run(ours, scratch).seconds)
            run(theirs, scratch)
            their_times.append(float((scratch / "seconds").read_text()))
        speeds.append(min(their_times) / min(our_times))
        print_row(cart.name, f"{min(our_times):.3f}", f"{speeds[-1]:.1f}x")
    print_row("**Geometric mean**", "", f"**{geometric_mean(speeds):.1f}x**")
    return f"{len(carts)} games, against {core.name}", summary(speeds)


def time_builds(cart: Path, scratch: Path) -> list[float]:
    """The seconds with an empty cache, and then after an edit, if the cart has a `_draw` to edit."""
    original = cart.read_bytes()
    edited = re.sub(rb"function _draw\(\)", rb"\g<0> pset(t(),0,8) ", original, count=1)
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        if edited == original:
            return [run([CARTWRIGHT, "build", cart, "-o", "game"], scratch, Path(cache)).seconds]
        # The text goes through standard input, so the cart's folder is left as it is.
        command: Command = [CARTWRIGHT, "build", "-", "-o", scratch / "game"]
        return [run(command, cart.parent, Path(cache), text).seconds for text in (original, edited)]


def measure_builds(carts: list[Path], scratch: Path, runs: int) -> Headline:
    print_heading("Game", "Seconds to build with an empty cache", "After a one-line edit")
    cold, after_edit = [], []
    for cart in carts:
        attempts = [time_builds(cart, scratch) for _ in range(runs)]
        first, *second = map(min, zip(*attempts))
        cold.append(first)
        after_edit += second
        print_row(cart.name, f"{first:.1f}", f"{second[0]:.1f}" if second else "")
    result = span(cold) + (f", and {span(after_edit)} after an edit" if after_edit else "")
    return f"Building {carts[0].name if len(carts) == 1 else f'one of {len(carts)} games'}", result


def existing_file(name: str) -> Path:
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {name}")
    return Path(name).resolve()


def main() -> None:
    kernels = sorted(cart.stem for cart in KERNELS.glob("*.p8"))
    parser = argparse.ArgumentParser(prog="scripts/figures", description=__doc__)
    parser.add_argument("--kernels", nargs="*", choices=kernels, default=kernels, metavar="NAME",
                        help="the kernels to time (default: all)")
    parser.add_argument("--builds", nargs="*", type=existing_file, metavar="CART",
                        default=[PROJECT / "examples/molehill.p8"],
                        help="the carts whose builds to time (default: the example game)")
    parser.add_argument("--games", nargs="+", type=existing_file, metavar="CART",
                        help="carts to play for a minute, beside --core")
    parser.add_argument("--core", type=existing_file, help="a libretro core that plays PICO-8 carts")
    parser.add_argument("--runs", type=int, default=5, help="keep the best of this many (default: 5)")
    args = parser.parse_args()
    if bool(args.games) != bool(args.core):
        parser.error("--games and --core go together")
    if args.runs < 1:
        parser.error("--runs must be at least 1")

    print(f"Best of {args.runs}, on {machine()}.")
    headlines = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if args.kernels:
            headlines.append(measure_kernels(args.kernels, scratch, args.runs))
        if args.games:
            headlines.append(measure_games(args.games, args.core, scratch, args.runs))
        if args.builds:
            headlines.append(measure_builds(args.builds, scratch, args.runs))
    print_heading("Measure", "Result")
    for headline in headlines:
        print_row(*headline)


if __name__ == "__main__":
    main()
