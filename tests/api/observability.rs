use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::helper::*;

#[test]
fn a_request_has_one_event_that_holds_no_board() {
    let server = Server::start();
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let request = server.request("/batch", PUZZLE).header("x-request-id", "mine-1");
    let reply =
        request.header("traceparent", format!("00-{trace}-00f067aa0ba902b7-01")).send().unwrap();
    assert_eq!(reply.headers()["x-request-id"], "mine-1");
    assert!(reply.headers()["server-timing"].to_str().unwrap().contains("total;dur="));
    let answer = ok(reply);
    server.get("/secret-path");

    let event = server.event(|_| true);
    let expected = json!({"request_id": "mine-1", "trace_id": trace, "method": "POST", "route": "/batch",
        "status": 200, "outcome": "complete", "bytes_in": 81, "bytes_out": answer.len(), "rows": 1});
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&event[key], value, "{key}");
    }
    assert!(["queue_ms", "solve_ms", "total_ms"].iter().all(|key| event[key].as_f64() > Some(0.0)));
    assert!(!event.to_string().contains(&PUZZLE[..9]));
    assert_eq!(server.event(|_| true)["route"], "other");
}

#[test]
fn an_id_that_is_not_sane_is_replaced() {
    let server = Server::start();
    for id in ["a\"b", "=1+1", "a b", &"a".repeat(129)] {
        let reply = server.request("/solve", PUZZLE).header("x-request-id", id).send().unwrap();
        let id = reply.headers()["x-request-id"].as_bytes();
        assert!(id.len() == 32 && id.iter().all(u8::is_ascii_hexdigit));
    }
}

#[test]
fn metrics_count_puzzles_and_time_routes() {
    let server = Server::with(&[("simd", "portable")]);
    ok(server.post("/solve", PUZZLE));
    ok(server.post("/batch", format!("{PUZZLE}\n{INVALID}\n")));
    server.wait_for_metric(r#"ninefold_puzzles_total{status="unique"}"#, 2.0);
    server.wait_for_metric(r#"ninefold_puzzles_total{status="invalid"}"#, 1.0);
    server.wait_for_metric(r#"ninefold_request_duration_seconds_count{route="/solve"}"#, 1.0);
    assert!(ok(server.get("/metrics")).contains(r#"backend="portable""#));
}

#[test]
fn metrics_can_have_their_own_listener() {
    let server = Server::with(&[("metrics_listen", "127.0.0.1:0")]);
    problem(server.get("/metrics"), 404, "not_found");
    let address = server.started["metrics_address"].as_str().unwrap();
    let get = |path| server.client.get(format!("http://{address}{path}")).send().unwrap();
    assert!(ok(get("/metrics")).contains("ninefold_workers"));
    problem(get("/solve"), 404, "not_found");
}

#[test]
fn a_client_that_leaves_in_mid_upload_is_logged_as_having_left() {
    let server = Server::start();
    for path in ["/solve", "/batch", "/batch?duplex=true"] {
        drop(server.begin_post(path, 1000, PUZZLE));
        assert_eq!(server.event(|_| true)["outcome"], "client_left", "{path}");
    }
}

#[test]
fn a_fresh_server_has_zeros_for_what_alerts_watch() {
    let server = Server::start();
    for series in [
        r#"ninefold_requests_total{outcome="failed",route="/solve",status="500"}"#,
        r#"ninefold_requests_total{outcome="failed",route="/batch",status="200"}"#,
        r#"ninefold_rejections_total{reason="queue_full"}"#,
        r#"ninefold_rejections_total{reason="reader_stalled"}"#,
        r#"ninefold_puzzles_total{status="undecided"}"#,
        "ninefold_failed_checks_total",
    ] {
        assert_eq!(server.metric(series), Some(0.0), "{series}");
    }
}

#[test]
fn wrong_solutions_are_counted_and_logged() {
    let server = Server::start();
    let wrong = format!("{PUZZLE},{}\n", SOLUTION.replacen("534", "531", 1));
    ok(server.post("/batch", format!("{PUZZLE},{SOLUTION}\n{wrong}{wrong}")));
    assert_eq!(server.event(|_| true)["wrong_solutions"], 2);
    assert_eq!(server.metric("ninefold_wrong_solutions_total"), Some(2.0));
}

#[test]
fn an_idle_server_has_few_series_however_it_is_probed() {
    let server = Server::start();
    for path in ["/healthz", "/readyz", "/metrics", "/", "/docs", "/openapi.yaml", "/nowhere"] {
        server.get(path).bytes().unwrap();
        server.event(|_| true);
    }
    let text = ok(server.get("/metrics"));
    assert!(!text.contains("_bucket"), "{text}");
    assert!(text.lines().filter(|line| !line.starts_with('#')).count() < 100, "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn metrics_have_the_cpu_time_and_memory_of_the_process() {
    let server = Server::start();
    assert!(server.metric("process_cpu_seconds_total").is_some());
    assert!(server.metric("process_resident_memory_bytes") > Some(1e6));
}

#[test]
fn a_text_log_at_debug_has_no_unknown_path_or_method() {
    let mut command = Command::new(PROGRAM);
    command.args(["serve", "--listen", "127.0.0.1:0"]).stderr(Stdio::piped()).env_clear();
    command.envs([("NINEFOLD_LOG_FORMAT", "text"), ("NINEFOLD_LOG_LEVEL", "debug")]);
    let mut server = command.spawn().unwrap();
    let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let port = log.find_map(|line| {
        let after = line.split_once("127.0.0.1:")?.1;
        after.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u16>().ok()
    });
    let mut client = TcpStream::connect(("127.0.0.1", port.unwrap())).unwrap();
    client.write_all(b"SECRET /secret HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    let event = log.find(|line| line.contains("total_ms"));
    server.kill().unwrap();
    server.wait().unwrap();
    let event = event.unwrap();
    assert!(
        event.contains("route=\"other\"") && !event.to_lowercase().contains("secret"),
        "{event}"
    );
}
