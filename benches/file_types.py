"""`benches/run file-types`: a million rows in each type of file, beside the same rows as CSV."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from numpy.typing import NDArray

COPIES = 20

# A task's name, its arguments, and those of the task that it is compared with.
Task = tuple[str, list[str], list[str]]


def cells(boards: list[str]) -> NDArray[np.uint8]:
    text = "".join(boards).replace(".", "0").encode()
    return (np.frombuffer(text, np.uint8) - ord("0")).astype(np.uint8).reshape(-1, 81)


def tasks(challenge: Path, folder: Path) -> Iterator[Task]:
    """Each file has its library's default settings, but for what its name says."""
    frame = pd.concat([pd.read_csv(challenge, dtype=str)] * COPIES, ignore_index=True)
    frame.columns = ["puzzle", "solution"]
    pairs, alone, path = (str(folder / name) for name in ("pairs.csv", "alone.csv", "file"))
    frame.to_csv(pairs, index=False)
    frame[["puzzle"]].to_csv(alone, index=False)
    for codec in ("snappy", "zstd", None):
        frame.to_parquet(path, compression=codec)
        yield f"Parquet, {codec or 'not packed'}", [path], [pairs]
    frame.to_feather(path)
    yield "Feather, LZ4", [path], [pairs]

    puzzles, solutions = (cells(frame[name].tolist()) for name in frame.columns)
    for kind in ("uint8", "int64"):
        with Path(path).open("wb") as file:
            np.save(file, puzzles.astype(kind))
        yield f".npy, {kind}", [path], [alone]
    with Path(path).open("wb") as file:
        np.savez(file, puzzles=puzzles, solutions=solutions)
    yield ".npz, uint8", [path], [pairs]
    pd.DataFrame({"puzzle": list(puzzles), "solution": list(solutions)}).to_parquet(path)
    yield "Parquet, lists of 81", [path], [pairs]
    yield "writing Parquet", [pairs, "--format=parquet"], [pairs, "--format=csv"]


def seconds(program: str, arguments: list[str]) -> tuple[float, float]:
    """By the clock, and of CPU. Status 0 means that every row was unique, and none wrong."""

    def now() -> tuple[float, float]:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = now()
    command = [program, "batch", "--threads=1", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = now()
    return after[0] - before[0], after[1] - before[1]


def main(program: str, challenge: str, rounds: str) -> None:
    print(f"{'task':<24}{'cpu_ms':>8}{'csv':>8}{'ratio':>7}{'clock_ms':>10}{'csv':>8}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, own, other in tasks(Path(challenge), Path(folder)):
            turns = [(seconds(program, own), seconds(program, other)) for _ in range(int(rounds))]
            line = f"{name:<24}"
            for which, width in ((1, 8), (0, 10)):
                times = [(ours[which], csv[which]) for ours, csv in turns]
                ours, csv = (1e3 * statistics.median(side) for side in zip(*times, strict=True))
                ratio = statistics.median(ours / csv for ours, csv in times)
                line += f"{ours:>{width}.0f}{csv:>8.0f}{ratio:>7.2f}"
            print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
