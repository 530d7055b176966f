"""Uploads in each costly format, and costly requests, on 2 and 16 workers: under 512 MB."""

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
from .loads import Load, bear, loads
from .puzzles import variants

UPLOADS = 64
WORKERS = (2, 16)
MOST_MEMORY = 512 * MB
SLOWEST_HINT = 0.05
# Seconds for which no client reads, so that every window and socket fills.
PAUSE = 1.5


def table(rows: int) -> str:
    return "puzzle,solution\n" + "".join(f"{p},{s}\n" for p, s in islice(cycle(variants()), rows))


def files(folder: Path) -> Iterator[tuple[str, int, bytes, int]]:
    """Each format's name, rows and file, and the fewest of the 64 that must get in.

    Where some are refused, that is about two thirds of the fewest that have been measured.
    """
    yield "CSV", 30_000, table(30_000).encode(), UPLOADS
    # Each row's answer lists 27 conflicts, which is 60 times its size.
    yield "boards full of conflicts", 5_000, (b"1" * 81 + b"\n") * 5_000, UPLOADS
    yield "gzip", 30_000, gzip.compress(table(30_000).encode(), 1), UPLOADS

    (folder / "large.csv").write_text(table(70_000))
    output(["zstd", "--force", "--zstd=windowLog=23", "--no-content-size", folder / "large.csv"])
    yield "zstd with an 8 MiB window", 70_000, (folder / "large.csv.zst").read_bytes(), 10

    pairs = list(islice(cycle(variants()), 20_000))
    records = "".join(json.dumps({"puzzle": p, "solution": s}) + "\n" for p, s in pairs)
    yield "JSON Lines", len(pairs), records.encode(), UPLOADS
    puzzles, solutions = (dict(enumerate(column)) for column in zip(*pairs, strict=True))
    by_column = json.dumps({"puzzle": puzzles, "solution": solutions})
    yield "pandas' column JSON", len(pairs), by_column.encode(), UPLOADS

    frame = pd.DataFrame(pairs, columns=["puzzle", "solution"])
    yield "Parquet", len(pairs), writers.written(frame.to_parquet), 10
    yield "Feather", len(pairs), writers.written(frame.to_feather), 9
    yield ".npy", len(pairs), writers.npy(writers.cells(frame["puzzle"]).astype(np.uint8)), 20
    yield ".xlsx", 5_000, writers.xlsx(pairs[:5_000]), 10
    yield "zip", 30_000, writers.zipped({"a.csv": table(30_000).encode()}), 22


def check(harness: Harness) -> None:
    install("zstd")
    formats = list(files(harness.scratch))
    for workers in WORKERS[harness.short :]:
        # One process for all, so that what the allocator keeps of each adds up.
        replica = harness.replica(NINEFOLD_THREADS=str(workers), NINEFOLD_SHUTDOWN_DELAY="0s")
        report(f"{workers} workers")
        for name, rows, file, floor in formats:
            with replica.watching_memory() as peak:
                statuses = upload_all(replica, file, rows)
            report(f"{UPLOADS} x {name}: {dict(statuses)}, peak {peak() / MB:.0f} MB")
            expect(statuses[200] >= floor, f"fewer than {floor} got in")
            expect(peak() < MOST_MEMORY, "the peak is over 512 MB")
            wait_until(is_at_rest(replica), "the memory is given back")
        for load in loads(harness.puzzles.parent / "cases"):
            check_load(harness, replica, load)
        expect(replica.peak_memory() < MOST_MEMORY, "the peak is over 512 MB")
        replica.stop()


def check_load(harness: Harness, replica: Server, load: Load) -> None:
    with replica.watching_memory() as peak:
        outcome = bear(replica, load, 1 if harness.short else 5)
    left_at = replica.cpu_seconds()
    wait_until(is_at_rest(replica), "the work has stopped")
    slowest = max(outcome.hint_seconds)
    report(
        f"{load.name}: {outcome.admitted} in, refused {dict(outcome.refusals)}, "
        f"peak {peak() / MB:.0f} MB, slowest of {len(outcome.hint_seconds)} hints "
        f"{slowest * 1000:.0f} ms, {replica.cpu_seconds() - left_at:.2f} s of CPU after they left"
    )
    expect(outcome.admitted >= load.floor, f"fewer than {load.floor} got in")
    expect(peak() < MOST_MEMORY, "the peak is over 512 MB")
    # Only the full form is a benchmark, which needs an otherwise idle machine.
    expect(harness.short or load.is_flood or slowest < SLOWEST_HINT, "a hint took over 50 ms")


def is_at_rest(replica: Server) -> Callable[[], bool]:
    gauges = ("ninefold_memory_bytes", "ninefold_busy_workers", "ninefold_queue_depth")
    return lambda: not any(map(replica.metric, gauges))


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
