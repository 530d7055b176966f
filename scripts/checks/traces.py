"""An OTLP receiver gets a request's spans under the caller's trace id, by HTTP, gRPC and TLS."""

import gzip
import json
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import grpc
import requests
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from .clients import solve
from .harness import (
    HOST,
    MB,
    PATIENCE,
    Harness,
    Server,
    expect,
    install,
    output,
    report,
    wait_until,
)
from .puzzles import PUZZLE, SOLUTION, PuzzleFile

CALLER_SPAN = "00f067aa0ba902b7"
SOLVE_TRACE, BATCH_TRACE, UNSAMPLED_TRACE, ODD_TRACE = (digit * 32 for digit in "1234")


@dataclass
class Identity:
    """A certificate for loopback, which both ends present and both trust."""

    certificate: Path
    key: Path

    @classmethod
    def make(cls, folder: Path) -> "Identity":
        install("openssl")
        made = cls(folder / "certificate.pem", folder / "key.pem")
        request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=check"
        names = f"-addext subjectAltName=IP:{HOST} -addext basicConstraints=CA:FALSE"
        output([*request.split(), *names.split(), "-out", made.certificate, "-keyout", made.key])
        return made

    def variables(self) -> dict[str, str]:
        return {
            "OTEL_EXPORTER_OTLP_CERTIFICATE": str(self.certificate),
            "OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE": str(self.certificate),
            "OTEL_EXPORTER_OTLP_CLIENT_KEY": str(self.key),
        }


class Receiver:
    """Keeps the spans that come with the right token, and their resource's attributes."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.resource: dict[str, str] = {}

    def take(self, message: bytes, token: object) -> bytes:
        expect(token == "secret", "OTEL_EXPORTER_OTLP_HEADERS was not sent")
        for group in ExportTraceServiceRequest.FromString(message).resource_spans:
            self.resource |= {it.key: it.value.string_value for it in group.resource.attributes}
            self.spans.extend(span for scope in group.scope_spans for span in scope.spans)
        return b""

    def listen_for_http(self, harness: Harness, identity: Identity | None) -> int:
        take = self.take

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                take(gzip.decompress(body), self.headers["token"])
                self.send_response_only(200)
                self.send_header("Content-Length", "0")
                self.end_headers()

        server = harness.enter_context(ThreadingHTTPServer((HOST, 0), Handler))
        if identity:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=identity.certificate)
            tls.load_cert_chain(identity.certificate, identity.key)
            tls.verify_mode = ssl.CERT_REQUIRED
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        harness.callback(server.shutdown)
        return server.server_port

    def listen_for_grpc(self, harness: Harness, identity: Identity | None) -> int:
        def export(message: bytes, context: grpc.ServicerContext) -> bytes:
            return self.take(message, dict(context.invocation_metadata()).get("token"))

        service = grpc.method_handlers_generic_handler(
            "opentelemetry.proto.collector.trace.v1.TraceService",
            {"Export": grpc.unary_unary_rpc_method_handler(export)},
        )
        server = grpc.server(ThreadPoolExecutor(1), [service])
        if identity:
            key, certificate = identity.key.read_bytes(), identity.certificate.read_bytes()
            tls = grpc.ssl_server_credentials([(key, certificate)], certificate, True)
            port = server.add_secure_port(f"{HOST}:0", tls)
        else:
            port = server.add_insecure_port(f"{HOST}:0")
        server.start()
        harness.callback(server.stop, None)
        return port

    def expect_trace(self, trace: str, name: str, children: list[str], rows: int) -> None:
        spans = [span for span in self.spans if span.trace_id.hex() == trace]
        tops = [span for span in spans if span.parent_span_id.hex() == CALLER_SPAN]
        expect([top.name for top in tops] == [name], f"under the caller's span are {tops}")
        top = tops[0]
        values = {attribute.key: attribute.value for attribute in top.attributes}
        expect(
            top.kind == Span.SPAN_KIND_SERVER
            and values["http.response.status_code"].int_value == 200
            and values["url.path"].string_value == name.split()[1]
            and values["url.scheme"].string_value == "http"
            and values["outcome"].string_value == "complete"
            and values["rows"].int_value == rows
            and values["solve_ms"].double_value > 0,
            f"the request's span is {top}",
        )
        found = {span.name for span in spans if span.parent_span_id == top.span_id}
        expect(found == set(children) and len(spans) <= 3, f"{name} has the spans {spans}")
        expect(PUZZLE[:9] not in str(spans), "a span holds a board")


def check(harness: Harness) -> None:
    file, identity = PuzzleFile(harness, 8 * MB), Identity.make(harness.scratch)
    for protocol, tls in product(("http/protobuf", "grpc"), (None, identity)):
        check_export(harness, file, protocol, tls)
    for protocol in ("http/protobuf", "grpc"):
        survive_dead_collector(harness, protocol)


def check_export(harness: Harness, file: PuzzleFile, protocol: str, tls: Identity | None) -> None:
    receiver, is_quiet = Receiver(), protocol == "grpc"
    listen = receiver.listen_for_grpc if protocol == "grpc" else receiver.listen_for_http
    variables = {
        # Spans are held back for an hour, so those that arrive were flushed by the shutdown.
        "OTEL_BSP_SCHEDULE_DELAY": "3600000",
        "OTEL_RESOURCE_ATTRIBUTES": "team=a%2Cb%20c,service.version=7",
        **({"OTEL_SERVICE_NAME": "sudoku", "NINEFOLD_LOG_LEVEL": "off"} if is_quiet else {}),
        **(tls.variables() if tls else {}),
    }
    scheme = "https" if tls else "http"
    replica = exporting(harness, f"{scheme}://{HOST}:{listen(harness, tls)}", protocol, variables)
    call(replica, "/solve", PUZZLE, SOLVE_TRACE, "01")
    call(replica, "/batch", file.path.read_text(), BATCH_TRACE, "01")
    call(replica, "/solve", PUZZLE, UNSAMPLED_TRACE, "00")
    odd = {"traceparent": f"00-{ODD_TRACE}-{CALLER_SPAN}-01"}
    requests.request("BREW", f"{replica.url}/{PUZZLE}", headers=odd, timeout=PATIENCE)
    replica.stop()

    receiver.expect_trace(SOLVE_TRACE, "POST /solve", ["solve"], 1)
    receiver.expect_trace(BATCH_TRACE, "POST /batch", ["upload", "solve"], file.rows)
    traces = {span.trace_id.hex(): span for span in receiver.spans}
    expect(set(traces) == {SOLVE_TRACE, BATCH_TRACE, ODD_TRACE}, f"the traces are {set(traces)}")
    values = {it.key: it.value.string_value for it in traces[ODD_TRACE].attributes}
    found = (traces[ODD_TRACE].name, values["http.request.method"], values["url.path"])
    expect(found == ("HTTP", "_OTHER", "REDACTED"), f"an unknown method and path are {found}")
    service = "sudoku" if is_quiet else "ninefold"
    wanted = {"service.name": service, "service.version": "7", "team": "a,b c"}
    expect(wanted.items() <= receiver.resource.items(), f"the resource is {receiver.resource}")
    logged = [json.loads(line).get("trace_id") for line in replica.log.read_text().splitlines()]
    expect(not logged if is_quiet else SOLVE_TRACE in logged, f"the log has {logged}")
    report(f"{protocol} over {scheme}: {len(receiver.spans)} spans, under the callers' trace ids")


def exporting(harness: Harness, url: str, protocol: str, variables: dict[str, str]) -> Server:
    return harness.replica(
        None,
        NINEFOLD_SHUTDOWN_DELAY="0s",
        OTEL_EXPORTER_OTLP_ENDPOINT=url,
        OTEL_EXPORTER_OTLP_PROTOCOL=protocol,
        OTEL_EXPORTER_OTLP_HEADERS="token=secret",
        OTEL_EXPORTER_OTLP_COMPRESSION="gzip",
        **variables,
    )


def call(replica: Server, path: str, body: str, trace: str, flags: str) -> None:
    headers = {"traceparent": f"00-{trace}-{CALLER_SPAN}-{flags}"}
    requests.post(replica.url + path, body, headers=headers, timeout=PATIENCE).raise_for_status()


def survive_dead_collector(harness: Harness, protocol: str) -> None:
    warning = "spans can't be exported"
    with socket.socket() as refusing, requests.Session() as session:
        refusing.bind((HOST, 0))
        url = f"http://{HOST}:{refusing.getsockname()[1]}"
        replica = exporting(harness, url, protocol, {"OTEL_BSP_SCHEDULE_DELAY": "10"})
        solve(session, replica, PUZZLE, SOLUTION)
        wait_until(lambda: warning in replica.log.read_text(), "the outage is logged")
        for _ in range(200):
            solve(session, replica, PUZZLE, SOLUTION)
        replica.stop()
    expect(replica.log.read_text().count(warning) == 1, "the outage was logged more than once")
    report(f"{protocol}: a dead collector fails no request, and is logged once")
