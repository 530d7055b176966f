//! What f-puzzles' members mean, beyond the plain form of each.

use serde_json::{Value, json};

use crate::model::{Grid, ReadError, Status, Sudoku};
use crate::{Terms, count, solve, validate};

/// A puzzle whose clues are `board`, where `A` is 10.
fn try_read(board: &str, members: Value) -> Result<Sudoku, ReadError> {
    let size = board.len().isqrt();
    let cell = |symbol: char| json!({"value": symbol.to_digit(36), "given": true});
    let cells: Vec<_> = board.chars().map(cell).collect();
    let mut puzzle = json!({"size": size, "grid": cells.chunks(size).collect::<Vec<_>>()});
    puzzle.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    Terms::new().read(&puzzle.to_string())
}

fn blank(members: Value) -> Sudoku {
    try_read(&".".repeat(16), members).unwrap()
}

fn rules(members: Value) -> Value {
    json!(blank(members).rulebook().rules())
}

fn unapplied(members: Value) -> Vec<String> {
    blank(members).unapplied().map_or_else(Vec::new, |it| it.binding_rules().into())
}

fn name(cell: usize) -> String {
    format!("R{}C{}", cell / 4 + 1, cell % 4 + 1)
}

/// All 288 grids of size 4.
fn grids() -> Vec<Grid> {
    crate::Solver::new().solutions(blank(json!({})), 1000).solutions.unwrap()
}

#[test]
fn a_negative_bars_every_value_that_some_dot_has() {
    let dot = |value: Value| json!({"cells": ["R1C1", "R1C2"], "value": value});
    for (kind, dots, barred) in [
        ("ratio", json!([]), json!([{"type": "no_ratio"}])),
        ("ratio", json!([dot(json!("3"))]), json!([{"type": "no_ratio", "value": 3}])),
        (
            "ratio",
            json!([dot(json!("3")), dot(Value::Null)]),
            json!([{"type": "no_ratio"}, {"type": "no_ratio", "value": 3}]),
        ),
        ("difference", json!([]), json!([{"type": "non_consecutive"}])),
        ("difference", json!([dot(json!(2))]), json!([{"type": "non_consecutive", "value": 2}])),
    ] {
        let mut found = rules(json!({kind: dots, "negative": [kind]}));
        found.as_array_mut().unwrap().retain(|rule| rule["type"] != kind);
        assert_eq!(found, barred);
        let again = Terms::new().read(&json!({"size": 4, "rules": found}).to_string()).unwrap();
        assert_eq!(json!(again)["rules"], barred);
    }

    let edges: Vec<_> = (0..16)
        .flat_map(|cell| {
            [(cell % 4 < 3).then_some(1), (cell < 12).then_some(4)]
                .map(|it| Some((cell, cell + it?)))
        })
        .flatten()
        .collect();
    // Dots of 3 on just the edges where some grid has that ratio, and no word of 2.
    let triples = |grid: &Grid| -> Vec<_> {
        edges.iter().filter(|&&(a, b)| grid.digits()[a] * grid.digits()[b] == 3).collect()
    };
    let grids = grids();
    let dotted =
        grids.iter().map(triples).filter(|it| !it.is_empty()).min_by_key(Vec::len).unwrap();
    let dots: Vec<_> =
        dotted.iter().map(|&&(a, b)| json!({"cells": [name(a), name(b)], "value": "3"})).collect();
    let expected = grids.iter().filter(|grid| triples(grid) == dotted).count() as u64;
    assert_eq!(count(blank(json!({"ratio": dots, "negative": ["ratio"]})), 1000).found, expected);
}

#[test]
fn a_bulb_spells_its_digits_one_after_another() {
    let pill = |length: usize| {
        let line: Vec<_> = (1..=length + 1).map(|at| format!("R{at}C{}", at + 1)).collect();
        json!({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [line]}]})
    };
    // The line is r2c3, r3c4 and r4c5.
    let board = |bulb: &str, line: [char; 3]| {
        let mut cells: Vec<_> = format!("{bulb:.<144}").chars().collect();
        [cells[14], cells[27], cells[40]] = line;
        try_read(&String::from_iter(cells), pill(3)).unwrap()
    };
    assert_eq!(solve(board("1C", ['.'; 3])).status, Status::Unsolvable);
    assert_eq!(solve(board("C1", ['.'; 3])).status, Status::Unsolvable);
    assert_eq!(solve(board("21", ['6', '7', '8'])).status, Status::Multiple);
    let detail = validate(board("1C", ['5', '8', '9'])).conflicts[0].detail.clone().unwrap();
    assert!(detail.contains("the sum is 22, not 112"), "{detail}");

    assert!(try_read(&".".repeat(144), pill(9)).is_ok());
    let error = try_read(&".".repeat(144), pill(10)).unwrap_err();
    assert!(error.code == "bad_rule" && error.detail.contains("at most 9 cells"), "{error}");
}

#[test]
fn what_only_changes_the_display_is_no_rule() {
    let puzzle = blank(json!({
        "fogofwar": ["R1C1"], "foglight": ["R2C2"], "negative": ["foglight"],
        "triggereffect": [{"trigger": {"type": "cellvalue", "cell": "r1c1"}}],
        "metadata": {"source": "A test"},
        "killercage": [{"cells": ["R1C1", "R3C3"], "value": "FOGLIGHT"}],
    }));
    assert_eq!(puzzle, blank(json!({})));
    assert_eq!(unapplied(json!({"metadata": {"antiking": true}})), ["metadata.antiking"]);
}

#[test]
fn a_loop_has_its_first_cell_once() {
    let ring = ["R1C2", "R1C3", "R2C3", "R2C2", "R1C2"];
    let line = |kind: &str| json!({kind: [{"cells": ["R1C2"], "lines": [ring]}]});
    for (kind, cells) in [
        ("renban", json!(["r1c2", "r1c3", "r2c3", "r2c2"])),
        ("regionsumline", json!(["r1c3", "r2c3", "r2c2", "r1c2"])),
        ("arrow", json!(["r1c3", "r2c3", "r2c2"])),
        ("whispers", json!(["r1c2", "r1c3", "r2c3", "r2c2", "r1c2"])),
    ] {
        assert_eq!(rules(line(kind))[0]["cells"], cells, "{kind}");
    }
    let has_equal_sums =
        |it: &&Grid| it.digits()[1] + it.digits()[5] == it.digits()[2] + it.digits()[6];
    let expected = grids().iter().filter(has_equal_sums).count() as u64;
    assert!(expected > 0);
    assert_eq!(count(blank(line("regionsumline")), 1000).found, expected);
    for kind in ["thermometer", "slowthermometer", "betweenline"] {
        assert_eq!(
            (rules(line(kind)), unapplied(line(kind))),
            (json!([]), vec![format!("{kind}: loop")])
        );
    }
}

#[test]
fn a_total_in_text_is_no_total() {
    let cage = |value| json!({"killercage": [{"cells": ["R1C1", "R3C2"], "value": value}]});
    for (value, left_out) in [("?", &[][..]), ("<7", &["killercage: <7"])] {
        assert_eq!(rules(cage(value)), json!([{"type": "cage", "cells": ["r1c1", "r3c2"]}]));
        assert_eq!(unapplied(cage(value)), left_out);
    }
    assert_eq!(blank(json!({"sandwichsum": [{"cell": "R0C1", "value": "?"}]})), blank(json!({})));
}

#[test]
fn a_little_killer_follows_its_direction() {
    let clue = |cell, direction| json!({"littlekillersum": [{"cell": cell, "direction": direction, "value": "5"}]});
    for (cell, direction, cells) in [
        ("R0C2", "DR", ["r1c3", "r2c4"]),
        ("R0C3", "DL", ["r1c2", "r2c1"]),
        ("R5C2", "UR", ["r4c3", "r3c4"]),
        ("R3C5", "UL", ["r2c4", "r1c3"]),
    ] {
        assert_eq!(
            rules(clue(cell, direction)),
            json!([{"type": "sum", "cells": cells, "value": 5}])
        );
    }
    assert_eq!(try_read(&".".repeat(16), clue("R0C2", "UR")).unwrap_err().code, "bad_rule");
}

#[test]
fn disjoint_groups_go_by_the_order_of_a_jigsaws_regions() {
    // The first cells of the regions are r1c1, r1c4, r3c1 and r3c2.
    let cells: Vec<_> =
        "0001011123332223".chars().map(|it| json!({"region": it.to_digit(4)})).collect();
    let grid: Vec<_> = cells.chunks(4).collect();
    let groups = [[0, 3, 8, 9], [1, 5, 12, 10], [2, 6, 13, 11], [4, 7, 14, 15]];
    let spelled_out = groups.map(|group| json!({"cells": group.map(name)}));
    let [stated, spelled_out] = [
        blank(json!({"grid": grid, "disjointgroups": true})),
        blank(json!({"grid": grid, "extraregion": spelled_out})),
    ];
    let cells = |puzzle: &Sudoku| -> Vec<_> {
        puzzle.rulebook().groups().into_iter().map(|group| group.cells).collect()
    };
    assert_eq!(cells(&stated), cells(&spelled_out));
    for (board, is_valid) in [("...1.....1......", false), ("...1......1.....", true)] {
        let digits: Vec<_> = board.bytes().map(|it| it.saturating_sub(b'0')).collect();
        assert_eq!(stated.rulebook().allows(&digits), is_valid);
    }
}

#[test]
fn a_drawing_counts_unless_it_pictures_an_applied_rule() {
    let (on, off) = (json!([["R1C1", "R1C2"]]), json!([["R4C1", "R4C2"]]));
    for (drawing, is_missing) in [
        (json!({"lines": on, "fromConstraint": "Renban"}), false),
        (json!({"lines": on, "isNewConstraint": true}), false),
        (json!({"lines": on}), false),
        (json!({"lines": off}), true),
        (json!({"lines": off, "fromConstraint": "Lockout"}), true),
        (json!({"lines": off, "isNewConstraint": true}), true),
    ] {
        let found = unapplied(json!({"renban": [{"lines": on}], "line": [drawing]}));
        assert_eq!(found, ["line"][..usize::from(is_missing)], "{drawing}");
    }
    assert_eq!(unapplied(json!({"circle": [{"cells": ["R1C1"]}]})), ["circle"]);
}
