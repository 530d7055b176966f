"""A fast sudoku library that proves its answers.

>>> import ninefold
>>> board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
>>> answer = ninefold.solve(board)
>>> answer.status, answer.solution[:9]
('unique', '534678912')
"""

from ._datasets import Grades, canonical, grade, shuffle
from ._files import Puzzles, batch, read
from ._generate import NewPuzzles, generate_many
from ._many import Ratings, Solutions, rate_many, solve_many
from ._native import VERSION
from ._options import Board, Level, Status
from ._replies import (
    Analysis,
    Cell,
    CellDigit,
    Change,
    Conflict,
    Difficulty,
    Generated,
    GeneratedPuzzle,
    GradeTotals,
    Hint,
    InputError,
    Link,
    Links,
    Move,
    Note,
    Picture,
    Repair,
    Repairs,
    Reply,
    Solution,
    Step,
    Summary,
    Validation,
)
from ._routes import analyze, generate, hint, rate, render, repair, share, solve, validate

__version__ = VERSION

__all__ = [
    "Analysis",
    "Board",
    "Cell",
    "CellDigit",
    "Change",
    "Conflict",
    "Difficulty",
    "Generated",
    "GeneratedPuzzle",
    "GradeTotals",
    "Grades",
    "Hint",
    "InputError",
    "Level",
    "Link",
    "Links",
    "Move",
    "NewPuzzles",
    "Note",
    "Picture",
    "Puzzles",
    "Ratings",
    "Repair",
    "Repairs",
    "Reply",
    "Solution",
    "Solutions",
    "Status",
    "Step",
    "Summary",
    "Validation",
    "analyze",
    "batch",
    "canonical",
    "generate",
    "generate_many",
    "grade",
    "hint",
    "rate",
    "rate_many",
    "read",
    "render",
    "repair",
    "share",
    "shuffle",
    "solve",
    "solve_many",
    "validate",
]
