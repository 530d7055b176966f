"""64 uploads at once, in each costly format, on 2 and on 32 workers: under 512 MB."""

import gzip
import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
import requests

from . import writers
from .clients import pieces
from .harness import MB, PATIENCE, Harness, Server, expect, install, output, report, wait_until
from .puzzles import variants

UPLOADS = 64
WORKERS = (2, 32)
# Seconds for which no client reads, so that every window and socket fills.
PAUSE = 1.5


def table(rows: int) -> str:
    return "puzzle,solution\n" + "".join(f"{p},{s}\n" for p, s in islice(cycle(variants()), rows))


def files(folder: Path) -> Iterator[tuple[str, int, bytes, bool]]:
    """Each format's name, rows and file, and whether all 64 must get in."""
    yield "CSV", 30_000, table(30_000).encode(), True
    # Each row's answer lists 27 conflicts, which is 60 times its size.
    yield "boards full of conflicts", 5_000, (b"1" * 81 + b"\n") * 5_000, True
    yield "gzip", 30_000, gzip.compress(table(30_000).encode(), 1), True

    (folder / "large.csv").write_text(table(70_000))
    output(["zstd", "--force", "--zstd=windowLog=23", "--no-content-size", folder / "large.csv"])
    yield "zstd with an 8 MiB window", 70_000, (folder / "large.csv.zst").read_bytes(), False

    pairs = list(islice(cycle(variants()), 20_000))
    records = "".join(json.dumps({"puzzle": p, "solution": s}) + "\n" for p, s in pairs)
    yield "JSON Lines", len(pairs), records.encode(), True
    puzzles, solutions = (dict(enumerate(column)) for column in zip(*pairs, strict=True))
    by_column = json.dumps({"puzzle": puzzles, "solution": solutions})
    yield "pandas' column JSON", len(pairs), by_column.encode(), False

    frame = pd.DataFrame(pairs, columns=["puzzle", "solution"])
    yield "Parquet", len(pairs), writers.written(frame.to_parquet), False
    yield "Feather", len(pairs), writers.written(frame.to_feather), False
    yield ".npy", len(pairs), writers.npy(writers.cells(frame["puzzle"]).astype(np.uint8)), False
    yield ".xlsx", 5_000, writers.xlsx(pairs[:5_000]), False
    yield "zip", 30_000, writers.zipped({"a.csv": table(30_000).encode()}), False


def check(harness: Harness) -> None:
    install("zstd")
    for workers in WORKERS:
        # One process for all the formats, so that what the allocator keeps of each adds up.
        replica = harness.replica(NINEFOLD_THREADS=str(workers), NINEFOLD_SHUTDOWN_DELAY="0s")
        for name, rows, file, must_fit in files(harness.scratch):
            statuses = upload_all(replica, file, rows)
            peak = replica.peak_memory()
            report(f"{workers} workers, {name}: {dict(statuses)}, peak so far {peak / MB:.0f} MB")
            expect(statuses[200] >= (UPLOADS if must_fit else 1), "too many were refused")
            expect(peak < 512 * MB, "the peak is over 512 MB")
            wait_until(is_at_rest(replica), "the memory is given back")
        replica.stop()


def is_at_rest(replica: Server) -> Callable[[], bool]:
    return lambda: replica.metric("ninefold_memory_bytes") == 0


def upload_all(replica: Server, file: bytes, rows: int) -> Counter[int]:
    gate = threading.Barrier(UPLOADS, timeout=PATIENCE)

    def upload(coding: str) -> int:
        gate.wait()
        try:
            headers = {"Accept-Encoding": coding}
            url = f"{replica.url}/batch"
            reply = requests.post(url, file, headers=headers, stream=True, timeout=PATIENCE)
        finally:
            gate.wait()
        if reply.status_code == 429:
            expect(reply.json()["code"] == "memory_full", f"the refusal is {reply.text}")
            return 429
        time.sleep(PAUSE)
        end = b""
        for piece in pieces(reply):
            end = (end + piece)[-4096:]
        summary = json.loads(end.splitlines()[-1])["summary"]
        expect(summary["rows"] == rows and not summary["error"], f"the summary is {summary}")
        return 200

    with ThreadPoolExecutor(UPLOADS) as threads:
        return Counter(threads.map(upload, islice(cycle(["identity"] * 3 + ["gzip"]), UPLOADS)))
