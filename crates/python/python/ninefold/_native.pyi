import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypedDict

VERSION: str

# These names exist only for type checkers.
Rows: TypeAlias = list[Any] | tuple[Any, int]
Notes: TypeAlias = list[tuple[int, str, str]]
Keywords: TypeAlias = Mapping[str, object]
File: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[int, int], object]

class Findings(TypedDict):
    statuses: bytes
    errors: Notes
    warnings: Notes
    ratings: list[tuple[float | None, str, bool] | None]

class Contents(TypedDict):
    puzzles: list[Any]
    solutions: list[str | None]
    lines: list[int]
    fields: dict[str, list[str | None]]
    errors: Notes
    unread_solutions: Notes
    input: str
    warnings: str

def ask(route: str, board: object, keywords: Keywords) -> str: ...
def solve(board: object, keywords: Keywords) -> str: ...
def generate(keywords: Keywords) -> str: ...
def generate_many(rate: bool, keywords: Keywords) -> tuple[int, int, bytearray]: ...
def solve_many(input: Rows, rate: bool, keywords: Keywords) -> tuple[Any, Findings]: ...
def canonical(input: Rows, keywords: Keywords) -> Any: ...
def shuffle(input: Rows, seed: int, keywords: Keywords) -> Any: ...
def grade(
    puzzles: Rows, predictions: Rows, keywords: Keywords
) -> tuple[list[tuple[bool, float, str | None] | None], Notes, Notes]: ...
def read(path: File, keywords: Keywords, progress: Progress) -> Contents: ...
def batch(
    path: File, output: File | None, against: File | None, keywords: Keywords, progress: Progress
) -> str: ...
def run_parser() -> None: ...
