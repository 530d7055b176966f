"""Python's side of `benches/run python`: prints each task's CPU microseconds for a puzzle."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ninefold
import numpy as np
from sudoku import Sudoku  # type: ignore[import-untyped]

REPEATS = 5
# py-sudoku takes milliseconds for each.
PEER_PUZZLES = 50
NEW_PUZZLES = 50_000


def measure(task: Callable[[], Any], expected: Any, repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        solutions = task()
        times.append(time.process_time() - start)
        if not np.array_equal(solutions, expected):
            sys.exit("a solution is wrong")
        del solutions
    return min(times) * 1e6 / len(expected)


def solve_many(boards: Any) -> Any:
    result = ninefold.solve_many(boards, threads=1)
    return result.solutions if result.status[0] == "unique" else None


def generation() -> float:
    start = time.process_time()
    made = ninefold.generate_many(NEW_PUZZLES, rate=False, seed=1, threads=1)
    seconds = time.process_time() - start
    solved = ninefold.solve_many(made.puzzles)
    if set(solved.status) != {"unique"} or not np.array_equal(solved.solutions, made.solutions):
        sys.exit("a new puzzle is wrong")
    return seconds * 1e6 / NEW_PUZZLES


def as_array(boards: list[str]) -> Any:
    text = "".join(boards).replace(".", "0").encode()
    return (np.frombuffer(text, np.uint8) - ord("0")).reshape(-1, 81)


def main() -> None:
    rows = [line.split(",") for line in Path(sys.argv[1]).read_text().splitlines()[1:]]
    puzzles, solutions = [row[0] for row in rows], [row[1] for row in rows]
    small, solved = as_array(puzzles), as_array(solutions)
    large = small.astype(np.int64)
    grids = small[:PEER_PUZZLES].reshape(-1, 9, 9).tolist()
    times = {
        "solve_many, uint8 array": measure(lambda: solve_many(small), solved),
        "solve_many, int64 array": measure(lambda: solve_many(large), solved),
        "solve_many, list of strings": measure(lambda: solve_many(puzzles), solutions),
        "solve": measure(lambda: [ninefold.solve(it).solution for it in puzzles], solutions),
        "py-sudoku": measure(
            lambda: [Sudoku(3, board=grid).solve().board for grid in grids],
            solved[:PEER_PUZZLES].reshape(-1, 9, 9),
            repeats=1,
        ),
        "generate_many, unrated": generation(),
    }
    print(json.dumps(times))


main()
