import dataclasses
import json
import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import yaml
from boards import HARD, INVALID, PUZZLE, ROOT, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, cells, rows

import ninefold

SCHEMAS = yaml.safe_load((ROOT / "openapi.yaml").read_text())["components"]["schemas"]
PATHS = yaml.safe_load((ROOT / "openapi.yaml").read_text())["paths"]
ROUTES = ["validate", "solve", "hint", "rate", "repair", "analyze", "generate"]


def properties(schema):
    if "$ref" in schema:
        return properties(SCHEMAS[schema["$ref"].split("/")[-1]])
    return set(schema.get("properties", [])).union(*map(properties, schema.get("allOf", [])))


def example(route, *path):
    found = PATHS[f"/{route}"]["post"]
    for name in path:
        found = found[name]
    return found["content"]["application/json"]["example"]


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_answers_its_example_as_the_api_does(route):
    reply = getattr(ninefold, route)(**example(route, "requestBody"))
    found, shown = reply.to_json_value(), example(route, "responses", "200")
    if route == "generate":
        # A seed's puzzles may change with a release.
        found, shown = set(found["puzzles"][0]), set(shown["puzzles"][0])
    assert found == shown
    assert pickle.loads(pickle.dumps(reply)) == reply


@pytest.mark.parametrize("name", sorted(set(ninefold.__all__) & set(SCHEMAS)))
def test_a_reply_has_the_fields_of_its_schema(name):
    kind = getattr(ninefold, name)
    if isinstance(kind, type) and issubclass(kind, ninefold.Reply):
        fields = {field.name.rstrip("_") for field in dataclasses.fields(kind)}
        assert fields == properties(SCHEMAS[name])


@pytest.mark.parametrize("route", [*ROUTES, "render", "share"])
def test_the_typed_options_are_the_routes(route):
    typed = getattr(ninefold, route).__annotations__["options"].__args__[0].__annotations__
    described = SCHEMAS[f"{route.title()}Request"]["properties"]
    assert set(typed) - {"work_limit", "threads"} == set(described) - {"board"}


@pytest.mark.parametrize(
    "board",
    [
        PUZZLE,
        PUZZLE.replace(".", "0").encode(),
        "\n".join(" ".join(map(str, row)) for row in rows(PUZZLE)),
        cells(PUZZLE),
        [cell or None for cell in cells(PUZZLE)],
        tuple(map(tuple, rows(PUZZLE))),
        [PUZZLE[start : start + 9] for start in range(0, 81, 9)],
        [np.int64(cell or -1) for cell in cells(PUZZLE)],
        np.array(rows(PUZZLE), dtype=np.float32),
        np.array(rows(PUZZLE), dtype=np.longdouble),
        str(np.array(rows(PUZZLE))),
        pd.DataFrame(rows(PUZZLE)),
        pd.Series(cells(PUZZLE)),
        pa.scalar(PUZZLE),
        json.dumps(rows(PUZZLE)),
        json.dumps({"puzzle": PUZZLE}),
        {"board": PUZZLE, "count_limit": 5},
    ],
)
def test_every_form_of_a_board_gets_the_same_reply(board):
    reply = ninefold.solve(board)
    assert (reply.status, reply.solution, reply.count) == ("unique", SOLUTION, 1)
    assert reply.solution_grid == rows(SOLUTION)
    assert (reply.other_solution, reply.conflicts) == (None, [])
    assert reply == ninefold.solve(PUZZLE, count_limit=2)


def endless():
    board = []
    board.append(board)
    return board


@pytest.mark.parametrize(
    ("board", "options", "code"),
    [
        ("53..7", {}, "wrong_length"),
        (PUZZLE[:-1] + "q", {}, "bad_character"),
        (PUZZLE[:-1] + "\ud800", {}, "bad_character"),
        ([261] + [0] * 80, {}, "bad_character"),
        ([10**400] + [0] * 80, {}, "bad_character"),
        ([float("nan")] + [0] * 80, {}, "bad_character"),
        (int(SOLUTION), {}, "board_is_number"),
        (endless(), {}, "wrong_length"),
        (None, {}, "no_board"),
        (PUZZLE, {"puzzle": PUZZLE}, "two_boards"),
        (PUZZLE, {"limit": 5}, "unknown_option"),
        (PUZZLE, {"count_limit": 1}, "bad_option"),
        (PUZZLE, {"work_limit": -1}, "bad_option"),
    ],
)
def test_what_cannot_be_read_is_a_value_error_with_a_code(board, options, code):
    with pytest.raises(ValueError, match=code) as raised:
        ninefold.solve(board, **options)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_each_status_comes_with_what_shows_it():
    several = ninefold.solve(TWO_SOLUTIONS, count_limit=100)
    assert (several.status, several.count, several.count_exact) == ("multiple", 2, True)
    assert several.other_solution not in (None, several.solution)
    assert ninefold.solve(TWO_SOLUTIONS).solution == several.solution
    assert ninefold.solve(UNSOLVABLE).to_json_value() == {
        "status": "unsolvable",
        "count": 0,
        "count_exact": True,
    }
    assert ninefold.solve(INVALID).conflicts[0].cells == [ninefold.Cell(1, 1), ninefold.Cell(1, 2)]
    assert ninefold.solve(HARD, work_limit=1).status == "undecided"


def test_a_field_named_like_a_keyword_can_be_reached():
    change = ninefold.repair(UNSOLVABLE).repairs[0].changes[0]
    assert (change.from_, change["from"], change.to) == (2, 2, 9)


def test_new_puzzles_do_not_depend_on_the_threads():
    made = ninefold.generate(count=70, seed=1, threads=1)
    assert made == ninefold.generate(count=70, seed=1, threads=3)
    assert len({it.puzzle for it in made.puzzles}) == 70
    assert all(ninefold.solve(it.puzzle).solution == it.solution for it in made.puzzles)


def test_a_shared_link_brings_back_its_puzzle_and_its_words():
    links = ninefold.share(PUZZLE, title="Monday", author="a setter")
    read = ninefold.validate(links.sudokupad)
    assert (read.board, read.title, read.author) == (PUZZLE, "Monday", "a setter")
    assert (links.status, ninefold.solve(links.fpuzzles).solution) == ("unique", SOLUTION)
