"""Parquet, Arrow, NumPy, workbooks and zips give the CSV's rows, and pandas reads our Parquet."""

import datetime as dt
import io
import json
import subprocess
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import requests

from . import writers
from .harness import PATIENCE, Harness, Server, expect, report
from .puzzles import PUZZLE, SOLUTION, variants

# Over two batches of the readers, and a prime, so that none of them ends with the file.
ROWS = 2203
Line = dict[str, Any]


def check(harness: Harness) -> None:
    server = harness.replica(NINEFOLD_SHUTDOWN_DELAY="0s")
    frame = sample()
    expected = answer(server, frame.to_csv(index=False).encode())[:-1]
    expect(
        {"unique", "multiple", "invalid"} <= {row["status"] for row in expected}, "a dull sample"
    )
    faults, count = [], 0
    for count, form in enumerate(writers.forms(frame), 1):
        # Each of the four ways in is taken by a quarter of the forms.
        way = count % 4
        lines = (
            run(harness, form, way == 0)
            if way < 2
            else answer(server, form.data, way == 2, **form.options)
        )
        if fault := difference(form, lines, expected):
            faults.append(f"{form.name}: {fault}")
    expect(not faults, "\n".join(faults))
    report(f"{count} forms give the rows of the CSV")
    check_refusals(server, frame)
    check_parquet_answers(server, frame)
    server.stop()


def sample() -> pd.DataFrame:
    frame = pd.DataFrame(variants()[:ROWS], columns=["puzzle", "solution"])
    frame.insert(0, "id", range(1000, 1000 + ROWS))
    frame.insert(1, "source", [f'café, "{row % 7}"' for row in range(ROWS)])
    frame.loc[7, "puzzle"] = "11" + PUZZLE[2:]
    frame.loc[8, "puzzle"] = PUZZLE[:54] + "." * 26 + "9"
    frame.loc[9, "solution"] = SOLUTION
    return frame


def post(server: Server, data: bytes, in_form: bool = False, **options: str) -> requests.Response:
    url = f"{server.url}/batch"
    if in_form:
        return requests.post(url, files={"file": data}, params=options, timeout=PATIENCE)
    return requests.post(url, data, params=options, timeout=PATIENCE)


def answer(server: Server, data: bytes, in_form: bool = False, **options: str) -> list[Line]:
    return [json.loads(line) for line in post(server, data, in_form, **options).iter_lines()]


def run(harness: Harness, form: writers.Form, by_pipe: bool) -> list[Line]:
    path = harness.scratch / "input"
    path.write_bytes(form.data)
    flags = [f"--{name}={value}" for name, value in form.options.items()]
    command = [str(harness.binary), "batch", "-" if by_pipe else str(path), *flags]
    ran = subprocess.run(
        command, input=form.data if by_pipe else b"", capture_output=True, check=False
    )
    return [json.loads(line) for line in ran.stdout.splitlines()] or [
        {"error": ran.stderr.decode()}
    ]


def difference(form: writers.Form, lines: list[Line], expected: list[Line]) -> str | None:
    *rows, last = lines
    summary = last.get("summary", {})
    if len(rows) != form.rows or "warnings" in summary or not summary:
        return f"{len(rows)} rows of {form.rows}, and then {last}"
    if not form.says.items() <= summary["input"].items():
        return f"it was read as {summary['input']}"
    ignored = {"line"} | (set() if form.has_fields else {"fields"})
    unchecked = set() if form.has_solutions else {"check", "given_solution", "check_detail"}
    for row, right in zip(rows, expected, strict=False):
        found = {key: row[key] for key in row.keys() - ignored}
        if found != {key: right[key] for key in right.keys() - ignored - unchecked}:
            return f"{row} is not {right}"
    return None


def check_refusals(server: Server, frame: pd.DataFrame) -> None:
    csv, boards = frame.to_csv().encode(), writers.cells(frame["puzzle"])
    objects = np.array([PUZZLE, None], dtype=object)
    for name, data, status, code in (
        ("a pickled array", writers.npy(objects), 415, "unsupported_file"),
        ("a pickle in a .npz", writers.npz(a=objects, b=objects), 415, "unsupported_file"),
        ("a pickle", writers.written(frame.to_pickle), 415, "unsupported_file"),
        ("an array of no boards", writers.npy(boards[:, :80]), 422, "no_puzzles"),
        ("two sets", writers.npz(train=boards, test=boards[:9]), 422, "ambiguous_columns"),
        ("two files", writers.zipped({"a.csv": csv, "b.csv": csv}), 422, "several_files"),
        ("an empty table", writers.written(frame[:0].to_parquet), 422, "no_puzzles"),
    ):
        reply = post(server, data)
        expect((reply.status_code, reply.json()["code"]) == (status, code), f"{name}: {reply.text}")
    for write in (writers.xlsx, writers.xls, writers.ods):
        day = dt.date(2024, 2, 29)
        rows = answer(
            server, write([["puzzle", "day"], [PUZZLE, 7], [float(SOLUTION), 8], [PUZZLE, 9]])
        )
        expect(rows[1]["error"]["code"] == "board_is_number" and rows[1]["line"] == 3, f"{rows}")
        if write != writers.xls:
            rows = answer(server, write([["puzzle", "day"], [PUZZLE, day]]))
            expect(rows[0]["fields"] == {"day": str(day)}, f"{rows}")


def check_parquet_answers(server: Server, frame: pd.DataFrame) -> None:
    csv = frame.to_csv(index=False).encode()
    options = {"rate": "true", "keep_input": "true", "canonical": "true", "duplicates": "exact"}
    ours = post(server, csv, False, format="parquet", **options).content
    as_csv = post(server, csv, False, format="csv", **options).content
    read = pd.read_parquet(io.BytesIO(ours))
    expect(
        read.to_csv(index=False).replace("False", "false").encode() == as_csv, "it is not the CSV"
    )
    expect(read["index"].dtype == np.int64 and read["rating"].dtype == np.float64, f"{read.dtypes}")
    summary = json.loads(pq.read_metadata(io.BytesIO(ours)).metadata[b"ninefold.summary"])
    expect(summary["rows"] == ROWS, f"its summary is {summary}")

    table = pa.table({"puzzle": frame["puzzle"], **typed_columns()})
    for data in (writers.parquet(table), writers.arrow(table, pa.ipc.new_file, "lz4", 500)):
        passed = table.drop_columns("puzzle")
        if data.startswith(b"PAR1"):
            passed = pq.read_table(io.BytesIO(data)).drop_columns("puzzle")
        for only, rows in (({}, list(range(ROWS))), ({"only": "problems"}, [7, 8])):
            back = pq.read_table(
                io.BytesIO(post(server, data, False, format="parquet", **only).content)
            )
            for name in passed.column_names:
                column = passed[name].take(rows)
                is_kept = (
                    back[name].type == column.type and back[name].to_pylist() == column.to_pylist()
                )
                expect(is_kept, f"{name} was {column.type}, and is {back[name]}")
    seconds = pa.table({"puzzle": [PUZZLE], "at": pa.array([90], pa.timestamp("s"))})
    data = writers.arrow(seconds, pa.ipc.new_stream, None, None)
    back = pq.read_table(io.BytesIO(post(server, data, False, format="parquet").content))
    expect(back["at"].to_pylist() == seconds["at"].to_pylist(), f"a time became {back['at']}")
    report(f"pandas reads our Parquet, and {table.num_columns - 1} types pass through it")


def typed_columns() -> dict[str, pa.Array]:
    moment = dt.datetime(2024, 2, 29, 12, 30)
    values: dict[str, tuple[object, pa.DataType]] = {
        "small": (-7, pa.int8()),
        "large": (2**64 - 1, pa.uint64()),
        "share": (0.1, pa.float32()),
        "flag": (True, pa.bool_()),
        "price": (Decimal("1.50"), pa.decimal128(9, 2)),
        "day": (moment.date(), pa.date32()),
        "moment": (moment, pa.timestamp("ns", "Europe/Oslo")),
        "taken": (dt.timedelta(seconds=90), pa.duration("ms")),
        "blob": (b"\0\xff", pa.binary()),
        "kind": ("easy", pa.dictionary(pa.int32(), pa.string())),
        "tags": (["a", None], pa.list_(pa.string())),
        "meta": ({"by": "x", "n": [1]}, pa.struct({"by": pa.string(), "n": pa.list_(pa.int16())})),
        "nothing": (None, pa.null()),
    }
    return {
        name: pa.array([None if row % 4 == 0 else value for row in range(ROWS)], kind)
        for name, (value, kind) in values.items()
    }
