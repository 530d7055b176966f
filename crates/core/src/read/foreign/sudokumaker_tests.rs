use serde_json::{Value, json};

use crate::model::{ReadError, Status, Sudoku};
use crate::{Terms, solve};

/// A 4×4 puzzle with boxes, one clue and one entered digit.
fn file(constraints: Value) -> Value {
    let mut cells = vec![json!({}); 16];
    (cells[0], cells[1]) = (json!({"given": true, "value": 3}), json!({"value": 1}));
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes][..], constraints.as_array().unwrap()].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": constraints}})
}

fn read(file: &Value) -> Result<Sudoku, ReadError> {
    file.to_string().parse()
}

fn rules(constraints: Value) -> Value {
    json!(read(&file(constraints)).unwrap().rulebook().rules())
}

#[test]
fn a_link_is_its_file_with_its_words() {
    let mut file = file(json!([{"type": 13}, {"type": 12, "disabled": true}]));
    for (name, text) in [("name", "Monday"), ("author", " a setter "), ("comment", "Knights…")] {
        file["puzzle"][name] = json!(text);
    }
    let packed = lz_str::compress_to_base64(&*file.to_string()).replace('/', "-");
    let link = format!("https://sudokumaker.app/?puzzle={}", packed.trim_end_matches('='));
    let puzzle = read(&file).unwrap();
    for link in [link.clone(), link.replace('+', "%2B"), link.replace("https://", "")] {
        assert_eq!(link.parse(), Ok(puzzle.clone()));
    }
    let expected =
        json!({"size": 4, "board": "3...............", "rules": [{"type": "anti_knight"}]});
    assert_eq!(json!(puzzle), expected);
    let words = [puzzle.title(), puzzle.author(), puzzle.ruleset()];
    assert_eq!(words, ["Monday", "a setter", "Knights…"].map(Some));
}

#[test]
fn places_are_numbered_in_reading_order() {
    let found = rules(json!([
        {"type": 200, "clues": [{"edge": 1, "value": 1}, {"edge": 13, "value": 2}]},
        {"type": 303, "clues": [{"corner": 6, "digits": [1, 1]}, {"corner": 4, "digits": [2]}]},
        {"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 4}, {"outerCell": 0}]},
        {"type": 504, "clues": [{"outerCell": 11, "value": 2}]},
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [5, 4], "arrows": [[5, 6, 7]]}]},
        {"type": 406, "groups": [20, 10], "lines": [[0, 5]]},
        {"type": 304, "cages": [{"cells": [0, 1], "value": "1304"}]},
    ]));
    let expected = json!([
        {"type": "difference", "cells": ["r1c1", "r1c2"], "value": 1},
        {"type": "difference", "cells": ["r2c2", "r3c2"], "value": 2},
        {"type": "contains", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "digits": [1, 1]},
        {"type": "contains", "cells": ["r1c4"], "digits": [2]},
        {"type": "sum", "cells": ["r1c2", "r2c1"], "value": 4},
        {"type": "numbered_room", "cells": ["r1c4", "r1c3", "r1c2", "r1c1"], "value": 2},
        {"type": "arrow", "bulb": ["r2c1", "r2c2"], "cells": ["r2c3", "r2c4"]},
        {"type": "group_line", "cells": ["r1c1", "r2c2"], "groups": [[1, 3], [2, 4]]},
        {"type": "look_and_say", "cells": ["r1c1", "r1c2"], "digits": [3, 4], "counts": [1, 0]},
    ]);
    assert_eq!(found, expected);
}

#[test]
fn lines_that_share_a_cell_are_one_figure() {
    let renban = json!([{"type": "renban", "cells": ["r1c1", "r1c2", "r2c2"]}]);
    assert_eq!(rules(json!([{"type": 400, "lines": [[0, 1], [1, 5]]}])), renban);
    let sums = |lines: Value, adds: bool| {
        rules(json!([{"type": 404, "lines": lines, "singleRegionTotals": adds}]))[0].clone()
    };
    assert_eq!(sums(json!([[1, 2, 6, 5]]), false)["type"], "region_sum");
    let by_box = json!([["r1c2", "r2c2"], ["r1c3", "r2c3"]]);
    assert_eq!(sums(json!([[1, 2, 6, 5]]), true)["sets"], by_box);
    let in_loop = json!([["r1c3", "r2c3"], ["r1c2", "r2c2"]]);
    assert_eq!(sums(json!([[1, 2, 6, 5, 1]]), false)["sets"], in_loop);
}

#[test]
fn a_negative_is_lifted_only_where_sudokumaker_lifts_it() {
    let last = |constraints| rules(constraints).as_array().unwrap().last().unwrap().clone();
    let black = |value| json!({"type": 201, "clues": [{"edge": 1, "value": value}]});
    assert_eq!(last(json!([{"type": 15}, black(2)])), json!({"type": "non_consecutive"}));
    let everywhere = json!({"type": "negative", "of": "difference", "value": 1, "except": []});
    assert_eq!(last(json!([{"type": 15}, black(3)])), everywhere);
    let sums =
        |negative| json!([{"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": negative}]);
    assert_eq!(last(sums(json!([10, 5]))), json!({"type": "no_xv"}));
    assert_eq!(last(sums(json!([5])))["except"], json!([["r1c1", "r1c2"]]));
}

#[test]
fn a_drawing_withholds_a_verdict_that_it_may_change() {
    for entry in [json!({"type": 2000, "lines": [[]]}), json!({"type": 13, "solverIgnored": true})]
    {
        let text = file(json!([entry])).to_string();
        assert_eq!(solve(text.parse::<Sudoku>().unwrap()).status, Status::Undecided);
        let without = Terms::new().ignore_unknown_rules(true).read(&text).unwrap();
        assert_eq!(solve(without).status, Status::Multiple);
    }
}

#[test]
fn what_is_not_read_is_refused_for_its_cause() {
    let with = |members: Value| {
        let mut file = file(json!([]));
        members
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(name, it)| file["puzzle"][name] = it.clone());
        file
    };
    let custom = json!({"type": "custom", "width": 4, "height": 4, "maxDigit": 4});
    for (file, cause) in [
        (
            file(json!([{"type": 1000, "definition": {"name": "Odd one"}}])),
            "\"Odd one\" is custom code",
        ),
        (file(json!([{"type": 777}])), "of type 777 is one that ninefold does not have"),
        (file(json!([{"type": 1, "regions": []}])), "two sets of regions"),
        (file(json!([{"type": 100, "cells": [16]}])), "16, which is not a cell"),
        (file(json!([{"type": 200, "clues": [{"edge": 8}]}])), "8, which is not an edge"),
        (with(json!({"type": "custom", "width": 8, "height": 2})), "is 8×2"),
        (with(json!({"type": "custom", "width": 4, "height": 4})), "the digits 1 to 9"),
        (with(custom), "lets digits repeat"),
        (with(json!({"size": 6})), "has 16 cells, and needs 36"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.code == "bad_rule" && error.detail.contains(cause), "{error}");
    }
}
