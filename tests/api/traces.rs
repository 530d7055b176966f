//! When spans are exported. `scripts/check traces` decodes what a collector receives.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;

use crate::helper::*;

const ENDPOINT: &str = "OTEL_EXPORTER_OTLP_ENDPOINT";

/// A collector that takes connections and never answers, and its URL.
fn stuck_collector() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn a_stuck_collector_holds_up_neither_requests_nor_the_exit() {
    let (collector, url) = stuck_collector();
    let mut server = Server::with(&[
        (ENDPOINT, &url),
        ("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000"),
        ("OTEL_BSP_MAX_QUEUE_SIZE", "2"),
        ("shutdown_delay", "0s"),
    ]);
    for _ in 0..20 {
        ok(server.post("/solve", PUZZLE));
    }
    assert_eq!(
        server.event(|event| event["route"] == "/solve")["trace_id"].as_str().unwrap().len(),
        32
    );
    let mut export = BufReader::new(collector.accept().unwrap().0).lines();
    assert_eq!(export.next().unwrap().unwrap(), "POST /v1/traces HTTP/1.1");

    server.terminate();
    server.event(|event| event["message"] == "the last spans were not exported");
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn an_empty_variable_does_not_override_the_general_one() {
    let (collector, url) = stuck_collector();
    let server = Server::with(&[
        (ENDPOINT, &url),
        ("OTEL_EXPORTER_OTLP_HEADERS", "token=Mine"),
        ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", ""),
        ("OTEL_BSP_SCHEDULE_DELAY", "10"),
    ]);
    ok(server.post("/solve", PUZZLE));
    let export = BufReader::new(collector.accept().unwrap().0).lines().map(Result::unwrap);
    assert!(export.take_while(|line| !line.is_empty()).any(|line| line == "token: Mine"));
}

#[test]
fn export_can_be_switched_off() {
    let (_collector, url) = stuck_collector();
    for switch in [
        ("OTEL_SDK_DISABLED", "true"),
        ("OTEL_TRACES_EXPORTER", "none"),
        ("OTEL_TRACES_SAMPLER", "ALWAYS_OFF"),
    ] {
        let server = Server::with(&[(ENDPOINT, &url), switch]);
        ok(server.post("/solve", PUZZLE));
        assert!(server.event(|event| event["route"] == "/solve")["trace_id"].is_null());
    }
}

#[test]
fn an_export_that_cannot_work_stops_the_start() {
    let (_collector, url) = stuck_collector();
    for (name, value) in [
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json"),
        ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "thrift"),
        ("OTEL_TRACES_EXPORTER", "zipkin"),
        ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", &url.replace("http", "ftp")),
        (ENDPOINT, &url.replace("http://", "")),
    ] {
        let ran = run_with(&[(ENDPOINT, &url), (name, value)], &["--listen", "127.0.0.1:0"], b"");
        assert_eq!(ran.status, 2);
        assert!(ran.error.contains(&format!("bad setting {name}: it must be")), "{}", ran.error);
    }
}

#[test]
fn a_variable_that_the_exporter_ignores_is_logged() {
    let (_collector, url) = stuck_collector();
    let unknown = ("OTEL_EXPORTER_OTLP_COMPRESSION", "lzma");
    let mut server = Server::with(&[(ENDPOINT, &url), unknown]);
    assert_eq!(server.warnings.pop().unwrap()["environment_variable"], unknown.0);
}

#[test]
fn an_https_endpoint_is_spoken_to_in_tls() {
    const TLS_HANDSHAKE: [u8; 2] = [0x16, 3];
    for protocol in ["http/protobuf", "grpc"] {
        let (collector, url) = stuck_collector();
        let server = Server::with(&[
            (ENDPOINT, &url.replace("http", "https")),
            ("OTEL_EXPORTER_OTLP_PROTOCOL", protocol),
            ("OTEL_BSP_SCHEDULE_DELAY", "10"),
        ]);
        ok(server.post("/solve", PUZZLE));
        let mut start = [0; 2];
        collector.accept().unwrap().0.read_exact(&mut start).unwrap();
        assert_eq!(start, TLS_HANDSHAKE, "{protocol}");
    }
}

#[test]
fn a_certificate_that_cannot_be_used_stops_the_start() {
    let (_collector, url) = stuck_collector();
    let url = url.replace("http", "https");
    for (name, file) in
        [("CERTIFICATE", "Cargo.toml"), ("CERTIFICATE", "none"), ("CLIENT_KEY", "x")]
    {
        let name = format!("OTEL_EXPORTER_OTLP_{name}");
        let ran = run_with(&[(ENDPOINT, &url), (&name, file)], &["--listen", "127.0.0.1:0"], b"");
        assert!(
            ran.status == 2 && ran.error.contains(&format!("setting {name}:")),
            "{}",
            ran.error
        );
    }
}
