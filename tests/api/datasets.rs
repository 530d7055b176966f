//! Canonical forms, duplicates, leaks, grades and steps.

use std::collections::HashMap;

use ninefold_core::{Board, Shuffle};
use serde_json::{Value, json};

use crate::helper::*;

fn shuffled(board: &str, seed: u64) -> String {
    Shuffle::new(seed).apply(&board.parse::<Board>().unwrap()).to_string()
}

/// The rows and the summary of an NDJSON answer.
fn parts(answer: &str) -> (Vec<Value>, Value) {
    let mut rows: Vec<Value> = answer.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let summary = rows.pop().unwrap()["summary"].take();
    (rows, summary)
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

fn with_repeats() -> String {
    let (zeros, other) = (PUZZLE.replace('.', "0"), shuffled(PUZZLE, 1));
    let rows = [PUZZLE, &PUZZLE[1..], INVALID, &other, &zeros, &shuffled(INVALID, 2), &other];
    format!("puzzle\n{}\n", rows.join("\n"))
}

#[test]
fn every_readable_row_has_a_canonical_form() {
    let (rows, summary) = parts(&ok(Server::start().post("/batch?canonical=true", with_repeats())));
    let form = "........1.....2.34156...27......8.......51..232974......16..9....34..7..28.91.45.";
    let two = format!("{:.>81}", "11");
    assert_eq!(column(&rows, "canonical"), json!([form, null, two, form, form, two, form]));
    assert_eq!(summary.get("duplicates"), None);
}

#[test]
fn duplicates_name_the_first_such_row() {
    let server = Server::start();
    let ask = |query: &str| parts(&ok(server.post(&format!("/batch?{query}"), with_repeats())));
    let (rows, summary) = ask("duplicates=exact");
    assert_eq!(column(&rows, "duplicate_of"), json!([null, null, null, null, 1, null, 4]));
    assert_eq!(summary["duplicates"], 2);
    let (rows, summary) = ask("duplicates=equivalent");
    assert_eq!(column(&rows, "duplicate_of"), json!([null, null, null, 1, 1, 3, 1]));
    assert_eq!(summary["duplicates"], 4);

    assert_eq!(column(&ask("duplicates=exact&only=clean").0, "index"), json!([1, 4]));
    assert_eq!(column(&ask("duplicates=exact&only=problems").0, "index"), json!([2, 3, 5, 6, 7]));
    assert_eq!(parts(&ok(server.post("/batch?duplicates=exact", PUZZLE))).1["duplicates"], 0);
}

#[test]
fn duplicates_follow_the_files_order_across_chunks_and_workers() {
    let puzzles: Vec<_> = (0..6000).map(|row| shuffled(PUZZLE, row * row % 1999)).collect();
    let arguments = ["batch", "-", "--duplicates", "exact", "--threads", "4"];
    let ran = run(&arguments, puzzles.join("\n").as_bytes());
    let mut firsts = HashMap::new();
    let expected = (1..).zip(&puzzles).map(|(index, puzzle)| {
        json!(Some(*firsts.entry(puzzle).or_insert(index)).filter(|&first| first < index))
    });
    assert_eq!(column(&parts(&ran.out).0, "duplicate_of"), expected.collect::<Value>());
    assert_eq!(ran.status, 1);
}

#[test]
fn too_many_distinct_rows_end_the_answer() {
    let server = Server::with(&[("max_distinct_rows", "2")]);
    let refusal = server.post("/batch?duplicates=exact", with_repeats());
    assert_eq!(refusal.status(), 413);
    assert_eq!(refusal.json::<Value>().unwrap()["code"], "too_many_distinct_rows");
    ok(server.post("/batch?duplicates=equivalent", with_repeats()));
}

#[test]
fn against_marks_leaks_and_says_what_it_could_not_compare() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("train.txt");
    let train = path.to_str().unwrap();
    let test = format!("{}\n{}\n", shuffled(SOLUTION, 1).replace('1', "."), shuffled(PUZZLE, 5));
    let against = |training: String| {
        std::fs::write(train, training).unwrap();
        let ran = run(&["batch", "-", "--against", train], test.as_bytes());
        (ran.status, parts(&ran.out))
    };

    let (status, (rows, summary)) = against(format!("{INVALID}\n{PUZZLE}\n{PUZZLE}\n"));
    assert_eq!((status, column(&rows, "leak_of")), (1, json!([null, 2])));
    assert_eq!((&summary["leaks"], summary.get("warnings")), (&json!(1), None));
    assert_eq!(against(format!("{INVALID}\n")).0, 0);
    let (status, (_, summary)) = against(format!("{INVALID}\n{}\n", &PUZZLE[1..]));
    assert_eq!((status, &summary["warnings"][0]["code"]), (1, &json!("rows_not_compared")));
    assert_eq!(run(&["batch", "-", "--against", train, "-o", train], test.as_bytes()).status, 2);
}

#[test]
fn predictions_are_graded() {
    let one_blank_wrong = SOLUTION.replacen("534", "531", 1);
    let rows = [SOLUTION, &one_blank_wrong, "", "I give up."];
    let file = rows.map(|prediction| format!("{PUZZLE},{prediction}\n")).concat();
    let file = format!("question,model\n{file}{},{SOLUTION}\n", &PUZZLE[1..]);
    let server = Server::start();
    let (rows, summary) = parts(&ok(server.post("/batch?prediction_column=model", file.clone())));
    assert_eq!(column(&rows, "grade"), json!(["correct", "wrong", "wrong", "wrong", null]));
    let right_of_51 = |row: &Value| Some((row["cell_accuracy"].as_f64()? * 51.0).round() as u8);
    assert_eq!(
        json!(rows.iter().map(right_of_51).collect::<Vec<_>>()),
        json!([51, 50, 0, 0, null])
    );
    assert_eq!(column(&rows, "predicted"), json!([SOLUTION, one_blank_wrong, null, null, null]));
    assert_eq!(summary["warnings"][0]["code"], "rows_not_graded");
    let grades = &summary["grades"];
    assert_eq!((&grades["correct"], &grades["wrong"]), (&json!(1), &json!(3)));
    assert!((grades["cell_accuracy"].as_f64().unwrap() - 101.0 / 204.0).abs() < 1e-12);

    let csv = ok(server.post("/batch?prediction_column=model&format=csv&only=clean", file));
    assert!(csv.starts_with("index,line,puzzle,status,solution,check,error,grade,cell_accuracy,"));
    assert!(csv.lines().count() == 2 && csv.contains(",,,correct,1.0,"), "{csv}");
}

#[test]
fn steps_are_those_of_the_rate_route_in_files_of_many_pieces() {
    let server = Server::start();
    let expected = server.ask("/rate", &json!({"board": PUZZLE, "steps": true}))["steps"].take();
    let file = format!("{PUZZLE}\n{TWO_SOLUTIONS}\n{}\n", &PUZZLE[1..]).repeat(60);
    let (rows, summary) = parts(&ok(server.post("/batch?steps=true&duplicates=exact", file)));
    assert_eq!((rows.len(), &summary["duplicates"]), (180, &json!(118)));
    for three in rows.chunks(3) {
        assert_eq!(column(three, "steps"), json!([expected, null, null]));
    }
}
