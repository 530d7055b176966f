//! All that is known of one type of rule. Each file in `types/` fills in a [`Definition`].

use super::{Check, Demand, Picture};
use crate::model::{Along, Alphabet, Cell, Diagonal, Relation, Rule, Shape, and};

pub struct Definition {
    /// What players call it.
    pub title: &'static str,
    pub required: &'static [Field],
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only JSON has fields by name"))]
    pub optional: &'static [Field],
    /// The rule that has these fields, on a board of this size.
    pub make: fn(Fields, usize) -> Rule,
    /// What it lacks to be well formed, as the end of "`type` needs …".
    pub needs: fn(&Rule, &Shape) -> Option<String>,
    /// The sets of cells in which it lets no digit repeat. Hints reason with them as with rows.
    pub groups: fn(&Rule, &Shape) -> Vec<Vec<Cell>>,
    /// Reports a grid's faults, as plainly as the rule is defined. It guards the solver, and so
    /// must not be written in the terms of `demand`.
    pub check: fn(&Rule, &mut Check),
    /// Says the rule, beyond its `groups`, in the solver's few terms.
    pub demand: fn(&Rule, &mut Demand),
    /// How setters draw it. The first that suits its cells is used.
    pub pictures: fn(&Rule, &Wording) -> Vec<Picture>,
    /// A sentence without its capital and its full stop.
    pub says: fn(&Rule, &Wording) -> String,
}

/// What most types have in common. Each gives its own `title`, `make`, `check` and `says`.
pub const USUAL: Definition = Definition {
    title: "",
    required: &[Field::Cells],
    optional: &[],
    make: |_, _| unimplemented!(),
    needs: |_, _| None,
    groups: |_, _| Vec::new(),
    check: |_, _| unimplemented!(),
    demand: |_, _| {},
    pictures: |_, _| Vec::new(),
    says: |_, _| unimplemented!(),
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Cells,
    Bulb,
    Sets,
    Except,
    Value,
    Digits,
    Counts,
    Groups,
    Slow,
    Which,
    Along,
    Of,
}

crate::named!(Field {
    Cells = "cells", Bulb = "bulb", Sets = "sets", Except = "except", Value = "value",
    Digits = "digits", Counts = "counts", Groups = "groups", Slow = "slow", Which = "which",
    Along = "along", Of = "of",
});

/// The values of a rule's fields. Those that it was not given are empty.
#[derive(Default, Clone)]
pub struct Fields {
    pub cells: Vec<Cell>,
    pub bulb: Vec<Cell>,
    /// `sets`, or `except`.
    pub sets: Vec<Vec<Cell>>,
    pub value: Option<u32>,
    pub digits: Vec<u8>,
    pub counts: Vec<u8>,
    pub groups: Vec<Vec<u8>>,
    pub slow: bool,
    pub which: Option<Diagonal>,
    pub along: Option<Along>,
    pub of: Option<Relation>,
}

/// The pieces of a rule's sentence.
pub struct Wording {
    pub size: usize,
    pub alphabet: Alphabet,
    /// "r1c1, r1c2 and r1c3".
    pub cells: String,
    /// "from r1c1 to r1c3".
    pub line: String,
    pub value: u32,
}

impl Wording {
    pub fn of(rule: &Rule, size: usize, alphabet: Alphabet) -> Self {
        let [first, last] = [rule.cells().first(), rule.cells().last()]
            .map(|end| end.map(|cell| cell.name()).unwrap_or_default());
        let (cells, line) = (names(rule.cells()), format!("from {first} to {last}"));
        Self { size, alphabet, cells, line, value: rule.value().unwrap_or(0) }
    }

    pub fn symbols(&self, digits: &[u8]) -> impl Iterator<Item = char> {
        digits.iter().map(|&digit| self.alphabet.symbol(digit))
    }

    /// The subject of a sentence about each cell of a line and the next.
    pub fn neighbours(&self, rule: &Rule) -> String {
        match rule.cells().len() {
            2 => format!("the digits in {}", self.cells),
            _ => format!("neighbours on the line {}", self.line),
        }
    }
}

pub fn names(cells: &[Cell]) -> String {
    and(cells.iter().map(|cell| cell.name()))
}

/// For `needs`: a line may cross itself or close a loop, but a set has each cell once.
pub fn each_cell_once(rule: &Rule, _: &Shape) -> Option<String> {
    let mut seen = [0_u32; 32];
    let is_repeat = |cell: &&Cell| {
        let (row, bit) = (&mut seen[usize::from(cell.row)], 1 << cell.col);
        std::mem::replace(row, *row | bit) & bit != 0
    };
    let repeat = rule.cells().iter().find(is_repeat)?;
    Some(format!("each cell once, and {} is listed twice", repeat.name()))
}

/// For `needs`, of a clue outside the board.
pub fn whole_line(rule: &Rule, shape: &Shape) -> Option<String> {
    let (cells, size) = (rule.cells(), shape.size());
    let all_share = |part: fn(&Cell) -> u8| cells.iter().all(|cell| part(cell) == part(&cells[0]));
    let is_whole = cells.len() == size && (all_share(|it| it.row) || all_share(|it| it.col));
    each_cell_once(rule, shape)
        .or_else(|| (!is_whole).then(|| format!("all {size} cells of one row or column")))
}

/// For `needs`.
pub fn some_regions(_: &Rule, shape: &Shape) -> Option<String> {
    shape.regions().is_none().then(|| "a board with boxes or regions".into())
}
