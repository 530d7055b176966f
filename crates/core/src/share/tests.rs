use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::engine::any_rule;
use crate::model::{Digits, Named, RuleKind, Rulebook, Shape, Sudoku};
use crate::{ShareOptions, Status, share, solve};

fn puzzle(value: Value) -> Sudoku {
    serde_json::from_value(value).unwrap()
}

fn written(puzzle: &Sudoku) -> Value {
    super::write(puzzle, &crate::pace::Unhurried).unwrap().json
}

/// Each rule that the link has is held to every grid there is.
#[test]
fn a_link_reads_back_to_the_same_solutions() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let shapes =
        [Shape::new(4), Shape::without_regions(4), Shape::with_regions(4, b"aaababbbccddccdd")];
    let all_of = |shape: &Shape| {
        let rows = (0..256_u32).map(|it| [0, 2, 4, 6].map(|shift| (it >> shift & 3) as u8 + 1));
        let rows: Vec<_> = rows.filter(|row| BTreeSet::from_iter(row).len() == 4).collect();
        let (rulebook, mut grids) = (Rulebook::from(shape.clone()), vec![vec![0; 16]]);
        for at in [0, 4, 8, 12] {
            let with = |grid: &Vec<u8>, row: &[u8; 4]| [&grid[..at], row, &grid[at + 4..]].concat();
            let longer = grids.iter().flat_map(|grid| rows.iter().map(|row| with(grid, row)));
            grids = longer.filter(|grid| rulebook.allows(grid)).collect();
        }
        grids
    };
    let shapes = shapes.map(Result::unwrap).map(|shape| (all_of(&shape), shape));
    for &kind in RuleKind::ALL.iter().cycle().take(8 * RuleKind::ALL.len()) {
        let (grids, shape) = shapes.choose(&mut random).unwrap();
        let other =
            if random.random() { kind } else { *RuleKind::ALL.choose(&mut random).unwrap() };
        let rules = [kind, other].map(|kind| any_rule(kind, shape, &mut random));
        let Ok(rulebook) = Rulebook::new(shape.clone(), rules.into()) else { continue };
        let mut marks = vec![Digits::all(4); 16];
        marks[5] = Digits(random.random_range(0..48).min(15));
        let original = Sudoku::new(rulebook, vec![0; 16], Some(marks)).unwrap();
        let links = share(&original, &ShareOptions::new()).unwrap();
        for link in [links.sudokupad, links.fpuzzles] {
            let read: Sudoku = link.parse().unwrap();
            assert_eq!(read.binding_rules(), [""; 0], "{original:?}");
            let agrees =
                |it: &Vec<u8>| read.view().is_solved_by(it) == original.view().is_solved_by(it);
            assert!(grids.iter().all(agrees), "{original:?}");
        }
    }
}

#[test]
fn a_rule_is_stated_where_it_can_be_and_drawn_where_it_would_not_show() {
    let rules = json!([
        {"type": "sum", "cells": ["r1c2", "r2c1"], "value": 5},
        {"type": "ratio", "cells": ["r3c1", "r3c2"]},
        {"type": "renban", "cells": ["r4c1", "r4c2"]},
        {"type": "sequence", "cells": ["r1c4", "r2c4", "r3c4"]},
    ]);
    let puzzle = puzzle(json!({"size": 4, "rules": rules}));
    let json = written(&puzzle);
    let little =
        json!([{"cell": "R0C3", "direction": "DL", "cells": ["R1C2", "R2C1"], "value": "5"}]);
    assert_eq!(json["littlekillersum"], little);
    assert_eq!(json["ratio"], json!([{"cells": ["R3C1", "R3C2"]}]));
    assert_eq!(json["renban"], json!([{"lines": [["R4C1", "R4C2"]]}]));
    assert_eq!([0, 1].map(|at| &json["line"][at]["fromConstraint"]), ["Renban", "ninefold"]);
    assert_eq!(json["ninefold"]["rules"], json!([rules[3]]));
    assert!(json["ruleset"].as_str().unwrap().contains("\nSequence: along a pink line"));
    let warnings = share(&puzzle, &ShareOptions::new()).unwrap().warnings;
    assert!(warnings[0].code == "not_stated" && warnings[0].detail.ends_with("`sequence`"));
}

#[test]
fn a_link_has_its_words_and_the_only_solution() {
    let unpacked = |link: &str| {
        let units = lz_str::decompress_from_base64(link.split_once("load=").unwrap().1).unwrap();
        serde_json::from_str::<Value>(&String::from_utf16(&units).unwrap()).unwrap()
    };
    let unique = puzzle(json!({"size": 4, "board": "...3.2.........1", "variant": "diagonal"}));
    let links = share(&unique, &ShareOptions::new().title("<b>&\"é").author("me")).unwrap();
    assert!(!links.sudokupad["https://sudokupad.app/".len()..].contains(['+', '/', '=']));
    let json = unpacked(&links.fpuzzles);
    assert_eq!(json["solution"], json!([4, 1, 2, 3, 3, 2, 1, 4, 1, 4, 3, 2, 2, 3, 4, 1]));
    let again: Sudoku = links.sudokupad.parse().unwrap();
    assert_eq!([again.title(), again.author()], [Some("<b>&\"é"), Some("me")]);
    assert_eq!(share(&again, &ShareOptions::new()).unwrap(), links);

    let open = share(puzzle(json!({"size": 4})), &ShareOptions::new()).unwrap();
    assert_eq!(
        (open.status, &unpacked(&open.fpuzzles)["solution"]),
        (Status::Multiple, &Value::Null)
    );
}

#[test]
fn a_rule_that_is_not_applied_still_withholds_the_verdict() {
    let links =
        share(puzzle(json!({"size": 4, "variant": "thermo"})), &ShareOptions::new()).unwrap();
    assert_eq!((links.status, links.warnings[0].code), (Status::Undecided, "not_applied"));
    assert_eq!(solve(links.fpuzzles.parse::<Sudoku>().unwrap()).status, Status::Undecided);
}
