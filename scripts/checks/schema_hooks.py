"""One more check for schemathesis to run."""

from typing import Any

import schemathesis
from schemathesis import Case, CheckContext, Response

NOT_ABOUT_CONTENT = {"bad_json", "bad_option", "no_board", "repeated_key", "unknown_option"}
# These describe the puzzle, in forms that a schema can no more spell out than a board's.
TERMS = {"box", "candidates", "clues", "regions", "rules", "symbols", "variant"}


@schemathesis.check
def refused_only_for_content(_: CheckContext, response: Response, case: Case[Any]) -> None:
    """A request that fits the schema may be refused for its puzzle or file, and nothing else."""
    if response.status_code == 200 or not case.meta or not case.meta.generation.mode.is_positive:
        return
    # OpenAPI has no way to say that two parameters exclude each other.
    query = {name: str(value).lower() for name, value in case.query.items()}
    if query.get("spreadsheet") == "true" and query.get("format", "csv") != "csv":
        return
    code, detail = response.json()["code"], response.json()["detail"]
    if code == "bad_option" and any(f"`{term}`" in detail for term in TERMS):
        return
    # Client generators can't take "`board` or a term is required", so the schema requires neither.
    if code == "no_board" and isinstance(case.body, dict) and "board" not in case.body:
        return
    if code in NOT_ABOUT_CONTENT:
        raise AssertionError("the schema allows what the server refuses")
