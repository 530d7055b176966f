//! What each type of rule says. A type that is not here is told by its name.

use super::{Words, name};
use crate::model::{Along, Rule, and, or};

impl Words<'_> {
    /// What the rule says, as a sentence without its full stop.
    pub(super) fn rule(&self, rule: &Rule) -> String {
        let names: Vec<_> = rule.cells().iter().map(|&cell| name(cell)).collect();
        let (first, last) = (names.first().map_or("", |it| it), names.last().map_or("", |it| it));
        let (cells, line) = (and(&names), format!("from {first} to {last}"));
        let digits = || rule.digits().iter().map(|&digit| self.alphabet.symbol(digit));
        let value = rule.value().unwrap_or_default();
        let pairs = match names.len() {
            2 => format!("The digits in {cells}"),
            _ => format!("Neighbours on the line {line}"),
        };
        let beside = |sign: &str| format!("Cells that share an edge, with no {sign} on it,");
        match rule {
            Rule::NonConsecutive => format!("{} don't differ by 1", beside("dot")),
            Rule::NoRatio => format!("{} aren't as 1 to 2", beside("dot")),
            Rule::NoDifferenceOf { .. } => format!("{} don't differ by {value}", beside("dot")),
            Rule::NoRatioOf { .. } => format!("{} aren't as 1 to {value}", beside("dot")),
            Rule::NoXv => format!("{} don't add up to 5 or 10", beside("X or V")),
            Rule::Odd { .. } => format!("Only an odd digit may stand in {cells}"),
            Rule::Even { .. } => format!("Only an even digit may stand in {cells}"),
            Rule::OneOf { .. } => format!("Only {} may stand in {cells}", or(digits())),
            Rule::Contains { .. } => format!("The cells {cells} must include {}", and(digits())),
            Rule::Cage { .. } => {
                format!("The cage of {} at {first} adds up to {value}", count_of_cells(names.len()))
            }
            Rule::Sum { .. } => format!("The digits in {cells} add up to {value}"),
            Rule::Arrow { bulb, .. } => {
                let bulb = and(bulb.iter().map(|&cell| name(cell)));
                format!("The arrow through {cells} adds up to the number in {bulb}")
            }
            Rule::Thermo { slow: false, .. } => format!("The digits rise {line}"),
            Rule::Thermo { slow: true, .. } => format!("The digits never fall {line}"),
            Rule::Palindrome { .. } if names.len() == 2 => format!("{pairs} are the same"),
            Rule::Palindrome { .. } => format!("The line {line} reads the same both ways"),
            Rule::Difference { .. } => format!("{pairs} differ by {value}"),
            Rule::Ratio { .. } => format!("{pairs} are as 1 to {value}, in either order"),
            Rule::Whisper { .. } => format!("{pairs} differ by {value} or more"),
            Rule::Renban { .. } => {
                format!("The line {line} holds consecutive digits, in any order")
            }
            Rule::Between { .. } => format!("The digits on the line {line} lie between its ends"),
            Rule::Entropic { .. } => {
                format!(
                    "Any three in a row on the line {line} are one low, one middle and one high"
                )
            }
            Rule::Zipper { .. } => {
                format!("On the zipper {line}, cells equally far from the middle have one sum")
            }
            Rule::RegionSum { .. } => {
                format!("The line {line} adds up to the same in each region that it crosses")
            }
            Rule::Sandwich { .. } => {
                format!(
                    "Between the lowest and the highest digit {line}, the rest add up to {value}"
                )
            }
            Rule::Skyscraper { .. } => {
                format!("Going {line}, the count of digits above all before them is {value}")
            }
            Rule::XSum { .. } => {
                format!("Going {line}, as many digits as the first one says add up to {value}")
            }
            Rule::Indexer { along, .. } => {
                let place = if *along == Along::Row { "column" } else { "row" };
                format!(
                    "In each of {cells}, the digit names the {place} where the number of the \
                     cell's own {place} stands in that {along}"
                )
            }
            Rule::Windoku => "The windows leave each digit once for the cells between them".into(),
            _ => format!("The rule `{}` holds", rule.kind()),
        }
    }
}

fn count_of_cells(count: usize) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match count.checked_sub(2) {
        None => "one cell".into(),
        Some(at) => format!("{} cells", words.get(at).map_or(count.to_string(), |it| (*it).into())),
    }
}
