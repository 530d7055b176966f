"""Canonical forms, shuffles and grades, of one board or of many."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Unpack

from . import _columns, _native
from ._options import BoardOptions
from ._replies import InputError, Note, notes

SEED_BYTES = 8


@dataclass
class Grades:
    """A value for each prediction: lists for a list, arrays for an array, plain values for one."""

    grade: Any
    """`correct` or `wrong`; `error` where the puzzle can't be read."""
    correct: Any
    cell_accuracy: Any
    """The share of the puzzle's blanks that are filled rightly."""
    errors: dict[int, Note]
    warnings: dict[int, Note]
    predicted: Any
    """The grid that was graded, as a string; `None` where the prediction gives no answer."""


def canonical(boards: Any, threads: int = 0) -> Any:
    """The minlex form of a classic board, or of each of many, in the form that they came in.

    Boards that are rearrangements or relabellings of each other have the same one, in every
    release. A board that can't be read raises an `InputError`.
    """
    return _change(boards, lambda rows: _native.canonical(rows, {"threads": threads}))[0]


def shuffle(
    puzzles: Any, solutions: Any = None, *, seed: int | str | None = None, threads: int = 0
) -> Any:
    """Give a classic puzzle, or each of many, a random symmetry, which keeps its logic.

    With `solutions`, each gets its puzzle's symmetry, and the result is `(puzzles, solutions)`.
    """
    if isinstance(seed, str):
        seed = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:SEED_BYTES])
    number = secrets.randbits(8 * SEED_BYTES) if seed is None else seed
    if not hasattr(number, "__index__") or not 0 <= number < 256**SEED_BYTES:
        raise InputError("bad_option", f"`seed` is {seed!r}; it must be text, or 0 to 2**64 - 1")

    def apply(rows: "_native.Rows") -> Any:
        return _native.shuffle(rows, number, {"threads": threads})

    shuffled, count = _change(puzzles, apply)
    if solutions is None:
        return shuffled
    solved, solution_count = _change(solutions, apply)
    _pair_up(count, solution_count, "solutions")
    return shuffled, solved


def grade(
    puzzles: Any, predictions: Any, threads: int = 0, **options: Unpack[BoardOptions]
) -> Grades:
    """Grade each prediction: an array's row, a board, a model's prose, or a chat.

    Any legal completion is correct. Of a reply, the final answer counts: the last grid or list of
    placements, within the last `<answer>` tags or box if there are any, and never in `<think>`. No
    answer is wrong, with accuracy 0. One puzzle may have one prediction, or many.
    """
    is_one_puzzle = _columns.is_one(puzzles)
    is_one = is_one_puzzle and (predictions is None or _columns.is_one(predictions))
    guesses = _columns.take([predictions] if is_one else predictions)
    taken = _columns.take([puzzles] * guesses.count if is_one_puzzle else puzzles)
    _pair_up(taken.count, guesses.count, "predictions")
    scores, errors, warnings = _native.grade(
        taken.rows, guesses.rows, {**options, "threads": threads}
    )
    if is_one_puzzle and errors:
        raise InputError(*errors[0][1:])

    def column(values: list[Any], kind: type) -> Any:
        return (
            values[0]
            if is_one
            else _columns.column(values, kind, taken.is_array or guesses.is_array)
        )

    return Grades(
        grade=column(
            ["error" if it is None else "correct" if it[0] else "wrong" for it in scores], object
        ),
        correct=column([it is not None and it[0] for it in scores], bool),
        cell_accuracy=column([it[1] if it else 0.0 for it in scores], float),
        errors=notes(errors),
        warnings=notes(warnings),
        predicted=column([it[2] if it else None for it in scores], object),
    )


def _change(boards: Any, change: Callable[["_native.Rows"], Any]) -> tuple[Any, int]:
    """The changed boards, and how many they are."""
    if not _columns.is_one(boards):
        taken = _columns.take(boards)
        return taken.like_input(change(taken.rows)), taken.count
    taken = _columns.take(boards[None] if hasattr(boards, "__array_interface__") else [boards])
    return taken.like_input(change(taken.rows))[0], 1


def _pair_up(puzzles: int, others: int, name: str) -> None:
    if puzzles != others:
        raise InputError("wrong_length", f"there are {puzzles} puzzles, but {others} {name}")
