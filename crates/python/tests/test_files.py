import gzip
import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
import yaml
from boards import PUZZLE, ROOT, SOLUTION, TWO_SOLUTIONS, cells

import ninefold

PUZZLES, SOLUTIONS = ninefold.shuffle([PUZZLE] * 20, [SOLUTION] * 20, seed=1)
FRAME = pd.DataFrame({"id": range(20), "puzzle": PUZZLES, "solution": SOLUTIONS})


def arrays(path):
    with path.open("wb") as file:
        np.savez(
            file, puzzles=[cells(it) for it in PUZZLES], solutions=[cells(it) for it in SOLUTIONS]
        )


WRITERS = {
    "csv": lambda path: FRAME.to_csv(path, index=False),
    "csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "zip": lambda path: FRAME.to_csv(path, index=False),
    "jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "parquet": FRAME.to_parquet,
    "arrow": FRAME.to_feather,
    "xlsx": lambda path: FRAME.to_excel(path, index=False),
    "npz": arrays,
}


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_rows(suffix, tmp_path):
    path = tmp_path / f"set.{suffix}"
    WRITERS[suffix](path)
    found = pickle.loads(pickle.dumps(ninefold.read(path)))
    assert tuple(found) == (found.puzzles, found.solutions) == (PUZZLES, SOLUTIONS)
    assert found.fields == ({} if suffix == "npz" else {"id": [str(it) for it in range(20)]})
    assert ninefold.batch(str(path)).correct == 20


def test_a_row_that_cannot_be_read_keeps_its_place_and_is_warned_of():
    with pytest.warns(UserWarning, match="1 of 3 rows can't be read; the first is on line 4"):
        found = ninefold.read(ROOT / "docs/example.csv")
    assert found.puzzles == [PUZZLE, TWO_SOLUTIONS, None]
    assert (found.solutions, found.errors[2].code) == ([SOLUTION, None, None], "wrong_length")


def test_a_puzzle_is_read_with_its_rules(tmp_path):
    made = ninefold.generate(size=6, variant="killer", count=2, seed=1).puzzles
    path = tmp_path / "killers.jsonl"
    path.write_text("".join(json.dumps(it.puzzle) + "\n" for it in made))
    assert ninefold.solve_many(ninefold.read(path).puzzles).solutions == [
        it.solution for it in made
    ]


def test_a_file_that_cannot_be_read_says_why_and_destroys_nothing(tmp_path):
    path, output = tmp_path / "two.zip", tmp_path / "out.csv"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", PUZZLE)
        archive.writestr("b.txt", TWO_SOLUTIONS)
    output.write_text("precious")
    with pytest.raises(ninefold.InputError) as raised:
        ninefold.batch(path, output)
    assert pickle.loads(pickle.dumps(raised.value)).choices == {"member": ["a.txt", "b.txt"]}
    with pytest.raises(ninefold.InputError, match="overwritten"):
        ninefold.batch(output, output)
    assert output.read_text() == "precious"
    assert ninefold.read(path, member="b.txt").puzzles == [TWO_SOLUTIONS]
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ninefold.read(tmp_path / "nowhere")
    with pytest.raises(IsADirectoryError):
        ninefold.read(tmp_path)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("duplicates", [None, "exact"])
def test_a_long_file_is_answered_in_order(threads, duplicates, tmp_path):
    path, output, reports = tmp_path / "long.csv", tmp_path / "out.parquet", []
    pd.concat([FRAME] * 500).to_csv(path, index=False)
    summary = ninefold.batch(
        path,
        output,
        threads=threads,
        duplicates=duplicates,
        progress=lambda *it: reports.append(it),
    )
    answer = pd.read_parquet(output)
    assert (summary.rows, summary.correct) == (10_000, 10_000)
    assert list(answer["index"]) == list(range(1, 10_001))
    assert list(answer["solution"]) == SOLUTIONS * 500
    if duplicates:
        assert list(answer["duplicate_of"].fillna(0)) == [0] * 20 + [*range(1, 21)] * 499
    assert len(reports) > 1
    assert reports[-1] == (path.stat().st_size,) * 2


def test_steps_grades_and_leaks_are_written(tmp_path):
    path, other, output = tmp_path / "set.parquet", tmp_path / "other.txt", tmp_path / "out.jsonl"
    pd.concat([FRAME.assign(reply=[SOLUTIONS[0]] * 20)] * 5).to_parquet(path, index=False)
    other.write_text(f"{TWO_SOLUTIONS}\n{PUZZLE}\n")
    summary = ninefold.batch(path, output, against=other, prediction_column="reply", steps=True)
    *answers, last = lines_of(output)
    assert [(it["index"], it["leak_of"], len(it["steps"])) for it in answers] == [
        (index, 2, 51) for index in range(1, 101)
    ]
    assert (summary.grades.correct, summary.grades.wrong, summary.leaks) == (5, 95, 100)
    assert last["summary"] == summary.to_json_value()


@pytest.mark.parametrize("name", ["replies.csv", "replies.jsonl", "replies.parquet"])
def test_replies_of_megabytes_are_graded(name, tmp_path):
    path, thought = tmp_path / name, 'Is it "5", or not?\n' * 150_000
    replies = [f"{thought}<answer>{SOLUTION}</answer>", None, f"<think>{SOLUTION}\n{thought}"]
    frame = pd.DataFrame({"reply": replies, "puzzle": [PUZZLE] * 3})
    if path.suffix == ".jsonl":
        frame.to_json(path, orient="records", lines=True)
    else:
        getattr(frame, f"to_{path.suffix[1:]}")(path, index=False)
    summary = ninefold.batch(path, prediction_column="reply")
    assert (summary.rows, summary.grades.correct, summary.grades.wrong) == (3, 1, 2)


def test_a_failed_or_interrupted_batch_leaves_the_old_output(tmp_path):
    path, output = tmp_path / "cut.gz", tmp_path / "out.jsonl"
    path.write_bytes(gzip.compress("\n".join(PUZZLES * 200).encode())[:-20])
    output.write_text("precious")
    with pytest.raises(ninefold.InputError):
        ninefold.batch(path, output)

    def interrupt(_done, _size):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ninefold.batch(ROOT / "docs/example.csv", output, progress=interrupt)
    assert output.read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == [path, output]


def test_an_answer_that_is_cut_short_says_so_to_a_descriptor(tmp_path):
    path, output = tmp_path / "cut.gz", tmp_path / "out.jsonl"
    path.write_bytes(gzip.compress("\n".join(PUZZLES * 200).encode())[:-20])
    with output.open("w") as file, pytest.raises(ninefold.InputError):
        ninefold.batch(path, f"/dev/fd/{file.fileno()}")
    assert "aborted" in lines_of(output)[-1]


def test_a_file_is_not_held_against_itself_but_another_column_of_it_may_be(tmp_path):
    path, link = tmp_path / "both.csv", tmp_path / "link.csv"
    path.write_text(f"test,train\n{PUZZLE},{TWO_SOLUTIONS}\n")
    link.symlink_to(path)
    for against in path, link:
        with pytest.raises(ninefold.InputError, match="the file itself"):
            ninefold.batch(path, against=against, puzzle_column="test")
    summary = ninefold.batch(path, against=path, puzzle_column="test", against_column="train")
    assert summary.leaks == 0


def test_the_bar_is_drawn_and_then_cleared(capsys):
    ninefold.batch(ROOT / "docs/example.csv", progress=True)
    frames = capsys.readouterr().err.split("\r")
    assert "100%" in frames[1]
    assert not frames[-2].strip()


def test_every_option_of_the_route_is_taken():
    route = yaml.safe_load((ROOT / "openapi.yaml").read_text())["paths"]["/batch"]["post"]
    names = {it["name"] for it in route["parameters"]} - {"duplex", "progress"}
    typed = ninefold.batch.__annotations__["options"].__args__[0].__annotations__
    assert names <= set(typed)
    assert ninefold.batch(ROOT / "docs/example.csv", **dict.fromkeys(typed)).rows == 3
