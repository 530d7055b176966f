use std::io::Write;
use std::net::TcpStream;

use crate::helper::*;

#[test]
fn readiness_fails_first_while_requests_are_still_served() {
    let server = Server::with(&[("shutdown_delay", "10m")]);
    ok(server.get("/readyz"));
    server.terminate();
    wait_until(|| server.get("/readyz").status() != 200);
    problem(server.get("/readyz"), 503, "shutting_down");
    assert_eq!(server.metric(r#"ninefold_rejections_total{reason="shutting_down"}"#), Some(0.0));
    ok(server.get("/healthz"));
    assert_eq!(server.post("/solve", PUZZLE).headers()["connection"], "close");
    assert_eq!(lines(&ok(server.post("/batch", PUZZLE)))[0]["status"], "unique");
}

#[test]
fn work_in_flight_finishes_after_the_listener_has_closed() {
    let mut server = Server::with(&[("shutdown_delay", "0s")]);
    let mut upload = server.begin_post("/batch", 82, PUZZLE);
    server.wait_for_metric("ninefold_batches", 1.0);
    server.terminate();
    wait_until(|| TcpStream::connect(&server.address).is_err());
    upload.write_all(b"\n").unwrap();
    assert!(read_all(upload).0.contains(r#"{"summary":{"rows":1,"unique":1,"#));
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn at_the_deadline_a_batch_is_aborted_openly() {
    let server = Server::with(&[("shutdown_delay", "0s"), ("shutdown_timeout", "100ms")]);
    let file = crate::batch::numbered_file(3000);
    let upload = server.begin_post("/batch?duplex=true", file.len() + 1, &file);
    upload.peek(&mut [0]).unwrap();
    server.terminate();
    let (reply, _) = read_all(upload);
    assert!(reply.contains(r#"{"aborted":{"code":"shutting_down""#));
    assert!(!reply.ends_with("0\r\n\r\n"));
}
