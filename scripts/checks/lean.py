"""A build without features, from --binary, solves, and names the feature that a request needs."""

import subprocess

import requests

from .harness import PATIENCE, Harness, expect, report
from .puzzles import PUZZLE, SOLUTION


def check(harness: Harness) -> None:
    url = harness.replica().url
    solved = requests.post(f"{url}/batch", PUZZLE, timeout=PATIENCE)
    expect(SOLUTION in solved.text, f"the answer is {solved.text}")
    for feature, reply in [
        ("explorer", requests.get(f"{url}/docs", timeout=PATIENCE)),
        ("parquet", requests.post(f"{url}/batch?format=parquet", PUZZLE, timeout=PATIENCE)),
        ("parquet", requests.post(f"{url}/batch", b"PAR1\x15" + bytes(100), timeout=PATIENCE)),
    ]:
        expect(not reply.ok and f"feature `{feature}`" in reply.text, f"the reply is {reply.text}")
        report(f"{reply.status_code}: {reply.json()['detail']}")
    variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": url, "PORT": "0"}
    ran = subprocess.run(
        [harness.binary], env=variables, text=True, capture_output=True, timeout=10, check=False
    )
    expect(ran.returncode == 2 and "feature `otlp`" in ran.stderr, f"it said {ran.stderr}")
    report(ran.stderr.strip())
