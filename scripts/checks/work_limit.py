"""Counts the solutions of the costliest puzzles: each stops after about a second of CPU."""

import requests

from .costly import puzzles
from .harness import PATIENCE, Harness, expect, report

# A fifth of the default, which is quicker and scales up.
WORK_LIMIT, SCALE = 50_000, 5
# Solving and counting get a work limit each.
MOST_SECONDS = 2 * 2


def check(harness: Harness) -> None:
    replica = harness.replica(NINEFOLD_WORK_LIMIT=str(WORK_LIMIT))
    stopped = []
    for name, puzzle in puzzles():
        before = replica.cpu_seconds()
        reply = requests.post(f"{replica.url}/solve?count_limit=1000000", puzzle, timeout=PATIENCE)
        expect(reply.ok, f"{name}: {reply.text}")
        if not reply.json().get("count_exact"):
            stopped.append((SCALE * (replica.cpu_seconds() - before), name))
    stopped.sort()
    for which, place in (("least", 0), ("median", len(stopped) // 2), ("most", -1)):
        report(f"{which} of {len(stopped)}: {stopped[place][0]:.1f} s, for {stopped[place][1]}")
    expect(stopped[-1][0] < MOST_SECONDS, "the work limit lets a puzzle run too long")
