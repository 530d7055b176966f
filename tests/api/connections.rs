use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::{Method, Version};

use crate::batch::numbered_file;
use crate::helper::*;

const PROBE: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

#[test]
fn cleartext_http2_is_served() {
    let server = Server::start();
    let client = Client::builder().no_proxy().http2_prior_knowledge().build().unwrap();
    let reply = client.post(server.url("/batch")).body(numbered_file(3000)).send().unwrap();
    assert_eq!(reply.version(), Version::HTTP_2);
    assert_eq!(lines(&ok(reply))[3000]["summary"]["unique"], 3000);
}

#[test]
fn trickled_headers_are_cut_off_while_an_idle_connection_is_kept() {
    let server = Server::with(&[("header_timeout", "400ms")]);
    let mut idle = server.connect(PROBE);
    let mut replies = BufReader::new(idle.try_clone().unwrap()).lines().map(Result::unwrap);
    assert_eq!(replies.next().unwrap(), "HTTP/1.1 200 OK");

    assert_eq!(read_all(server.connect("")).0, "");
    let mut trickle = server.connect("POST /solve HTTP/1.1\r\nX-Slow: ");
    wait_until(|| trickle.write_all(b"a").is_err());

    idle.write_all(PROBE.as_bytes()).unwrap();
    assert!(replies.any(|line| line.ends_with("HTTP/1.1 200 OK")));
    // The connection that sent nothing was no request.
    assert_eq!(server.metric(r#"ninefold_rejections_total{reason="slow_headers"}"#), Some(1.0));
}

#[test]
fn an_idle_connection_is_closed_in_time() {
    let server = Server::with(&[("idle_timeout", "200ms")]);
    let (reply, is_whole) = read_all(server.connect(PROBE));
    assert!(reply.ends_with(r#"{"status":"ok"}"#) && is_whole);
}

#[test]
fn a_body_that_stops_gets_408() {
    let server = Server::with(&[("stall_timeout", "200ms")]);
    for path in ["/solve", "/batch"] {
        let stream = server.begin_post(path, 100, PUZZLE);
        let status = BufReader::new(stream).lines().next().unwrap().unwrap();
        assert_eq!(status, "HTTP/1.1 408 Request Timeout");
    }
}

#[test]
fn at_the_connection_limit_an_idle_one_gives_way() {
    let server = Server::with(&[("max_connections", "1")]);
    let idle = server.connect(PROBE);
    std::thread::sleep(Duration::from_millis(50));
    ok(server.get("/healthz"));
    assert!(read_all(idle).0.starts_with("HTTP/1.1 200"));
}

#[test]
fn cors_is_off_unless_an_origin_is_listed() {
    let allowed = |server: &Server, method, origin| {
        let request = server.client.request(method, server.url("/solve")).header("origin", origin);
        let reply = request.header("access-control-request-method", "POST").send().unwrap();
        reply.headers().get("access-control-allow-origin").cloned()
    };
    assert_eq!(allowed(&Server::start(), Method::POST, "https://a.test"), None);
    let server = Server::with(&[("cors_origins", "https://a.test")]);
    for method in [Method::OPTIONS, Method::POST] {
        assert_eq!(allowed(&server, method.clone(), "https://a.test").unwrap(), "https://a.test");
        assert_eq!(allowed(&server, method, "https://b.test"), None);
    }
}

#[test]
fn head_over_http2_gets_a_problems_status_and_no_body() {
    let server = Server::start();
    let client = Client::builder().no_proxy().http2_prior_knowledge().build().unwrap();
    for (path, status) in [("/solve", 405), ("/nowhere", 404), ("/healthz", 200)] {
        let reply = client.head(server.url(path)).send().unwrap();
        assert_eq!(reply.status(), status);
        assert_eq!(reply.text().unwrap(), "");
        assert_eq!(server.event(|_| true)["bytes_out"], 0);
    }
}

#[test]
fn a_client_that_closes_its_sending_half_gets_its_reply() {
    let server = Server::start();
    let file = numbered_file(3000);
    for (path, body, end) in [
        ("/solve", PUZZLE, SOLUTION),
        ("/solve?count_limit=5000", &".".repeat(81), r#""count":5000"#),
        ("/batch", &file, r#"{"summary":{"rows":3000,"#),
        ("/batch?duplex=true", &file, r#"{"summary":{"rows":3000,"#),
    ] {
        let client = server.begin_post(path, body.len(), body);
        client.shutdown(Shutdown::Write).unwrap();
        let (reply, is_whole) = read_all(client);
        assert!(reply.starts_with("HTTP/1.1 200 OK\r\n"), "{path}: {reply}");
        assert!(is_whole && reply.contains(end), "{path}");
    }
}

#[test]
fn a_client_that_closes_both_halves_stops_its_work_without_a_heartbeat_being_due() {
    let server = Server::with(&[("threads", "1"), ("heartbeat_interval", "1h")]);
    // Hours of work in a test build, and no piece of the answer after the header.
    let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    file.write_all(format!("{PUZZLE}\n").repeat(10_000).as_bytes()).unwrap();
    let file = file.finish().unwrap().repeat(1000);
    for (query, last_line) in
        [("format=summary", None), ("format=csv&only=problems", Some("index,"))]
    {
        let mut client = server.begin_post(&format!("/batch?rate=true&{query}"), file.len(), "");
        client.write_all(&file).unwrap();
        if let Some(last) = last_line {
            // With nothing left unread, closing sends no reset.
            let mut reply = BufReader::new(&client).lines().map(Result::unwrap);
            assert!(reply.any(|line| line.starts_with(last)) && reply.next().is_some());
        }
        server.wait_for_metric("ninefold_busy_workers", 1.0);
        drop(client);
        assert_eq!(server.event(|event| event["route"] == "/batch")["outcome"], "client_left");
        server.wait_for_metric("ninefold_busy_workers", 0.0);
    }
}
