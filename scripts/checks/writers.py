"""Writes one table of puzzles in each form that people keep them in, with their own libraries."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt
from numpy.typing import NDArray
from pyarrow import feather

Cells = NDArray[np.int64]
# More than fit a shared-string record of .xls, and few enough for odfpy.
WORKBOOK_ROWS = 150


@dataclass
class Form:
    name: str
    data: bytes
    # The table's rows that it holds, and which of their columns beside the puzzle.
    rows: int
    has_solutions: bool = True
    has_fields: bool = True
    # What the summary's `input` must say.
    says: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)


def written(write: Callable[[io.BytesIO], object]) -> bytes:
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def cells(boards: Sequence[str]) -> Cells:
    text = "".join(boards).replace(".", "0").encode()
    return np.frombuffer(text, np.uint8).reshape(-1, 81).astype(np.int64) - ord("0")


def parquet(table: pa.Table, **options: object) -> bytes:
    return written(partial(pq.write_table, table, **options))


def arrow(table: pa.Table, start: Callable[..., Any], codec: str | None, rows: int | None) -> bytes:
    sink = io.BytesIO()
    with start(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(table, max_chunksize=rows)
    return sink.getvalue()


def npy(array: NDArray[Any]) -> bytes:
    return written(lambda file: np.save(file, array))


def npz(save: Callable[..., None] = np.savez, **arrays: NDArray[Any]) -> bytes:
    return written(lambda file: save(file, **arrays))


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return sink.getvalue()


def typed_tables(frame: pd.DataFrame) -> Iterator[tuple[str, pa.Table]]:
    """The table with its boards in each of the types that they are stored as."""
    boards = {name: cells(frame[name]) for name in ("puzzle", "solution")}
    others = {name: pa.array(frame[name].tolist()) for name in ("id", "source")}

    def table(convert: Callable[[str], pa.Array]) -> pa.Table:
        return pa.table({**others, **{name: convert(name) for name in boards}})

    def text(kind: pa.DataType) -> pa.Table:
        return table(lambda name: pa.array(frame[name].tolist(), kind))

    def lists(kind: pa.DataType, *shape: int, plus: int = 0) -> pa.Table:
        return table(lambda name: pa.array((boards[name] + plus).reshape(shape).tolist(), kind))

    def nulls(name: str) -> pa.Array:
        return pa.array([[cell or None for cell in board] for board in boards[name].tolist()])

    def nine(name: str) -> pa.Array:
        return pa.array([[it[at : at + 9] for at in range(0, 81, 9)] for it in frame[name]])

    def spread(kind: type[np.generic], label: Callable[[str, int], str]) -> pa.Table:
        columns = {
            label(it, at): boards[it][:, at].astype(kind) for it in boards for at in range(81)
        }
        return pa.table({**others, **columns})

    yield "strings", text(pa.string())
    yield "large strings", text(pa.large_string())
    yield "string views", text(pa.string_view())
    yield "bytes", text(pa.binary())
    yield "categories", table(lambda name: pa.array(frame[name].tolist()).dictionary_encode())
    yield "lists", lists(pa.list_(pa.int64()), -1, 81)
    yield "lists of floats", lists(pa.large_list(pa.float32()), -1, 81)
    yield "fixed lists", lists(pa.list_(pa.uint8(), 81), -1, 81)
    yield "lists of lists", lists(pa.list_(pa.list_(pa.int8())), -1, 9, 9)
    yield "lists from 1 to 10", lists(pa.list_(pa.int32()), -1, 81, plus=1)
    yield "lists with nulls", table(nulls)
    yield "lists of nine strings", table(nine)
    yield "81 columns", spread(np.int8, lambda name, at: f"{name}_{at}")
    yield "81 columns of floats", spread(np.float64, lambda name, at: f"{name[0]}{at + 1}")
    pair = pa.StructArray.from_arrays([pa.array(frame[it].tolist()) for it in boards], list(boards))
    yield "a struct", pa.table({**others, "task": pair})


def table_forms(frame: pd.DataFrame) -> Iterator[Form]:
    rows, plain = len(frame), pa.Table.from_pandas(frame)
    as_parquet = partial(Form, rows=rows, says={"file_type": "parquet"})
    as_arrow = partial(Form, rows=rows, says={"file_type": "arrow"})
    yield as_parquet("pandas' Parquet", written(frame.to_parquet))
    yield as_arrow("pandas' Feather", written(frame.to_feather))
    yield as_arrow(
        "plain Feather", written(partial(feather.write_feather, plain, compression="uncompressed"))
    )
    for codec in ("none", "snappy", "gzip", "brotli", "zstd", "lz4"):
        for version in ("1.0", "2.0"):
            data = parquet(plain, compression=codec, data_page_version=version, data_page_size=9999)
            yield as_parquet(f"Parquet {version} with {codec}", data)
    for encoding in ("PLAIN", "DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY"):
        chosen = {"puzzle": encoding, "solution": encoding, "id": "DELTA_BINARY_PACKED"}
        data = parquet(
            plain, use_dictionary=False, column_encoding=chosen, write_page_checksum=True
        )
        yield as_parquet(f"Parquet in {encoding}", data)
    yield as_parquet("Parquet without Arrow's types", parquet(plain, store_schema=False))
    for name, table in typed_tables(frame):
        yield as_parquet(f"Parquet of {name}", parquet(table, row_group_size=1100))
        yield as_arrow(f"Arrow file of {name}", arrow(table, pa.ipc.new_file, "zstd", None))
        yield as_arrow(f"Arrow stream of {name}", arrow(table, pa.ipc.new_stream, None, 37))


def numpy_forms(frame: pd.DataFrame) -> Iterator[Form]:
    puzzles, solutions = cells(frame["puzzle"]), cells(frame["solution"])
    alone = partial(Form, rows=len(frame), has_solutions=False, has_fields=False)
    kinds = ("u1", "i1", "<i2", ">i2", "<u4", "<i8", ">u8", "f2", "f4", ">f8", "g", "c16", "U1")
    for kind in kinds:
        yield alone(f".npy of {kind}", npy(puzzles.astype(kind)), says={"file_type": "npy"})
    for shape in ((-1, 81), (-1, 9, 9), (-1, 9, 9, 1)):
        for kind in ("u1", "i8"):
            array = np.asfortranarray(puzzles.reshape(shape).astype(kind))
            yield alone(f".npy of {kind} {shape} in Fortran's order", npy(array))
    yield alone(".npy of (N, 9, 9)", npy(puzzles.reshape(-1, 9, 9)))
    yield alone(".npy with NaN", npy(np.where(puzzles == 0, np.nan, puzzles)))
    yield alone(".npy with -1", npy(np.where(puzzles == 0, -1, puzzles)))
    yield alone(".npy from HRM", npy((puzzles + 1).astype("u1")), says={"cells": "1-10"})
    for kind in ("U", "S"):
        yield alone(f".npy of {kind}81", npy(np.array(frame["puzzle"].tolist(), kind)))
    square = puzzles[0].reshape(9, 9)
    for name, board in (("81", puzzles[0]), ("9x9", square), ("9x9 F", np.asfortranarray(square))):
        yield alone(f".npy of one board of {name}", npy(board), rows=1)
    yield alone(".npy of 81 boards", npy(puzzles[:81]), rows=81)
    yield alone(".npy of 9 boards", npy(puzzles[:9].reshape(9, 9, 9)), rows=9)

    pairs = partial(Form, rows=len(frame), has_fields=False)
    yield pairs(".npy of pairs", npy(np.stack([puzzles, solutions], axis=1)))
    yield pairs(".npz without names", npz(arr_0=solutions, arr_1=puzzles))
    yield pairs(".npz of one pair", npz(x=square, y=solutions[0], seed=np.array(7)), rows=1)
    hrm = npz(inputs=puzzles + 1, labels=solutions + 1, group_indices=np.arange(len(frame) + 1))
    yield pairs(".npz from HRM", hrm, says={"cells": "1-10", "file_type": "npz"})
    others = {"id": frame["id"].to_numpy(), "source": np.array(frame["source"].tolist())}
    packed = npz(
        np.savez_compressed, puzzles=np.asfortranarray(puzzles), solutions=solutions, **others
    )
    yield Form("packed .npz", packed, len(frame))


def xls(rows: Sequence[Sequence[object]]) -> bytes:
    book = xlwt.Workbook()
    book.add_sheet("About").write(0, 0, "Some puzzles")
    sheet = book.add_sheet("Puzzles")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if value is not None:
                sheet.write(number, column, value)
    return written(book.save)


def xlsx(rows: Sequence[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook()
    book.active.append(["Some puzzles"])
    sheet = book.create_sheet("Puzzles")
    for row in rows:
        sheet.append(row)
    return written(book.save)


def ods(rows: Sequence[Sequence[object]]) -> bytes:
    frame = pd.DataFrame(rows, dtype=object)
    options = {"sheet_name": "Puzzles", "header": False, "index": False, "engine": "odf"}
    return written(partial(frame.to_excel, **options))


def block(board: str, margin: int) -> list[list[object]]:
    row: list[object] = [None] * margin
    return [row + [cell or None for cell in it] for it in cells([board]).reshape(9, 9).tolist()]


def workbook_forms(whole: pd.DataFrame) -> Iterator[Form]:
    frame, few = whole[:WORKBOOK_ROWS], whole[:6]
    table = [list(frame.columns), *frame.to_numpy().tolist()]
    gap: list[list[object]] = [[]]
    stacked = [row for it in few["puzzle"] for row in block(it, 0) + gap]
    title: list[object] = [None, "A puzzle"]
    named = [row for it in few["puzzle"] for row in [*gap, title, *block(it, 1)]]
    pairs = zip(few["puzzle"], few["solution"], strict=True)
    beside: list[list[object]] = [
        row
        for puzzle, solution in pairs
        for row in gap + [a + b for a, b in zip(block(puzzle, 1), block(solution, 2), strict=True)]
    ]
    spread = [[cell or None for cell in board] for board in cells(frame["puzzle"][:20]).tolist()]
    names = [f"c{at}" for at in range(81)]
    yield Form("pandas' .xlsx", written(partial(frame.to_excel, index=False)), len(frame))
    for kind, write in (("xlsx", xlsx), ("xls", xls), ("ods", ods)):
        says = {"file_type": kind, "sheet": "Puzzles"}
        blocks = partial(Form, rows=len(few), has_solutions=False, has_fields=False, says=says)
        yield Form(f".{kind} of a table", write(table), len(frame), says=says)
        yield blocks(f".{kind} of one block", write(block(few["puzzle"][0], 0)), rows=1)
        yield blocks(f".{kind} of blocks", write(stacked))
        yield blocks(f".{kind} of blocks with titles and a margin", write(named))
        yield blocks(f".{kind} of blocks side by side", write(beside), has_solutions=True)
        yield blocks(f".{kind} of 81 columns", write([names, *spread]), rows=20)


def packed_forms(frame: pd.DataFrame) -> Iterator[Form]:
    table, csv = written(frame.to_parquet), frame.to_csv(index=False).encode()
    book = written(partial(frame[:WORKBOOK_ROWS].to_excel, index=False))
    beside = {"README.md": b"# Puzzles\nNine by nine.\n", "__MACOSX/._a.csv": b"\0\5", "a/": b""}
    form = partial(Form, rows=len(frame))
    yield form("gzipped Parquet", gzip.compress(table), says={"compression": "gzip"})
    yield form("zipped CSV", zipped({**beside, "a/a.csv": csv}), says={"member": "a/a.csv"})
    yield form("stored CSV", zipped({"a.csv": csv}, zipfile.ZIP_STORED), says={"file_type": "zip"})
    yield form("zipped Parquet", zipped({**beside, "a": table}), says={"file_type": "parquet"})
    yield form("zipped, gzipped Parquet", zipped({"a.gz": gzip.compress(table)}))
    yield form("zipped .xlsx", zipped({"a.xlsx": book}), rows=WORKBOOK_ROWS)
    yield form("one of two", zipped({"a.xlsx": book, "b.csv": csv}), options={"member": "b.csv"})


def forms(frame: pd.DataFrame) -> Iterator[Form]:
    """`frame` has the columns id, source, puzzle and solution."""
    for family in (table_forms, numpy_forms, workbook_forms, packed_forms):
        yield from family(frame)
