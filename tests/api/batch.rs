use std::io::{BufRead, BufReader, Read, Write};

use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::helper::*;

fn mixed_file() -> String {
    let altered = SOLUTION.replacen("534", "535", 1);
    format!(
        "id,puzzle,solution\n=SUM(A1),{PUZZLE},{SOLUTION}\n2,{},\n3,{PUZZLE},{altered}\n\
         4,{INVALID},\n5,{TWO_SOLUTIONS},\n",
        &PUZZLE[1..],
    )
}

/// Rows that differ from their neighbours, each with its number, and quick to solve.
pub fn numbered_file(rows: usize) -> String {
    let row = |id: usize| format!("{id},{}.{}\n", &SOLUTION[..id % 81], &SOLUTION[id % 81 + 1..]);
    std::iter::once("id,puzzle\n".to_owned()).chain((1..=rows).map(row)).collect()
}

fn column(lines: &[Value], key: &str) -> Vec<Value> {
    lines.iter().filter(|line| line.get("index").is_some()).map(|line| line[key].clone()).collect()
}

#[test]
fn each_row_gets_a_line_and_a_summary_follows() {
    let answer = lines(&ok(Server::start().post("/batch", mixed_file())));
    assert_eq!(
        answer[0],
        json!({"index": 1, "line": 2, "puzzle": PUZZLE, "status": "unique", "solution": SOLUTION,
            "check": "correct", "fields": {"id": "=SUM(A1)"}})
    );
    assert_eq!(column(&answer, "status"), ["unique", "error", "unique", "invalid", "multiple"]);
    assert_eq!(answer[1]["error"]["code"], "wrong_length");
    assert_eq!(answer[2]["check"], "wrong");
    assert_eq!(answer[2]["given_solution"], SOLUTION.replacen("534", "535", 1));
    assert_eq!(answer[2]["check_detail"], "in the solution, 5 stands 2 times in row 1");
    assert_eq!(answer[3]["conflicts"].as_array().unwrap().len(), 2);
    assert!(answer[4]["other_solution"].is_string());

    let summary = &answer[5]["summary"];
    let keys = [
        "rows",
        "unique",
        "multiple",
        "unsolvable",
        "invalid",
        "undecided",
        "error",
        "correct",
        "wrong",
    ];
    assert_eq!(keys.map(|key| summary[key].as_u64().unwrap()), [5, 2, 1, 0, 1, 0, 1, 1, 1]);
    assert!(summary["elapsed_ms"].is_number() && summary["input"].is_object());
}

#[test]
fn options_shape_the_answer() {
    let server = Server::start();
    let answer = |query: &str| ok(server.post(&format!("/batch?{query}"), mixed_file()));
    assert_eq!(column(&lines(&answer("only=problems")), "index"), [2, 3, 4, 5]);
    assert_eq!(lines(&answer("format=summary"))[0]["summary"]["rows"], 5);
    assert_eq!(lines(&answer("solution_column=none"))[2].get("check"), None);
    assert_eq!(lines(&answer("puzzle_column=3"))[0]["puzzle"], SOLUTION);
    let rated = lines(&answer("rate=true"));
    assert_eq!((&rated[0]["rating"], &rated[0]["level"]), (&json!(1.2), &json!("easy")));
    assert_eq!(rated[4].get("rating"), None);

    for query in ["format=xml", "only=all", "duplex=2", "spreadsheet=true&format=ndjson"] {
        problem(server.post(&format!("/batch?{query}"), PUZZLE), 400, "bad_option");
    }
}

#[test]
fn csv_keeps_a_formula_as_text() {
    let server = Server::start();
    let csv =
        ok(server.request("/batch", mixed_file()).header("accept", "text/csv").send().unwrap());
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 6);
    assert_eq!(rows[0], "index,line,puzzle,status,solution,check,error,id,extra");
    assert_eq!(rows[1], format!("1,2,{PUZZLE},unique,{SOLUTION},correct,,\"'=SUM(A1)\","));
    assert!(rows[2].starts_with("2,3,,error,,,\"wrong_length: "), "{}", rows[2]);

    let sheet = ok(server.post("/batch?spreadsheet=true", mixed_file()));
    assert!(sheet.contains(&format!(",unique,\"=\"\"{SOLUTION}\"\"\",correct,")), "{sheet}");
}

#[test]
fn our_own_answers_can_be_uploaded_again() {
    let server = Server::start();
    let first = lines(&ok(server.post("/batch", mixed_file())));
    for query in ["format=ndjson", "format=csv", "spreadsheet=true", "format=csv&rate=true"] {
        let answer = server.post(&format!("/batch?{query}"), mixed_file()).bytes().unwrap();
        let again = lines(&ok(server.post("/batch", answer)));
        assert_eq!(column(&again, "puzzle"), column(&first, "puzzle"), "{query}");
        assert_eq!(again[5]["summary"]["correct"], 3, "{query}");
    }
}

#[test]
fn a_long_file_keeps_its_order_through_the_spools_file() {
    let server = Server::with(&[("threads", "4"), ("max_spool_memory", "100 KiB")]);
    let answer = lines(&ok(server.post("/batch", numbered_file(12_000))));
    assert_eq!(answer.len(), 12_001);
    for (line, id) in answer[..12_000].iter().zip(1_usize..) {
        assert_eq!((&line["index"], &line["fields"]["id"]), (&json!(id), &json!(id.to_string())));
        assert_eq!(line["puzzle"].as_str().unwrap().find('.'), Some(id % 81));
    }
    server.wait_for_metric("ninefold_spool_bytes", 0.0);
}

#[test]
fn rows_with_long_answers_all_arrive() {
    let file = format!("{}\n", "1".repeat(81)).repeat(700);
    let answer = lines(&ok(Server::start().post("/batch", file)));
    assert_eq!(column(&answer, "index"), (1..=700).collect::<Vec<_>>());
    assert_eq!(answer[699]["conflicts"].as_array().unwrap().len(), 27);
}

#[test]
fn a_form_gives_the_same_rows_as_a_raw_body() {
    let server = Server::start();
    let send = |form: Form| {
        server.client.post(server.url("/batch?format=csv")).multipart(form).send().unwrap()
    };
    let part = |bytes: Vec<u8>| Part::bytes(bytes).file_name("any.name");
    let file = numbered_file(3000);
    let raw = ok(server.post("/batch?format=csv", file.clone()));
    assert!(
        ok(send(Form::new().text("note", "hi").part("upload", part(file.clone().into())))) == raw
    );
    let packed = zstd::encode_all(file.as_bytes(), 1).unwrap();
    assert!(ok(send(Form::new().part("file", part(packed)))) == raw);

    problem(send(Form::new().text("note", "hi")), 422, "no_file");
    let one = || Form::new().part("a", part(PUZZLE.into()));
    problem(send(one().part("b", part(PUZZLE.into()))), 422, "several_files");
    problem(send(one().text("only", "problems")), 422, "bad_option");
    for body in [PUZZLE.to_owned(), "x".repeat(3 << 20)] {
        let broken = server
            .request("/batch", body)
            .header("content-type", "multipart/form-data; boundary=b");
        problem(broken.send().unwrap(), 400, "bad_multipart");
    }
}

#[test]
fn the_answer_is_compressed_for_clients_that_ask() {
    let server = Server::start();
    let file = numbered_file(4000);
    let plain = ok(server.post("/batch?format=csv", file.clone()));
    for (accepted, chosen) in [("br, zstd, gzip", "gzip"), ("gzip;q=0.5, zstd", "zstd")] {
        let request = server.request("/batch?format=csv", file.clone());
        let reply = request.header("accept-encoding", accepted).send().unwrap();
        assert_eq!(reply.headers()["content-encoding"], chosen);
        let unpacked: Box<dyn Read> = match chosen {
            "gzip" => Box::new(flate2::read::GzDecoder::new(reply)),
            _ => Box::new(zstd::Decoder::new(reply).unwrap()),
        };
        assert!(read_all(unpacked) == (plain.clone(), true), "{chosen}");
    }
}

#[test]
fn only_duplex_answers_before_the_upload_ends() {
    let server = Server::with(&[("heartbeat_interval", "50ms")]);
    let file = numbered_file(3000);
    let mut duplex = server.begin_post("/batch?duplex=true", file.len() + 1, &file);
    let mut held = server.begin_post("/batch", file.len() + 1, &file);

    let mut answer = BufReader::new(duplex.try_clone().unwrap()).lines().map(Result::unwrap);
    assert!(answer.any(|line| line.starts_with(r#"{"index":3000,"#)));
    assert!(answer.any(|line| line.starts_with(r#"{"progress":{"rows":3000,"#)));
    duplex.write_all(b"\n").unwrap();
    assert!(answer.any(|line| line.starts_with(r#"{"summary":{"rows":3000,"#)));

    held.set_nonblocking(true).unwrap();
    assert_eq!(held.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    held.set_nonblocking(false).unwrap();
    held.write_all(b"\n").unwrap();
    assert!(read_all(held).0.contains(r#"{"summary":{"rows":3000,"#));
}

#[test]
fn progress_lines_can_be_asked_for_sooner() {
    let server = Server::with(&[("heartbeat_interval", "1h"), ("stall_timeout", "1h")]);
    let stream = server.begin_post("/batch?duplex=true&progress=true", 82, PUZZLE);
    let mut answer = BufReader::new(stream).lines().map(Result::unwrap);
    assert!(answer.any(|line| line.starts_with(r#"{"progress":"#)));
}

#[test]
fn a_silent_summary_gets_leading_spaces() {
    let server = Server::with(&[("heartbeat_interval", "20ms")]);
    let mut stream = server.begin_post("/batch?duplex=true&format=summary", 82, PUZZLE);
    let mut answer = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
    assert!(answer.any(|line| line == " "));
    stream.write_all(b"\n").unwrap();
    assert!(answer.any(|line| line.starts_with(r#"{"summary":{"rows":1,"#)));
}

#[test]
fn names_before_a_colon_are_the_first_column() {
    let file = format!("Puzzle number one: {PUZZLE}\nPuzzle number two: {PUZZLE}\n");
    let answer = ok(Server::start().post("/batch", file));
    assert!(answer.contains(r#""fields":{"column_1":"Puzzle number two"}"#), "{answer}");
}

#[test]
fn a_json_value_that_takes_more_than_a_turn_to_look_at_is_read() {
    let column = |board: &str| -> serde_json::Map<_, _> {
        (0..20_000).map(|row| (row.to_string(), board.into())).collect()
    };
    let file = serde_json::json!({"puzzle": column(PUZZLE), "solution": column(SOLUTION)});
    let answer = ok(Server::start().post("/batch?format=summary", file.to_string()));
    assert!(answer.contains(r#""rows":20000,"unique":20000"#), "{answer}");
}
