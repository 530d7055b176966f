import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from boards import HARD, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, UNSOLVABLE, cells, rows

import ninefold

BOARDS = [PUZZLE, TWO_SOLUTIONS, UNSOLVABLE, INVALID, HARD]
STATUSES = ["unique", "multiple", "unsolvable", "invalid", "unique"]
SOLUTIONS = [ninefold.solve(board).solution for board in BOARDS]
ARRAY = np.array([cells(board) for board in BOARDS])
SOLVED = np.array([cells(solution or "0" * 81) for solution in SOLUTIONS])
TYPES = [*"bBhHiIlLqQefdgFD", ">i4", ">f8", object, "U1"]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_solutions_have_the_type_and_shape_of_the_array(dtype, shape):
    boards = ARRAY.astype(dtype).reshape(shape)
    result = ninefold.solve_many(boards)
    assert list(result.status) == STATUSES
    assert (result.solutions.dtype, result.solutions.shape) == (boards.dtype, boards.shape)
    assert (result.solutions == SOLVED.astype(dtype).reshape(shape)).all()


def test_any_strides_are_read_and_the_input_is_left_alone():
    unaligned = np.frombuffer(b"x" + ARRAY.tobytes(), ARRAY.dtype, offset=1).reshape(-1, 81)
    for view in np.asfortranarray(ARRAY), ARRAY.repeat(2, axis=1)[:, ::2], unaligned:
        assert (ninefold.solve_many(view).solutions == SOLVED).all()
        assert (view == ARRAY).all()
    assert (ninefold.solve_many(ARRAY[::-1]).solutions == SOLVED[::-1]).all()
    assert (ninefold.solve_many(np.broadcast_to(ARRAY[0], (3, 81))).solutions == SOLVED[0]).all()


def test_minus_one_and_a_mask_are_blanks():
    for boards in (
        np.where(ARRAY == 0, -1, ARRAY),
        np.ma.array(np.maximum(ARRAY, 1), mask=ARRAY == 0),
    ):
        assert (ninefold.solve_many(boards).solutions == SOLVED).all()


@pytest.mark.parametrize(
    ("dtype", "cell"),
    [
        ("B", 10),
        ("B", 255),
        ("b", -2),
        ("h", 261),
        ("q", 2**32 + 5),
        ("Q", 2**64 - 1),
        ("q", -251),
        ("f", 5.5),
        ("d", 261.0),
        ("d", np.nan),
        ("e", np.inf),
        ("D", 5 + 1j),
        (object, 261),
    ],
)
def test_a_bad_cell_fails_its_own_row_alone(dtype, cell):
    boards = np.tile(ARRAY[0], (100, 1)).astype(dtype)
    boards[41, 0] = cell
    result = ninefold.solve_many(boards, threads=2)
    assert list(result.status) == ["unique"] * 41 + ["error"] + ["unique"] * 58
    assert (np.delete(result.solutions, 41, axis=0) == SOLVED[0]).all()
    assert not result.solutions[41].any()
    assert list(result.errors) == [41]
    assert "row 1, column 1" in result.errors[41].detail


def test_a_list_gets_each_solution_in_its_boards_form():
    result = ninefold.solve_many([PUZZLE, None, cells(PUZZLE), "53..7", rows(PUZZLE), object()])
    assert result.solutions == [SOLUTION, None, cells(SOLUTION), None, rows(SOLUTION), None]
    assert result.status == ["unique", "error"] * 3
    assert result.errors[3].code == "wrong_length"
    assert ninefold.solve_many(iter(BOARDS)).solutions == SOLUTIONS


@pytest.mark.parametrize("dtype", [object, "str", "string[python]", pd.ArrowDtype(pa.string())])
def test_a_series_keeps_its_index_and_type(dtype):
    series = pd.Series([*BOARDS, None], index=list("fedcba"), dtype=dtype)
    result = ninefold.solve_many(series)
    expected = pd.Series([*SOLUTIONS, None], index=series.index, dtype=dtype)
    pd.testing.assert_series_equal(result.solutions, expected)
    assert [result.status[row] for row in range(6)] == [*STATUSES, "error"]


def test_a_frame_of_cells_gets_a_frame():
    frame = pd.DataFrame(ARRAY, index=list("edcba"))
    pd.testing.assert_frame_equal(
        ninefold.solve_many(frame).solutions, pd.DataFrame(SOLVED, frame.index)
    )


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view(), pa.binary(81)])
def test_arrow_arrays_get_arrow_arrays(kind):
    array, expected = pa.array([*BOARDS, None], kind), pa.array([*SOLUTIONS, None], kind)
    assert ninefold.solve_many(array[1:]).solutions.equals(expected[1:])
    chunked = ninefold.solve_many(pa.chunked_array([array[:2], array[2:]]))
    assert chunked.solutions.equals(pa.chunked_array([expected]))
    assert chunked.status[5] == "error"


def test_arrays_of_strings_get_arrays_of_strings():
    assert ninefold.solve_many(np.array(BOARDS)).solutions.tolist() == [
        it or "" for it in SOLUTIONS
    ]
    assert ninefold.solve_many(np.array(BOARDS, dtype=object)).solutions.tolist() == SOLUTIONS


@pytest.mark.parametrize(
    "boards", [[], np.zeros((0, 81)), pd.Series([]), pa.array([], pa.string())]
)
def test_no_boards_get_no_answers(boards):
    result = ninefold.rate_many(boards)
    assert len(result) == len(result.solutions) == len(result.status) == len(result.rating) == 0


@pytest.mark.parametrize("boards", [PUZZLE, None, ARRAY[0], ARRAY[0].reshape(9, 9), ARRAY[:, :80]])
def test_what_is_not_many_boards_is_refused(boards):
    with pytest.raises(ninefold.InputError):
        ninefold.solve_many(boards)


@pytest.mark.parametrize("threads", [0, 1, 3])
def test_rows_keep_their_order_across_pieces_and_threads(threads):
    picks = np.random.default_rng(1).integers(0, 4, 3000)
    result = ninefold.solve_many(ARRAY[picks], threads)
    assert (result.solutions == SOLVED[picks]).all()
    assert (result.status == np.array(STATUSES)[picks]).all()


def test_ratings_are_those_of_single_boards_and_pickle():
    singles = [ninefold.rate(board) for board in BOARDS[:4]]
    result = pickle.loads(pickle.dumps(ninefold.rate_many(["", *BOARDS[:4]])))
    assert result.rating == [None] + [it.rating for it in singles]
    assert result.level == [None, "easy", None, None, None]
    assert result.status == ["error", *STATUSES[:4]]
    arrays = pickle.loads(pickle.dumps(ninefold.rate_many(ARRAY[:2])))
    np.testing.assert_equal(arrays.rating, [singles[0].rating, np.nan])
