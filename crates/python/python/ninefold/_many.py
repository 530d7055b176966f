"""Many boards at once."""

import math
from collections import Counter
from functools import cached_property
from typing import Any, Unpack

from . import _columns, _native
from ._options import BoardOptions
from ._replies import Note, notes

STATUSES = ("unique", "multiple", "unsolvable", "invalid", "undecided", "error")


class Solutions:
    """An answer for each row. Its columns are lists for a list, and else NumPy arrays."""

    solutions: Any
    """Of the input's kind and shape. A row with no solution is all 0, or `None`."""
    errors: dict[int, Note]
    """Why each row with the status `error` can't be read or was refused, by its index."""
    warnings: dict[int, Note]
    """What a row held that was not applied, such as a link's rules in words."""

    def __init__(self, solutions: Any, findings: "_native.Findings", as_arrays: bool) -> None:
        self.solutions = solutions
        self.errors = notes(findings["errors"])
        self.warnings = notes(findings["warnings"])
        self._statuses = findings["statuses"]
        self._as_arrays = as_arrays

    @cached_property
    def status(self) -> Any:
        """Each row's status: one of `solve`'s, or `error`."""
        if not self._as_arrays:
            return [STATUSES[code] for code in self._statuses]
        import numpy

        # Most rows are unique, and copying one name is three times as quick as looking each up.
        codes = numpy.frombuffer(self._statuses, numpy.uint8)
        names = numpy.broadcast_to(numpy.array(STATUSES[0], object), len(self)).copy()
        others = numpy.flatnonzero(codes != 0)
        names[others] = numpy.array(STATUSES, object)[codes[others]]
        return names

    def __len__(self) -> int:
        return len(self._statuses)

    def __repr__(self) -> str:
        counts = sorted(Counter(self._statuses).items())
        totals = "".join(f", {STATUSES[code]}={count}" for code, count in counts)
        return f"{type(self).__name__}(rows={len(self)}{totals})"


class Ratings(Solutions):
    """Also how hard each unique row is."""

    rating: Any
    """`None` in a list, and NaN in an array, for a row that is not unique or not classic."""
    level: Any
    lower_bound: Any
    """Whether a step was trial and error, so that the puzzle is at least this hard."""

    def __init__(self, solutions: Any, findings: "_native.Findings", as_arrays: bool) -> None:
        super().__init__(solutions, findings, as_arrays)
        unrated = (math.nan if as_arrays else None, None, False)
        rows = [row or unrated for row in findings["ratings"]]
        self.rating, self.level, self.lower_bound = (
            _columns.column([row[place] for row in rows], kind, as_arrays)
            for place, kind in enumerate((float, object, bool))
        )


def solve_many(boards: Any, threads: int = 0, **options: Unpack[BoardOptions]) -> Solutions:
    """Solve each board, and prove whether its solution is the only one.

    `boards` is an array of shape (N, 81) or (N, 9, 9), or a list, Series or Arrow array of boards.
    A row that can't be read has the status `error`, and harms no other. `threads=0` uses every
    core.
    """
    return Solutions(*_answer(boards, False, {**options, "threads": threads}))


def rate_many(boards: Any, threads: int = 0, **options: Unpack[BoardOptions]) -> Ratings:
    """As `solve_many`, and rate each board that has one solution."""
    return Ratings(*_answer(boards, True, {**options, "threads": threads}))


def _answer(
    boards: Any, rate: bool, options: dict[str, Any]
) -> tuple[Any, "_native.Findings", bool]:
    taken = _columns.take(boards)
    solutions, findings = _native.solve_many(taken.rows, rate, options)
    return taken.like_input(solutions), findings, taken.is_array
