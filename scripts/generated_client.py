"""Calls the main routes through the client that scripts/check-client has generated."""

import io
import json
import sys
from pathlib import Path

from ninefold_client import Client, models
from ninefold_client.api.boards import generate, hint, rate, repair, solve, validate
from ninefold_client.api.files import batch
from ninefold_client.types import File

from checks.harness import CheckError, Harness, report
from checks.puzzles import PUZZLE, SOLUTION

CLASH = "55" + PUZZLE[2:]


def check(client: Client) -> None:
    def expect(route: str, answer: object, is_right: object) -> None:
        if not is_right:
            raise CheckError(f"{route} gave {answer!r}")
        report(f"{route}: right")

    checked = validate.sync(client=client, body=models.ValidateRequest(board=CLASH))
    expect(
        "/validate",
        checked,
        isinstance(checked, models.Validation)
        and [(it.unit, it.digit) for it in checked.conflicts] == [("row", 5), ("box", 5)],
    )

    rows: list[list[int | str | None]] = [
        [None if cell == "." else int(cell) for cell in PUZZLE[start : start + 9]]
        for start in range(0, 81, 9)
    ]
    for form, request in {
        "a string": models.SolveRequest(board=PUZZLE),
        "arrays": models.SolveRequest(board=rows),
    }.items():
        solved = solve.sync(client=client, body=request)
        expect(
            f"/solve with {form}",
            solved,
            isinstance(solved, models.Solution)
            and (solved.status, solved.solution) == (models.Status.UNIQUE, SOLUTION),
        )

    refused = solve.sync(client=client, body=models.SolveRequest(board=PUZZLE[1:]))
    is_problem = isinstance(refused, models.Problem) and refused.code == "wrong_length"
    expect("/solve with 80 cells", refused, is_problem)

    hinted = hint.sync(client=client, body=models.HintRequest(board=PUZZLE))
    expect("/hint", hinted, isinstance(hinted, models.Hint) and hinted.steps)

    rated = rate.sync(client=client, body=models.RateRequest(board=PUZZLE))
    expect("/rate", rated, isinstance(rated, models.Difficulty) and rated.level == "easy")

    made = generate.sync(client=client, body=models.GenerateRequest(count=2))
    expect("/generate", made, isinstance(made, models.Generated) and len(made.puzzles) == 2)

    mended = repair.sync(client=client, body=models.RepairRequest(board=CLASH))
    is_mended = isinstance(mended, models.Repairs) and PUZZLE in (it.board for it in mended.repairs)
    expect("/repair", mended, is_mended)

    lines = batch.sync(client=client, body=File(io.BytesIO(PUZZLE.encode())))
    is_solved = isinstance(lines, str) and json.loads(lines.split("\n")[0])["solution"] == SOLUTION
    expect("/batch", lines, is_solved)


def main() -> None:
    binary, scratch = map(Path, sys.argv[1:])
    with Harness(binary, scratch, puzzles=scratch, short=True) as harness:
        check(Client(harness.replica().url, raise_on_unexpected_status=True))


main()
