//! Files that are read by seeking, and Parquet answers, through the server and the command line.

use std::io::Write;

use reqwest::blocking::multipart::{Form, Part};
use serde_json::Value;

use crate::helper::{PUZZLE, SOLUTION, Server, lines, ok, problem, run};

/// Enough for two row groups.
const ROWS: usize = 24_000;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Every row has an id that does not compress, and every thousandth has no board.
fn table(rows: usize) -> String {
    let row = |row: usize| {
        let puzzle = if row % 1000 == 999 { &PUZZLE[1..] } else { PUZZLE };
        let id = (row as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        format!("{puzzle},{SOLUTION},{id:x}g{:x}g{:x}\n", id.swap_bytes(), id.reverse_bits())
    };
    format!("puzzle,solution,id\n{}", (0..rows).map(row).collect::<String>())
}

fn parquet_of(server: &Server, table: String) -> Vec<u8> {
    let request = server.request("/batch?format=parquet", table).header("accept-encoding", "gzip");
    let reply = request.send().unwrap();
    assert_eq!(reply.headers()["content-type"], "application/vnd.apache.parquet");
    assert!(!reply.headers().contains_key("content-encoding"));
    reply.bytes().unwrap().into()
}

#[track_caller]
fn assert_is_table(answer: &str, rows: usize) {
    let mut answer = lines(answer);
    let summary = answer.pop().unwrap()["summary"].take();
    assert_eq!(summary["input"]["file_type"], "parquet");
    assert_eq!((&summary["rows"], &summary["error"]), (&rows.into(), &(rows / 1000).into()));
    assert_eq!(summary["correct"], rows - rows / 1000);
    let table = table(rows);
    let ids = table.lines().skip(1).map(|row| Value::from(row.rsplit(',').next()));
    assert!(answer.iter().map(|row| row["fields"]["id"].clone()).eq(ids));
}

#[test]
fn our_parquet_is_read_again_from_a_spool_that_is_partly_on_disk() {
    let server = Server::with(&[("max_spool_memory", "700 KiB")]);
    let file = parquet_of(&server, table(ROWS));
    assert!(file.len() > 2 << 20);
    assert_is_table(&ok(server.post("/batch", file)), ROWS);
    server.wait_for_metric("ninefold_spool_bytes", 0.0);
}

#[test]
fn it_may_be_packed_or_in_a_form_and_its_copy_counts_as_spool() {
    let server = Server::with(&[("max_spool_size", "400 KiB")]);
    let file = parquet_of(&server, table(1200));
    let form = Form::new().part("file", Part::bytes(file.clone()));
    assert_is_table(
        &ok(server.client.post(server.url("/batch")).multipart(form).send().unwrap()),
        1200,
    );
    let packed = server.request("/batch", gzip(&file)).header("content-encoding", "gzip");
    assert_is_table(&ok(packed.send().unwrap()), 1200);

    let padded = gzip(&[file, vec![0; 1 << 20]].concat());
    problem(server.post("/batch", padded), 413, "body_too_large");
    server.wait_for_metric("ninefold_spool_bytes", 0.0);
}

#[test]
fn heartbeats_leave_a_parquet_answer_whole() {
    let server = Server::with(&[("heartbeat_interval", "1ms")]);
    let file = parquet_of(&server, table(ROWS));
    assert!(file.starts_with(b"PAR1\0"));
    assert_is_table(&run(&["batch", "-"], &file).out, ROWS);
}

#[test]
fn a_failed_batch_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.parquet");
    let path = path.to_str().unwrap();
    assert_eq!(run(&["batch", "-", "-o", path], table(3).as_bytes()).status, 0);
    assert_is_table(&run(&["batch", path], b"").out, 3);

    let packed = gzip(table(ROWS).as_bytes());
    let failed = run(&["batch", "-", "-o", path], &packed[..packed.len() - 100]);
    assert!(failed.status == 2 && failed.error.contains("cut off"), "{}", failed.error);
    assert_is_table(&run(&["batch", path], b"").out, 3);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_choice_that_the_file_has_no_use_for_is_refused() {
    let server = Server::start();
    problem(server.post("/batch?sheet=1", PUZZLE), 422, "bad_sheet");
    problem(server.post("/batch?member=a.csv", PUZZLE), 422, "bad_member");
    problem(server.post("/batch?format=parquet&spreadsheet=true", PUZZLE), 400, "bad_option");
}
