"""Loads of requests that are each within the limits, from clients that send and then wait."""

import json
import socket
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from threading import Event

from .harness import HOST, PATIENCE, Server, expect
from .puzzles import PUZZLE

# Seconds between two hints.
HINT_GAP = 0.02


@dataclass(frozen=True)
class Load:
    name: str
    clients: int
    request: bytes
    # The fewest clients that must be let in.
    floor: int
    # It asks for no work, and tries the memory alone. Opening it takes the check's own cores.
    is_flood: bool = False


@dataclass(frozen=True)
class Outcome:
    admitted: int
    refusals: Counter[str]
    hint_seconds: list[float]


def post(path: str, body: bytes) -> bytes:
    head = f"POST {path} HTTP/1.1\r\nHost: check\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def loads(cases: Path) -> Iterator[Load]:
    def case(name: str) -> bytes:
        record = json.loads((cases / f"{name}.json").read_text())
        return json.dumps(record, separators=(",", ":")).encode() + b"\n"

    def load(clients: int, path: str, what: str, body: bytes) -> Load:
        # The last batches may come when the first ones' solvers have taken the room for them.
        floor = clients * 3 // 5 if path.startswith("/batch") else clients
        return Load(f"{clients} x {path} of {what}", clients, post(path, body), floor)

    groups, x_sums = case("distinct25"), case("xsum25")
    killers = b'{"size":16,"variant":"killer","count":100}'
    yield load(128, "/solve", "distinct25", groups)
    yield load(60, "/batch", "ten rows of distinct25", groups * 10)
    yield load(30, "/batch?rate=true", "four rows of xsum25", x_sums * 4)
    yield load(128, "/solve?solutions=1000", "an empty 25x25", b'{"size":25}')
    yield load(40, "/render?marks=true", "windoku2000", case("windoku2000"))
    yield load(33, "/generate", "100 killers of 16x16", killers)
    yield load(8, "/analyze", "distinct16", case("distinct16"))
    yield load(500, "/rate", "xsum25", x_sums)
    body, headers = post("/solve", groups)[:-1], b"GET / HTTP/1.1\r\nX: " + b"x" * 200_000
    yield Load("9000 unfinished bodies", 9_000, body, 240, is_flood=True)
    yield Load("3000 unfinished headers", 3_000, headers, 150, is_flood=True)


def bear(replica: Server, load: Load, seconds: float) -> Outcome:
    """Keeps the load up for `seconds`, asks for hints all the while, and then leaves."""
    enough = Event()
    with ThreadPoolExecutor(1) as threads, ExitStack() as clients:
        hints = threads.submit(ask_for_hints, replica, enough)
        try:
            connections = [clients.enter_context(replica.connect()) for _ in range(load.clients)]
            for connection in connections:
                with suppress(ConnectionError):
                    connection.sendall(load.request)
            time.sleep(seconds)
        finally:
            enough.set()
        hint_seconds = hints.result()
        refusals = Counter(filter(None, map(refusal, connections)))
    return Outcome(load.clients - refusals.total(), refusals, hint_seconds)


def refusal(connection: socket.socket) -> str | None:
    """Nothing for a client that has its answer, or is still waiting for it."""
    connection.setblocking(False)
    try:
        reply = connection.recv(4096)
    except BlockingIOError:
        return None
    except ConnectionError:
        return "closed"
    if reply.startswith(b"HTTP/1.1 429"):
        return str(json.loads(reply.partition(b"\r\n\r\n")[2])["code"])
    expect(not reply or reply.startswith(b"HTTP/1.1 200"), f"the reply is {reply!r}")
    return None if reply else "closed"


def ask_for_hints(replica: Server, enough: Event) -> list[float]:
    connection, seconds = HTTPConnection(HOST, replica.port, timeout=PATIENCE), []
    while not enough.is_set():
        started = time.monotonic()
        connection.request("POST", "/hint", PUZZLE.encode())
        reply = connection.getresponse()
        hint = reply.read()
        seconds.append(time.monotonic() - started)
        expect(reply.status == 200 and json.loads(hint)["steps"], f"a hint got {hint!r}")
        enough.wait(HINT_GAP)
    connection.close()
    return seconds
