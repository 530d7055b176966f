//! Puts a deduction in words.

use super::position::{Group, Position};
use super::techniques::{Deduction, Effect};
use crate::model::{
    Along, Alphabet, Cell, CellDigit, Digits, GroupOrigin, Rule, Step, Technique, UnitKind, and, or,
};

/// `position` is read only for its shape and groups.
pub fn step(deduction: &Deduction, position: &Position, alphabet: &Alphabet) -> Step {
    let (words, shape) = (Words { position, alphabet }, position.rulebook.shape());
    let at = |cell, digit| {
        let Cell { row, col } = shape.cell(cell);
        CellDigit { row, col, digit }
    };
    let (mut explanation, mut cells) = (words.reason(deduction), deduction.cells.clone());
    let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
    match &deduction.effect {
        Effect::Place { cell, digit } => placements.push(at(*cell, *digit)),
        Effect::Eliminate(removals) => {
            explanation += &format!(" So remove {}.", words.removals(removals));
            for &(cell, digits) in removals {
                eliminations.extend(digits.iter().map(|digit| at(cell, digit)));
                cells.extend(deduction.cells.is_empty().then_some(cell));
            }
        }
    }
    Step {
        technique: deduction.technique,
        rating: None,
        explanation,
        cells: cells.into_iter().map(|cell| shape.cell(cell)).collect(),
        placements,
        eliminations,
        links: Vec::new(),
    }
}

struct Words<'a> {
    position: &'a Position<'a>,
    alphabet: &'a Alphabet,
}

impl Words<'_> {
    fn reason(&self, deduction: &Deduction) -> String {
        use Technique::*;

        let Deduction { subject, cells, digits, .. } = deduction;
        let group = || self.group(&self.position.groups[*subject]);
        let (named, digit) = (and(self.cells(cells)), and(self.symbols(*digits)));
        match (deduction.technique, &deduction.effect) {
            (FullHouse, &Effect::Place { cell, .. }) => {
                let cell = self.cell(cell);
                format!(
                    "The last blank in {} is {cell}, and the missing digit is {digit}.",
                    group()
                )
            }
            (HiddenSingle, &Effect::Place { cell, .. }) => {
                format!("In {}, {digit} can only go in {}.", group(), self.cell(cell))
            }
            (NakedSingle, _) => format!("Every digit but {digit} is ruled out in {named}."),
            (_, &Effect::Place { digit, .. }) => format!(
                "None of the known techniques applies, so this step comes from the solution: \
                 {named} could be {}, and is {}.",
                or(self.symbols(*digits)),
                self.alphabet.symbol(digit),
            ),
            (Pointing | Claiming, _) => format!(
                "In {}, {digit} can only go in {}, so it can't go in a cell that sees all of these.",
                group(),
                or(self.cells(cells)),
            ),
            (NakedPair | NakedTriple | NakedQuad, _) => {
                format!(
                    "In {}, {named} can only hold {digit}, which uses those digits up.",
                    group()
                )
            }
            (Rule, _) => self.rule(&self.position.rulebook.rules()[*subject]) + ".",
            _ => format!(
                "In {}, the digits {digit} can only go in {named}, which fills those cells.",
                group()
            ),
        }
    }

    fn group(&self, group: &Group) -> String {
        let first = self.cell(group.cells[0]);
        let has_boxes = self.position.rulebook.shape().box_size().is_some();
        let index = match group.origin {
            GroupOrigin::Unit(unit) if unit.kind != UnitKind::Box || has_boxes => {
                return unit.to_string();
            }
            GroupOrigin::Unit(_) => return format!("the region at {first}"),
            GroupOrigin::Rule(index) => index,
        };
        match self.position.rulebook.rules()[index] {
            Rule::Diagonal { .. } => format!("the diagonal from {first}"),
            Rule::Windoku => format!("the window at {first}"),
            Rule::DisjointGroups => format!("the cells that lie in their boxes as {first} does"),
            Rule::Cage { .. } => format!("the cage at {first}"),
            Rule::Renban { .. } => format!("the renban line at {first}"),
            _ => format!("the extra region at {first}"),
        }
    }

    /// What the rule says, as a sentence without its full stop.
    fn rule(&self, rule: &Rule) -> String {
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
            _ => format!("The rule `{}` holds", rule.kind()),
        }
    }

    /// "3 from r1c1 and r1c2; 5 and 6 from r1c3".
    fn removals(&self, removals: &[(usize, Digits)]) -> String {
        let mut alike: Vec<(Digits, Vec<usize>)> = Vec::new();
        for &(cell, digits) in removals {
            match alike.iter_mut().find(|(others, _)| *others == digits) {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((digits, vec![cell])),
            }
        }
        let phrase = |(digits, cells): &(Digits, Vec<usize>)| {
            format!("{} from {}", and(self.symbols(*digits)), and(self.cells(cells)))
        };
        alike.iter().map(phrase).collect::<Vec<_>>().join("; ")
    }

    fn symbols(&self, digits: Digits) -> impl Iterator<Item = char> {
        digits.iter().map(|digit| self.alphabet.symbol(digit))
    }

    fn cell(&self, index: usize) -> String {
        name(self.position.rulebook.shape().cell(index))
    }

    fn cells(&self, indexes: &[usize]) -> impl Iterator<Item = String> {
        indexes.iter().map(|&index| self.cell(index))
    }
}

fn name(Cell { row, col }: Cell) -> String {
    format!("r{row}c{col}")
}

fn count_of_cells(count: usize) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match count.checked_sub(2) {
        None => "one cell".into(),
        Some(at) => format!("{} cells", words.get(at).map_or(count.to_string(), |it| (*it).into())),
    }
}
