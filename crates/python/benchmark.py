"""Times `whiprate.rate` against the command on one list: python benchmark.py COMMAND LIST [RULES]."""

import subprocess
import sys
import time
from collections.abc import Callable
from os import times
from pathlib import Path

import whiprate

ROUNDS = 7


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Wall time, and the CPU time of this process and its children."""
    wall, cpu = time.perf_counter(), sum(times()[:4])
    work()
    return time.perf_counter() - wall, sum(times()[:4]) - cpu


def main(command: str, path: str, rules: str = "W") -> None:
    puzzles = [row["puzzle"] for row in whiprate.rate(Path(path), "W1")]
    quiet = subprocess.DEVNULL
    ways: dict[str, Callable[[], object]] = {
        "command": lambda: subprocess.run(
            [command, "rate", path, "-r", rules], stdout=quiet, stderr=quiet, check=True
        ),
        "rate(Path)": lambda: whiprate.rate(Path(path), rules),
        "rate(list)": lambda: whiprate.rate(puzzles, rules),
    }
    rounds = [[seconds(work) for work in ways.values()] for _ in range(ROUNDS)]
    best = [[min(taken[way][clock] for taken in rounds) for clock in (0, 1)] for way in range(len(ways))]
    for name, (wall, cpu) in zip(ways, best, strict=True):
        print(
            f"{name:10} wall {wall:.3f} s ({wall / best[0][0]:.2f}) CPU {cpu:.2f} s ({cpu / best[0][1]:.2f})"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
