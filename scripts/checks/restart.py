"""A rolling restart fails no request, and a killed replica's answer never looks whole."""

import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

import requests

from .clients import PIECE_BYTES, SolveLoad, curl, pieces, solve, upload
from .harness import (
    MB,
    PATIENCE,
    CheckError,
    Harness,
    Server,
    expect,
    install,
    report,
    wait_until,
)
from .puzzles import PUZZLE, SOLUTION, PuzzleFile

MAX_BATCHES = 16
SOLVED = 'ninefold_requests_total{outcome="complete",route="/solve",status="200"}'

Batch = Callable[[Server, PuzzleFile, threading.Event], None]


def check(harness: Harness) -> None:
    install("curl")
    # Its answer is too large for the buffers on the way, so it is in flight until it is read.
    file = PuzzleFile(harness, 40 * MB)
    shipped = {"HAProxy": harness.haproxy, "nginx": harness.nginx}
    for name, start in shipped.items():
        if name == "HAProxy" or not harness.short:
            replicas = [harness.replica(), harness.replica()]
            count = restart_in_turn(harness, start(replicas), replicas, file)
            report(f"{name}: both replicas restarted; {count}; none failed")
    for name, start in {**shipped, "stock nginx": harness.stock_nginx}.items():
        for client in ("curl", "requests"):
            replica = harness.replica()
            error = kill_under(client, start([replica, replica]), replica, file)
            report(f"{name}: after a kill, {client} fails with {error}")


def restart_in_turn(
    harness: Harness, balancer: Server, replicas: Sequence[Server], file: PuzzleFile
) -> str:
    load = SolveLoad(harness, balancer, connections=16)
    batches = 0
    for replica in replicas:
        go_on = threading.Event()
        with ThreadPoolExecutor(2 * MAX_BATCHES) as threads, requests.Session() as session:
            held: list[Future[None]] = []
            try:
                for batch in (held_in_upload, held_in_answer):
                    # The balancer picks the replica, so go on until this one has such a batch.
                    before = in_flight([replica])
                    while in_flight([replica]) == before:
                        expect(len(held) < MAX_BATCHES, "the replica is given no batch")
                        held.append(threads.submit(batch, balancer, file, go_on))
                        wait_for_batches(replicas, len(held))
                replica.process.terminate()
                wait_until_closed(replica, balancer, session)
                expect(replica.process.poll() is None, "it exited with batches in flight")
            finally:
                go_on.set()
            for outcome in held:
                outcome.result()
        batches += len(held)
        replica.expect_clean_exit()
        replica.process = harness.replica(replica.port).process
        wait_until_in_service(replica)
        wait_for_batches(replicas, 0)
    return f"{load.finish()[0]:,} solves and {batches} batches"


def in_flight(replicas: Sequence[Server]) -> float:
    return sum(replica.metric("ninefold_batches") for replica in replicas)


def wait_for_batches(replicas: Sequence[Server], count: int) -> None:
    wait_until(lambda: in_flight(replicas) == count, f"{count} batches are in flight")


def wait_until_closed(replica: Server, balancer: Server, session: requests.Session) -> None:
    """wrk looks only at statuses, so this also checks answers while it waits."""

    def is_closed() -> bool:
        solve(session, balancer, PUZZLE, SOLUTION)
        return not replica.is_listening()

    wait_until(is_closed, "the replica stops listening")


def wait_until_in_service(replica: Server) -> None:
    wait_until(lambda: replica.metric(SOLVED) > 100, "the balancer uses the new replica")


def held_in_upload(balancer: Server, file: PuzzleFile, go_on: threading.Event) -> None:
    def body() -> Iterator[bytes]:
        with file.path.open("rb") as source:
            yield source.read(MB)
            go_on.wait(PATIENCE)
            yield from iter(lambda: source.read(PIECE_BYTES), b"")

    reply = requests.post(f"{balancer.url}/batch", data=body(), stream=True, timeout=PATIENCE)
    finish(file, pieces(reply))


def held_in_answer(balancer: Server, file: PuzzleFile, go_on: threading.Event) -> None:
    answer = pieces(upload(balancer, file.path, "identity"))
    first = next(answer)
    go_on.wait(PATIENCE)
    finish(file, chain([first], answer))


def finish(file: PuzzleFile, answer: Iterator[bytes]) -> None:
    # Checking rows as they come would be slow enough to run into shutdown_timeout.
    file.verify(list(answer))


def kill_under(client: str, balancer: Server, replica: Server, file: PuzzleFile) -> str:
    """The error that a client gets when its replica is killed in mid-answer."""
    if client == "curl":
        answer = curl(balancer, "--data-binary", f"@{file.path}")
    else:
        answer = pieces(upload(balancer, file.path, "identity"))
    next(answer)
    expect(in_flight([replica]) == 1, "the batch ended before the kill")
    replica.process.kill()
    try:
        received = sum(map(len, answer))
    except subprocess.CalledProcessError as error:
        return f"exit status {error.returncode}"
    except requests.RequestException as error:
        return type(error).__name__
    raise CheckError(f"{client} took {received} more bytes for a whole answer")
