"""Puzzles that state rules which are not applied."""

import json

import pytest
from boards import PUZZLE

import ninefold

OPEN = {"board": "." * 81, "variant": "thermo"}
UNIQUE = {"board": PUZZLE, "variant": "thermo"}


def test_one_puzzle_is_refused_unless_the_rule_is_ignored():
    with pytest.raises(ninefold.InputError, match="thermo") as refusal:
        ninefold.solve(OPEN)
    assert refusal.value.code == "bad_rule"
    assert ninefold.solve(OPEN, ignore_unknown_rules=True).status == "multiple"


def test_among_many_it_is_an_error_row():
    result = ninefold.solve_many([UNIQUE, OPEN, "." * 81])
    assert result.status == ["unique", "error", "multiple"]
    assert {index: note.code for index, note in result.errors.items()} == {1: "bad_rule"}
    assert {index: note.code for index, note in result.warnings.items()} == {0: "not_applied"}
    assert ninefold.solve_many([OPEN], ignore_unknown_rules=True).status == ["multiple"]


def test_a_file_that_is_read_keeps_what_was_not_applied(tmp_path):
    path = tmp_path / "puzzles.jsonl"
    path.write_text(f"{json.dumps(UNIQUE)}\n{json.dumps(OPEN)}\n")
    with pytest.warns(UserWarning, match="thermo"):
        puzzles, _ = ninefold.read(path)
    assert ninefold.solve_many(puzzles).status == ["unique", "error"]
