"""Threads, signals and forks."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import pandas as pd
import pyarrow as pa
import pytest
from boards import HARD, PUZZLE, SOLUTION, cells

import ninefold

# Each would run for minutes.
LONG_CALLS = [
    f"ninefold.solve_many(numpy.tile(numpy.uint8({cells(HARD)}), (3_000_000, 1)), threads=1)",
    f"ninefold.rate_many([{HARD!r}] * 1_000_000, threads=2)",
    "ninefold.generate(count=10**9)",
]


@pytest.mark.parametrize("call", LONG_CALLS, ids=["array", "list", "generate"])
def test_other_threads_run_during_a_call_and_ctrl_c_ends_it(call):
    # The timer's thread can print only if the call has let go of the GIL.
    code = f"""
import ninefold, numpy, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, print, ["running"], {{"flush": True}}).start()
try:
    {call}
except KeyboardInterrupt:
    print(ninefold.solve({PUZZLE!r}).solution)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(30, child.kill)
        watchdog.start()
        assert child.stdout.readline() == "running\n"
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        watchdog.cancel()
    assert rest == f"{SOLUTION}\n"


def work(_):
    return ninefold.solve_many([PUZZLE] * 200, threads=2), ninefold.generate().seed


def test_forked_workers_solve_and_draw_seeds_of_their_own():
    work(0)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        results = pool.map_async(work, range(4), chunksize=1).get(60)
    assert all(result.solutions == [SOLUTION] * 200 for result, _ in results)
    assert len({seed for _, seed in results}) == 4


def test_numpy_is_not_needed():
    code = f"""
import sys
sys.modules["numpy"] = None
import ninefold
print(ninefold.rate_many([{PUZZLE!r}]).status)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['unique']\n"


def test_a_file_that_claims_all_memory_is_refused_and_python_lives(tmp_path):
    path = tmp_path / "nulls.arrow"
    column = pa.FixedSizeListArray.from_arrays(pa.nulls(2_000_000_000), 2_000_000_000)
    with pa.ipc.new_file(path, pa.schema({"puzzle": column.type})) as file:
        file.write_table(pa.table({"puzzle": column}))
    with pytest.raises(ninefold.InputError) as refusal:
        ninefold.read(path)
    assert refusal.value.code == "needs_too_much_memory"


def test_a_frozen_program_parses_without_a_child(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    pd.DataFrame({"puzzle": [PUZZLE]}).to_parquet(tmp_path / "one.parquet")
    assert ninefold.batch(tmp_path / "one.parquet").unique == 1
