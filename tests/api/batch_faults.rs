//! Batches that are refused, cut short or left.

use std::io::{Read, Write};
use std::time::Duration;

use crate::batch::numbered_file;
use crate::helper::*;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_fault_after_the_first_row_ends_with_a_line_and_a_broken_connection() {
    let server = Server::start();
    let mut cut = gzip(&numbered_file(5000));
    cut.truncate(cut.len() - 100);

    let (text, is_whole) = read_all(server.post("/batch", cut.clone()));
    let answer = lines(&text);
    assert!(!is_whole);
    assert_eq!(answer[0]["status"], "unique");
    let code = answer.last().unwrap()["aborted"]["code"].as_str().unwrap();
    let event = server.event(|event| event["route"] == "/batch");
    assert_eq!((&event["outcome"], &event["code"]), (&"failed".into(), &code.into()));

    let (csv, is_whole) = read_all(server.post("/batch?format=csv", cut.clone()));
    assert!(!is_whole && csv.lines().last().unwrap().starts_with(",,,aborted,,,"));
    problem(server.post("/batch?format=summary", cut.clone()), 400, code);

    let mut old =
        server.connect(&format!("POST /batch HTTP/1.0\r\nContent-Length: {}\r\n\r\n", cut.len()));
    old.write_all(&cut).unwrap();
    let (text, is_whole) = read_all(old);
    assert!(!is_whole && text.lines().last().unwrap().starts_with(r#"{"aborted":"#));
}

#[test]
fn a_client_that_sends_everything_first_still_hears_a_refusal() {
    let server = Server::with(&[("max_upload_size", "1 MiB")]);
    let file = "#".repeat(20 << 20);
    let (reply, _) = read_all(server.begin_post("/batch", file.len(), &file));
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("max_upload_size"), "{reply}");

    let undeclared = reqwest::blocking::Body::new(std::io::Cursor::new(numbered_file(14_000)));
    problem(server.post("/batch", undeclared), 413, "body_too_large");
}

#[test]
fn a_file_that_is_one_overlong_line_is_told_the_limit() {
    let reply = Server::start().post("/batch", PUZZLE.repeat(1000));
    assert!(problem(reply, 422, "line_ends_stripped").contains("limit of 65536 bytes"));
}

#[test]
fn a_batch_over_the_limit_gets_429_until_one_leaves() {
    let server = Server::with(&[("max_batches", "1"), ("max_spool_memory", "0")]);
    let holder = server.begin_post("/batch", 1000, PUZZLE);
    server.wait_for_metric("ninefold_spool_bytes", 81.0);
    assert!(
        problem(server.post("/batch", PUZZLE), 429, "too_many_batches").contains("max_batches")
    );
    assert_eq!(server.metric(r#"ninefold_rejections_total{reason="too_many_batches"}"#), Some(1.0));

    drop(holder);
    server.wait_for_metric("ninefold_spool_bytes", 0.0);
    server.wait_for_metric("ninefold_batches", 0.0);
    ok(server.post("/batch", PUZZLE));
}

#[test]
fn a_spool_without_room_or_without_a_disk_is_503() {
    let server = Server::with(&[("max_spool_size", "1 KiB"), ("max_spool_memory", "0")]);
    let _holder = server.begin_post("/batch", 1001, &"#".repeat(1000));
    server.wait_for_metric("ninefold_spool_bytes", 1000.0);
    let detail = problem(server.post("/batch", PUZZLE), 503, "spool_full");
    assert!(detail.contains("max_spool_size"));

    let folder = tempfile::tempdir().unwrap();
    let server =
        Server::with(&[("max_spool_memory", "0"), ("spool_dir", folder.path().to_str().unwrap())]);
    drop(folder);
    assert!(problem(server.post("/batch", PUZZLE), 503, "spool_full").contains("disk"));
}

#[test]
fn a_client_that_leaves_stops_its_work_and_solve_goes_first_meanwhile() {
    let server = Server::with(&[("threads", "1")]);
    // Many minutes of work, in any build.
    let file = gzip(&format!("{SLOW}\n").repeat(10_000)).repeat(200);
    let mut client = server.begin_post("/batch?format=summary", file.len(), "");
    client.write_all(&file).unwrap();
    server.wait_for_metric("ninefold_busy_workers", 1.0);

    assert_eq!(server.ask("/solve", &PUZZLE.into())["solution"], SOLUTION);
    assert_eq!(lines(&ok(server.post("/batch", PUZZLE)))[0]["solution"], SOLUTION);

    drop(client);
    assert_eq!(server.event(|event| event["outcome"] == "client_left")["route"], "/batch");
    server.wait_for_metric("ninefold_busy_workers", 0.0);
    server.wait_for_metric("ninefold_spool_bytes", 0.0);
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let server = Server::with(&[("stall_timeout", "500ms")]);
    // Each row's answer is 5 KB, so that the whole is far more than sockets hold.
    let file = format!("{}\n", "1".repeat(81)).repeat(20_000);
    let client = server.begin_post("/batch", file.len(), &file);
    assert_ne!(server.event(|event| event["route"] == "/batch")["outcome"], "complete");
    server.wait_for_metric("ninefold_batches", 0.0);
    assert!(!read_all(client).0.ends_with("0\r\n\r\n"));
}

#[test]
fn a_client_that_reads_slowly_gets_every_row() {
    let server = Server::with(&[("stall_timeout", "1s")]);
    let file = format!("{}\n", "1".repeat(81)).repeat(1500);
    let http2 = reqwest::blocking::Client::builder().no_proxy().http2_prior_knowledge();
    let http2 = http2.http2_initial_stream_window_size(64 << 10).build().unwrap();
    let http1 = server.begin_post("/batch", file.len(), &file);
    let read_slowly = |mut reply: Box<dyn Read>, bite: usize| {
        // For three stall timeouts, at a rate that frees much less than the socket's buffer in one.
        let mut start = vec![0; 60 * bite];
        for part in start.chunks_mut(bite) {
            reply.read_exact(part).unwrap();
            std::thread::sleep(Duration::from_millis(50));
        }
        let (rest, is_whole) = read_all(reply);
        assert!(is_whole && rest.contains(r#"{"summary":{"rows":1500,"#));
    };
    std::thread::scope(|threads| {
        threads.spawn(|| read_slowly(Box::new(http1), 30_000));
        let reply = http2.post(server.url("/batch")).body(file.clone()).send().unwrap();
        read_slowly(Box::new(reply), 8_000);
    });
}

#[test]
fn an_upload_that_no_spool_could_hold_is_413() {
    let server = Server::with(&[("max_spool_size", "1 KiB"), ("max_spool_memory", "0")]);
    let undeclared = reqwest::blocking::Body::new(std::io::Cursor::new(numbered_file(100)));
    for body in [numbered_file(100).into(), undeclared] {
        let detail = problem(server.post("/batch", body), 413, "body_too_large");
        assert!(detail.contains("max_spool_size"));
    }
}

#[test]
fn a_spool_past_the_limit_on_a_files_size_is_503() {
    let server = Server::after("ulimit -f 1", &[("max_spool_memory", "0")]);
    problem(server.post("/batch", numbered_file(100)), 503, "spool_full");
    ok(server.post("/batch", PUZZLE));
}

#[test]
fn an_upload_that_trickles_gives_its_place_to_one_that_waits() {
    let server = Server::with(&[("max_batches", "2")]);
    let mut trickle = server.begin_post("/batch", 1 << 20, PUZZLE);
    let mut steady = server.begin_post("/batch", 1 << 30, "");
    server.wait_for_metric("ninefold_batches", 2.0);
    wait_until(|| {
        drop(trickle.write_all(b"\n"));
        steady.write_all(&[b'\n'; 4096]).unwrap();
        server.post("/batch", PUZZLE).status() == 200
    });
    let (reply, _) = read_all(trickle);
    assert!(reply.starts_with("HTTP/1.1 408") && reply.contains("body_too_slow"), "{reply}");
    server.wait_for_metric("ninefold_batches", 1.0);
}

#[test]
fn batches_past_the_memory_budget_get_429_until_one_leaves() {
    let server = Server::with(&[("max_memory", "16 MiB")]);
    let holders = [(); 2].map(|()| server.begin_post("/batch", 1000, ""));
    server.wait_for_metric("ninefold_memory_bytes", f64::from(8 << 20));
    assert!(problem(server.post("/batch", PUZZLE), 429, "memory_full").contains("max_memory"));

    drop(holders);
    server.wait_for_metric("ninefold_memory_bytes", 0.0);
    let answer = lines(&ok(server.post("/batch", numbered_file(5000))));
    assert_eq!(answer[5000]["summary"]["unique"], 5000);
}

#[test]
fn no_heartbeat_comes_before_the_header_of_a_csv_answer() {
    let server = Server::with(&[("heartbeat_interval", "1ms")]);
    let mut upload = server.begin_post("/batch?spreadsheet=true&duplex=true", 81, "");
    server.wait_for_metric("ninefold_batches", 1.0);
    std::thread::sleep(Duration::from_millis(50));
    upload.write_all(PUZZLE.as_bytes()).unwrap();
    let (reply, _) = read_all(upload);
    let (_size, first_piece) = reply.split_once("\r\n\r\n").unwrap().1.split_once("\r\n").unwrap();
    assert!(first_piece.starts_with("\u{feff}index,"), "{reply}");
}

#[test]
fn a_file_part_is_known_by_its_file_name_in_any_encoding() {
    let server = Server::start();
    for name in [&b"filename=\"gr\xe4t.csv\""[..], b"filename*=UTF-8''gr%C3%A4t.csv"] {
        let head = b"--b\r\nContent-Disposition: form-data; name=\"upload\"; ";
        let form = [head, name, b"\r\n\r\n", PUZZLE.as_bytes(), b"\r\n--b--\r\n"].concat();
        let request = server.request("/batch", form);
        let reply = request.header("content-type", "multipart/form-data; boundary=b").send();
        assert_eq!(lines(&ok(reply.unwrap()))[0]["solution"], SOLUTION);
    }
}
