//! Other sizes, pencil marks and further rules, one puzzle at a time.

use serde_json::{Value, json};

use crate::helper::*;

pub const SIX: &str = "...5..4...16...6......2..1....356...";
pub const SIX_SOLVED: &str = "621534435216142653563421214365356142";
/// Has one solution with both diagonals, and several without.
pub const DIAGONAL: &str = "...3.2.........1";
pub const DIAGONAL_SOLVED: &str = "4123321414322341";

#[test]
fn another_size_is_solved_only_when_asked_for() {
    let server = Server::start();
    let detail = problem(server.post("/solve", SIX), 422, "wrong_length");
    assert!(detail.contains("for a 6×6 board, add size=6"), "{detail}");
    for path in ["/solve?size=6", "/solve?size=auto"] {
        let answer = server.ask(path, &json!(SIX));
        assert_eq!(
            (&answer["status"], &answer["solution"]),
            (&json!("unique"), &json!(SIX_SOLVED))
        );
        assert_eq!(answer["solution_grid"][5], json!([3, 5, 6, 1, 4, 2]));
    }
    problem(server.post("/solve?size=26", SIX), 400, "bad_option");
    problem(server.post("/repair?size=6", SIX), 422, "classic_only");
}

#[test]
fn solutions_are_counted_under_the_rules() {
    let server = Server::start();
    for (terms, count) in [
        (json!({"size": 4}), 288),
        (json!({"size": 4, "variant": "diagonal"}), 48),
        (json!({"size": 4, "regions": "none"}), 576),
        (json!({"size": 4, "rules": [{"type": "odd", "cells": ["r1c1"]}]}), 144),
        (json!({"size": 4, "candidates": ([&["12"][..], &["1234"; 15]].concat())}), 144),
    ] {
        let answer = server.ask("/solve?count_limit=1000", &terms);
        assert_eq!((&answer["count"], &answer["count_exact"]), (&json!(count), &json!(true)));
    }
}

#[test]
fn answers_are_in_the_callers_symbols() {
    let lettered =
        |board: &str| board.replace('1', "w").replace('2', "o").replace('3', "r").replace('4', "d");
    let asked =
        json!({"size": 4, "symbols": "word", "variant": "diagonal", "board": lettered(DIAGONAL)});
    let answer = Server::start().ask("/solve", &asked);
    assert_eq!(answer["solution"], lettered(DIAGONAL_SOLVED));
    assert_eq!(answer["solution_grid"][0], json!([4, 1, 2, 3]));
}

#[test]
fn broken_rules_and_marks_are_conflicts() {
    let server = Server::start();
    let cage = json!({"type": "cage", "cells": ["r1c1", "r1c2"], "value": 3});
    let mut marks = vec![Value::Null; 16];
    marks[15] = json!([2, 3]);
    let rules = json!([{"type": "diagonal"}, cage]);
    let asked = json!({"size": 4, "board": DIAGONAL_SOLVED, "rules": rules, "candidates": marks});
    let answer = server.ask("/validate", &asked);
    let place = |it: &Value| (it["unit"].clone(), it["index"].clone(), it["cells"][0].clone());
    let found: Vec<_> = answer["conflicts"].as_array().unwrap().iter().map(place).collect();
    let expected =
        json!([["rule", 2, {"row": 1, "col": 1}], ["candidates", 16, {"row": 4, "col": 4}]]);
    assert_eq!((json!(found), &answer["valid"]), (expected, &json!(false)));
    let solved = server.ask("/solve", &asked);
    assert_eq!(
        (&solved["status"], &solved["conflicts"]),
        (&json!("invalid"), &answer["conflicts"])
    );

    let asked = json!({"size": 4, "rules": [cage, {"type": "cage", "cells": ["r5c1"]}]});
    assert!(problem(server.post("/solve", asked.to_string()), 422, "bad_rule").contains("rule 2"));
}

#[test]
fn fpuzzles_json_is_a_whole_request_and_comes_back_in_our_form() {
    let server = Server::start();
    let cell = |symbol: char| json!({"value": symbol.to_digit(10), "given": true});
    let cells: Vec<_> = DIAGONAL.chars().map(cell).collect();
    let theirs = json!({"size": 4, "grid": cells.chunks(4).collect::<Vec<_>>(), "ruleset": "An X.",
        "diagonal+": true, "diagonal-": true});
    let read = server.ask("/validate?size=auto", &theirs);
    assert!(read["warnings"].is_null(), "{read}");
    assert_eq!(read["puzzle"]["rules"][0], json!({"type": "diagonal", "which": "anti"}));
    for puzzle in [&theirs, &read["puzzle"]] {
        assert_eq!(server.ask("/solve", puzzle)["solution"], DIAGONAL_SOLVED);
    }
    assert_eq!(
        server.ask("/validate?size=auto", &json!(PUZZLE)),
        server.ask("/validate", &json!(PUZZLE))
    );
}

#[test]
fn hints_carry_a_game_and_find_its_mistakes() {
    let server = Server::start();
    let mut game = json!({"size": 4, "variant": "diagonal", "givens": DIAGONAL, "board": DIAGONAL});
    let mut board = DIAGONAL.as_bytes().to_vec();
    while board.contains(&b'.') {
        let hint = server.ask("/hint", &game);
        let placed = &hint["steps"].as_array().unwrap().last().unwrap()["placements"][0];
        let [row, col, digit] =
            ["row", "col", "digit"].map(|it| placed[it].as_u64().unwrap() as u8);
        board[usize::from(row * 4 + col - 5)] = b'0' + digit;
        game["board"] = str::from_utf8(&board).unwrap().into();
        game["candidates"] = hint["candidates"].clone();
    }
    assert_eq!(game["board"], DIAGONAL_SOLVED);

    game["board"] = DIAGONAL.replacen('.', "1", 1).into();
    game["candidates"][1] = json!("24");
    let mistakes = json!([{"row": 1, "col": 1}, {"row": 1, "col": 2}]);
    assert_eq!(server.ask("/hint", &game)["mistakes"], mistakes);
    assert_eq!(server.ask("/validate", &game)["mistakes"], json!([mistakes[0]]));
}

#[test]
fn new_puzzles_are_unique_and_of_their_level() {
    let server = Server::start();
    for (size, variant, level) in [
        (4, None, "easy"),
        (6, None, "medium"),
        (6, Some("diagonal"), "hard"),
        (6, Some("jigsaw"), "hard"),
        (6, Some("killer"), "medium"),
        (8, Some("anti_king"), "easy"),
        (9, Some("windoku"), "diabolical"),
    ] {
        let order = json!({"size": size, "variant": variant, "level": level, "seed": 1});
        let made = &server.ask("/generate", &order)["puzzles"][0];
        for asked in [&made["puzzle"], &json!({"board": made["puzzle"]})] {
            let answer = server.ask("/solve", asked);
            assert_eq!(
                (&answer["status"], &answer["solution"]),
                (&json!("unique"), &made["solution"])
            );
        }
        let rated = server.ask("/rate", &made["puzzle"]);
        assert_eq!((&made["level"], &rated["level"]), (&json!(level), &json!(level)), "{order}");
        assert!(rated["rating"].is_null() && made["rating"].is_null());
        assert_eq!(rated["warnings"][0]["code"], "classic_only");
    }
    problem(server.post("/generate?size=4&level=hard", ""), 422, "cannot_generate");
    problem(server.post("/generate?size=6&variant=windoku", ""), 422, "bad_option");
}

#[test]
fn the_command_line_takes_terms_and_a_work_limit() {
    let solve = |flags: &[&str]| {
        let ran = run(&[&["solve", "--size", "4"], flags].concat(), b"");
        (ran.status, lines(&ran.out)[0]["status"].clone())
    };
    assert_eq!(solve(&[DIAGONAL]), (1, json!("multiple")));
    assert_eq!(solve(&[DIAGONAL, "--variant", "diagonal"]), (0, json!("unique")));
    assert_eq!(solve(&[DIAGONAL, "--rules", r#"[{"type": "diagonal"}]"#]), (0, json!("unique")));
    let starved =
        run(&["solve", "--size", "16", "--variant", "anti_knight", "--work-limit", "1"], b"");
    assert_eq!(lines(&starved.out)[0]["status"], "undecided");
}
