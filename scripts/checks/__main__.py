"""Runs the named checks, and fails if any does."""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from . import (
    balancers,
    budget,
    file_memory,
    file_types,
    image,
    latency,
    lean,
    manifests,
    memory,
    metrics,
    overload,
    restart,
    schema,
    traces,
    work_limit,
)
from .harness import ROOT, Harness

CHECKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        *(balancers, restart, latency, overload, memory, budget, work_limit),
        *(file_types, file_memory, schema, metrics, traces, manifests, image, lean),
    )
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/check",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="checks:\n" + "\n".join(f"  {name:10} {it.__doc__}" for name, it in CHECKS.items()),
    )
    parser.add_argument("checks", nargs="+", choices=CHECKS, metavar="CHECK")
    parser.add_argument("--short", action="store_true", help="smaller files and fewer rounds")
    parser.add_argument("--binary", type=Path, help="check this one, and build none")
    parser.add_argument(
        "--puzzles",
        type=Path,
        default=ROOT.parent / "shared/puzzles",
        help="the public puzzle files, for budget, latency and image (default: ../shared/puzzles)",
    )
    return parser.parse_args()


def build() -> Path:
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=ROOT, check=True)
    return target / "release/ninefold"


def passes(name: str, binary: Path, options: argparse.Namespace) -> bool:
    print(f"{name}: {CHECKS[name].__doc__}", flush=True)
    scratch = Path(tempfile.mkdtemp(prefix=f"ninefold-{name}-"))
    # nginx's workers and the image's process run as other users.
    scratch.chmod(0o755)
    try:
        with Harness(binary, scratch, options.puzzles.resolve(), options.short) as harness:
            CHECKS[name].check(harness)
    except Exception:
        traceback.print_exc()
        print(f"{name} FAILED; the logs are in {scratch}", flush=True)
        return False
    shutil.rmtree(scratch)
    return True


def main() -> int:
    options = arguments()
    os.environ["no_proxy"] = "127.0.0.1"
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    binary = options.binary.resolve() if options.binary else build()
    results = [passes(name, binary, options) for name in options.checks]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


sys.exit(main())
