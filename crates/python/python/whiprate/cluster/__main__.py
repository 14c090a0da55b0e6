"""The command `whiprate-cluster`."""

from __future__ import annotations

import argparse
import logging
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .. import Options, __version__, _names, _native

if TYPE_CHECKING:
    from distributed import Client

DONE, INVALID_ROWS, NOTHING_DONE, INTERRUPTED = 0, 1, 2, 130

EXAMPLES = """\
examples:
  whiprate-cluster puzzles.txt -r SER,W -o run
  whiprate-cluster hard.txt.gz -r SER,BxB -o run --chunk-size 20 --scheduler tcp://head-node:8786
"""


def _positive(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


def _block(text: str) -> tuple[int, int]:
    shape = re.fullmatch(r"([0-9]{1,2})[xX]([0-9]{1,2})", text)
    if shape is None:
        raise argparse.ArgumentTypeError("write the rows and columns of one block, such as 2x3")
    return int(shape[1]), int(shape[2])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="whiprate-cluster",
        description="Rate a list on a Dask cluster. A second run does only what is missing.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help="a list in any form that `whiprate rate` reads")
    add("-r", "--rules", required=True, metavar="A,B", help="ratings or configurations")
    add("-o", "--output", required=True, type=Path, metavar="FOLDER", help="gets ratings.tsv and chunks/")
    add("--format", default="tsv", choices=["tsv", "csv", "jsonl", "values", "serate"])
    add("--chunk-size", type=_positive, default=200, metavar="N", help="puzzles in a task (default: 200)")
    add("--version", action="version", version=f"whiprate-cluster {__version__}")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: start a local cluster)")
    add("-j", "--jobs", type=_positive, metavar="N", help="workers of the local cluster (default: all cores)")
    add = parser.add_argument_group("as in `whiprate rate`").add_argument
    add("--kind", default="sudoku", metavar="K")
    add("--block", type=_block, metavar="RxC")
    add("--allow-multiple", action="store_true")
    add("--max-length", type=int, metavar="N")
    add("--timeout", type=float, metavar="SECONDS")
    add("--proof", action="store_true")
    return parser


def _tell(message: str) -> None:
    # Messages quote users' text, which must not steer the terminal.
    print("whiprate-cluster:", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", message), file=sys.stderr)


def _connect(scheduler: str | None, workers: int | None) -> Client:
    from distributed import Client

    if scheduler is not None:
        return Client(scheduler)
    return Client(
        host="127.0.0.1",
        n_workers=workers,
        threads_per_worker=1,
        dashboard_address=None,
        silence_logs=logging.ERROR,
    )


def _run(arguments: argparse.Namespace) -> int:
    from .run import Run

    options = Options(
        kind=arguments.kind,
        block=arguments.block,
        allow_multiple=arguments.allow_multiple,
        max_length=arguments.max_length,
        timeout=arguments.timeout,
        proof=arguments.proof,
    )
    rules, size = _names(arguments.rules), arguments.chunk_size
    chunks = _native.Chunks(arguments.input, rules, arguments.format, size, _native.Options(**options))
    table = (
        arguments.output
        / f"ratings.{'txt' if arguments.format in ('values', 'serate') else arguments.format}"
    )
    if table.exists() and table.samefile(arguments.input):
        raise ValueError(f"cannot write {table}: it is also the input")
    run = Run(chunks, options, arguments.output, _tell)
    run.rate_missing(lambda: _connect(arguments.scheduler, arguments.jobs))
    invalid = run.write(table)
    _tell(f"wrote {table}: {run.rated} chunks rated, {run.kept} kept, {invalid} invalid rows")
    return INVALID_ROWS if invalid else DONE


def main() -> int:
    arguments = _parser().parse_args()
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        _tell("interrupted; the same command goes on from here")
        return INTERRUPTED
    except ImportError as error:
        _tell(f"{error}; install whiprate with its extra [dask]")
    except Exception as error:
        _tell(str(error) or type(error).__name__)
    return NOTHING_DONE


if __name__ == "__main__":
    sys.exit(main())
