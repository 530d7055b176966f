//! Each type of rule against examples worked from its definition.

use serde_json::{Value, json};

use crate::model::{
    Alphabet, Cell, MAX_RULES, Named, ReadError, Rule, RuleKind, Rulebook, Shape, Sudoku,
};

fn rulebook(size: usize, rules: Value) -> Result<Rulebook, ReadError> {
    Rulebook::new(Shape::new(size)?, Rule::list_from_json(&rules, size)?)
}

/// A 9×9 grid from the starts of its first rows, with `/` between them.
fn grid(rows: &str) -> Vec<u8> {
    let mut grid = vec![0; 81];
    for (row, text) in grid.chunks_mut(9).zip(rows.split('/')) {
        for (cell, symbol) in row.iter_mut().zip(text.chars()) {
            *cell = symbol.to_digit(10).unwrap_or(0) as u8;
        }
    }
    grid
}

/// A rule on the first cells of row 1, a grid that obeys it, and one that breaks it.
fn examples() -> Vec<(Value, &'static str, &'static str)> {
    let on = |count: usize, mut rule: Value| {
        rule["cells"] = (1..=count).map(|col| format!("r1c{col}")).collect();
        rule
    };
    let plain = |kind: &str, count| on(count, json!({"type": kind}));
    let valued = |kind: &str, count, value: u32| on(count, json!({"type": kind, "value": value}));
    let apart = |kind: &str| json!({"type": kind, "cells": ["r1c1", "r2c4"]});
    vec![
        (json!({"type": "diagonal", "which": "anti"}), "1///...1", "........1///.....1"),
        (json!({"type": "windoku"}), "1///...1", "/.1//...1"),
        (json!({"type": "disjoint_groups"}), "1///....1", "1///...1"),
        (json!({"type": "anti_knight"}), "..1/...1", "..1/....1"),
        (json!({"type": "anti_king"}), "..1/....1", "..1/...1"),
        (json!({"type": "non_consecutive"}), "13/.5", "13/.4"),
        (json!({"type": "no_ratio"}), "34", "36"),
        (json!({"type": "no_xv"}), "245", "246"),
        (plain("odd", 2), "13", "14"),
        (plain("even", 2), "24", "23"),
        (on(2, json!({"type": "one_of", "digits": [2, 7]})), "72", "73"),
        (on(3, json!({"type": "contains", "digits": [2, 7]})), "7.1", "731"),
        (apart("distinct"), "1/...2", "1/...1"),
        (json!({"type": "cage", "cells": ["r1c1", "r2c4"], "value": 4}), "1/...3", "2/...2"),
        (json!({"type": "sum", "cells": ["r1c1", "r2c4"], "value": 4}), "2/...2", "2/...1"),
        (on(2, json!({"type": "arrow", "bulb": ["r1c3", "r1c4"]})), "5712", "5721"),
        (json!({"type": "thermo", "cells": ["r1c1", "r2c4"], "slow": true}), "2/...2", "2/...1"),
        (apart("thermo"), "2/...3", "2/...2"),
        (apart("palindrome"), "2/...2", "2/...3"),
        (valued("difference", 3, 2), "531", "532"),
        (valued("ratio", 3, 3), "931", "631"),
        (valued("whisper", 3, 5), "172", "173"),
        (plain("renban", 3), "534", "536"),
        (plain("between", 4), "7452", "7482"),
        (plain("entropic", 4), "1472", "1475"),
        (plain("zipper", 5), "12756", "12856"),
        (plain("region_sum", 5), "13527", "13528"),
        (valued("sandwich", 9, 5), "492315678", "492513678"),
        (valued("skyscraper", 9, 3), "317294568", "319274568"),
        (valued("x_sum", 9, 8), "314", "315"),
        (on(2, json!({"type": "indexer", "along": "row"})), "3.1", "3.2"),
        (valued("numbered_room", 9, 7), "3.7", "3.8"),
        (valued("lockout", 4, 4), "3197", "3157"),
        (plain("double_arrow", 4), "2356", "2357"),
        (plain("sequence", 4), "7531", "7532"),
        (on(3, json!({"type": "group_line", "groups": [[1, 3, 5], [2, 4]]})), "123", "124"),
        (json!({"type": "group_blocks", "groups": [[1, 3, 5, 7], [2]]}), "13/52", "13/57"),
        (
            json!({"type": "counting_circles", "cells": ["r1c1", "r2c4", "r1c2"]}),
            "21/...2",
            "21/...3",
        ),
        (on(3, json!({"type": "look_and_say", "digits": [3, 5], "counts": [1, 0]})), "134", "135"),
        (json!({"type": "equal_sums", "sets": [["r1c1"], ["r1c2", "r1c3"]]}), "312", "412"),
        (
            json!({"type": "clone", "sets": [["r1c1", "r1c2"], ["r2c4", "r2c5"]]}),
            "12/...12",
            "12/...21",
        ),
        (plain("maximum", 2), "893/12", "593/62"),
        (plain("minimum", 2), "213/45", "243/56"),
        (
            json!({"type": "negative", "of": "sum", "value": 5, "except": [["r1c2", "r1c1"]]}),
            "146",
            "1423",
        ),
    ]
}

#[test]
fn each_rule_holds_and_breaks_as_defined() {
    let mut kinds = Vec::new();
    for (rule, obeys, breaks) in examples() {
        let rulebook = rulebook(9, json!([rule])).unwrap();
        assert_eq!(rulebook.conflicts(&grid(obeys), &Alphabet::FROM_ONE), [], "{rule}");
        let conflicts = rulebook.conflicts(&grid(breaks), &Alphabet::FROM_ONE);
        assert_eq!(
            conflicts.iter().map(|c| (c.unit.name(), c.index)).collect::<Vec<_>>(),
            [("rule", 1)],
            "{rule}"
        );
        assert!(!rulebook.allows(&grid(breaks)), "{rule}");
        kinds.push(rulebook.rules()[0].kind());
    }
    kinds.dedup();
    assert_eq!(kinds, RuleKind::ALL);
}

#[test]
fn each_rule_is_written_as_it_was_read() {
    for (rule, ..) in examples() {
        assert_eq!(json!(rulebook(9, json!([rule])).unwrap().rules()[0]), rule);
    }
}

#[test]
fn the_usual_groups_have_names() {
    let groups = |size, name| {
        json!(rulebook(size, json!([{"type": "group_blocks", "groups": name}])).unwrap().rules()[0])
            ["groups"]
            .clone()
    };
    assert_eq!(groups(6, "parity"), json!([[1, 3, 5], [2, 4, 6]]));
    assert_eq!(groups(9, "modular"), json!([[1, 4, 7], [2, 5, 8], [3, 6, 9]]));
    assert_eq!(groups(6, "entropy"), json!([[1, 2], [3, 4], [5, 6]]));
}

#[test]
fn a_dot_or_a_sum_excuses_just_its_two_cells() {
    let cells = json!(["r1c2", {"row": 1, "col": 1}]);
    let dots = json!([{"type": "no_ratio"}, {"type": "difference", "cells": cells}]);
    let sums = json!([{"type": "no_xv"}, {"type": "sum", "cells": cells, "value": 5}]);
    for (rules, obeys, breaks) in [(dots, "12", "124"), (sums, "14", "146")] {
        let rulebook = rulebook(9, rules).unwrap();
        assert!(rulebook.allows(&grid(obeys)));
        let cells = [2, 3].map(|col| Cell { row: 1, col });
        assert_eq!(rulebook.conflicts(&grid(breaks), &Alphabet::FROM_ONE)[0].cells, cells);
    }
}

#[test]
fn conflicts_have_their_json_form() {
    let rulebook =
        rulebook(9, json!([{"type": "anti_king"}, {"type": "sum", "cells": ["R1C1"], "value": 2}]));
    let expected = json!([
        {"unit": "row", "index": 1, "digit": 1, "cells": [{"row": 1, "col": 1}, {"row": 1, "col": 5}]},
        {"unit": "rule", "index": 2, "cells": [{"row": 1, "col": 1}], "detail": "sum: the sum is 1, not 2"},
    ]);
    assert_eq!(json!(rulebook.unwrap().conflicts(&grid("1...1"), &Alphabet::FROM_ONE)), expected);
}

#[test]
fn a_bad_rule_is_named_by_its_place() {
    for (rule, expected) in [
        (json!({"type": "fog"}), "rule 2: in `type`, \"fog\" is not one of diagonal, windoku,"),
        (
            json!({"type": "odd", "cells": ["r1c1"], "value": 1}),
            "rule 2: `odd` has no field \"value\"",
        ),
        (json!({"type": "sum", "cells": ["r1c1"]}), "rule 2: `value` is missing"),
        (
            json!({"type": "sum", "cells": ["r1c1"], "value": -1}),
            "rule 2: in `value`, -1 is not a whole",
        ),
        (json!({"type": "odd", "cells": ["a1"]}), "rule 2: in `cells`, \"a1\" is not a cell"),
        (json!({"type": "odd", "cells": ["r7c1"]}), "rule 2: r7c1 is not on a 6×6 board"),
        (json!({"type": "odd", "cells": []}), "rule 2: `odd` needs at least one cell"),
        (
            json!({"type": "cage", "cells": ["r1c1", "R1C1"]}),
            "rule 2: `cage` needs each cell once, and r1c1 is listed twice",
        ),
        (
            json!({"type": "one_of", "cells": ["r1c1"], "digits": [7]}),
            "rule 2: 7 is not a digit from 1 to 6",
        ),
        (
            json!({"type": "x_sum", "cells": ["r1c1"], "value": 1}),
            "rule 2: `x_sum` needs all 6 cells of one",
        ),
        (json!({"type": "entropic", "cells": ["r1c1"]}), "rule 2: `entropic` needs a size of 9"),
        (
            json!({"type": "group_blocks", "groups": [[1, 2], [2]]}),
            "rule 2: `group_blocks` needs `groups` that each have a digit, and share none",
        ),
        (
            json!({"type": "clone", "sets": [["r1c1"], ["r2c1", "r2c2"]]}),
            "rule 2: `clone` needs `sets` that are equally long",
        ),
        (json!({"type": "equal_sums", "sets": [["r1c1"], ["r1c7"]]}), "rule 2: r1c7 is not on"),
        (json!("diagonal"), "rule 2: a rule is an object"),
    ] {
        let message = rulebook(6, json!([{"type": "diagonal"}, rule])).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn too_many_rules_or_cells_are_refused() {
    let refusal = |rules| rulebook(9, rules).unwrap_err().to_string();
    let many = json!(vec![json!({"type": "anti_king"}); MAX_RULES + 1]);
    assert_eq!(refusal(many), "there are 2001 rules, and the limit is 2000");
    let long = json!([{"type": "odd", "cells": vec!["r1c1"; 10_001]}]);
    assert_eq!(refusal(long), "the rules list 10001 cells and digits, and the limit is 10000");
}

#[test]
fn shapes_are_read_and_written() {
    let shape =
        |size, sides: Value, regions: Value| Shape::from_json(size, Some(&sides), Some(&regions));
    let written = |shape: Result<Shape, ReadError>| {
        let puzzle = Sudoku::new(Rulebook::from(shape.unwrap()), vec![0; 16], None).unwrap();
        json!(puzzle).get("regions").cloned()
    };
    assert_eq!(Shape::new(12).unwrap().box_size(), Some((3, 4)));
    assert_eq!(shape(6, json!([3, 2]), Value::Null).unwrap().box_size(), Some((3, 2)));
    assert_eq!(written(shape(4, Value::Null, json!("none"))), Some(json!("none")));
    assert_eq!(written(shape(4, Value::Null, json!("aabb aabb ccdd ccdd"))), None);
    let rows = json!([[7, 7, 7, 0], [7, 0, 0, 0], "xxyy", "xxyy"]);
    assert_eq!(written(shape(4, Value::Null, rows)), Some(json!("1112122233443344")));
    let unequal = shape(4, Value::Null, json!("aaabaabbccddccdd")).unwrap_err();
    assert_eq!(unequal.to_string(), "the region of r1c1 has 5 cells, and each must have 4");
    assert!(Shape::new(7).unwrap_err().to_string().contains("give `regions`"));
}
