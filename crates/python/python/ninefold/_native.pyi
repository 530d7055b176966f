from collections.abc import Mapping
from typing import Any, TypedDict

VERSION: str

class Findings(TypedDict):
    statuses: bytes
    errors: list[tuple[int, str, str]]
    ratings: list[tuple[float, str, bool] | None]

def ask(route: str, board: object, keywords: Mapping[str, object]) -> str: ...
def solve(board: object, keywords: Mapping[str, object]) -> str: ...
def generate(keywords: Mapping[str, object]) -> str: ...
def answer_array(
    cells: object, solutions: object, rate: bool, keywords: Mapping[str, object]
) -> Findings: ...
def answer_items(
    items: list[Any], rate: bool, keywords: Mapping[str, object]
) -> tuple[list[Any], Findings]: ...
