"""New puzzles as arrays."""

from typing import Any

import numpy
import pytest

import ninefold


def text(row: Any) -> str:
    return "".join(str(digit) for digit in row).replace("0", ".")


@pytest.mark.parametrize("threads", [1, 3])
def test_the_arrays_hold_the_puzzles_of_generate(threads: int) -> None:
    expected = ninefold.generate(count=300, seed=5).puzzles
    made = ninefold.generate_many(300, seed=5, threads=threads)
    assert (len(made), made.seed, made.puzzles.dtype) == (300, 5, numpy.uint8)
    assert [text(row) for row in made.puzzles] == [it.puzzle for it in expected]
    assert [text(row) for row in made.solutions] == [it.solution for it in expected]
    assert list(zip(made.rating, made.level, strict=True)) == [
        (it.rating, it.level) for it in expected
    ]
    unrated = ninefold.generate_many(300, rate=False, seed=5, threads=threads)
    assert (unrated.puzzles == made.puzzles).all()
    assert (unrated.rating, unrated.level) == (None, None)


def test_an_order_holds_without_ratings() -> None:
    made = ninefold.generate_many(5, rate=False, rating="2.5-3.4", clues=30, seed=1)
    assert all(2.5 <= rating <= 3.4 for rating in ninefold.rate_many(made.puzzles).rating)
    assert list(numpy.count_nonzero(made.puzzles, axis=1)) == [30] * 5


def test_other_sizes_have_a_level_and_no_rating() -> None:
    made = ninefold.generate_many(3, size=6, level="easy", seed=1)
    assert (ninefold.solve_many(made.puzzles, size=6).solutions == made.solutions).all()
    assert numpy.isnan(made.rating).all()
    assert list(made.level) == ["easy"] * 3


def test_what_cannot_be_made_is_refused() -> None:
    with pytest.raises(ninefold.InputError, match="cages or regions"):
        ninefold.generate_many(1, variant="killer")
    with pytest.raises(ninefold.InputError, match="cannot_generate"):
        ninefold.generate_many(1000, clues=17)
    with pytest.raises(MemoryError):
        ninefold.generate_many(2**60)
