//! A rule in words, for when it has no picture.

use crate::model::{Along, Alphabet, Cell, Rule};

pub fn spell_out(rule: &Rule, alphabet: Alphabet) -> String {
    let cells = list(rule.cells());
    let digits = rule.digits().iter().map(|&digit| alphabet.symbol(digit).to_string());
    let digits = digits.collect::<Vec<_>>().join(", ");
    match *rule {
        Rule::Diagonal { .. } => "Diagonal: no digit repeats on it.".into(),
        Rule::Windoku => "Windoku: no digit repeats in a window.".into(),
        Rule::DisjointGroups => {
            "Disjoint groups: no digit repeats at the same place in two boxes.".into()
        }
        Rule::AntiKnight => "Anti-knight: no digit repeats a chess knight's move away.".into(),
        Rule::AntiKing => "Anti-king: no digit repeats a chess king's move away.".into(),
        Rule::NonConsecutive => {
            "Non-consecutive: cells beside each other don't differ by 1, unless marked.".into()
        }
        Rule::NoRatio => "No ratio: no cell is twice one beside it, unless marked.".into(),
        Rule::NoDifferenceOf { value } => {
            format!(
                "No difference: cells beside each other don't differ by {value}, unless marked."
            )
        }
        Rule::NoRatioOf { value } => {
            format!("No ratio: no cell is {value} times one beside it, unless marked.")
        }
        Rule::NoXv => {
            "No XV: cells beside each other don't add up to 5 or 10, unless marked.".into()
        }
        Rule::Odd { .. } => format!("Odd: {cells}."),
        Rule::Even { .. } => format!("Even: {cells}."),
        Rule::OneOf { .. } => format!("Each of {cells} is one of {digits}."),
        Rule::Contains { .. } => format!("Among {cells} are the digits {digits}."),
        Rule::Distinct { .. } | Rule::Cage { value: None, .. } => {
            format!("No digit repeats in {cells}.")
        }
        Rule::Cage { value: Some(value), .. } => {
            format!("Cage: {cells} all differ, and add up to {value}.")
        }
        Rule::Sum { value, .. } => format!("The sum of {cells} is {value}."),
        Rule::Arrow { ref bulb, .. } => {
            format!("Arrow: the sum of {cells} is the number in {}.", list(bulb))
        }
        Rule::Thermo { slow: false, .. } => format!("Thermometer: {cells} increase."),
        Rule::Thermo { slow: true, .. } => format!("Slow thermometer: {cells} never decrease."),
        Rule::Palindrome { .. } => format!("Palindrome: {cells} read the same both ways."),
        Rule::Difference { value, .. } => {
            format!("Each of {cells} differs from the next by {value}.")
        }
        Rule::Ratio { value, .. } => {
            format!("Of each of {cells} and the next, one is {value} times the other.")
        }
        Rule::Whisper { value, .. } => {
            format!("Whisper: each of {cells} differs from the next by {value} or more.")
        }
        Rule::Renban { .. } => format!("Renban: {cells} are consecutive digits, in any order."),
        Rule::Between { .. } => {
            format!("Between: of {cells}, the inner digits lie strictly between the two ends.")
        }
        Rule::Entropic { .. } => {
            format!("Entropic: any three in a row of {cells} are a low, a middle and a high digit.")
        }
        Rule::Zipper { .. } => format!(
            "Zipper: of {cells}, digits equally far from the middle have the same sum, which is \
             the middle digit if there is one."
        ),
        Rule::RegionSum { .. } => {
            format!("Region sum: each stretch of {cells} within a region has the same sum.")
        }
        Rule::Sandwich { value, .. } => format!(
            "Sandwich: in {cells}, the digits between the lowest and the highest add up to {value}."
        ),
        Rule::Skyscraper { value, .. } => {
            format!("Skyscrapers: {value} of {cells} are higher than all before them.")
        }
        Rule::XSum { value, .. } => {
            format!("X-sum: the first x of {cells} add up to {value}, where x is the first.")
        }
        Rule::Indexer { along, .. } => {
            let across = if along == Along::Row { Along::Column } else { Along::Row };
            format!("In {cells}, a digit d in {across} n puts n in {across} d of its {along}.")
        }
    }
}

fn list(cells: &[Cell]) -> String {
    let names = cells.iter().map(|Cell { row, col }| format!("r{row}c{col}"));
    names.collect::<Vec<_>>().join(", ")
}
