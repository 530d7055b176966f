"""The routes' options, for type checkers. The core reads and checks their values."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict


class _Array(Protocol):
    def __array__(self) -> Any: ...


Board: TypeAlias = str | bytes | Sequence[Any] | Mapping[str, Any] | _Array
"""81 characters, nine lines, 81 cells or nine rows; or an object with options beside its board."""

Status: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid", "undecided"]
Level: TypeAlias = Literal["easy", "medium", "hard", "diabolical"]


class BoardOptions(TypedDict, total=False):
    work_limit: int | None


class PlayOptions(BoardOptions, total=False):
    givens: Board | None


class SolveOptions(BoardOptions, total=False):
    count_limit: int | None


class HintOptions(PlayOptions, total=False):
    candidates: Board | None


class RateOptions(PlayOptions, total=False):
    steps: bool | None


class GenerateOptions(TypedDict, total=False):
    level: Level | None
    count: int | None
    clues: int | str | None
    seed: int | str | None
    symmetry: Literal["none", "rotational", "mirror"] | None
    threads: int | None
