import pickle

import numpy as np
import pandas as pd
import pytest
from boards import HARD, PUZZLE, SOLUTION, TWO_SOLUTIONS, cells, rows

import ninefold

DIAGONAL = {"size": 4, "rules": [{"type": "diagonal"}]}


@pytest.mark.parametrize("form", [str, cells, rows, lambda it: np.array(rows(it), "f")])
def test_one_board_keeps_its_form(form):
    least = ninefold.analyze(PUZZLE).canonical
    np.testing.assert_equal(ninefold.canonical(form(PUZZLE)), form(least))
    puzzle, solution = ninefold.shuffle(PUZZLE, SOLUTION, seed=3)
    np.testing.assert_equal(
        ninefold.shuffle(form(PUZZLE), form(SOLUTION), seed=3), (form(puzzle), form(solution))
    )
    assert (ninefold.canonical(puzzle), ninefold.solve(puzzle).solution) == (least, solution)


@pytest.mark.parametrize("count", [1, 9, 81, 200])
def test_each_of_many_gets_a_shuffle_of_its_own(count):
    puzzles, solutions = ninefold.shuffle([PUZZLE] * count, [SOLUTION] * count, seed="a", threads=3)
    assert len(set(puzzles)) == count
    assert ninefold.solve_many(puzzles).solutions == solutions
    assert ninefold.canonical(puzzles) == [ninefold.canonical(PUZZLE)] * count
    for shape in (count, 81), (count, 9, 9):
        array = ninefold.shuffle(np.tile(cells(PUZZLE), count).reshape(shape), seed="a", threads=1)
        assert (array.shape, array.dtype) == (shape, np.int64)
        assert array.reshape(-1, 81).tolist() == [cells(it) for it in puzzles]


def test_a_missing_board_stays_missing_and_a_bad_one_is_named():
    assert ninefold.shuffle([PUZZLE], [None])[1] == [None]
    assert ninefold.shuffle(PUZZLE) != ninefold.shuffle(PUZZLE)
    for bad, code in (
        ("53..7", "wrong_length"),
        ({"board": PUZZLE, "variant": "diagonal"}, "classic_only"),
    ):
        with pytest.raises(ninefold.InputError, match=f"{code}: at index 1"):
            ninefold.canonical([PUZZLE, bad])
    with pytest.raises(ninefold.InputError, match="2 puzzles, but 1"):
        ninefold.shuffle([PUZZLE, HARD], [SOLUTION])


def test_predictions_of_every_kind_are_graded():
    lines = "\n".join(" ".join(map(str, row)) for row in rows(SOLUTION))
    one_wrong = SOLUTION[:2] + "1" + SOLUTION[3:]
    chat = [{"role": "assistant", "content": f"First {one_wrong}, no, wait:\n{lines}\nDone."}]
    predictions = [SOLUTION, rows(SOLUTION), chat, one_wrong, PUZZLE, "", None, float("nan")]
    grades = pickle.loads(pickle.dumps(ninefold.grade([PUZZLE] * 8, predictions)))
    assert grades.grade == ["correct"] * 3 + ["wrong"] * 5
    assert grades.cell_accuracy == [1, 1, 1, 50 / 51, 0, 0, 0, 0]
    assert grades.predicted == [SOLUTION] * 3 + [one_wrong] + [None] * 4
    assert ninefold.grade(PUZZLE, predictions) == grades
    assert ninefold.grade(PUZZLE, one_wrong).cell_accuracy == 50 / 51


def test_only_the_final_answer_of_a_reply_is_graded():
    thought = f"<think>{'Try 5 in r1c3. ' * 100_000}{SOLUTION}</think>"
    chat = [{"role": "user", "content": SOLUTION}, {"role": "assistant", "content": "No."}]
    grades = ninefold.grade(PUZZLE, [thought, chat, f"{thought}<answer>{SOLUTION}", "r1c3: 4"])
    assert grades.predicted == [None, None, SOLUTION, "534" + PUZZLE[3:]]
    assert grades.cell_accuracy == [0, 0, 1, 1 / 51]


def test_arrays_are_graded_and_any_completion_is_correct():
    both = ninefold.solve(TWO_SOLUTIONS, solutions=5).solutions
    predictions = np.array([cells(it) for it in [*both, SOLUTION, both[0]]])
    predictions[3, 0] += 256
    for puzzles in np.array([rows(TWO_SOLUTIONS)] * 4, "B"), pd.Series([TWO_SOLUTIONS] * 4):
        grades = ninefold.grade(puzzles, predictions)
        assert grades.correct.tolist() == [True, True, False, False]
        assert grades.cell_accuracy.tolist() == [1, 1, 2 / 6, 0]


def test_a_puzzle_that_cannot_be_read_gets_no_reward():
    grades = ninefold.grade(["53..7", PUZZLE], [SOLUTION] * 2)
    assert (grades.grade, grades.cell_accuracy) == (["error", "correct"], [0, 1])
    assert grades.errors[0].code == "wrong_length"
    with pytest.raises(ninefold.InputError, match="2 puzzles, but 1"):
        ninefold.grade([PUZZLE] * 2, [SOLUTION])


def test_rules_count_in_a_grade():
    predictions = ["1234341221434321", "1234341243212143"]
    assert ninefold.grade("1" + "." * 15, predictions, size=4).correct == [True, True]
    assert ninefold.grade("1" + "." * 15, predictions, **DIAGONAL).correct == [False, True]


@pytest.mark.parametrize("size", [4, 6])
def test_arrays_of_other_sizes_need_their_size(size):
    made = ninefold.generate(size=size, variant="diagonal", count=40, seed=1).puzzles
    puzzles = np.array([cells(it.puzzle["board"]) for it in made]).reshape(-1, size, size)
    puzzles[7, 0, 0] = size + 1
    result = ninefold.rate_many(puzzles, size=size, variant="diagonal")
    for index, it in enumerate(made):
        expected = ([0] * size**2, None) if index == 7 else (cells(it.solution), it.level)
        assert (result.solutions[index].ravel().tolist(), result.level[index]) == expected
    assert list(result.errors) == [7]
    with pytest.raises(ninefold.InputError, match=f"add size={size}"):
        ninefold.solve_many(puzzles)


def test_each_item_of_a_list_may_have_rules_of_its_own():
    made = [ninefold.generate(size=6, variant=it, seed=2).puzzles[0] for it in ("killer", "jigsaw")]
    result = ninefold.solve_many(
        [made[0].puzzle, PUZZLE, made[1].puzzle, {"rules": [{"type": "?"}]}]
    )
    assert result.solutions == [made[0].solution, SOLUTION, made[1].solution, None]
    assert result.errors[3].code == "bad_rule"
    assert ninefold.solve_many([PUZZLE], variant="anti_king").status == ["unsolvable"]
    with pytest.raises(ninefold.InputError, match="bad_rule"):
        ninefold.solve_many([PUZZLE], rules=[{"type": "?"}])
