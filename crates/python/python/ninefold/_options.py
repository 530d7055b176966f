"""The routes' options, for type checkers. The core reads and checks their values."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict


class _Array(Protocol):
    def __array__(self) -> Any: ...


Board: TypeAlias = str | bytes | Sequence[Any] | Mapping[str, Any] | _Array
"""81 characters, nine lines, 81 cells or nine rows; or an object with options beside its board."""

Status: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid", "undecided"]
Level: TypeAlias = Literal["easy", "medium", "hard", "diabolical"]


class Terms(TypedDict, total=False):
    size: int | Literal["auto"] | None
    box: Sequence[int] | str | None
    regions: Board | None
    candidates: Board | None
    rules: Sequence[Mapping[str, Any]] | None
    variant: str | Sequence[str] | None
    symbols: str | None
    cages: Sequence[Mapping[str, Any]] | None
    constraints: str | Sequence[Any] | Mapping[str, Any] | None
    ignore_unknown_rules: bool | None


class BoardOptions(Terms, total=False):
    work_limit: int | None


class PlayOptions(BoardOptions, total=False):
    givens: Board | None


class ValidateOptions(PlayOptions, total=False):
    marks: bool | None


class SolveOptions(BoardOptions, total=False):
    count_limit: int | None
    solutions: int | None


class HintOptions(PlayOptions, total=False):
    draft: bool | None


class RateOptions(HintOptions, total=False):
    steps: bool | None


class RenderOptions(PlayOptions, total=False):
    solution: bool | None
    marks: bool | None
    title: str | None
    caption: bool | None
    style: Literal["screen", "print"] | None


class ShareOptions(BoardOptions, total=False):
    title: str | None
    author: str | None


class SeriesOptions(TypedDict, total=False):
    level: Level | None
    seed: int | str | datetime.date | None
    symmetry: Literal["none", "rotational", "mirror"] | None
    clues: int | str | None
    rating: float | str | None
    technique: str | None
    size: int | None
    variant: Literal["diagonal", "windoku", "anti_knight", "anti_king", "jigsaw", "killer"] | None
    threads: int | None


class GenerateOptions(SeriesOptions, total=False):
    count: int | None


class ReadOptions(Terms, total=False):
    puzzle_column: str | int | None
    solution_column: str | int | None
    sheet: str | int | None
    member: str | int | None


class BatchOptions(ReadOptions, total=False):
    format: Literal["ndjson", "csv", "parquet", "summary"] | None
    only: Literal["problems", "clean"] | None
    spreadsheet: bool | None
    rate: bool | None
    canonical: bool | None
    duplicates: Literal["exact", "equivalent"] | None
    prediction_column: str | int | None
    steps: bool | None
    keep_input: bool | None
    against_column: str | int | None
    against_sheet: str | int | None
    against_member: str | int | None
    threads: int | None
    work_limit: int | None
