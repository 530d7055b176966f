//! One plan for each file, by which all that is part of a puzzle is used or refused.

use ninefold_core::Terms;
use ninefold_core::unstable::Alphabet;
use serde_json::json;

use super::sizes::{boards, text};
use super::*;
use crate::BatchOptions;

const MAP: &str =
    "111111222113333224153363224556363244556666244555766444577778999877778999888888999";

fn once(text: &str) -> Decoded {
    decode_pieces(file(text).as_bytes().chunks(50_000), &DecodeOptions::default())
}

fn in_rows(cells: &str) -> String {
    cells.as_bytes().chunks(9).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

/// How many rules each row has, and whether it lacks one. Also the most memory of one call's rows.
fn rules_of(text: &str, terms: Terms) -> (Vec<(usize, bool)>, usize) {
    let mut decoder = Decoder::new(BatchOptions { terms, ..Default::default() }.into()).unwrap();
    let (text, mut found, mut most) = (file(text), Vec::new(), 0);
    let (mut rest, mut is_done) = (text.as_bytes(), false);
    while !is_done {
        let mut rows = Rows::default();
        match rest {
            [] => is_done = decoder.finish(&mut rows).unwrap(),
            _ => rest = &rest[decoder.feed(rest, &mut rows).unwrap()..],
        }
        for (index, row) in rows.iter().enumerate() {
            let rules = row.puzzle.unwrap().view().rulebook.rules().len();
            found.push((rules, rows.unapplied(index).is_some()));
        }
        most = most.max(rows.memory());
    }
    (found, most)
}

#[test]
fn a_late_full_grid_is_a_row_unless_it_solves_the_puzzle_before() {
    let decoded = decode("P1\nP2\nP3\nP4\nS1\nP2\nS2\n").has_pairs("P1, P2, P3, P4, S1, P2 S2");
    assert!(!decoded.end.unwrap().solutions_follow);
    assert!(decode("P1\nS2\nP2\nS3\n").has_pairs("P1 S2, P2 S3").end.unwrap().solutions_follow);
}

#[test]
fn a_models_answer_never_takes_the_place_of_the_expected_one() {
    let record = |boards: [&str; 3]| json!({"question": boards[0], "expected_answer": boards[1], "model_answer": boards[2]});
    let records = [["P1", "S1", "S1"], ["P2", "S2", "S3"], ["P3", "S4", "S3"]].map(record);
    let log = json!({"score": 0.6133333333333334, "results": records});
    decode(&log.to_string()).has_pairs("P1 S1, P2 S2, P3 S4");
}

#[test]
fn a_jigsaws_map_is_applied_wherever_it_stands() {
    let letters: String = MAP.bytes().map(|digit| char::from(digit + 16)).collect();
    let puzzle = in_rows(BOARDS[0].0);
    for text in [
        format!("P1\n{MAP}\n"),
        format!("{MAP}\nP1\n"),
        format!("{puzzle}\n{}\n", in_rows(MAP)),
        format!("{puzzle}\n{}\n", in_rows(&letters)),
    ] {
        let decoded = decode(&text.repeat(3)).has_pairs("P1, P1, P1");
        assert!(decoded.rows.iter().all(|row| row.contains("+regions=111111222")), "{decoded:?}");
    }
    for map in [MAP, &letters] {
        let decoded = decode(&format!("a,b\n{map},P1\n")).has_pairs("P1").warns(&[]);
        assert_eq!(decoded.end.unwrap().regions_column.as_deref(), Some("a"));
    }
}

#[test]
fn the_boxes_are_those_that_the_boards_keep() {
    for (size, width, boxes) in [(6, 3, None), (6, 2, Some([3, 2])), (12, 6, Some([2, 6]))] {
        let [puzzle, solution] = boards(size, width).map(|it| text(&it));
        assert_eq!(once(&format!("{puzzle},{solution}\n")).end.unwrap().boxes, boxes);
    }
    // Three cells that break the 3×4 boxes and no others.
    let mut cells = [0; 144];
    for (row, column, digit) in
        [(1, 2, 1), (2, 3, 1), (1, 3, 2), (2, 2, 2), (0, 2, 3), (2, 3, 3), (0, 3, 4), (2, 1, 4)]
    {
        cells[row * 12 + column] = digit;
    }
    once(&text(&cells)).fails("ambiguous_board", "box=2x6 and box=4x3");
}

#[test]
fn numbers_may_be_padded_with_dots() {
    let [clues, _] = boards(16, 4);
    let cell = |&digit: &u8| if digit == 0 { ".. ".to_owned() } else { format!("{digit:.>2} ") };
    let rows = clues.chunks(16).map(|row| row.iter().map(cell).collect::<String>() + "\n");
    once(&rows.collect::<String>()).has(&text(&clues));
}

#[test]
fn a_list_of_clues_is_no_board() {
    let clues = BOARDS[0].0.chars().enumerate().filter(|(_, digit)| *digit != '.').take(27);
    for [start, gap, end] in [["", " ", "\n"], [" ", " ", " \n"], ["(", ", ", "), "]] {
        let clue =
            |(at, digit)| format!("{start}{}{gap}{}{gap}{digit}{end}", at / 9 + 1, at % 9 + 1);
        let decoded = once(&clues.clone().map(clue).collect::<String>()).says("list of triples");
        assert!(decoded.puzzles().iter().all(|it| *it == "!not_a_board"), "{decoded:?}");
    }
}

#[test]
fn a_rule_outside_the_records_is_applied_or_named() {
    let rules = |text: &str| rules_of(text, Terms::new()).0;
    assert_eq!(rules(r#"{"puzzles": ["P1", "P2"], "variant": "diagonal"}"#), [(1, false); 2]);
    let groups = r#"{"a": {"variant": "diagonal", "puzzles": ["P1"]}, "b": {"puzzles": ["P2"]}}"#;
    assert_eq!(rules(groups), [(1, false), (0, false)]);
    assert_eq!(rules("AntiKnight:\nKnown: P1\n"), [(0, true)]);
    assert_eq!(rules("# Killer Sudokus\nP1\nP2\n"), [(0, true); 2]);
    assert_eq!(rules("# variant = killer\nP1\n"), [(0, true)]);
    assert_eq!(rules("# Symmetry: diagonal\nP1\n"), [(0, false)]);
    assert_eq!(rules("# diagonal: false\nP1\n"), [(0, false)]);

    let records = vec![r#"{"puzzle": "P1"}"#; 1500].join(",");
    assert_eq!(
        rules(&format!(r#"{{"variant": "diagonal", "all": [{records}]}}"#)),
        [(1, false); 1500]
    );
    once(&format!(r#"{{"all": [{records}], "variant": "diagonal"}}"#)).fails("bad_rule", "after");
}

#[test]
fn one_call_makes_few_large_rulebooks() {
    let mut terms = Terms::new();
    let rules = json!(vec![json!({"type": "odd", "cells": ["r1c1"]}); 1000]);
    terms.set("rules", ninefold_core::unstable::GivenRef::Json(&rules)).unwrap();
    let record = |it: usize| json!({"puzzle": "P1", "variant": (["diagonal", "windoku"][it % 2])});
    let table = format!("puzzle,variant\n{}", "P1,diagonal\nP1,windoku\n".repeat(10));
    for text in [table, json!((0..20).map(record).collect::<Vec<_>>()).to_string()] {
        let (rules, most) = rules_of(&text, terms.clone());
        assert_eq!(rules, [(1001, false); 20]);
        assert!((30_000..300_000).contains(&most), "{most}");
    }
}

#[test]
fn columns_of_json_are_joined_at_any_size() {
    const ROWS: usize = 2000;
    let column = |cell: &dyn Fn(usize) -> String, has_keys: bool| {
        let cell = |row| if has_keys { format!("\"{row}\":{}", cell(row)) } else { cell(row) };
        let cells = (0..ROWS).map(cell).collect::<Vec<_>>().join(",");
        if has_keys { format!("{{{cells}}}") } else { format!("[{cells}]") }
    };
    for has_keys in [true, false] {
        let [ids, puzzles, solutions] = ["", "P", "S"].map(|it| {
            column(
                &|row| format!("\"{it}{}\"", if it.is_empty() { row } else { row % 4 + 1 }),
                has_keys,
            )
        });
        let joined = once(&format!(r#"{{"id":{ids},"v":2,"a":{solutions},"q":{puzzles}}}"#));
        let row = |row| format!("1 P{0} S{0} id={row}", row % 4 + 1);
        assert!(joined.warns(&[]).rows == (0..ROWS).map(row).collect::<Vec<_>>());
        let lists = once(&format!(r#"{{"easy":{puzzles},"hard":{puzzles}}}"#)).rows;
        assert!(lists.len() == 2 * ROWS && lists[ROWS].starts_with("1 P1 name=hard"));
    }
}

#[test]
fn every_form_is_read_at_every_size_alone_and_in_a_file() {
    for (size, width) in [(4, 2), (6, 3), (9, 3), (16, 4)] {
        let [mut clues, _] = boards(size, width);
        clues[size..2 * size].fill(0);
        let alphabet = if size > 9 { Alphabet::LETTERS } else { Alphabet::FROM_ONE };
        let puzzle = alphabet.text(clues.iter().copied());
        let rule = format!("+{}\n", format!("{}+", "-".repeat(2 * width + 1)).repeat(size / width));
        // What stands around the board, around a row, between cells and between boxes; and the blank.
        for (around, [start, end], cells, boxes, blank) in [
            ("@", ["", ""], "", "", "."),
            ("@", ["", ""], " ", "  ", "_"),
            ("@", ["", ""], ",", ",", ""),
            ("grid = [\n@]\n", ["  [", "],"], ", ", ", ", "."),
            (&format!("{rule}@{rule}"), ["| ", " |"], " ", " | ", " "),
            (&format!("{rule}@{rule}"), ["| ", " |"], " ", " | ", "."),
            ("<board>\n@</board>\n", ["<row>", "</row>"], "", "", "."),
            (
                "Puzzle 7\n@solved after 123 guesses\n9e107d9d372bb6826bd81d3542a419dc\n",
                ["", ""],
                " ",
                " ",
                ".",
            ),
        ] {
            let row = |row: &[u8]| {
                let cell = |&digit: &u8| alphabet.text([digit]).replace('.', blank);
                let parts =
                    row.chunks(width).map(|it| it.iter().map(cell).collect::<Vec<_>>().join(cells));
                format!("{start}{}{end}\n", parts.collect::<Vec<_>>().join(boxes))
            };
            let form = around.replace('@', &clues.chunks(size).map(row).collect::<String>());
            let alone = Terms::new().size(size).read(&form).map(|it| it.grid().to_string());
            let twice =
                decode_pieces([[&*form; 2].join("\n").as_bytes()], &DecodeOptions::default());
            assert_eq!(alone.as_ref(), Ok(&puzzle), "\n{form}");
            assert_eq!(twice.puzzles(), [&puzzle; 2], "\n{form}");
        }
    }
}
