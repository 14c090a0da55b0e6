#!/usr/bin/env python3
"""Tries a built whiprate on what long runs meet: kills, failing writes, deadlines and millions of puzzles.

Needs a Unix system. Exits with 1 if a trial fails.
"""

import argparse
import gzip
import itertools
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_MEGABYTES = 64
MOST_LATENESS = 0.1

# Tarek's Golden Nugget, Mauricio's puzzle of W 31, and one of Philip Newman's of T&E depth 3.
NUGGET = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."
LONG_WHIPS = ".....1..2....3..4...52..1....36...1..2..7...89....57....9..7....8.9....43...4..8."
DEPTH_3 = "1..4.6...4..18.......37.41..4.....9759.7..3.17..9..54.37..9..54.14...9.39.5......"

# A rating for each engine, with a puzzle that keeps it busy.
ENGINES = {
    "SER": NUGGET,
    "W": LONG_WHIPS,
    "gB": LONG_WHIPS,
    "F5W": LONG_WHIPS,
    "BxB": NUGGET,
    "BxBB": DEPTH_3,
    "SFin+AIC": NUGGET,
    "SIS": NUGGET,
    "W+Imp630-OR5W": DEPTH_3,
    "W+DP-OR8FgB": LONG_WHIPS,
}


class Trials:
    def __init__(self, whiprate: Path, folder: Path, seed: int) -> None:
        self.rate = [str(whiprate.resolve()), "rate", "--quiet"]
        self.folder = folder
        self.random = random.Random(seed)
        lines = (ROOT / "collections" / "sample.txt").read_text().splitlines()
        self.puzzles = [line[:81] + "\n" for line in lines if not line.startswith("#")]
        self.failures = 0

    def expect(self, holds: bool, report: str) -> None:
        print("ok  " if holds else "FAIL", report, flush=True)
        self.failures += not holds

    def write_list(self, name: str, count: int) -> Path:
        path = self.folder / name
        with gzip.open(path, "wt", compresslevel=1) if name.endswith(".gz") else path.open("w") as file:
            file.writelines(itertools.islice(itertools.cycle(self.puzzles), count))
        return path

    def breaks(self, way: str, count: int) -> None:
        """Breaks `count` runs at random moments. Every other table has an older one to replace."""
        command = [*self.rate, str(self.write_list("list.txt", 5_000)), "-r", "W"]
        started = time.monotonic()
        whole = subprocess.run(command, check=True, capture_output=True).stdout
        seconds = time.monotonic() - started
        broken = tables = faults = 0
        while broken < count:
            output = self.folder / f"{way}-{tables}.tsv"
            run = [*command, "-o", str(output)]
            old = b"an older table\n" * (tables % 2)
            if old:
                output.write_bytes(old)
                self.fail_a_write(run, 4096)
            for room in sorted(self.random.sample(range(len(whole)), min(10, count - broken))):
                if way == "write":
                    broken += self.fail_a_write([*run, "--resume"], room)
                else:
                    broken += self.signal([*run, "--resume"], signal.Signals[way], seconds / 5)
                found = output.read_bytes() if output.exists() else b""
                is_whole_rows = way == "SIGKILL" or found[-1:] in b"\n"
                faults += not (found in (old, whole) if old else whole.startswith(found) and is_whole_rows)
            subprocess.run([*run, "--resume"], check=True)
            faults += output.read_bytes() != whole
            tables += 1
        self.expect(faults == 0, f"{broken} runs broken by {way}, in {tables} tables: {faults} faults")

    def signal(self, command: list[str], number: signal.Signals, within: float) -> bool:
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        time.sleep(self.random.uniform(0, within))
        process.send_signal(number)
        return process.wait() in (-number, 128 + number)

    def fail_a_write(self, command: list[str], room: int) -> bool:
        """To whiprate, a limit on the size of files is what a full disk is: a short write, then an error."""

        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        return subprocess.run(command, preexec_fn=limit, capture_output=True, check=False).returncode == 2

    def measure(self, through: str, count: int) -> tuple[float, float]:
        """The CPU microseconds for each puzzle, and the peak megabytes."""
        command = [*self.rate, "-r", "W1"]
        if through == "gzip":
            process = subprocess.Popen(
                [*command, str(self.write_list("list.gz", count))], stdout=subprocess.PIPE
            )
        else:
            with subprocess.Popen(
                ["cat", str(self.write_list("list.txt", count))], stdout=subprocess.PIPE
            ) as cat:
                process = subprocess.Popen(command, stdin=cat.stdout, stdout=subprocess.PIPE)
                return self.drain(process, count)
        return self.drain(process, count)

    def drain(self, process: "subprocess.Popen[bytes]", count: int) -> tuple[float, float]:
        lines = sum(1 for _ in process.stdout or [])
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0 or lines != count + 1:
            self.expect(False, f"status {status} and {lines} lines for {count} puzzles")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return (usage.ru_utime + usage.ru_stime) / count * 1e6, megabytes

    def stream(self, through: str, count: int) -> None:
        (short_time, short_size), (long_time, long_size) = (
            self.measure(through, n) for n in (count // 10, count)
        )
        self.expect(
            long_size < MOST_MEGABYTES and long_time < 1.5 * short_time,
            f"{count} puzzles through {through}: {long_time:.1f} µs each, {long_size:.0f} MB;"
            f" a tenth of them: {short_time:.1f} µs, {short_size:.0f} MB",
        )

    def deadlines(self, rating: str) -> None:
        """Times single answers of a process that is already running. A busy machine makes them late."""
        lateness, answers = 0.0, []
        for timeout in (0.0001, 0.01, 0.1, 0.5):
            command = [*self.rate, "-r", rating, "--timeout", str(timeout), "--format", "values"]
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            ) as process:
                assert process.stdin and process.stdout
                for puzzle in (self.puzzles[0].strip(), ENGINES[rating]):
                    started = time.monotonic()
                    print(puzzle, file=process.stdin, flush=True)
                    answer = process.stdout.readline().strip()
                    seconds = time.monotonic() - started
            lateness = max(lateness, seconds - timeout)
            answers.append(answer)
        self.expect(
            "timeout" in answers and lateness < MOST_LATENESS,
            f"{rating}: at most {lateness:.3f} s late; {answers}",
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whiprate", type=Path, default=ROOT / "target" / "release" / "whiprate")
    parser.add_argument("--breaks", type=int, default=50, help="how many runs to break in each way")
    parser.add_argument("--puzzles", type=int, default=2_000_000, help="the length of the long list")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(arguments.whiprate, Path(folder), arguments.seed)
        for through in ("a pipe", "gzip"):
            trials.stream(through, arguments.puzzles)
        for rating in ENGINES:
            trials.deadlines(rating)
        for way in ("SIGKILL", "SIGINT", "write"):
            trials.breaks(way, arguments.breaks)
    return int(trials.failures > 0)


if __name__ == "__main__":
    sys.exit(main())
