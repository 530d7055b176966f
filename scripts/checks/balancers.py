"""curl and requests get every row of a 160 MB upload, through HAProxy and two nginx set-ups."""

import requests

from .clients import curl, pieces, upload
from .harness import MB, PATIENCE, Harness, Server, expect, install, report, wait_until
from .puzzles import PuzzleFile


def check(harness: Harness) -> None:
    install("curl")
    # Even the short file is more than the socket buffers between client and replica can hold.
    file = PuzzleFile(harness, (40 if harness.short else 160) * MB)
    replicas = [harness.replica(), harness.replica()]
    shipped = {"HAProxy": harness.haproxy(replicas), "nginx": harness.nginx(replicas)}
    for name, balancer in {**shipped, "stock nginx": harness.stock_nginx(replicas)}.items():
        answers = {
            "curl --data-binary": curl(balancer, "--data-binary", f"@{file.path}"),
            "curl -F": curl(balancer, "-F", f"file=@{file.path}"),
        }
        for client, answer in answers.items():
            file.verify(answer)
            report(f"{name}, {client}: all {file.rows:,} rows")
        file.verify(pieces(upload(balancer, file.path)))
        report(f"{name}, requests: all {file.rows:,} rows")

    for name, balancer in shipped.items():
        reply = requests.get(f"{balancer.url}/metrics", timeout=PATIENCE)
        expect(reply.status_code == 404, f"{name} lets /metrics out")

    check_request_ids(shipped["nginx"], replicas)

    full = [harness.replica(NINEFOLD_MAX_SPOOL_SIZE="1 MB")] * 2
    for name, start in {"HAProxy": harness.haproxy, "nginx": harness.nginx}.items():
        reply = upload(start(full), file.path)
        is_refused = reply.status_code == 413 and "max_spool_size" in reply.text
        expect(is_refused, f"{name}: {reply.text}")
        report(f"{name}: a client that is still sending hears its refusal")


def check_request_ids(nginx: Server, replicas: list[Server]) -> None:
    def id_of(path: str, own: str | None = None) -> str:
        reply = requests.get(nginx.url + path, headers={"X-Request-Id": own}, timeout=PATIENCE)
        return reply.headers.get("X-Request-Id", "")

    expect(id_of("/healthz", "mine-1") == "mine-1", "nginx drops a caller's id")
    expect(len(id_of("/metrics")) == 32, "nginx's own refusal has no id")
    made = id_of("/healthz", "not sane")
    expect(len(made) == 32, f"nginx's id is {made}")
    wait_until(lambda: any(made in it.log.read_text() for it in replicas), "the id is logged")
    report("nginx: a request has one id, in its reply and in the replica's log")
