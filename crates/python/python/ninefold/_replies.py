"""The routes' replies as objects. A test holds their fields to openapi.yaml."""

import dataclasses
import functools
import typing
from dataclasses import dataclass, field
from typing import Any, Self

from ._options import Level, Status


class InputError(ValueError):
    """A board, option or file that can't be read. `code` is the API's stable name for the cause."""

    def __init__(
        self, code: str, detail: str, choices: tuple[str, list[str]] | None = None
    ) -> None:
        super().__init__(code, detail, choices)
        self.code = code
        self.detail = detail
        self.choices = {choices[0]: choices[1]} if choices else {}
        """An option that would settle it, with the values that it may take."""

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


@dataclass(repr=False)
class Reply:
    """A field that the route leaves out is `None`, or an empty list."""

    @classmethod
    def from_json_value(cls, members: dict[str, Any]) -> Self:
        """The reply that a route's parsed JSON stands for."""
        kind: type = cls
        fields, inner_types = {}, _reply_types(kind)
        for name, value in members.items():
            # `from` is one of Python's own words.
            name = "from_" if name == "from" else name
            inner = inner_types.get(name)
            if inner and isinstance(value, list):
                value = [inner.from_json_value(item) for item in value]
            elif inner:
                value = inner.from_json_value(value)
            fields[name] = value
        return cls(**fields)

    def to_json_value(self) -> dict[str, Any]:
        """The route's JSON, as dictionaries and lists."""
        return {name.rstrip("_"): _plain(value) for name, value in self._given()}

    def __getitem__(self, name: str) -> Any:
        """A field by its name in JSON, as in `change["from"]`."""
        name = "from_" if name == "from" else name
        if name not in self.__dataclass_fields__:
            raise KeyError(name)
        return getattr(self, name)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._given())
        return f"{type(self).__name__}({fields})"

    def _given(self) -> list[tuple[str, Any]]:
        fields = ((it, getattr(self, it.name)) for it in dataclasses.fields(self))
        return [
            (it.name, value)
            for it, value in fields
            if value is not None and (value or it.default_factory is dataclasses.MISSING)
        ]


@functools.cache
def _reply_types(cls: type) -> dict[str, type[Reply]]:
    """The fields that hold replies, or lists of them."""

    def within(hint: Any) -> list[type[Reply]]:
        if isinstance(hint, type) and issubclass(hint, Reply):
            return [hint]
        return [found for part in typing.get_args(hint) for found in within(part)]

    return {
        name: inner for name, hint in typing.get_type_hints(cls).items() for inner in within(hint)
    }


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_json_value() if isinstance(value, Reply) else value


@dataclass(repr=False)
class Note(Reply):
    """A warning, or why a row can't be read."""

    code: str
    detail: str


def notes(rows: list[tuple[int, str, str]]) -> dict[int, Note]:
    """By each row's index."""
    return {row: Note(code, detail) for row, code, detail in sorted(rows)}


@dataclass(repr=False)
class Cell(Reply):
    """A place on the board, counted from 1."""

    row: int
    col: int


@dataclass(repr=False)
class CellDigit(Reply):
    """A digit in a cell."""

    row: int
    col: int
    digit: int


@dataclass(repr=False)
class Conflict(Reply):
    """A digit that stands more than once in a row, column or box, or a broken rule."""

    unit: str
    index: int
    cells: list[Cell]
    digit: int | None = None
    detail: str | None = None


@dataclass(repr=False)
class Validation(Reply):
    """`valid` means that no rule is broken, not that the board can be solved."""

    board: str
    valid: bool
    complete: bool
    clues: int
    conflicts: list[Conflict]
    changed_givens: list[Cell] | None = None
    mistakes: list[Cell] | None = None
    candidates: list[str] | None = None
    puzzle: dict[str, Any] | None = None
    warnings: list[Note] = field(default_factory=list)
    title: str | None = None
    author: str | None = None
    ruleset: str | None = None


@dataclass(repr=False)
class Links(Reply):
    """Addresses that hold a whole puzzle, and its solution if `status` is `unique`."""

    sudokupad: str
    fpuzzles: str
    status: Status
    warnings: list[Note] = field(default_factory=list)


class _RowsOfSolution:
    """Fills in `solution_grid` on first use. Ten lists take longer to make than a solution."""

    def __get__(self, reply: "Solution | None", owner: object) -> list[list[int]] | None:
        if reply is None or reply.solution is None:
            return None
        digits = [int(digit) for digit in reply.solution]
        reply.solution_grid = [digits[start : start + 9] for start in range(0, 81, 9)]
        return reply.solution_grid


@dataclass(repr=False)
class Solution(Reply):
    """A board's status, with the solutions or conflicts that show it."""

    status: Status
    solution: str | None = None
    solution_grid: list[list[int]] | None = _RowsOfSolution()  # type: ignore[assignment]
    other_solution: str | None = None
    solutions: list[str] | None = None
    count: int | None = None
    count_exact: bool | None = None
    conflicts: list[Conflict] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)


@dataclass(repr=False)
class Analysis(Reply):
    """What is proved of a puzzle. What the work limit left open is `None`, with a warning."""

    status: Status
    true_candidates: list[str] | None = None
    minimal: bool | None = None
    redundant_clues: list[Cell] | None = None
    canonical: str | None = None
    conflicts: list[Conflict] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)


@dataclass(repr=False)
class Link(Reply):
    """One link of a chain."""

    from_: list[CellDigit]
    to: list[CellDigit]
    strong: bool


@dataclass(repr=False)
class Move(Reply):
    """One move of a supposition. The last is the contradiction."""

    explanation: str
    cells: list[Cell]
    placements: list[CellDigit]
    eliminations: list[CellDigit]


@dataclass(repr=False)
class Step(Reply):
    """One piece of reasoning."""

    technique: str
    explanation: str
    cells: list[Cell]
    placements: list[CellDigit]
    eliminations: list[CellDigit]
    rating: float | None = None
    links: list[Link] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)


@dataclass(repr=False)
class Hint(Reply):
    """The steps up to the next placed digit, or else the player's mistakes."""

    status: Status
    mistakes: list[Cell] | None = None
    steps: list[Step] | None = None
    candidates: list[str] | None = None
    warnings: list[Note] = field(default_factory=list)


@dataclass(repr=False)
class Difficulty(Reply):
    """How hard a puzzle is. A board that is neither unique nor a draft gets its status alone."""

    status: Status
    rating: float | None = None
    level: Level | None = None
    lower_bound: bool | None = None
    techniques: dict[str, int] | None = None
    steps: list[Step] | None = None
    candidates: list[str] | None = None
    warnings: list[Note] = field(default_factory=list)


@dataclass(repr=False)
class GeneratedPuzzle(Reply):
    """A puzzle with exactly one solution."""

    puzzle: Any
    """A classic one is a string, and any other a dictionary. `solve` takes either."""
    solution: str
    clues: int
    level: Level
    rating: float | None = None


@dataclass(repr=False)
class Generated(Reply):
    """New puzzles, and the seed that gives them again."""

    seed: int
    puzzles: list[GeneratedPuzzle]


@dataclass(repr=False)
class Change(Reply):
    """One cell of a repair. 0 is a blank."""

    row: int
    col: int
    from_: int
    to: int


@dataclass(repr=False)
class Repair(Reply):
    """Changes after which the board can be solved."""

    changes: list[Change]
    board: str
    status: Status


@dataclass(repr=False)
class Repairs(Reply):
    """A board's status, and the smallest ways to give it a solution."""

    status: Status
    repairs: list[Repair]
    stopped_early: bool
    detail: str | None = None
    warnings: list[Note] = field(default_factory=list)


@dataclass(repr=False)
class GradeTotals(Reply):
    """The grades of a file's readable rows, and the mean of their accuracies."""

    correct: int
    wrong: int
    cell_accuracy: float


@dataclass(repr=False)
class Summary(Reply):
    """How many rows a file has, by status and by check, and how it was read."""

    rows: int
    unique: int
    multiple: int
    unsolvable: int
    invalid: int
    undecided: int
    error: int
    correct: int
    wrong: int
    unchecked: int
    elapsed_ms: float
    input: dict[str, Any]
    duplicates: int | None = None
    leaks: int | None = None
    grades: GradeTotals | None = None
    warnings: list[Note] = field(default_factory=list)


class Picture(str):
    """An SVG document, which a notebook shows."""

    def _repr_svg_(self) -> str:
        return str(self)
