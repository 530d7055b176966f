"""Starts replicas, balancers and tools on loopback, and ends them all when a check is over."""

import os
import re
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests

ROOT = Path(__file__).resolve().parents[2]
HOST = "127.0.0.1"
MB = 1_000_000
# Seconds. Far longer than any one step should take: it turns a hang into a failure.
PATIENCE = 120

Command = Sequence[str | Path]

NGINX_FRAME = """
daemon off;
pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {site}
}}
"""
STOCK_NGINX_SITE = """
server {
    listen 8080;
    client_max_body_size 0;
    location / { proxy_pass http://ninefold-1:8080; }
}
"""


class CheckError(Exception):
    """The service did not do what it should."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckError(otherwise)


def report(finding: str) -> None:
    print(f"  {finding}", flush=True)


def wait_until(is_met: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_met():
        expect(time.monotonic() < deadline, f"waited {PATIENCE} s until {what}")
        time.sleep(0.02)


def output(command: Command, stdin: str = "") -> str:
    """What a command prints. It must succeed."""
    ran = subprocess.run(command, input=stdin, text=True, capture_output=True, check=False)
    expect(ran.returncode == 0, f"{command} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def install(*packages: str) -> None:
    output([ROOT / "scripts/install-packages", *packages])


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def is_parser(pid: int) -> bool:
    """Until a child has started its program, it has the very same memory as its parent."""
    return b"parse-file" in Path(f"/proc/{pid}/cmdline").read_bytes()


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def connect(self) -> socket.socket:
        return socket.create_connection((HOST, self.port), PATIENCE)

    def is_listening(self) -> bool:
        try:
            self.connect().close()
        except ConnectionError:
            return False
        return True

    def metric(self, series: str) -> float:
        """The value of a series, named with its labels as /metrics writes them."""
        text = requests.get(f"{self.url}/metrics", timeout=PATIENCE).text
        found = re.search(rf"^{re.escape(series)} (\S+)$", text, re.MULTILINE)
        if not found:
            raise CheckError(f"/metrics has no {series}")
        return float(found[1])

    def peak_memory(self) -> int:
        """The most bytes that it has ever had resident."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024

    @contextmanager
    def watching_memory(self) -> Iterator[Callable[[], int]]:
        """Gives the most bytes that it and its children have had resident together."""
        samples, enough = [self._resident()], threading.Event()

        def watch() -> None:
            while not enough.wait(0.02):
                samples.append(self._resident())

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield lambda: max(samples)
        finally:
            enough.set()
            watcher.join()

    def _resident(self) -> int:
        """The children's code is the server's, so it counts once."""
        pages = 0
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with suppress(ProcessLookupError, FileNotFoundError):
                is_server = pid == self.process.pid
                if is_server or (os.getsid(pid) == self.process.pid and is_parser(pid)):
                    _, resident, shared = Path(f"/proc/{pid}/statm").read_text().split()[:3]
                    pages += int(resident) - (0 if is_server else int(shared))
        return pages * os.sysconf("SC_PAGE_SIZE")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def descriptors(self) -> int:
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))

    def stop(self) -> None:
        self.process.terminate()
        self.expect_clean_exit()

    def expect_clean_exit(self) -> None:
        expect(self.process.wait(PATIENCE) == 0, f"it exited with {self.process.returncode}")


class Harness(ExitStack):
    def __init__(self, binary: Path, scratch: Path, puzzles: Path, short: bool) -> None:
        super().__init__()
        self.binary, self.scratch, self.puzzles, self.short = binary, scratch, puzzles, short

    def spawn(
        self, command: Command, log: Path, variables: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        with log.open("ab") as sink:
            process = subprocess.Popen(
                command,
                env={"PATH": os.environ["PATH"], **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        self.callback(end_group, process)
        return process

    def serve(
        self, name: str, command: Command, port: int, variables: Mapping[str, str] | None = None
    ) -> Server:
        log = self.scratch / f"{name}-{port}.log"
        server = Server(port, self.spawn(command, log, variables), log)
        wait_until(
            lambda: server.process.poll() is not None or server.is_listening(), f"{name} listens"
        )
        if server.process.poll() is not None:
            raise CheckError(f"{name} did not start:\n{log.read_text()}")
        return server

    def replica(self, port: int | None = None, **variables: str) -> Server:
        port = port or free_port()
        variables = {"PORT": str(port), "NINEFOLD_SPOOL_DIR": str(self.scratch), **variables}
        return self.serve("ninefold", [self.binary], port, variables)

    def haproxy(self, replicas: Sequence[Server]) -> Server:
        """HAProxy as shipped, but for the addresses."""
        port = free_port()
        path = self.scratch / f"haproxy-{port}.cfg"
        path.write_text(on_loopback((ROOT / "config/haproxy.cfg").read_text(), port, replicas))
        install("haproxy")
        return self.serve("haproxy", ["haproxy", "-db", "-f", path], port)

    def nginx(self, replicas: Sequence[Server]) -> Server:
        """nginx as shipped, but for the addresses."""
        return self._nginx((ROOT / "config/nginx.conf").read_text(), replicas)

    def stock_nginx(self, replicas: Sequence[Server]) -> Server:
        """nginx with all its defaults but the body size limit, in front of the first replica."""
        return self._nginx(STOCK_NGINX_SITE, replicas)

    def _nginx(self, site: str, replicas: Sequence[Server]) -> Server:
        port = free_port()
        prefix = self.scratch / f"nginx-{port}"
        prefix.mkdir()
        (prefix / "conf").write_text(NGINX_FRAME.format(site=on_loopback(site, port, replicas)))
        install("nginx")
        return self.serve("nginx", ["nginx", "-p", prefix, "-c", "conf", "-e", "stderr"], port)


def on_loopback(config: str, port: int, replicas: Sequence[Server]) -> str:
    for number, replica in enumerate(replicas, 1):
        config = config.replace(f"ninefold-{number}:8080", f"{HOST}:{replica.port}")
    config, listeners = re.subn(r"(listen|bind) :?8080", rf"\1 {HOST}:{port}", config)
    expect(listeners == 1 and ":8080" not in config, "an address is not on loopback")
    return config


def end_group(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
