//! A shape with its rules, checked once to be well formed.

use std::sync::{Arc, LazyLock};

use crate::model::{Field, ReadError, Rule, Shape};

/// A sign between every two neighbours of a 25×25 board takes 1,200 rules.
pub const MAX_RULES: usize = 2_000;

/// Cells listed by all the rules together. A clue at each end of each line of a 25×25 board
/// takes 2,500.
pub const MAX_RULE_CELLS: usize = 10_000;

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
        let listed = |rule: &Rule| rule.extent(&shape) + rule.listed_digits().count();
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
            let is_global = rule.cells().is_empty() && rule.definition().required.is_empty();
            let is_repeat = is_global && seen.contains(&rule);
            if is_global && !is_repeat {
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
    let (size, kind, definition) = (shape.size(), rule.kind(), rule.definition());
    if let Some(cell) = rule.listed_cells().find(|&cell| !shape.contains(cell)) {
        return Err(format!("{} is not on a {size}×{size} board", cell.name()));
    }
    if let Some(digit) = rule.listed_digits().find(|&digit| !(1..=size).contains(&digit.into())) {
        return Err(format!("{digit} is not a digit from 1 to {size}"));
    }
    if rule.cells().is_empty() && definition.required.contains(&Field::Cells) {
        return Err(format!("`{kind}` needs at least one cell"));
    }
    (definition.needs)(rule, shape).map_or(Ok(()), |needs| Err(format!("`{kind}` needs {needs}")))
}
