"""The Dockerfile builds on bases made here, and the image serves as non-root. Needs root."""

import json
import os
import re
import shutil
from pathlib import Path

from .clients import pieces, upload
from .harness import MB, ROOT, Harness, expect, free_port, install, output, report

# What the Dockerfile's default build image is made of.
DEBIAN_RELEASE = "bookworm"
CARGO_CONFIG = """
[source.crates-io]
replace-with = "vendored"
[source.vendored]
directory = "/usr/local/vendor"
"""


class Buildah:
    """buildah with a store of its own, in the modes that need no engine and no registry."""

    def __init__(self, store: Path) -> None:
        self.command = ["buildah", "--storage-driver=vfs", f"--root={store}", f"--runroot={store}"]

    def __call__(self, *arguments: str | Path) -> str:
        return output([*self.command, *arguments]).strip()

    def make_base(self, name: str, files: Path) -> str:
        container = self("from", "scratch")
        self("add", container, files, "/")
        self("config", "--env=PATH=/usr/local/bin:/usr/bin:/bin", container)
        self("commit", "--rm", container, name)
        return f"localhost/{name}"


def check(harness: Harness) -> None:
    expect(os.geteuid() == 0, "this check needs root")
    challenge = harness.puzzles / "challenge_50k.csv"
    expect(challenge.is_file(), f"{challenge} is missing; see --puzzles")
    install("buildah", "debootstrap", "iproute2", "procps")
    work = harness.scratch / "work"
    work.mkdir()
    harness.callback(shutil.rmtree, work)
    buildah = Buildah(work / "store")

    debian, runtime = work / "debian", work / "runtime"
    assemble_build_base(debian)
    assemble_runtime_base(runtime, debian, harness.binary)
    buildah(
        *("build", "--isolation=chroot", "--format=docker", "--pull-never", "--tag=ninefold"),
        f"--build-arg=BUILD_IMAGE={buildah.make_base('build', debian)}",
        f"--build-arg=RUNTIME_IMAGE={buildah.make_base('runtime', runtime)}",
        ROOT,
    )
    container = buildah("from", "--pull-never", "localhost/ninefold")
    root = Path(buildah("mount", container))
    ours = size(root) - size(runtime)
    report(f"our layers hold {ours / MB:.1f} MB")
    expect(ours < 25 * MB, "our layers are over 25 MB")

    config = json.loads(buildah("inspect", "--type=image", "ninefold"))["Docker"]["config"]
    port = free_port()
    run = ["run", "--isolation=chroot", f"--env=PORT={port}"]
    # With no memory for spools, the upload has to go through the disk.
    options = ["--env=NINEFOLD_MAX_SPOOL_MEMORY=0", container, "--"]
    command = [*buildah.command, *run, *options, *config["Entrypoint"], *config["Cmd"]]
    server = harness.serve("image", command, port)
    users = output(["ps", "-o", "uid=", "-p", listener(port)]).split()
    expect(users == ["65532"], f"it runs as {users}")
    expect(f'"address":"0.0.0.0:{port}"' in server.log.read_text(), "it is not on 0.0.0.0:PORT")
    summary = json.loads(b"".join(pieces(upload(server, challenge))).splitlines()[-1])["summary"]
    expect(summary["unique"] == summary["correct"] == 50_000, f"the summary is {summary}")
    report(f"as user {users[0]}, it solves {challenge.name}: 50,000 unique and correct")
    health = buildah(*run, container, "--", *config["Healthcheck"]["Test"][1:])
    report(f"its health check says {health}")
    output(["kill", listener(port)])
    server.expect_clean_exit()
    report("it exits cleanly on SIGTERM")

    command = [*buildah.command, *run, "--user=12345:0", *options, *config["Entrypoint"]]
    server = harness.serve("image-as-another", command, port)
    expect(b'"correct":50000' in b"".join(pieces(upload(server, challenge))), "rows are missing")
    output(["kill", listener(port)])
    server.expect_clean_exit()
    report("it solves the same as user 12345")


def assemble_build_base(root: Path) -> None:
    """A minimal Debian with gcc, this machine's Rust, and the locked crates."""
    mirrors = output(["apt-get", "indextargets", "--format=$(REPO_URI)", "Origin: Debian"])
    mirror = next(line for line in mirrors.split() if "security" not in line)
    packages = "--include=gcc,libc6-dev"
    output(["debootstrap", "--variant=minbase", packages, DEBIAN_RELEASE, root, mirror])
    rust = Path(output(["rustc", "--print=sysroot"]).strip())
    for part in ("bin", "lib"):
        shutil.copytree(rust / part, root / "usr/local" / part, dirs_exist_ok=True)
    manifest = f"--manifest-path={ROOT / 'Cargo.toml'}"
    output(["cargo", "vendor", "--locked", manifest, root / "usr/local/vendor"])
    (root / ".cargo").mkdir()
    (root / ".cargo/config.toml").write_text(CARGO_CONFIG)


def assemble_runtime_base(root: Path, debian: Path, binary: Path) -> None:
    """The C libraries and nothing else: like the default base, it has no shell."""
    for library in re.findall(r"/(\S+) \(0x", output(["ldd", binary])):
        (root / library).parent.mkdir(parents=True, exist_ok=True)
        source = output(["chroot", debian, "realpath", f"/{library}"]).strip()
        shutil.copy(debian / source.lstrip("/"), root / library)


def size(root: Path) -> int:
    return sum(path.stat().st_size for path in root.rglob("*") if path.is_file())


def listener(port: int) -> str:
    """The id of the process that listens on a port."""
    return output(["ss", "-Hltnp", f"sport = :{port}"]).partition("pid=")[2].partition(",")[0]
