use serde_json::json;

use crate::helper::*;

const LINE_SINGLE: &str =
    "48973215657619832432154697869..57.3171..63..5253..16.7867319542135..4769942675813";
const NEEDS_GUESS: &str =
    "........7..4.2.6..8.....31......29...4..9..3...95.6....1......8..6.5.2..7......6.";

#[test]
fn a_hint_explains_the_next_digit() {
    let row: Vec<_> = (1..=9).map(|col| json!({"row": 6, "col": col})).collect();
    let mut hint = Server::start().ask("/hint", &json!({"board": LINE_SINGLE}));
    let marks = hint.as_object_mut().unwrap().remove("candidates").unwrap();
    assert_eq!(marks.as_array().unwrap()[45..54], ["2", "5", "3", "4", "8", "1", "6", "89", "7"]);
    assert_eq!(
        hint,
        json!({"status": "unique", "steps": [{
            "technique": "hidden_single",
            "rating": 1.5,
            "explanation": "In row 6, 4 can only go in column 4.",
            "cells": row,
            "placements": [{"row": 6, "col": 4, "digit": 4}],
            "eliminations": [],
        }]})
    );
}

#[test]
fn a_hint_goes_on_from_the_players_marks() {
    let board = ".58.2.3616273514981.386.7258...126.331.6..8.2276.381.958127693473..8.216.621.3587";
    let server = Server::start();
    let first = server.ask("/hint", &json!(board));
    let links = first["steps"][0]["links"].as_array().unwrap();
    assert_eq!(Vec::from_iter(links.iter().map(|link| &link["strong"])), [true, false, true]);
    assert_eq!(links[0]["to"], links[1]["from"]);

    let mut marks = vec![None; 81];
    for removed in first["steps"][0]["eliminations"].as_array().unwrap() {
        let [row, col, digit] = ["row", "col", "digit"].map(|name| removed[name].as_u64().unwrap());
        marks[(row * 9 + col - 10) as usize] = Some("123456789".replace(&digit.to_string(), ""));
    }
    let next = server.ask("/hint", &json!({"board": board, "givens": board, "candidates": marks}));
    assert_eq!(next["steps"].as_array().unwrap()[..], first["steps"].as_array().unwrap()[1..]);
    assert_eq!(next["candidates"], first["candidates"]);
}

#[test]
fn a_hint_points_at_wrong_digits_and_at_marks_without_the_right_one() {
    let mut marks = vec![None; 81];
    marks[3] = Some("2");
    let board = PUZZLE.replacen("53.", "531", 1);
    let question = json!({"board": board, "givens": PUZZLE, "candidates": marks});
    assert_eq!(
        Server::start().ask("/hint", &question),
        json!({"status": "unique", "mistakes": [{"row": 1, "col": 3}, {"row": 1, "col": 4}]})
    );
    let marks = json!(marks).to_string();
    let ran = run(&["hint", PUZZLE, "--givens", PUZZLE, "--candidates", &marks], b"");
    assert_eq!((ran.status, &lines(&ran.out)[0]["mistakes"]), (1, &json!([{"row": 1, "col": 4}])));
}

#[test]
fn a_game_is_rated_as_its_puzzle_and_repaired_around_its_clues() {
    let server = Server::start();
    let game = json!({"board": PUZZLE.replacen("53.", "535", 1), "givens": PUZZLE});
    assert_eq!(server.ask("/rate", &game), server.ask("/rate", &json!(PUZZLE)));
    let repairs = &server.ask("/repair", &game)["repairs"];
    let changes = repairs.as_array().unwrap().iter().map(|repair| repair["changes"].clone());
    let expected = [4, 0].map(|to| json!([{"row": 1, "col": 3, "from": 5, "to": to}]));
    assert_eq!(Vec::from_iter(changes), expected);
}

#[test]
fn a_rating_has_its_steps_only_if_asked() {
    let server = Server::start();
    assert_eq!(
        server.ask("/rate", &json!(SOLUTION.replacen('5', ".", 1))),
        json!({"status": "unique", "rating": 1.0, "level": "easy", "lower_bound": false, "techniques": {"full_house": 1}})
    );
    let rated = server.ask("/rate", &json!({"board": PUZZLE, "steps": true}));
    assert_eq!((&rated["rating"], rated["steps"].as_array().unwrap().len()), (&json!(1.2), 51));
    assert_eq!(rated, server.ask("/rate?steps=true", &json!(PUZZLE)));
    problem(server.post("/rate?steps=all", PUZZLE), 400, "bad_option");
}

#[test]
fn trial_and_error_is_named_and_marks_the_rating() {
    let server = Server::start();
    assert_eq!(
        server.ask("/hint", &json!(NEEDS_GUESS))["steps"][0]["technique"],
        "trial_and_error"
    );
    let rated = server.ask("/rate", &json!(NEEDS_GUESS));
    assert_eq!((&rated["level"], &rated["lower_bound"]), (&json!("diabolical"), &json!(true)));
}

#[test]
fn a_board_without_one_solution_gets_its_status_alone() {
    let server = Server::with(&[("work_limit", "5")]);
    for (board, status) in [
        (TWO_SOLUTIONS, "multiple"),
        (UNSOLVABLE, "unsolvable"),
        (INVALID, "invalid"),
        (SLOW, "undecided"),
    ] {
        for path in ["/hint", "/rate?steps=true"] {
            assert_eq!(server.ask(path, &json!(board)), json!({"status": status}));
        }
    }
}

#[test]
fn the_commands_print_the_routes_json() {
    let server = Server::start();
    for (arguments, path, status) in [
        (&["hint", PUZZLE][..], "/hint", 0),
        (&["hint", INVALID], "/hint", 1),
        (&["rate", PUZZLE, "--steps"], "/rate?steps=true", 0),
        (&["rate", TWO_SOLUTIONS], "/rate", 1),
        (&["repair", PUZZLE], "/repair", 0),
        (&["repair", UNSOLVABLE], "/repair", 1),
    ] {
        let ran = run(arguments, b"");
        assert_eq!((ran.status, ran.out), (status, ok(server.post(path, arguments[1])) + "\n"));
    }
}

#[test]
fn a_draft_gets_the_steps_that_hold_in_all_its_solutions() {
    let server = Server::start();
    let (givens, open) = ("1234341.2.......", json!({"status": "multiple"}));
    assert_eq!(server.ask("/hint", &json!({"size": 4, "board": givens})), open);
    let draft = |board| json!({"size": 4, "board": board, "givens": givens, "draft": true});
    let hint = server.ask("/hint", &draft(givens));
    assert_eq!(hint["steps"][0]["placements"], json!([{"row": 2, "col": 4, "digit": 2}]));
    let rated = server.ask("/rate", &draft(givens));
    assert_eq!((&rated["status"], &rated["lower_bound"]), (&open["status"], &json!(false)));
    let analysis = server.ask("/analyze", &json!({"size": 4, "board": givens}));
    assert_eq!(rated["candidates"], analysis["true_candidates"]);

    assert_eq!(server.ask("/hint", &draft("123434122.4.4.2."))["steps"], json!([]));
    assert_eq!(
        server.ask("/hint", &draft(".234341.2......."))["mistakes"],
        json!([{"row": 1, "col": 1}])
    );
    assert_eq!(server.ask("/hint", &draft("1234341.21.....3")), json!({"status": "unsolvable"}));
    assert_eq!(run(&["hint", "--size", "4", "--draft", givens], b"").status, 0);
    let rated = run(&["rate", "--draft", "--json", &".".repeat(81)], b"");
    assert_eq!((rated.status, &lines(&rated.out)[0]["techniques"]), (0, &json!({})));
}
