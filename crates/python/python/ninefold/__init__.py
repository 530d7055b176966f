"""A fast sudoku library that proves its answers.

>>> import ninefold
>>> board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
>>> answer = ninefold.solve(board)
>>> answer.status, answer.solution[:9]
('unique', '534678912')
"""

from ._many import Ratings, Solutions, rate_many, solve_many
from ._native import VERSION
from ._options import Board, Level, Status
from ._replies import (
    Cell,
    CellDigit,
    Change,
    Conflict,
    Difficulty,
    Generated,
    GeneratedPuzzle,
    Hint,
    InputError,
    Link,
    Note,
    Repair,
    Repairs,
    Reply,
    Solution,
    Step,
    Validation,
)
from ._routes import generate, hint, rate, repair, solve, validate

__version__ = VERSION

__all__ = [
    "Board",
    "Cell",
    "CellDigit",
    "Change",
    "Conflict",
    "Difficulty",
    "Generated",
    "GeneratedPuzzle",
    "Hint",
    "InputError",
    "Level",
    "Link",
    "Note",
    "Ratings",
    "Repair",
    "Repairs",
    "Reply",
    "Solution",
    "Solutions",
    "Status",
    "Step",
    "Validation",
    "generate",
    "hint",
    "rate",
    "rate_many",
    "repair",
    "solve",
    "solve_many",
    "validate",
]
