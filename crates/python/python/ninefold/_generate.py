"""Many new puzzles at once."""

from dataclasses import dataclass
from typing import Any, Unpack, get_args

from . import _native
from ._options import Level, SeriesOptions


@dataclass(repr=False, eq=False)
class NewPuzzles:
    """New puzzles as NumPy arrays, with a row for each."""

    seed: int
    puzzles: Any
    """Of shape (N, 81), or (N, size * size), and type uint8. A blank is 0."""
    solutions: Any
    rating: Any = None
    """NaN for a puzzle that is not classic. It and `level` are `None` with `rate=False`."""
    level: Any = None

    def __len__(self) -> int:
        return len(self.puzzles)

    def __repr__(self) -> str:
        return f"NewPuzzles(rows={len(self)}, seed={self.seed})"


def generate_many(count: int, rate: bool = True, **options: Unpack[SeriesOptions]) -> NewPuzzles:
    """Make the puzzles of `generate` as arrays, in little more memory than those take.

    `rate=False` skips the rating of classic puzzles, unless an option asks how hard they are.
    Killers and jigsaws are refused, since each has its own cages or regions.
    """
    import numpy

    seed, size, buffer = _native.generate_many(rate, {**options, "count": count})
    cells = numpy.frombuffer(buffer, numpy.uint8)
    rows = len(cells) // (2 * size * size + (2 if rate else 0))
    grids, grades = numpy.split(cells, [2 * rows * size * size])
    puzzles, solutions = grids.reshape(2, rows, size * size)
    if not rate:
        return NewPuzzles(seed, puzzles, solutions)
    tenths, levels = grades.reshape(rows, 2).T
    rating = tenths / 10
    rating[tenths == 0] = numpy.nan
    names = numpy.array(get_args(Level), object)
    return NewPuzzles(seed, puzzles, solutions, rating, names[levels])
