"""Runs the manual's examples as they are written, the Dask cluster among them."""

import re
import subprocess
import sys

import pytest
from boards import ROOT


def scripts(page):
    """A block that imports the package starts a script, and the others go on from it."""
    found = []
    for block in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
        if "import ninefold" in block:
            found.append("")
        found[-1] += block
    assert found, page
    return [pytest.param(script, id=f"{page}-{number}") for number, script in enumerate(found)]


@pytest.mark.parametrize(
    "script",
    [
        it
        for page in ("README.md", "crates/python/README.md", "docs/libraries.md")
        for it in scripts(page)
    ],
)
def test_an_example_runs(script, tmp_path):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    (tmp_path / "example.py").write_text(script)
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True, timeout=300)
