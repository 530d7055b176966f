//! How a request about one board is read, and refused.

use serde_json::json;

use crate::helper::*;

#[test]
fn every_wrapping_of_a_board_is_read_whatever_the_content_type() {
    let server = Server::start();
    let rows: Vec<_> = (0..9).map(|row| &PUZZLE[row * 9..][..9]).collect();
    let utf16 = format!("\u{feff}{}", json!({"board": PUZZLE}));
    for body in [
        PUZZLE.into(),
        rows.join("\r\n").into_bytes(),
        json!(rows).to_string().into_bytes(),
        json!([{"name": "Monday", "puzzle": PUZZLE}]).to_string().into_bytes(),
        json!([PUZZLE]).to_string().into_bytes(),
        format!("[code]\n{}\n[/code]", rows.join("\n")).into_bytes(),
        format!("\u{feff} \n{}", json!({"puzzle": PUZZLE, "count_limit": null})).into_bytes(),
        json!({"grid": rows, "count_limit": 2.0}).to_string().into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let request = server.request("/solve", body);
        let reply = request.header("content-type", "application/x-www-form-urlencoded").send();
        assert_eq!(lines(&ok(reply.unwrap()))[0]["solution"], SOLUTION);
    }
}

#[test]
fn a_bad_request_names_its_cause() {
    let server = Server::start();
    let with = |more: &str| format!(r#"{{"board": "{PUZZLE}", {more}}}"#);
    for (query, body, status, code, named) in [
        ("", String::new(), 422, "no_board", "no board"),
        ("", "{}".into(), 422, "no_board", "no board"),
        ("", "{\"board\": ".into(), 400, "bad_json", "line 1 column 10"),
        ("", "[".repeat(50_000), 400, "bad_json", "recursion"),
        ("", PUZZLE[1..].into(), 422, "wrong_length", "80"),
        ("", with(r#""grid": "x""#), 422, "two_boards", "`grid`"),
        ("", with(r#""board": "x""#), 422, "repeated_key", "`board`"),
        ("", with(r#""limit": 3"#), 422, "unknown_option", "`limit`"),
        ("", with(r#""count_limit": 1"#), 422, "bad_option", "2 to 1000000"),
        ("", with(r#""count_limit": "9""#), 422, "bad_option", "`count_limit`"),
        ("?count_limit=3", with(r#""count_limit": 3"#), 422, "repeated_key", "`count_limit`"),
        ("?limit=3", PUZZLE.into(), 400, "unknown_option", "`limit`"),
        ("?count_limit=1000001", PUZZLE.into(), 400, "bad_option", "`1000001`"),
        ("", " ".repeat(65_537), 413, "body_too_large", "max_request_size"),
    ] {
        let detail = problem(server.post(&format!("/solve{query}"), body), status, code);
        assert!(detail.contains(named), "{detail}");
    }
}

#[test]
fn a_wrong_route_or_method_is_a_problem_too() {
    let server = Server::start();
    problem(server.get("/nothing"), 404, "not_found");
    let reply = server.get("/solve");
    assert_eq!(reply.headers()["allow"], "POST");
    problem(reply, 405, "method_not_allowed");
    let compressed = server.request("/solve", PUZZLE).header("content-encoding", "gzip");
    problem(compressed.send().unwrap(), 415, "unsupported_encoding");
}
