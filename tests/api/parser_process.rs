//! The child process that parses a file that is not text.

use std::fs::{read_dir, read_to_string};
use std::io::{BufRead, BufReader};
use std::process::Command;

use reqwest::blocking::Response;

use crate::helper::{Server, lines, ok, read_all, wait_until};
use crate::makers::*;

/// An answer that is far larger than any buffer on its way, and the id of its parser.
fn long_answer(server: &Server) -> (Response, String) {
    const ROWS: usize = 200_000;
    let file = npy("|u1", &format!("({ROWS}, 81)"), &digits(SOLUTION).repeat(ROWS));
    let reply = server.post("/batch", file);
    // A heartbeat may begin the answer before the parser has started.
    let mut child = String::new();
    wait_until(|| {
        let threads = read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
        let children = threads.flat_map(|it| read_to_string(it.unwrap().path().join("children")));
        child = children.collect::<String>().trim().to_owned();
        !child.is_empty()
    });
    (reply, child)
}

fn is_running(process: &str) -> bool {
    read_to_string(format!("/proc/{process}/status")).is_ok_and(|it| !it.contains("zombie"))
}

fn signal(name: &str, process: &str) {
    let sent = Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status();
    assert!(sent.unwrap().success());
}

#[test]
fn a_parser_that_is_stuck_holds_no_worker_and_ends_when_its_client_leaves() {
    let server = Server::with(&[("threads", "1"), ("heartbeat_interval", "50ms")]);
    let (reply, parser) = long_answer(&server);
    let mut rows = BufReader::new(reply).lines().map(Result::unwrap);
    rows.find(|line| line.starts_with("{\"index\"")).unwrap();
    signal("STOP", &parser);
    rows.find(|line| line.starts_with("{\"progress\"")).unwrap();
    assert_eq!(lines(&ok(server.post("/batch", PUZZLE)))[0]["status"], "unique");

    drop(rows);
    wait_until(|| !is_running(&parser));
    server.wait_for_metric("ninefold_memory_bytes", 0.0);
}

#[test]
fn a_parser_ends_with_its_server() {
    let server = Server::start();
    let (_reply, parser) = long_answer(&server);
    signal("STOP", &parser);
    drop(server);
    wait_until(|| !is_running(&parser));
}

#[test]
fn a_parser_that_is_killed_leaves_no_whole_answer() {
    let server = Server::start();
    let (reply, parser) = long_answer(&server);
    signal("KILL", &parser);
    let (text, is_whole) = read_all(reply);
    let last = &lines(text.lines().last().unwrap())[0];
    assert!(!is_whole && last["aborted"]["code"] == "internal", "{last}");
}

#[test]
fn a_signal_to_the_whole_group_lets_a_file_be_finished() {
    let server = Server::start();
    let (reply, parser) = long_answer(&server);
    signal("TERM", &parser);
    assert!(ok(reply).lines().last().unwrap().starts_with("{\"summary\""));
}
