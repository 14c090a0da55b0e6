"""Rates Sudoku and other logic puzzles by whips, braids and the Sudoku Explainer scale.

>>> import whiprate
>>> puzzle = "..34......5...912.7...2.....1.5.7..86...9...7.......34..2.............9.9...61.75"
>>> whiprate.rate(puzzle, "W")["W"]
5

Every function releases the GIL, stops at Ctrl-C, and takes the keywords of `Options`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, overload

from . import _native
from ._native import InvalidPath, InvalidPuzzle, InvalidRules

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "InvalidPath",
    "InvalidPuzzle",
    "InvalidRules",
    "Options",
    "compare",
    "patterns",
    "rate",
    "solve",
    "verify",
]
__version__ = _native.VERSION


class Options(TypedDict, total=False):
    """The keywords of every function. Each is the command-line option of its name."""

    kind: str
    block: tuple[int, int] | None
    allow_multiple: bool
    max_length: int | None
    timeout: float | None
    proof: bool
    jobs: int | None


def _names(rules: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in (rules.split(",") if isinstance(rules, str) else rules)]


def _listed(puzzles: Iterable[str] | os.PathLike[str]) -> list[str] | Path:
    if isinstance(puzzles, os.PathLike):
        return Path(puzzles)
    # Iterating over these would give numbers, or the names of columns.
    if isinstance(puzzles, bytes | Mapping) or hasattr(puzzles, "columns"):
        raise TypeError(
            f"puzzles must be strings, one column of them or a Path, not {type(puzzles).__name__}"
        )
    return [puzzles] if isinstance(puzzles, str) else list(puzzles)


@overload
def rate(  # type: ignore[overload-overlap]  # a str is an Iterable[str] too
    puzzles: str, rules: str | Iterable[str] | None = None, **options: Unpack[Options]
) -> dict[str, Any]: ...
@overload
def rate(
    puzzles: Iterable[str] | os.PathLike[str],
    rules: str | Iterable[str] | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]: ...
def rate(
    puzzles: Iterable[str] | os.PathLike[str],
    rules: str | Iterable[str] | None = None,
    **options: Unpack[Options],
) -> dict[str, Any] | list[dict[str, Any]]:
    """Rate one puzzle (a string), or many on all cores (strings, or the `Path` of a list).

    `rules` is `"SER,W"` or `["SER", "W"]`, which is the default; for other kinds and blocks it is `"W"`.
    A row has `id`, `puzzle`, a key for each rating, `status` and `error`. A rating that is no number is
    `None`, and `status` says why, as in `"W2: unsolved, SER: timeout"`.

    One invalid puzzle raises `InvalidPuzzle`. Among many it gets a row with `error` filled.
    """
    if rules is None:
        is_classic = options.get("kind", "sudoku") == "sudoku" and options.get("block") in (None, (3, 3))
        rules = "SER,W" if is_classic else "W"
    is_single = isinstance(puzzles, str)
    try:
        rows = _native.rate(_listed(puzzles), _names(rules), _native.Options(**options), is_single)
    except InvalidPuzzle as error:
        if isinstance(puzzles, str) and os.path.isfile(puzzles):  # noqa: PTH113 (Path raises on long names)
            raise InvalidPuzzle(f"{error}; to read the file, pass pathlib.Path({puzzles!r})") from None
        raise
    return rows[0] if is_single else rows


def compare(
    puzzles: Iterable[str] | os.PathLike[str], rules: str | Iterable[str], **options: Unpack[Options]
) -> dict[str, Any]:
    """Set two or more ratings against each other, as `whiprate compare --format json` does.

    `pairs` has a row for each two ratings, with `a`, `b`, `equal`, `lower`, `higher` and the `ids` that
    differ. `errors` has a row for each invalid puzzle.
    """
    return dict(json.loads(_native.compare(_listed(puzzles), _names(rules), _native.Options(**options))))


def solve(puzzle: str, rules: str = "W", **options: Unpack[Options]) -> dict[str, Any]:
    """The resolution path, as `whiprate solve --format jsonl` gives it: `solved`, `rating`, `steps`.

    `text` is the whole path in the nrc notation.
    """
    path, text = _native.solve(puzzle, rules, _native.Options(**options))
    return {**json.loads(path), "text": text}


def patterns(puzzle: str, rules: str = "Trid-OR8W", **options: Unpack[Options]) -> dict[str, Any]:
    """The OR-k `relations` found after singles and whips[1], as `whiprate patterns --format jsonl` has them.

    `text` shows each on the grid.
    """
    found, text = _native.patterns(puzzle, rules, _native.Options(**options))
    return {**json.loads(found), "text": text}


def verify(path: Mapping[str, Any] | str) -> None:
    """Check a path from `solve`, or a line of JSON, step by step. Raises `InvalidPath` at the first fault."""
    _native.verify(path if isinstance(path, str) else json.dumps(dict(path)))
