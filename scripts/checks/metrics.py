"""promtool accepts /metrics, and the operations page explains every metric and setting."""

import re
import tomllib

import requests

from .harness import PATIENCE, ROOT, Harness, expect, install, output, report
from .puzzles import PUZZLE


def check(harness: Harness) -> None:
    install("prometheus")
    replica = harness.replica()
    for path, body in [("/solve", PUZZLE), ("/batch", PUZZLE), ("/solve", " " * 70_000)]:
        requests.post(replica.url + path, data=body, timeout=PATIENCE)
    text = requests.get(f"{replica.url}/metrics", timeout=PATIENCE).text
    output(["promtool", "check", "metrics"], text)
    families = re.findall(r"^# TYPE (\S+)", text, re.MULTILINE)
    expect('reason="body_too_large"} 1' in text, "the refusal was not counted")
    report(f"promtool accepts {len(families)} metrics")

    page = (ROOT / "docs/operations.md").read_text()
    settings = tomllib.loads((ROOT / "config/default.toml").read_text())
    missing = [name for name in [*families, *settings] if f"`{name}`" not in page]
    expect(not missing, f"docs/operations.md leaves out {missing}")
