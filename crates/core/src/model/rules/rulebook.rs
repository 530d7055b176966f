//! A shape with its rules, checked once to be well formed.

use std::sync::{Arc, LazyLock};

use crate::model::{Cell, MAX_SIZE, ReadError, Rule, RuleKind, Shape};

/// A sign between every two neighbours of a 25×25 board takes 1,200 rules.
pub const MAX_RULES: usize = 2_000;

/// Cells listed by all the rules together. A clue at each end of each line of a 25×25 board
/// takes 2,500.
pub const MAX_RULE_CELLS: usize = 10_000;

/// All the cells that rules may list cannot add up to a longer number.
const MAX_BULB_CELLS: usize = 6;

/// All that a solution must obey but the clues and candidates. Many puzzles can share one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Rulebook {
    shape: Shape,
    rules: Vec<Rule>,
}

impl Rulebook {
    pub fn new(shape: Shape, rules: Vec<Rule>) -> Result<Self, ReadError> {
        Self::check_rule_count(rules.len())?;
        let listed = |rule: &Rule| rule.cells().len() + rule.bulb().len() + rule.digits().len();
        let listed: usize = rules.iter().map(listed).sum();
        if listed > MAX_RULE_CELLS {
            return Err(ReadError::bad_rule(format!(
                "the rules list {listed} cells and digits, and the limit is {MAX_RULE_CELLS}"
            )));
        }
        for (index, rule) in (1..).zip(&rules) {
            check_rule(&shape, rule).map_err(|detail| ReadError::in_rule(index, detail))?;
        }
        Ok(Self { shape, rules })
    }

    /// A shape with one rule. The error names no place in a list.
    pub(crate) fn with_one(shape: Shape, rule: Rule) -> Result<Self, ReadError> {
        check_rule(&shape, &rule).map_err(ReadError::bad_rule)?;
        Ok(Self { shape, rules: vec![rule] })
    }

    /// For a reader to refuse a list before it reads it.
    pub fn check_rule_count(count: usize) -> Result<(), ReadError> {
        if count <= MAX_RULES {
            return Ok(());
        }
        Err(ReadError::bad_rule(format!("there are {count} rules, and the limit is {MAX_RULES}")))
    }

    /// The rules of classic 9×9.
    pub fn classic() -> &'static Arc<Self> {
        static CLASSIC: LazyLock<Arc<Rulebook>> =
            LazyLock::new(|| Arc::new(Shape::new(9).expect("9×9 has boxes").into()));
        &CLASSIC
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules and their indexes, with each rule about the whole board only once, so that a list
    /// of copies costs no more than one.
    pub(crate) fn rules_without_repeats(&self) -> impl Iterator<Item = (usize, &Rule)> {
        let mut seen = Vec::new();
        self.rules.iter().enumerate().filter(move |&(_, rule)| {
            let is_repeat = rule.cells().is_empty() && seen.contains(&rule);
            if rule.cells().is_empty() && !is_repeat {
                seen.push(rule);
            }
            !is_repeat
        })
    }

    /// Whether its size is all there is to say of it.
    pub fn is_plain(&self) -> bool {
        self.shape.is_usual() && self.rules.is_empty()
    }

    /// Whether these are just the rules of classic 9×9.
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic() && self.rules.is_empty()
    }
}

impl From<Shape> for Rulebook {
    fn from(shape: Shape) -> Self {
        Self { shape, rules: Vec::new() }
    }
}

fn check_rule(shape: &Shape, rule: &Rule) -> Result<(), String> {
    use RuleKind::*;

    let (size, kind, cells) = (shape.size(), rule.kind(), rule.cells());
    if let Some(Cell { row, col }) = cells.iter().chain(rule.bulb()).find(|&&c| !shape.contains(c))
    {
        return Err(format!("r{row}c{col} is not on a {size}×{size} board"));
    }
    if let Some(digit) = rule.digits().iter().find(|&&digit| !(1..=size).contains(&digit.into())) {
        return Err(format!("{digit} is not a digit from 1 to {size}"));
    }
    if cells.is_empty() && Rule::without_fields(kind).is_none() {
        return Err(format!("`{kind}` needs at least one cell"));
    }
    // A line may cross itself or close a loop, but these are about a set of cells.
    if matches!(kind, Cage | Distinct | Contains | Renban | Sandwich | Skyscraper | XSum) {
        let mut seen = [[false; MAX_SIZE + 1]; MAX_SIZE + 1];
        let again = |cell: &&Cell| {
            std::mem::replace(&mut seen[usize::from(cell.row)][usize::from(cell.col)], true)
        };
        if let Some(Cell { row, col }) = cells.iter().find(again) {
            return Err(format!("r{row}c{col} is listed twice in one `{kind}`"));
        }
    }
    let all_share = |part: fn(&Cell) -> u8| cells.iter().all(|cell| part(cell) == part(&cells[0]));
    let is_whole_line =
        || cells.len() == size && (all_share(|cell| cell.row) || all_share(|cell| cell.col));
    let needs = match kind {
        Windoku if size.isqrt().pow(2) != size => "a size of 4, 9, 16 or 25".into(),
        NonConsecutive | NoRatio if rule.value().is_some_and(|it| it == 0 || it > size as u32) => {
            format!("a `value` from 1 to {size}")
        }
        Entropic if size != 9 => "a size of 9".into(),
        DisjointGroups | RegionSum if shape.regions().is_none() => {
            "a board with boxes or regions".into()
        }
        Sandwich | Skyscraper | XSum if !is_whole_line() => {
            format!("all {size} cells of one row or column")
        }
        Arrow if !(1..=MAX_BULB_CELLS).contains(&rule.bulb().len()) => {
            format!("a bulb of 1 to {MAX_BULB_CELLS} cells")
        }
        // The solver takes a bulb as units, tens and so on, which a later digit above 9 would shift.
        Arrow if size > 9 && rule.bulb().len() > 1 => {
            let least_shifted = 11 * 10_usize.pow(rule.bulb().len() as u32 - 1);
            let longest = (least_shifted - 1) / size;
            if cells.len() <= longest {
                return Ok(());
            }
            format!(
                "at most {longest} cells beyond this bulb, since more could reach a number in \
                 which a later cell of the bulb is above 9"
            )
        }
        _ => return Ok(()),
    };
    Err(format!("`{kind}` needs {needs}"))
}
