//! A setter's questions: lists of solutions, and `/analyze`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::helper::*;

fn with_blanks(grid: &str, blanks: impl Fn(usize) -> bool) -> String {
    grid.char_indices().map(|(cell, digit)| if blanks(cell) { '.' } else { digit }).collect()
}

fn with(question: &Value, name: &str, value: Value) -> Value {
    let mut question = question.clone();
    question[name] = value;
    question
}

#[test]
fn solutions_are_listed_up_to_a_number() {
    let server = Server::start();
    let list =
        |board: &str, most: u32| server.ask("/solve", &json!({"board": board, "solutions": most}));
    assert_eq!(list(PUZZLE, 5)["solutions"], json!([SOLUTION]));
    assert_eq!(list(UNSOLVABLE, 5)["solutions"], json!([]));
    let two = list(TWO_SOLUTIONS, 5);
    assert_eq!(two["solutions"], json!([two["solution"], two["other_solution"]]));
    assert_eq!((&two["count"], &two["count_exact"]), (&json!(2), &json!(true)));
    assert_eq!(list(TWO_SOLUTIONS, 1)["solutions"], json!([two["solution"]]));

    let distinct = |answer: &Value| {
        let solutions = answer["solutions"].as_array().unwrap();
        let kinds: BTreeSet<_> = solutions.iter().map(Value::to_string).collect();
        json!([solutions.len(), kinds.len(), answer["count"], answer["count_exact"]])
    };
    assert_eq!(distinct(&list(&".".repeat(81), 1000)), json!([1000, 1000, 1000, false]));
    let small = json!({"size": 4, "solutions": 1000});
    assert_eq!(distinct(&server.ask("/solve", &small)), json!([288, 288, 288, true]));
    let counted = json!({"size": 4, "solutions": 3, "count_limit": 1000});
    assert_eq!(distinct(&server.ask("/solve", &counted)), json!([3, 3, 288, true]));
    assert_eq!(server.post("/solve?solutions=1001", PUZZLE).status(), 400);
}

#[test]
fn true_candidates_are_the_digits_of_all_solutions() {
    let server = Server::start();
    let thermo = json!([{"type": "thermo", "cells": ["r1c1", "r2c2", "r3c3"]}]);
    for puzzle in [
        json!({"board": PUZZLE}),
        json!({"board": UNSOLVABLE}),
        json!({"board": with_blanks(SOLUTION, |cell| cell < 27)}),
        json!({"board": with_blanks(PUZZLE, |cell| cell < 5)}),
        json!({"size": 4, "rules": thermo}),
        json!({"size": 6, "board": format!("{:.<36}", "123456456"), "variant": "anti_king"}),
    ] {
        let listed = server.ask("/solve", &with(&puzzle, "solutions", json!(1000)));
        assert_eq!(listed["count_exact"], true, "{puzzle}");
        let solutions = listed["solutions"].as_array().unwrap();
        let digits_at = |cell: usize| -> String {
            let digits = solutions.iter().filter_map(|it| it.as_str()?.chars().nth(cell));
            digits.collect::<BTreeSet<_>>().into_iter().collect()
        };
        let cells = puzzle["size"].as_u64().unwrap_or(9).pow(2) as usize;
        let expected: Vec<_> = (0..cells).map(digits_at).collect();
        assert_eq!(server.ask("/analyze", &puzzle)["true_candidates"], json!(expected), "{puzzle}");
    }
    let empty = server.ask("/analyze", &json!({"board": ".".repeat(81)}));
    assert_eq!(empty["true_candidates"], json!(vec!["123456789"; 81]));
    assert_eq!((empty.get("minimal"), &empty["canonical"]), (None, &json!(".".repeat(81))));
}

#[test]
fn a_clue_is_redundant_if_the_puzzle_is_unique_without_it() {
    let server = Server::start();
    for (size, board) in [(9, PUZZLE), (4, "12..3.1.2..3...1")] {
        let mut board = board.to_owned();
        for is_first in [true, false] {
            let without = |board: &str, clue: usize| with_blanks(board, |cell| cell == clue);
            let can_go = |board: &str, clue: usize| {
                let question = json!({"size": size, "board": without(board, clue)});
                &board[clue..=clue] != "." && server.ask("/solve", &question)["status"] == "unique"
            };
            let clues = (0..size * size).filter(|&clue| can_go(&board, clue));
            let cells: Value =
                clues.map(|it| json!({"row": it / size + 1, "col": it % size + 1})).collect();
            let analysis = server.ask("/analyze", &json!({"size": size, "board": board}));
            assert_eq!(
                (&analysis["redundant_clues"], &analysis["minimal"]),
                (&cells, &json!(!is_first))
            );
            for clue in 0..size * size {
                if can_go(&board, clue) {
                    board = without(&board, clue);
                }
            }
        }
    }
}

#[test]
fn what_the_work_limit_leaves_open_is_left_out_with_a_warning() {
    let server = Server::with(&[("work_limit", "1000")]);
    for puzzle in [json!({"board": ".".repeat(81)}), json!({"variant": "diagonal", "size": 9})] {
        let analysis = server.ask("/analyze", &puzzle);
        assert_eq!(
            (&analysis["status"], analysis.get("true_candidates")),
            (&json!("multiple"), None)
        );
        assert_eq!(
            analysis["warnings"].as_array().unwrap().last().unwrap()["code"],
            "stopped_early"
        );
    }
}

#[test]
fn the_commands_print_the_routes_json() {
    let server = Server::start();
    let ran = run(&["analyze", PUZZLE], b"");
    assert_eq!((ran.status, ran.out), (0, ok(server.post("/analyze", PUZZLE)) + "\n"));
    let ran = run(&["solve", TWO_SOLUTIONS, "--solutions", "9"], b"");
    assert_eq!(ran.out, ok(server.post("/solve?solutions=9", TWO_SOLUTIONS)) + "\n");
}
