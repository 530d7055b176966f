"""Files, in every format that /batch reads."""

import json
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, Unpack

from . import _native
from ._options import BatchOptions, ReadOptions
from ._replies import Note, Summary, notes

File: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = bool | Callable[[int, int], object] | None

BAR_WIDTH = 30
# Work that ends sooner needs no bar, and a terminal needs no more frames.
BAR_SECONDS = 0.2


@dataclass(repr=False)
class Puzzles:
    """A file's rows, as lists of one length. It unpacks to `puzzles, solutions`."""

    puzzles: list[Any]
    """Strings; dictionaries for puzzles with rules; `None` for rows that can't be read."""
    solutions: list[str | None]
    """The file's own, unchecked. `None` where it has none."""
    lines: list[int]
    fields: dict[str, list[str | None]]
    """The file's other columns, as text."""
    errors: dict[int, Note]
    """Why a row's puzzle, or else its solution, can't be read."""
    warnings: list[Note]
    input: dict[str, Any]
    """How the file was read."""

    def __len__(self) -> int:
        return len(self.puzzles)

    def __iter__(self) -> Iterator[list[Any]]:
        return iter((self.puzzles, self.solutions))

    def __repr__(self) -> str:
        return f"Puzzles(rows={len(self)}, errors={len(self.errors)}, input={self.input})"


def read(path: File, *, progress: Progress = None, **options: Unpack[ReadOptions]) -> Puzzles:
    """Read a file's puzzles and solutions into memory. Its format is found from its content.

    Whatever could not be read is also reported as a warning.
    """
    with _reporter(progress) as report:
        found = _native.read(path, options, report)
    rows = len(found["puzzles"])
    result = Puzzles(
        puzzles=found["puzzles"],
        solutions=found["solutions"],
        lines=found["lines"],
        fields={name: it + [None] * (rows - len(it)) for name, it in found["fields"].items()},
        errors=dict(sorted((notes(found["unread_solutions"]) | notes(found["errors"])).items())),
        warnings=[Note(**note) for note in json.loads(found["warnings"])],
        input=json.loads(found["input"]),
    )
    problems = [note.detail for note in result.warnings]
    for index, first in list(result.errors.items())[:1]:
        place = f"the first is on line {result.lines[index]}"
        problems.append(
            f"{len(result.errors)} of {rows} rows can't be read; {place}: {first.detail}"
        )
    for problem in problems:
        warnings.warn(f"{os.fspath(path)}: {problem}", stacklevel=2)
    return result


def batch(
    path: File,
    output: File | None = None,
    *,
    against: File | None = None,
    progress: Progress = None,
    **options: Unpack[BatchOptions],
) -> Summary:
    """Answer a whole file as /batch does, in memory that does not grow with it.

    The rows go to `output`, as CSV or Parquet if its name ends so, and else as NDJSON. It changes
    only when the answer is whole. Rows that the file `against` also has get `leak_of`.

    `progress` shows a bar, as it does unasked on a terminal; or it is a function of the bytes read
    and the file's size.
    """
    if hasattr(path, "columns") or hasattr(path, "shape"):
        raise TypeError(
            "batch() takes a file's path; save the table with to_parquet() or to_csv(), "
            "or give its column of puzzles to solve_many()"
        )
    with _reporter(progress) as report:
        summary = _native.batch(path, output, against, options, report)
    return Summary.from_json_value(json.loads(summary))


@contextmanager
def _reporter(progress: Progress) -> Iterator[Callable[[int, int], object]]:
    if callable(progress):
        yield progress
        return
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    is_shown = is_watched if progress is None else progress
    due, shown = time.monotonic() + (0 if progress else BAR_SECONDS), ""

    def draw(done: int, size: int) -> None:
        nonlocal due, shown
        if is_shown and time.monotonic() >= due:
            share = min(done / size, 1) if size else 0
            bar = f"{'#' * round(share * BAR_WIDTH):-<{BAR_WIDTH}} {share:4.0%} " if size else ""
            due, shown = (
                time.monotonic() + BAR_SECONDS,
                f"{bar}{done / 1e6:,.0f} MB".ljust(len(shown)),
            )
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
