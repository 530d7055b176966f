//! The links of SudokuMaker, f-puzzles and SudokuPad, in and out.

use serde_json::{Value, json};

use crate::helper::*;
use crate::variants::{DIAGONAL, DIAGONAL_SOLVED};

fn saved_file() -> Value {
    let cell = |symbol: char| {
        symbol.to_digit(10).map_or(json!({}), |it| json!({"given": true, "value": it}))
    };
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    json!({"formatVersion": "1.5.0", "puzzle": {
        "name": "Monday", "author": "a setter", "comment": "An X.", "size": 4,
        "cells": Vec::from_iter(DIAGONAL.chars().map(cell)),
        "constraints": [{"type": 0}, boxes, {"type": 10}, {"type": 11}],
    }})
}

fn words(read: &Value) -> [&Value; 3] {
    ["title", "author", "ruleset"].map(|name| &read[name])
}

#[test]
fn a_saved_file_goes_wherever_a_board_does() {
    let (server, file) = (Server::start(), saved_file());
    for asked in [&file, &json!({"board": file})] {
        assert_eq!(server.ask("/solve", asked)["solution"], DIAGONAL_SOLVED);
        assert_eq!(words(&server.ask("/validate", asked)), ["Monday", "a setter", "An X."]);
    }
    for text in [
        format!("{file:#}"),
        format!("{file}\n{file}\n"),
        json!([{"id": 1, "puzzle": file}]).to_string(),
    ] {
        let ran = run(&["batch", "-"], text.as_bytes());
        let row = &lines(&ran.out)[0];
        assert_eq!((ran.status, &row["solution"]), (0, &json!(DIAGONAL_SOLVED)), "{text}");
        assert_eq!(row["fields"]["title"], "Monday");
    }
}

#[test]
fn shared_links_come_back_with_their_words() {
    let server = Server::start();
    let links = server.ask("/share?title=Tuesday", &saved_file());
    assert_eq!((&links["status"], &links["warnings"]), (&json!("unique"), &Value::Null));
    for link in [&links["sudokupad"], &links["fpuzzles"]] {
        assert_eq!(server.ask("/solve", link)["solution"], DIAGONAL_SOLVED);
        assert_eq!(words(&server.ask("/validate", link))[..2], ["Tuesday", "a setter"]);
    }
    let ran = run(&["share", "-", "--title", "Tuesday"], saved_file().to_string().as_bytes());
    assert_eq!((ran.status, &lines(&ran.out)[0]), (0, &links));
    assert_eq!(run(&["share", "--size", "4"], b"").status, 1);
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(shared(&format!("variants/{name}"))).unwrap()
}

/// The status and any only solution, with drawings left aside. `None` for a refusal.
fn verdict(link: &str) -> Option<(String, Value)> {
    let flags = ["solve", "-", "--ignore-unknown-rules", "--work-limit", "1000000000"];
    let answer = lines(&run(&flags, link.as_bytes()).out).pop()?;
    let status = answer["status"].as_str().unwrap().replace("invalid", "unsolvable");
    let solution = if status == "unique" { answer["solution"].clone() } else { Value::Null };
    Some((status, solution))
}

fn expected(row: &Value) -> Option<(String, Value)> {
    let status = row["expect"].as_str().unwrap().replace("invalid", "unsolvable");
    let solution = if status == "unique" { row["solution"].clone() } else { Value::Null };
    (status != "refuse").then_some((status, solution))
}

#[test]
#[ignore = "reads ../shared"]
fn every_public_link_gives_what_is_expected_and_again_when_shared() {
    let mut rows = lines(&text_of("sudokumaker.jsonl"));
    for (mut row, link) in
        lines(&text_of("fpuzzles.jsonl")).into_iter().zip(text_of("fpuzzles.txt").lines())
    {
        row["link"] = link.into();
        rows.push(row);
    }
    assert_eq!(rows.len(), 104 + 40);
    for (number, row) in (1..).zip(&rows) {
        let link = row["link"].as_str().unwrap();
        assert_eq!(verdict(link), expected(row), "link {number}");
        if expected(row).is_some() {
            let shared = &lines(&run(&["share", "-"], link.as_bytes()).out)[0]["sudokupad"];
            assert_eq!(verdict(shared.as_str().unwrap()), expected(row), "link {number}, shared");
        }
    }
}
