//! The members by which f-puzzles states a rule.

use serde_json::{Value, json};

use super::{name, names, place_before};
use crate::model::{Along, Cell, Diagonal, Rule, Shape};
use crate::read::fpuzzles::rules_of;

type Member = (&'static str, Value);

/// What to add to `puzzle`, unless that would not say just this rule.
pub fn members(rule: &Rule, puzzle: &Value, shape: &Shape) -> Option<Vec<Member>> {
    let faithful = |part: Rule| {
        let (name, mut value) = member(&part)?;
        // All such cells of a puzzle make one rule there.
        let is_free = !matches!(name, "maximum" | "minimum") || puzzle[name].is_null();
        let is_faithful =
            is_free && rules_of(name, &value, puzzle, shape)? == std::slice::from_ref(&part);
        // Added only now, so that its place and its direction had to give the same cells.
        if name == "littlekillersum" {
            value[0]["cells"] = names(part.cells()).into();
        }
        is_faithful.then_some((name, value))
    };
    parts(rule, shape).into_iter().map(faithful).collect()
}

/// What a constraint's drawing is called, for those that SudokuPad does not draw by itself.
pub fn picture_name(member: &str) -> Option<&'static str> {
    Some(match member {
        "renban" => "Renban",
        "whispers" => "Whispers",
        "regionsumline" => "Region Sum Line",
        "entropicline" => "Entropic Line",
        "zipperline" => "Zipper Line",
        "slowthermometer" => "Slow Thermometer",
        "xsum" => "X Sum",
        "skyscraper" => "Skyscraper",
        "rowindexer" => "Row Indexer",
        "columnindexer" => "Column Indexer",
        _ => return None,
    })
}

/// Rules that together say the same, and are each one item there.
fn parts(rule: &Rule, shape: &Shape) -> Vec<Rule> {
    let each = || rule.cells().chunks(1).map(Vec::from);
    match rule {
        Rule::Diagonal { which: None } => {
            [Diagonal::Main, Diagonal::Anti].map(|it| Rule::Diagonal { which: Some(it) }).into()
        }
        Rule::Windoku => {
            rule.groups(shape).into_iter().map(|cells| Rule::Distinct { cells }).collect()
        }
        Rule::Odd { .. } => each().map(|cells| Rule::Odd { cells }).collect(),
        Rule::Even { .. } => each().map(|cells| Rule::Even { cells }).collect(),
        Rule::Clone { sets } => {
            let with_first =
                |set: &Vec<_>| Rule::Clone { sets: vec![sets[0].clone(), set.clone()] };
            sets[1..].iter().map(with_first).collect()
        }
        _ => vec![rule.clone()],
    }
}

fn member(rule: &Rule) -> Option<Member> {
    let (cells, value) = (rule.cells(), rule.value().map(|value| value.to_string()));
    let switch = |member| Some((member, json!(true)));
    let item = |member, mut item: Value| {
        item.as_object_mut()?.retain(|_, value| !value.is_null());
        Some((member, json!([item])))
    };
    let line = |member| item(member, json!({"lines": [names(cells)], "value": value}));
    let set = |member, value: Option<String>| {
        item(member, json!({"cells": names(cells), "value": value}))
    };
    // Any value is printed on the dot.
    let dot = |member, usual| {
        (cells.len() == 2).then(|| set(member, value.clone().filter(|it| it != usual)))?
    };
    let each = |member| Some((member, cells.iter().map(|&it| json!({"cell": name(it)})).collect()));
    let outside =
        |member| item(member, json!({"cell": name(place_before(cells)?), "value": value}));
    match rule {
        Rule::Diagonal { which: Some(Diagonal::Main) } => switch("diagonal-"),
        Rule::Diagonal { .. } => switch("diagonal+"),
        Rule::DisjointGroups => switch("disjointgroups"),
        Rule::AntiKnight => switch("antiknight"),
        Rule::AntiKing => switch("antiking"),
        Rule::NonConsecutive => switch("nonconsecutive"),
        Rule::NoRatio => Some(("negative", json!(["ratio"]))),
        Rule::NoXv => Some(("negative", json!(["xv"]))),
        Rule::Odd { .. } => each("odd"),
        Rule::Even { .. } => each("even"),
        Rule::Maximum { .. } => each("maximum"),
        Rule::Minimum { .. } => each("minimum"),
        Rule::Contains { digits, .. } if is_block(cells) => {
            item("quadruple", json!({"cells": names(cells), "values": digits}))
        }
        Rule::Distinct { .. } => set("extraregion", None),
        Rule::Cage { .. } => set("killercage", value.clone()),
        Rule::Sum { value: 5, .. } if share_edge(cells) => set("xv", Some("V".into())),
        Rule::Sum { value: 10, .. } if share_edge(cells) => set("xv", Some("X".into())),
        Rule::Sum { .. } => {
            let (before, first) = (place_before(cells)?, cells[0]);
            (before.row != first.row && before.col != first.col).then_some(())?;
            let direction = [["UL", "UR"], ["DL", "DR"]][usize::from(before.row < first.row)]
                [usize::from(before.col < first.col)];
            item(
                "littlekillersum",
                json!({"cell": name(before), "direction": direction, "value": value}),
            )
        }
        Rule::Arrow { bulb, .. } => {
            let distance =
                |it: &&Cell| it.row.abs_diff(cells[0].row) + it.col.abs_diff(cells[0].col);
            let shaft = [&[*bulb.iter().min_by_key(distance)?], cells].concat();
            item("arrow", json!({"cells": names(bulb), "lines": [names(&shaft)]}))
        }
        Rule::Thermo { slow: false, .. } => line("thermometer"),
        Rule::Thermo { .. } => line("slowthermometer"),
        Rule::Palindrome { .. } => line("palindrome"),
        Rule::Difference { .. } => dot("difference", "1"),
        Rule::Ratio { .. } => dot("ratio", "2"),
        Rule::Whisper { .. } => line("whispers"),
        Rule::Renban { .. } => line("renban"),
        Rule::Between { .. } => line("betweenline"),
        Rule::Entropic { .. } => line("entropicline"),
        Rule::Zipper { .. } => line("zipperline"),
        Rule::RegionSum { .. } => line("regionsumline"),
        Rule::Sandwich { .. } => outside("sandwichsum"),
        Rule::Skyscraper { .. } => outside("skyscraper"),
        Rule::XSum { .. } => outside("xsum"),
        Rule::Indexer { along: Along::Row, .. } => set("columnindexer", None),
        Rule::Indexer { .. } => set("rowindexer", None),
        Rule::Clone { sets } => {
            item("clone", json!({"cells": names(&sets[0]), "cloneCells": names(&sets[1])}))
        }
        _ => None,
    }
}

fn share_edge(cells: &[Cell]) -> bool {
    matches!(cells, [a, b] if a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1)
}

fn is_block(cells: &[Cell]) -> bool {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
    cells.len() == 4 && cells.iter().all(|a| cells.iter().all(|b| touch(a, b)))
}
