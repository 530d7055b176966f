//! Every written form of other sizes, pencil marks and other programs' puzzles.

use serde_json::{Value, json};

use super::{GivenRef, Terms};
use crate::model::{Alphabet, Digits, ReadError, Sudoku};

/// Reads a request's body.
fn read(body: Value) -> Result<Sudoku, ReadError> {
    Terms::new().read_source(Some(GivenRef::Json(&body)))
}

#[track_caller]
fn assert_refuses(body: Value, code: &str, words: &str) {
    let error = read(body).unwrap_err();
    assert!(error.code == code && error.detail.contains(words), "{error:?}");
}

/// A legal grid whose boxes are `width` wide.
fn full(size: usize, width: usize) -> Vec<u8> {
    let digit = |row: usize, col| (row * width + row / (size / width) + col + 2) % size + 1;
    (0..size * size).map(|index| digit(index / size, index % size) as u8).collect()
}

fn puzzle(size: usize, width: usize) -> Vec<u8> {
    let is_clue = |index: usize| (index * 7 + index / size) % 5 < 3;
    full(size, width)
        .into_iter()
        .enumerate()
        .map(|(at, it)| if is_clue(at) { it } else { 0 })
        .collect()
}

const SHAPES: [(usize, usize); 7] = [(4, 2), (6, 3), (8, 4), (9, 3), (12, 4), (16, 4), (25, 5)];

#[test]
fn every_form_is_read_at_every_size() {
    for (size, width) in SHAPES {
        let digits = puzzle(size, width);
        let symbols = |blank: &str| -> Vec<String> {
            let symbol = |&digit| Alphabet::FROM_ONE.symbol(digit).to_string().replace('.', blank);
            digits.iter().map(symbol).collect()
        };
        let numbers = |blank: &str| -> Vec<String> {
            digits.iter().map(|&it| if it == 0 { blank.into() } else { it.to_string() }).collect()
        };
        let rows = |cells: &[String], between: &str| -> Vec<String> {
            cells.chunks(size).map(|row| row.join(between)).collect()
        };
        let boxed = |cells: Vec<String>, label: &dyn Fn(usize) -> String| {
            let rule = format!("{}+\n", "+-------".repeat(size / width));
            let line = |(index, row): (usize, &[String])| {
                let parts: Vec<_> = row.chunks(width).map(|part| part.join(" ")).collect();
                let after = if (index + 1) % (size / width) == 0 { rule.as_str() } else { "" };
                format!("{}| {} |\n{after}", label(index), parts.join(" | "))
            };
            rule.clone() + &cells.chunks(size).enumerate().map(line).collect::<String>()
        };
        let columns: Vec<_> = (1..=size).map(|column| column.to_string()).collect();
        let lists: Vec<_> = rows(&numbers("0"), ", ").iter().map(|it| format!("[{it}],")).collect();
        let mut forms = vec![
            json!(digits),
            json!(digits.chunks(size).collect::<Vec<_>>()),
            json!(numbers("")),
            json!(rows(&symbols("."), "")),
            json!(rows(&numbers("."), " ")),
            json!(numbers("0").join(",")),
            json!(numbers("-1").join(" ")),
            json!(rows(&symbols("."), "").join("/")),
            json!(format!("{} # a note", symbols(".").concat())),
            json!(symbols(".").concat().to_lowercase()),
            json!(format!("Easy one\n{}", rows(&symbols("."), "").join("\r\n"))),
            json!(rows(&numbers("0"), " ").join("\n")),
            json!(rows(&numbers(""), ",").join("\n")),
            json!(rows(&numbers("."), "\t").join("\n")),
            json!(lists.join("\n")),
            json!(boxed(symbols("."), &|_| String::new())),
            json!(boxed(symbols(" "), &|_| String::new())),
            json!(boxed(numbers("."), &|_| String::new())),
            json!(boxed(symbols("."), &|row| format!("{} ", char::from(b'A' + row as u8)))),
            json!(columns.join(" ") + "\n" + &boxed(numbers("."), &|row| format!("{} ", row + 1))),
        ];
        forms.extend([".", "0", "_", "-", "x", "*", " "].map(|it| json!(symbols(it).concat())));
        for form in forms {
            for stated in [json!(size), json!("auto")] {
                let found = read(json!({"size": stated, "board": form}));
                let shown = form.as_str().map_or_else(|| form.to_string(), String::from);
                assert_eq!(
                    found.as_ref().map(Sudoku::digits),
                    Ok(&digits[..]),
                    "{stated}\n{shown}"
                );
            }
        }
    }
}

#[test]
fn the_letters_present_decide_the_alphabet() {
    for digits in [puzzle(16, 4), full(16, 4)] {
        let own = Alphabet::new("αβγδεζηθικλμνξοπ").unwrap();
        for alphabet in [Alphabet::FROM_ONE, Alphabet::FROM_ZERO, Alphabet::LETTERS, own] {
            for alphabet in [alphabet, alphabet.to_lowercase()] {
                let board = alphabet.text(digits.iter().copied());
                let symbols = (alphabet == own).then(|| own.text(1..=16));
                let found = read(json!({"size": 16, "board": board, "symbols": symbols})).unwrap();
                assert_eq!((found.digits(), found.grid().to_string()), (&digits[..], board));
            }
        }
    }
    // With many zeros and no other blank, they are blanks even if no `G` shows.
    let board = format!("1F{}", "0".repeat(254));
    let found = read(json!({"size": 16, "board": board})).unwrap();
    assert_eq!(found.digits()[..3], [1, 15, 0]);
    let found = read(json!({"size": 16, "board": board, "symbols": "0123456789ABCDEF"})).unwrap();
    assert_eq!(found.digits()[..3], [2, 16, 1]);

    let lettered = read(json!({"board": format!("IA{}", ".".repeat(79)), "symbols": "ABCDEFGHI"}));
    assert_eq!(lettered.unwrap().classic().unwrap().digits()[..3], [9, 1, 0]);
}

#[test]
fn a_board_is_not_taken_for_another_size_unasked() {
    for (size, width) in SHAPES.into_iter().filter(|&(size, _)| size != 9) {
        let digits = puzzle(size, width);
        let advice = format!("for a {size}×{size} board, add size={size}");
        let rows: Vec<_> =
            digits.chunks(size).map(|it| Alphabet::FROM_ONE.text(it.to_vec())).collect();
        for board in [json!(rows.concat()), json!(rows.join("\n")), json!(digits), json!(rows)] {
            assert_refuses(board, "wrong_length", &advice);
        }
    }
    assert_refuses(json!("9".repeat(36)), "wrong_length", "add size=6");
}

#[test]
fn wrong_terms_name_their_cause() {
    let with = |name: &str, value: Value| json!({"size": 6, name: value});
    assert_refuses(with("board", json!(format!("7{}", ".".repeat(35)))), "bad_character", "1 to 6");
    assert_refuses(with("board", json!(".".repeat(35))), "wrong_length", "35 cells; it needs 36");
    assert_refuses(with("size", json!(26)), "bad_option", "4 to 25");
    assert_refuses(with("size", json!(7)), "bad_rule", "regions");
    assert_refuses(with("box", json!([3, 3])), "bad_rule", "3 by 3");
    let slip = Terms::check_variants(GivenRef::Text("diagonal,killer")).unwrap_err();
    assert!(slip.code == "bad_option" && slip.detail.contains("anti_king"), "{slip:?}");
    assert_refuses(with("symbols", json!("ABCD")), "bad_option", "4 characters");
    assert_refuses(with("symbols", json!("AABCDE")), "bad_option", "different");
    assert_refuses(with("rules", json!("no repeats")), "bad_rule", "JSON list");
    let rules = json!([{"type": "anti_king"}, {"type": "odd", "cells": ["r7c1"]}]);
    assert_refuses(with("rules", rules), "bad_rule", "rule 2");
    assert_refuses(with("candidates", json!(vec!["17"; 36])), "bad_character", "row 1, column 1");
    assert_refuses(json!({"size": "auto"}), "no_board", "no board");
}

#[test]
fn pencil_marks_are_read_in_every_form() {
    let solution = full(9, 3);
    let marks: Vec<_> = (solution.iter().enumerate())
        .map(|(at, &digit)| {
            Digits::only(digit) | Digits((at as u32 * 73) % 512 * u32::from(at % 4 > 0))
        })
        .collect();
    let clues: Vec<_> = marks.iter().map(|marks| marks.single().unwrap_or(0)).collect();
    let groups: Vec<_> = marks.iter().map(|marks| Alphabet::FROM_ONE.text(marks.iter())).collect();
    let in_place = |marks: &Digits| {
        Alphabet::FROM_ONE.text((1..=9).map(|digit| if marks.contains(digit) { digit } else { 0 }))
    };
    let places: Vec<_> = marks.iter().map(in_place).collect();
    let rows =
        |cells: &[String]| cells.chunks(9).map(|it| it.join(" ")).collect::<Vec<_>>().join("\n");
    let band = |band: &[String]| -> String {
        let row =
            |row: &[String]| row.chunks(3).map(|it| format!("| {} ", it.join("  "))).collect();
        band.chunks(9).map(row).map(|row: String| row + "|\n").collect()
    };
    let bands: Vec<_> = groups.chunks(27).map(band).collect();
    let drawn = format!(".-----.-----.\n{}'-----'-----'\n", bands.join(":-----+-----:\n"));
    let board: Vec<_> = clues.iter().map(|&clue| Alphabet::FROM_ONE.text([clue])).collect();
    let texts = [
        places.concat(),
        places.concat().replace('.', "0"),
        format!("{},{}", places.concat(), Alphabet::FROM_ONE.text(solution)),
        rows(&places),
        rows(&groups),
        format!("u{}", rows(&groups)),
        groups.join(" "),
        format!("{}\r\n\r\n{drawn}", rows(&board)),
        drawn.clone(),
    ];
    let lists: Vec<Vec<u8>> = marks.iter().map(|marks| marks.iter().collect()).collect();
    let arrays = [json!(groups), json!(lists), json!(lists.chunks(9).collect::<Vec<_>>())];
    let as_boards = texts.iter().map(|text| json!({"board": text}));
    let members = texts.iter().map(|text| json!(text)).chain(arrays);
    for body in as_boards.chain(members.map(|marks| json!({"candidates": marks}))) {
        let found = read(body.clone()).unwrap_or_else(|error| panic!("{error}\n{body}"));
        assert_eq!(found.digits(), clues, "{body}");
        assert_eq!(found.candidates(), Some(&marks[..]), "{body}");
    }

    let other = rows(&board).replacen('.', "9", 1);
    assert_refuses(json!(format!("{other}\n\n{drawn}")), "ambiguous_board", "row 1, column 2");
    assert_refuses(json!(rows(&groups[9..])), "wrong_length", "8 readable rows");
    assert_refuses(json!(places.concat().replacen('.', "7", 1)), "bad_character", "place of 1");
    assert!(read(json!({"candidates": vec![Value::Null; 81]})).unwrap().classic().is_some());
}

fn fpuzzle(members: Value) -> Value {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({"value": 2, "given": true});
    grid[0][1] = json!({"value": 3});
    let mut puzzle = json!({"size": 4, "grid": grid, "title": "A test"});
    puzzle.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    puzzle
}

#[test]
fn a_link_gives_its_clues_rules_and_warning() {
    let puzzle = fpuzzle(json!({
        "arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C1", "R2C2"]]}],
        "diagonal+": true,
        "maximum": [{"cell": "R4C3"}, {"cell": "R4C4"}],
        "negative": ["xv"],
        "rowindexer": [{"cells": ["R1C2"]}],
        "ruleset": "Normal rules apply.",
        "xsum": [{"cell": "R5C2", "value": "6"}, {"cell": "R0C1"}],
    }));
    let expected = json!({"size": 4, "board": "2...............", "rules": [
        {"type": "arrow", "bulb": ["r1c1"], "cells": ["r2c1", "r2c2"]},
        {"type": "diagonal", "which": "anti"},
        {"type": "maximum", "cells": ["r4c3", "r4c4"]},
        {"type": "no_xv"},
        {"type": "indexer", "cells": ["r1c2"], "along": "column"},
        {"type": "x_sum", "cells": ["r4c2", "r3c2", "r2c2", "r1c2"], "value": 6},
    ]});
    let packed = lz_str::compress_to_base64(&puzzle.to_string());
    let escaped = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    for form in [
        json!(puzzle.to_string()),
        json!(format!("https://www.f-puzzles.com/?load={packed}\n")),
        json!(format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1")),
        json!(format!("https://app.example/sudoku/?puzzleid=fpuz{}", packed.replace('+', " "))),
        puzzle,
    ] {
        let found = read(json!({"board": form})).unwrap();
        assert_eq!(json!(found), expected);
        assert!(found.warnings()[0].detail.contains("`ruleset`"));
    }
}

#[test]
fn what_a_link_cannot_give_is_refused_by_name() {
    assert_refuses(fpuzzle(json!({"lockout": [{"lines": []}]})), "bad_rule", "`lockout`");
    assert_refuses(fpuzzle(json!({"antiqueen": true})), "bad_rule", "`antiqueen`");
    assert_refuses(fpuzzle(json!({"negative": ["sum"]})), "bad_rule", "\"sum\"");
    assert_refuses(fpuzzle(json!({"odd": [{"cell": "R5C1"}]})), "bad_rule", "R5C1");
    let dot = json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "<7"}]});
    assert_refuses(fpuzzle(dot), "bad_rule", "<7");
    assert_refuses(json!("https://f-puzzles.com/?id=yjq5nbz8"), "bad_link", "fetched");
    assert_refuses(json!("https://f-puzzles.com/?load=N4IgzglgXg"), "bad_link", "cut off");
    assert_refuses(json!({"size": 6, "board": fpuzzle(json!({}))}), "wrong_length", "size=4");
}

#[test]
fn a_jsudoku_killer_gives_its_cages() {
    let numbers = format!("768:768:0000:1:{}4353:4353:", "0:".repeat(75));
    let rules = json!([
        {"type": "cage", "cells": ["r1c1", "r1c2"], "value": 3},
        {"type": "cage", "cells": ["r9c8", "r9c9"], "value": 17},
        {"type": "diagonal"},
    ]);
    assert_eq!(json!(read(json!(format!("3x3:d:k:{numbers}"))).unwrap())["rules"], rules);
    assert_eq!(read(json!(format!("3x3::k:{numbers}"))).unwrap().rulebook().rules().len(), 2);
    assert_refuses(json!(format!("3x3::k:{}", &numbers[4..])), "wrong_length", "80 numbers");
}

#[test]
#[ignore = "reads ../shared"]
fn public_links_give_the_puzzles_that_are_listed_for_them() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/variants");
    let file = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let (links, listed) = (file("fpuzzles.txt"), file("fpuzzles.jsonl"));
    assert_eq!(links.lines().count(), 40);
    for (link, listed) in links.lines().zip(listed.lines()) {
        let mut listed: Value = serde_json::from_str(listed).unwrap();
        let members = listed.as_object_mut().unwrap();
        members.retain(|name, _| name == "board" || super::TERM_NAMES.contains(&name.as_str()));
        let (found, listed) = (read(json!(link)).unwrap(), read(listed).unwrap());
        let parts = |sudoku: &Sudoku| {
            let shape = sudoku.rulebook().shape();
            let rules = sudoku.rulebook().rules().iter().flat_map(|rule| as_listed(rule, shape));
            let mut rules: Vec<_> = rules.map(|it| json!(it).to_string()).collect();
            rules.sort();
            (shape.clone(), sudoku.grid(), rules)
        };
        assert_eq!(parts(&found), parts(&listed));
    }
}

/// The list spells clones and extremes out as rules on two cells.
fn as_listed(rule: &crate::Rule, shape: &crate::model::Shape) -> Vec<crate::Rule> {
    use crate::{Cell, Rule};

    let rising = |order: fn(Cell, Cell) -> Vec<Cell>| {
        let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        let steps = rule.cells().iter().flat_map(|&cell| sides.map(|side| (cell, side)));
        let pairs =
            steps.filter_map(|(cell, (down, right))| Some((cell, shape.step(cell, down, right)?)));
        let pairs = pairs.filter(|(_, next)| !rule.cells().contains(next));
        pairs.map(|(cell, next)| Rule::Thermo { cells: order(cell, next), slow: false }).collect()
    };
    match rule {
        Rule::Maximum { .. } => rising(|cell, next| vec![next, cell]),
        Rule::Minimum { .. } => rising(|cell, next| vec![cell, next]),
        Rule::Clone { sets } => sets[0]
            .iter()
            .zip(&sets[1])
            .map(|(&a, &b)| Rule::Palindrome { cells: vec![a, b] })
            .collect(),
        _ => vec![rule.clone()],
    }
}

#[test]
fn cages_as_text_are_read_as_their_json_is() {
    for rules in [
        r#"[{"type":"cage","value":3,"cells":["r1c1","R1C2"]},{"cells":["r2c1"],"type":"cage"}]"#,
        r#"[{"type":"cage","value":3.0,"cells":["r1c1","r1c2"]}]"#,
        r#"[{"type":"sum","value":3,"cells":["r1c1","r1c2"]}]"#,
        r#"[{"type":"cage","value":3,"cells":["r1c1"],"slow":true}]"#,
        r#"[{"type":"cage","value":3,"cells":["r1c1","r1c10"]}]"#,
        r#"[{"type":"cage","value":3,"cells":[]}]"#,
        r#"[["cage",3,["r1c1","r1c2"]]]"#,
    ] {
        let list: Value = serde_json::from_str(rules).unwrap();
        assert_eq!(read(json!({"rules": rules})), read(json!({"rules": list})), "{rules}");
    }
}
