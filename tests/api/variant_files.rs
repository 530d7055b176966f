//! Files of other sizes, pencil marks and further rules.

use serde_json::{Value, json};

use crate::helper::*;
use crate::variants::{DIAGONAL, DIAGONAL_SOLVED, SIX, SIX_SOLVED};

/// The rows and the summary.
pub fn batch(flags: &[&str], file: &str) -> (Vec<Value>, Value) {
    let ran = run(&[&["batch", "-"], flags].concat(), file.as_bytes());
    let mut rows = lines(&ran.out);
    let summary = rows.pop().unwrap_or_else(|| panic!("{}\n{file}", ran.error))["summary"].take();
    (rows, summary)
}

pub fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str().unwrap_or("-")).collect()
}

pub fn warning_codes(summary: &Value) -> Vec<&str> {
    column(summary["warnings"].as_array().map_or(&[], Vec::as_slice), "code")
}

/// Two cells that hold 5 and 3, as the classic puzzle's first two clues do.
fn cage(value: u32) -> Value {
    json!([{"type": "cage", "cells": ["r1c1", "r1c2"], "value": value}])
}

pub fn quoted(value: &Value) -> String {
    format!("\"{}\"", value.to_string().replace('"', "\"\""))
}

#[test]
fn a_records_own_rules_apply_in_every_format() {
    let values = [cage(8), cage(9), json!([]), json!([{"type": "wobble"}])];
    let table = values.iter().map(|rules| format!("{PUZZLE},{SOLUTION},{}\n", quoted(rules)));
    let records =
        values.clone().map(|it| json!({"board": PUZZLE, "solution": SOLUTION, "rules": it}));
    for file in [
        format!("puzzle,solution,rules\n{}", table.collect::<String>()),
        records.iter().map(|record| format!("{record}\n")).collect(),
        json!({"puzzles": records}).to_string(),
    ] {
        let (rows, summary) = batch(&[], &file);
        assert_eq!(column(&rows, "status"), ["unique", "invalid", "unique", "error"], "{file}");
        assert_eq!(column(&rows, "check"), ["correct", "wrong", "correct", "-"]);
        assert_eq!(rows[1]["conflicts"][0]["unit"], "rule");
        assert_eq!(rows[3]["error"]["code"], "bad_rule");
        assert!(summary["warnings"].is_null());
    }
}

#[test]
fn what_may_be_a_rule_and_was_not_applied_is_named() {
    for (name, value) in [
        ("rules", json!({"type": "diagonal"})),
        ("variant", json!("thermo")),
        ("cages", json!([[0, 1]])),
    ] {
        let (rows, summary) = batch(&[], &format!("{}\n", json!({"board": PUZZLE, name: value})));
        assert_eq!(
            (column(&rows, "status"), warning_codes(&summary)),
            (vec!["unique"], vec!["not_applied"])
        );
        assert!(summary["warnings"][0]["detail"].as_str().unwrap().contains(name));
    }
    let around = json!({"rules": [{"type": "diagonal"}], "puzzles": [PUZZLE, PUZZLE]});
    assert_eq!(column(&batch(&[], &around.to_string()).0, "status"), ["unsolvable"; 2]);

    let (rows, summary) = batch(&[], &format!("puzzle,size,variant,box\n{PUZZLE},9,Classic,7\n"));
    assert_eq!(column(&rows, "status"), ["unique"]);
    assert!(summary["warnings"].is_null() && summary["input"]["size"].is_null());
}

#[test]
fn the_files_terms_apply_to_each_row_and_are_refused_if_wrong() {
    let server = Server::start();
    let answer =
        lines(&ok(server.post("/batch?variant=anti_king", format!("{PUZZLE}\n").repeat(5))));
    assert_eq!(answer[5]["summary"]["unsolvable"], 5);
    problem(server.post("/batch?size=3", PUZZLE), 400, "bad_option");
    problem(server.post("/batch?size=6&variant=windoku", SIX), 422, "bad_rule");
}

#[test]
fn each_record_may_have_its_own_size() {
    let records = [
        json!({"size": 6, "board": SIX, "solution": SIX_SOLVED}),
        json!({"board": PUZZLE, "solution": SOLUTION}),
        json!({"size": 4, "variant": "diagonal", "board": DIAGONAL, "solution": DIAGONAL_SOLVED}),
        json!({"size": 4, "rules": cage(3)}),
    ];
    let (rows, summary) = batch(&[], &records.map(|record| format!("{record}\n")).concat());
    assert_eq!(column(&rows, "status"), ["unique", "unique", "unique", "multiple"]);
    assert_eq!(summary["correct"], 3);
}

#[test]
fn a_record_is_read_in_its_own_symbols() {
    let write = |board: &str, symbols: &str| -> String {
        let symbol = |cell: char| symbols.chars().nth(cell.to_digit(10)? as usize - 1);
        board.chars().map(|cell| symbol(cell).unwrap_or('.')).collect()
    };
    for symbols in ["012345678", "987654321"] {
        let (board, solution) = (write(PUZZLE, symbols), write(SOLUTION, symbols));
        let record =
            json!({"board": board, "solution": solution, "symbols": symbols, "rules": cage(8)});
        let line = format!("{board},{solution},{symbols}\n");
        for file in [
            format!("{record}\n").repeat(5),
            format!("puzzle,solution,symbols\n{}", line.repeat(5)),
        ] {
            let (rows, summary) = batch(&[], &file);
            assert_eq!(column(&rows, "solution"), [&solution; 5], "{file}");
            assert_eq!((&summary["unique"], &summary["correct"]), (&json!(5), &json!(5)), "{file}");
        }
    }
    let stray = json!({"board": PUZZLE, "symbols": "012345678"});
    assert_eq!(batch(&[], &format!("{stray}\n")).0[0]["error"]["code"], "bad_character");
}

#[test]
fn killers_and_marks_go_one_to_a_line_and_our_answers_keep_their_rules() {
    // Each cell is a cage of its own.
    let cages = SOLUTION
        .bytes()
        .zip(0..)
        .map(|(digit, at)| format!("{}:", u32::from(digit - b'0') * 256 + at));
    let killer = format!("3x3::k:{}", cages.collect::<String>());
    let place =
        |digit: char| ('1'..='9').map(move |it| if it == digit || it == '9' { it } else { '.' });
    let marks: String = SOLUTION.chars().flat_map(place).collect();
    for file in
        [format!("{killer}\n{marks}\n"), format!("{marks},{SOLUTION}\n{killer},{SOLUTION}\n")]
    {
        let (rows, _) = batch(&[], &file);
        assert_eq!(column(&rows, "solution"), [SOLUTION; 2], "{file}");
        for format in ["csv", "ndjson"] {
            let answer = run(&["batch", "-", "--format", format], file.as_bytes()).out;
            let (again, summary) = batch(&[], &answer);
            assert_eq!(
                (column(&again, "status"), &summary["correct"]),
                (vec!["unique"; 2], &json!(2))
            );
        }
    }
}

#[test]
fn new_puzzles_come_back_as_a_file() {
    for variant in ["jigsaw", "killer", "diagonal"] {
        for form in [&[][..], &["--json"]] {
            let order =
                ["generate", "--size", "6", "--count", "3", "--seed", "1", "--variant", variant];
            let (_, summary) = batch(&[], &run(&[&order, form].concat(), b"").out);
            assert_eq!(
                (&summary["unique"], &summary["correct"]),
                (&json!(3), &json!(3)),
                "{summary}"
            );
        }
    }
}

#[test]
fn rows_are_graded_levelled_and_compared_and_what_is_left_out_is_said() {
    let near = DIAGONAL_SOLVED.replacen('4', "1", 1);
    let file = format!(
        "puzzle,variant,guess\n{DIAGONAL},diagonal,So the answer is {DIAGONAL_SOLVED}.\n\
         {DIAGONAL},diagonal,{near}\n{DIAGONAL},,\n"
    );
    let flags = ["--rate", "--canonical", "--duplicates", "exact", "--prediction-column", "guess"];
    let (rows, summary) = batch(&flags, &file);
    assert_eq!(column(&rows, "grade"), ["correct", "wrong", "wrong"]);
    assert_eq!((rows[1]["cell_accuracy"].as_f64().unwrap() * 13.0).round(), 12.0);
    assert_eq!(column(&rows, "level"), ["easy", "easy", "-"]);
    let copies: Vec<_> = rows.iter().map(|row| row["duplicate_of"].as_u64()).collect();
    assert_eq!(copies, [None, Some(1), None]);
    assert!(rows.iter().all(|row| row["rating"].is_null() && row["canonical"].is_null()));
    assert_eq!(warning_codes(&summary), ["classic_only"; 2]);
}

/// A public file's answer, with the work limit out of the way.
fn public_rows(name: &str) -> (Vec<Value>, String) {
    let text = std::fs::read_to_string(shared(name)).unwrap();
    (batch(&["--work-limit", "1000000000"], &text).0, text)
}

#[test]
#[ignore = "reads ../shared"]
fn every_public_puzzle_gets_its_status_and_solution() {
    let listed_links = std::fs::read_to_string(shared("variants/fpuzzles.jsonl")).unwrap();
    for name in [
        "assorted.jsonl",
        "killers.jsonl",
        "killers_hardest.jsonl",
        "fpuzzles.jsonl",
        "fpuzzles.txt",
    ] {
        let (rows, text) = public_rows(&format!("variants/{name}"));
        let listed = lines(if name == "fpuzzles.txt" { &listed_links } else { &text });
        assert_eq!(column(&rows, "status"), column(&listed, "expect"), "{name}");
        for (row, listed) in rows.iter().zip(&listed).filter(|it| it.1["expect"] == "unique") {
            assert_eq!(row["solution"], listed["solution"], "{name}, line {}", row["line"]);
        }
    }
    for name in ["jsudoku.tsv", "pencil_low_clue.txt", "pencil_hard.txt"] {
        let (rows, text) = public_rows(&format!("variants/{name}"));
        let solutions: Vec<_> = text.lines().map(|line| &line[line.len() - 81..]).collect();
        assert_eq!(column(&rows, "solution"), solutions, "{name}");
        assert!(rows.iter().all(|row| row["status"] == "unique" && row["check"] == "correct"));
    }
    for (name, size) in [("open16.txt", "16"), ("open25.txt", "25")] {
        let (rows, text) = public_rows(&format!("variants/{name}"));
        assert_eq!(column(&rows, "puzzle"), text.lines().collect::<Vec<_>>(), "{name}");
        for (puzzle, solution) in text.lines().zip(column(&rows, "solution")) {
            assert!(
                puzzle.chars().zip(solution.chars()).all(|(clue, it)| clue == '.' || clue == it)
            );
            let checked = &lines(&run(&["validate", "--size", size, solution], b"").out)[0];
            assert!(checked["valid"] == true && checked["complete"] == true, "{puzzle}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_public_pencil_forms_are_one_position_alone_and_as_files() {
    let paths: Vec<_> = std::fs::read_dir(shared("reported/pencil")).unwrap().collect();
    let solution =
        "468931527751624839392578461134756298289413675675289314846192753513867942927345186";
    assert_eq!(paths.len(), 5);
    for path in paths {
        let text = std::fs::read_to_string(path.unwrap().path()).unwrap();
        assert_eq!(lines(&run(&["solve", "-"], text.as_bytes()).out)[0]["solution"], solution);
        let (rows, _) = batch(&[], &format!("{text}\n{text}"));
        assert_eq!(column(&rows, "solution"), [solution; 2], "{text}");
    }
}
