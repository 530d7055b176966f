"""The questions about one board. Each takes its route's options as keywords."""

import json
from typing import Unpack

from . import _native
from ._options import (
    Board,
    BoardOptions,
    GenerateOptions,
    HintOptions,
    PlayOptions,
    RateOptions,
    RenderOptions,
    ShareOptions,
    SolveOptions,
    ValidateOptions,
)
from ._replies import (
    Analysis,
    Difficulty,
    Generated,
    Hint,
    Links,
    Picture,
    Repairs,
    Solution,
    Validation,
)


def validate(board: Board | None = None, **options: Unpack[ValidateOptions]) -> Validation:
    """Check a board against the rules, without solving it.

    With `givens`, the puzzle that a player began from, also find their mistakes.
    """
    return Validation.from_json_value(json.loads(_native.ask("validate", board, options)))


def solve(board: Board | None = None, **options: Unpack[SolveOptions]) -> Solution:
    """Solve a board, and prove whether the solution is the only one.

    Counting stops at `count_limit` solutions, 2 by default. `solutions=N` lists up to N.
    """
    text = _native.solve(board, options)
    if text[0] == "{":
        return Solution.from_json_value(json.loads(text))
    # The commonest reply comes as its solution alone, and is built the quickest way.
    reply = object.__new__(Solution)
    reply.status = "unique"
    reply.solution = text
    reply.count = 1
    reply.count_exact = True
    reply.conflicts = []
    reply.warnings = []
    return reply


def hint(board: Board | None = None, **options: Unpack[HintOptions]) -> Hint:
    """Explain the easiest way to the next digit.

    `givens` is the puzzle that a player began from, and `candidates` their pencil marks. With
    `draft=True`, a puzzle with several solutions gets the steps that hold in all of them.
    """
    return Hint.from_json_value(json.loads(_native.ask("hint", board, options)))


def rate(board: Board | None = None, **options: Unpack[RateOptions]) -> Difficulty:
    """Rate a puzzle by its hardest step. `steps=True` also gives every step.

    With `draft=True`, a puzzle with several solutions is taken as far as logic goes.
    """
    return Difficulty.from_json_value(json.loads(_native.ask("rate", board, options)))


def repair(board: Board | None = None, **options: Unpack[PlayOptions]) -> Repairs:
    """Find the fewest changes that give a board one solution. None touches the `givens`."""
    return Repairs.from_json_value(json.loads(_native.ask("repair", board, options)))


def analyze(board: Board | None = None, **options: Unpack[BoardOptions]) -> Analysis:
    """Find the digits that each cell has in some solution, and the clues that are not needed."""
    return Analysis.from_json_value(json.loads(_native.ask("analyze", board, options)))


def render(board: Board | None = None, **options: Unpack[RenderOptions]) -> Picture:
    """Draw a puzzle with its rules as SVG, with its `solution` or `marks` if they are asked for."""
    return Picture(_native.ask("render", board, options))


def share(board: Board | None = None, **options: Unpack[ShareOptions]) -> Links:
    """Make links that open a puzzle in SudokuPad and f-puzzles, with any `title` and `author`."""
    return Links.from_json_value(json.loads(_native.ask("share", board, options)))


def generate(**options: Unpack[GenerateOptions]) -> Generated:
    """Make `count` puzzles, 1 by default, each with exactly one solution.

    `level`, `rating`, `technique`, `clues`, `symmetry`, `size` and `variant` say what kind. With a
    `seed`, which may be text or a date, the same options give the same puzzles within one release.
    """
    return Generated.from_json_value(json.loads(_native.generate(options)))
