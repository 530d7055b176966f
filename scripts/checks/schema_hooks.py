"""One more check for schemathesis to run."""

from collections.abc import Mapping
from typing import Any

import jsonschema_rs
import schemathesis
from schemathesis import Case, CheckContext, Response

NOT_ABOUT_CONTENT = {"bad_json", "bad_option", "no_board", "repeated_key", "unknown_option"}
MOST_CLUES = 255
MOST_BYTES = 64 << 10

Options = Mapping[str, Any]


@schemathesis.check
def refused_only_for_content(_: CheckContext, response: Response, case: Case[Any]) -> None:
    """A request that fits the schema may be refused for its puzzle or file, and nothing else."""
    if response.status_code == 200 or not case.meta or not case.meta.generation.mode.is_positive:
        return
    code, detail = response.json()["code"], response.json()["detail"]
    options = {**case.query, **(case.body if isinstance(case.body, dict) else {})}
    if code == "body_too_large" and len(response.request.body or b"") <= MOST_BYTES:
        raise AssertionError("a body within the limit is refused for its size")
    is_excused = False
    if code == "no_board":
        is_excused = "board" not in options and terms_may_say_nothing(options)
    elif code == "bad_option":
        is_excused = (
            (detail.startswith("`symbols`") and symbols_do_not_fit(options))
            or (detail.startswith("`clues`") and range_is_wrong(case, options, "clues"))
            or (detail.startswith("`rating`") and range_is_wrong(case, options, "rating"))
            or parameters_clash(case)
        )
    if code in NOT_ABOUT_CONTENT and not is_excused:
        raise AssertionError("the schema allows what the server refuses")


def terms_may_say_nothing(options: Options) -> bool:
    """Only reading these terms shows whether they stand for a board, and a schema can't read.

    `size: auto` needs labels or marks that make a square. The others may be another program's
    ways of saying "no rule", such as `classic`, `9x9` or `[false]`.
    """
    if options.get("size") == "auto":
        return bool({"regions", "candidates"} & set(options))
    sure = {"size", "box", "regions", "candidates", "rules", "symbols"}
    return not sure & set(options) and bool({"variant", "cages", "constraints"} & set(options))


def symbols_do_not_fit(options: Options) -> bool:
    """Portable patterns have no back references and no Unicode classes, to say "different" and
    "letter". And the size that they must match may be the board's own, which a schema can't read.
    """
    symbols = options["symbols"]
    return (
        len(set(symbols)) < len(symbols)
        or any(not it.isascii() and not it.isalnum() for it in symbols)
        or str(len(symbols)) != str(options.get("size", 9))
    )


def range_is_wrong(case: Case[Any], options: Options, name: str) -> bool:
    """A schema can't compare the numbers in a string with each other, or with their bounds."""
    if not isinstance(options.get(name), str):
        return False
    ends = [float(end) for end in options[name].split("-")]
    is_out_of_bounds = name == "clues" and any(
        end > MOST_CLUES or order_clashes(case, {**options, name: int(end)}) for end in ends
    )
    return ends[0] > ends[-1] or is_out_of_bounds


def parameters_clash(case: Case[Any]) -> bool:
    """OpenAPI describes each parameter of a query alone, so none can rule out another."""
    if case.path == "/batch":
        is_spreadsheet = str(case.query.get("spreadsheet")).lower() == "true"
        return is_spreadsheet and case.query.get("format", "csv") != "csv"
    if (case.method.upper(), case.path) != ("GET", "/generate"):
        return False
    # The body of POST has the same options.
    return order_clashes(case, case.query)


def order_clashes(case: Case[Any], options: Options) -> bool:
    clashes = case.operation.schema.raw_schema["components"]["schemas"]["GenerateRequest"]["not"]
    order = {name: int(it) if str(it).isdecimal() else it for name, it in options.items()}
    return jsonschema_rs.is_valid(clashes, order)
