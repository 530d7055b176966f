//! Puzzles that state rules which are not applied.

use serde_json::{Value, json};

use crate::helper::*;
use crate::variant_files::{batch, column, quoted, warning_codes};
use crate::variants::{DIAGONAL, DIAGONAL_SOLVED};

const PROSE: &str = "Fill the grid so that no digit repeats.";

/// A classic board with several solutions.
fn open_board() -> String {
    PUZZLE.replace(['5', '3'], ".")
}

/// `board` beside each kind of rule that is not applied, after the name that it is refused by.
fn with_unknown_rules(board: &str) -> [(&'static str, Value); 4] {
    let cell = |symbol: char| json!({"value": symbol.to_digit(10), "given": true});
    let cells: Vec<_> = board.chars().map(cell).collect();
    let grid: Vec<_> = cells.chunks(9).collect();
    [
        ("constraints", json!({"board": board, "constraints": [{"kind": "lockout"}]})),
        ("thermo", json!({"board": board, "variant": "thermo"})),
        (
            "cages",
            json!({"board": board, "cages": [{"cells": [[0, 0], [0, 1]], "target": 15, "op": "*"}]}),
        ),
        ("circle", json!({"size": 9, "grid": grid, "circle": [{"cells": ["R1C1"]}]})),
    ]
}

#[test]
fn a_verdict_that_needs_a_missing_rule_is_refused_on_every_route() {
    let server = Server::start();
    for (name, puzzle) in with_unknown_rules(&open_board()) {
        for route in ["/solve", "/solve?count_limit=5", "/hint", "/rate", "/analyze", "/repair"] {
            let detail = problem(server.post(route, puzzle.to_string()), 422, "bad_rule");
            assert!(detail.contains(name), "{detail}");
            let mut ignoring = puzzle.clone();
            ignoring["ignore_unknown_rules"] = true.into();
            let answer = server.ask(route, &ignoring);
            assert_eq!(answer["status"], "multiple");
            assert_eq!(answer["warnings"][0]["code"], "not_applied");
        }
        assert_eq!(server.ask("/solve?ignore_unknown_rules=true", &puzzle)["status"], "multiple");

        let read = server.ask("/validate", &puzzle);
        assert_eq!((&read["valid"], warning_codes(&read)), (&json!(true), vec!["not_applied"]));
        problem(server.post("/solve", read["puzzle"].to_string()), 422, "bad_rule");
        let picture = ok(server.post("/render?solution=true", puzzle.to_string()));
        assert!(picture.contains("not applied") && !picture.contains("several"), "{picture}");

        let ran = run(&["solve", &puzzle.to_string()], b"");
        assert!(ran.out.is_empty() && ran.error.contains(name), "{}", ran.error);
        let ran = run(&["solve", "--ignore-unknown-rules", &puzzle.to_string()], b"");
        assert_eq!(lines(&ran.out)[0]["status"], "multiple");
    }
    // A jigsaw's clues may clash in boxes that it does not have.
    let jigsaw = json!({"size": 4, "board": "1....1..........", "variant": "jigsaw"});
    problem(server.post("/solve", jigsaw.to_string()), 422, "bad_rule");
    problem(server.post("/solve?variant=diagonl", PUZZLE), 400, "bad_option");
}

#[test]
fn a_puzzle_that_is_unique_without_the_rule_is_answered_with_a_warning() {
    let server = Server::start();
    for (name, puzzle) in with_unknown_rules(PUZZLE) {
        let answer = server.ask("/solve", &puzzle);
        assert_eq!(
            (&answer["solution"], warning_codes(&answer)),
            (&json!(SOLUTION), vec!["not_applied"])
        );
        assert!(answer["warnings"][0]["detail"].as_str().unwrap().contains(name));
    }
}

#[test]
fn in_a_file_only_the_rows_that_need_the_rule_are_errors() {
    let open = open_board();
    for ((name, unique), (_, multiple)) in
        with_unknown_rules(PUZZLE).into_iter().zip(with_unknown_rules(&open))
    {
        let file = format!("{unique}\n{multiple}\n{}\n", json!({"board": open})).repeat(2);
        let (rows, summary) = batch(&["--rate"], &file);
        assert_eq!(column(&rows, "status"), ["unique", "error", "multiple"].repeat(2), "{name}");
        assert_eq!(column(&rows, "level"), ["easy", "-", "-"].repeat(2));
        assert_eq!((&rows[1]["error"]["code"], &summary["error"]), (&json!("bad_rule"), &json!(2)));
        assert!(rows[1]["error"]["detail"].as_str().unwrap().contains(name));
        let (rows, summary) = batch(&["--ignore-unknown-rules"], &file);
        assert_eq!(column(&rows, "status"), ["unique", "multiple", "multiple"].repeat(2));
        assert_eq!(warning_codes(&summary), ["not_applied"]);
    }
    let table = format!("puzzle,variant\n{}{open},Classic\n", format!("{open},killer\n").repeat(4));
    assert_eq!(
        column(&batch(&[], &table).0, "status"),
        ["error", "error", "error", "error", "multiple"]
    );
    let answer = lines(&ok(Server::start().post("/batch?ignore_unknown_rules=true", table)));
    assert_eq!(answer[5]["summary"]["multiple"], 5);
}

#[test]
fn prose_never_refuses_and_warns_only_if_the_puzzle_is_not_unique() {
    let server = Server::start();
    for (board, status, warnings) in
        [(PUZZLE, "unique", &[][..]), (&open_board(), "multiple", &["not_applied"])]
    {
        for name in ["rules", "ruleset", "constraints", "regions"] {
            let value = if name == "regions" { "Europe and North America" } else { PROSE };
            let (rows, summary) =
                batch(&[], &format!("{}\n", json!({"board": board, name: value})));
            assert_eq!(column(&rows, "status"), [status], "{name}");
            assert_eq!(warning_codes(&summary), warnings, "{name}");
        }
        for route in ["/solve", "/validate"] {
            let answer = server.ask(route, &json!({"board": board, "constraints": [PROSE]}));
            assert_eq!(warning_codes(&answer), warnings, "{route}");
        }
    }
}

#[test]
fn cages_are_applied_where_their_numbering_is_beyond_doubt() {
    let server = Server::start();
    let record = |first: Value, last: Value| {
        let cages = json!([{"cells": first, "sum": 7}, {"cells": last, "sum": 5, "id": 2}]);
        json!({"size": 4, "board": DIAGONAL, "variant": "killer", "cages": cages})
    };
    let expected = json!([
        {"type": "cage", "cells": ["r1c1", "r2c1"], "value": 7},
        {"type": "cage", "cells": ["r4c3", "r4c4"], "value": 5},
    ]);
    let by_rules = server.ask("/solve", &json!({"size": 4, "board": DIAGONAL, "rules": expected}));
    for puzzle in [
        record(json!([[0, 0], [1, 0]]), json!([[3, 2], [3, 3]])),
        record(json!([[1, 1], [2, 1]]), json!([[4, 3], [4, 4]])),
        record(json!([0, 4]), json!([14, 15])),
        record(json!([1, 5]), json!([15, 16])),
        record(json!(["r1c1", "R2C1"]), json!(["r4c3", "r4c4"])),
        record(json!([{"row": 0, "col": 0}, {"row": 1, "col": 0}]), json!([[3, 2], [3, 3]])),
    ] {
        assert_eq!(server.ask("/validate", &puzzle)["puzzle"]["rules"], expected);
        assert_eq!(server.ask("/solve", &puzzle), by_rules);
        let table = format!("puzzle,size,cages\n{DIAGONAL},4,{}\n", quoted(&puzzle["cages"]));
        for file in [format!("{puzzle}\n"), table] {
            let (rows, summary) = batch(&[], &file);
            assert_eq!(
                (&rows[0]["status"], &rows[0]["solution"]),
                (&by_rules["status"], &by_rules["solution"])
            );
            assert!(summary["warnings"].is_null(), "{summary}");
        }
    }
    let mut checked = record(json!([0, 1]), json!([14, 15]));
    checked["board"] = DIAGONAL_SOLVED.into();
    assert_eq!(server.ask("/solve", &checked)["status"], "invalid");

    let unclear = record(json!([[1, 1], [2, 1]]), json!([[3, 2], [3, 3]]));
    let detail = problem(server.post("/solve", unclear.to_string()), 422, "bad_rule");
    assert!(detail.contains("from 0 or 1"), "{detail}");
}
