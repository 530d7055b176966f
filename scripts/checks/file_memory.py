"""Ten million rows of Parquet, Arrow or NumPy take the memory of one million, Parquet out too."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import requests
from pyarrow import feather

from .clients import pieces
from .harness import MB, PATIENCE, Harness, expect, report
from .puzzles import variants
from .writers import cells

# The footers of the file and of the answer grow with them, and the allocator varies.
ALLOWED_GROWTH = 10 * MB


def table(rows: int) -> pa.Table:
    distinct = pa.table(list(zip(*variants(), strict=True)), names=["puzzle", "solution"])
    return pa.concat_tables([distinct] * (rows // len(distinct) + 1)).slice(0, rows)


def write_parquet(rows: int, path: Path) -> None:
    # Without it, the few distinct puzzles would be stored only once.
    pq.write_table(table(rows), path, use_dictionary=False)


def write_feather(rows: int, path: Path) -> None:
    feather.write_feather(table(rows).select(["puzzle"]), path)


def write_npy(rows: int, path: Path) -> None:
    distinct = cells([puzzle for puzzle, _ in variants()]).astype(np.uint8)
    with path.open("wb") as file:
        np.save(file, np.resize(distinct, (rows, 81)))


def check(harness: Harness) -> None:
    counts = (1_000_000, 3_000_000 if harness.short else 10_000_000)
    kinds = {"Parquet": write_parquet, "Feather": write_feather, ".npy": write_npy}
    for name, write in kinds.items():
        first, second = (peak(harness, write, rows) for rows in counts)
        report(f"{name}: {first / MB:.0f} MB, and {second / MB:.0f} MB for {counts[1]:,} rows")
        expect(second <= first + ALLOWED_GROWTH, "the peak grew with the file")


def peak(harness: Harness, write: Callable[[int, Path], None], rows: int) -> int:
    path, answer = harness.scratch / "file", harness.scratch / "answer"
    write(rows, path)
    replica = harness.replica(NINEFOLD_SHUTDOWN_DELAY="0s")
    with path.open("rb") as file, answer.open("wb") as sink, replica.watching_memory() as together:
        url = f"{replica.url}/batch?format=parquet"
        sink.writelines(pieces(requests.post(url, file, stream=True, timeout=PATIENCE)))
    most = max(together(), replica.peak_memory())
    replica.stop()
    statuses = pq.read_table(answer, columns=["status"])["status"].value_counts().to_pylist()
    expect(statuses == [{"values": "unique", "counts": rows}], f"the answer has {statuses}")
    return most
