//! The variables, in the order in which they got their values, each with its reason.

use std::ops::{Not, Range};

use crate::engine::general::solver::meter::{Meter, Stop};
use crate::engine::general::solver::model::Model;
use crate::engine::general::solver::positions::Index;
use crate::model::{MAX_SIZE, bits};

/// That a cell holds a digit (even), or that it does not (odd). 2 × 25³ of them fit.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Literal(pub u16);

impl Literal {
    #[inline(always)]
    pub fn holds(variable: usize) -> Self {
        Self(2 * variable as u16)
    }

    #[inline(always)]
    pub fn variable(self) -> usize {
        usize::from(self.0 / 2)
    }

    #[inline(always)]
    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub enum Reason {
    Decision,
    /// This placement excludes it.
    Rival(Literal),
    /// It is the last that is left of this choice.
    LastOf(u32),
    Clause(u32),
    /// No digit of this constraint's cell goes with it.
    Partners(u32),
    /// This constraint struck it out when the trail had this length.
    Constraint(u16, u32),
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub reason: Reason,
    pub level: u16,
    /// Its place on the trail.
    pub time: u16,
    pub cell: Index,
    pub digit: u8,
}

/// Variables of which exactly one is true: a cell's digits, or a digit's places in a house.
pub struct Choice {
    first: u32,
    len: u32,
    /// A bit for each member that is not false.
    pub open: u32,
}

pub struct Trail {
    pub variables: Vec<Variable>,
    pub choices: Vec<Choice>,
    members: Vec<Literal>,
    /// For each variable in turn, its choices and its bit in each.
    pub memberships: Vec<(u32, u32)>,
    first_membership: Vec<u32>,

    /// By cell and digit. Only open candidates have one.
    literals: Vec<[Literal; MAX_SIZE]>,
    /// The marks at the start.
    pub root: Vec<u32>,
    pub marks: Vec<u32>,
    truth: Vec<bool>,
    pub assigned: Vec<Literal>,
    /// Where each decision is in `assigned`.
    levels: Vec<usize>,
}

impl Trail {
    pub fn new(model: &Model, masks: &[u32], meter: &mut Meter) -> Result<Self, Stop> {
        let (mut variables, mut lists) = (Vec::new(), Vec::new());
        let mut literals = vec![[Literal::default(); MAX_SIZE]; masks.len()];
        let is_open = |&cell: &Index| !is_settled(masks[usize::from(cell)]);
        for cell in (0..masks.len() as Index).filter(is_open) {
            let mut new_variable = |digit: usize| {
                let literal = Literal::holds(variables.len());
                literals[usize::from(cell)][digit] = literal;
                let (reason, digit) = (Reason::Decision, digit as u8);
                variables.push(Variable { reason, level: 0, time: 0, cell, digit });
                literal
            };
            lists.push(bits(masks[usize::from(cell)]).map(&mut new_variable).collect::<Vec<_>>());
        }

        for house in &model.houses {
            meter.spend(8 * model.size * model.size)?;
            let cells: Vec<_> = house.iter().copied().filter(is_open).map(usize::from).collect();

            for digit in bits(cells.iter().fold(0, |union, &cell| union | masks[cell])) {
                let places = cells.iter().filter(|&&cell| masks[cell] >> digit & 1 != 0);
                lists.push(places.map(|&cell| literals[cell][digit]).collect());
            }
        }
        let (mut choices, mut members) = (Vec::new(), Vec::new());
        let mut by_variable = vec![Vec::new(); variables.len()];
        for (number, list) in (0..).zip(lists) {
            meter.spend(30 * list.len())?;
            for (place, literal) in list.iter().enumerate() {
                by_variable[literal.variable()].push((number, 1 << place));
            }
            let (first, len) = (members.len() as u32, list.len() as u32);
            choices.push(Choice { first, len, open: (1 << len) - 1 });
            members.extend(list);
        }
        let ends = by_variable.iter().scan(0, |end, list| {
            *end += list.len() as u32;
            Some(*end)
        });

        Ok(Self {
            truth: vec![false; 2 * variables.len()],
            first_membership: [0].into_iter().chain(ends).collect(),
            memberships: by_variable.concat(),
            variables,
            choices,
            members,
            literals,
            root: masks.to_vec(),
            marks: masks.to_vec(),
            assigned: Vec::new(),
            levels: Vec::new(),
        })
    }

    pub fn variable_count(&self) -> usize {
        self.variables.len()
    }

    pub fn len(&self) -> usize {
        self.assigned.len()
    }

    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.truth[literal.index()]
    }

    #[inline(always)]
    pub fn is_unassigned(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_true(!literal))
    }

    /// The digit must have been an open candidate at the start.
    #[inline(always)]
    pub fn literal(&self, cell: Index, digit: usize) -> Literal {
        self.literals[usize::from(cell)][digit]
    }

    /// The cell's digits that are variables.
    #[inline(always)]
    pub fn digits_at_start(&self, cell: Index) -> u32 {
        Some(self.root[usize::from(cell)]).filter(|&mask| !is_settled(mask)).unwrap_or(0)
    }

    /// The placements that make a full grid, unless the marks at the start rule it out.
    pub fn literals_of(&self, grid: &[u8]) -> Option<Vec<Literal>> {
        let digits = || (0..).zip(grid.iter().map(|&digit| usize::from(digit - 1)));
        let fits = digits().all(|(cell, digit)| self.root[usize::from(cell)] >> digit & 1 != 0);
        let open = digits().filter(|&(cell, _): &(Index, _)| self.digits_at_start(cell) != 0);
        fits.then(|| open.map(|(cell, digit)| self.literal(cell, digit)).collect())
    }

    #[inline(always)]
    pub fn members(&self, choice: u32) -> &[Literal] {
        let Choice { first, len, .. } = self.choices[choice as usize];
        &self.members[first as usize..][..len as usize]
    }

    #[inline(always)]
    pub fn member(&self, choice: u32, place: usize) -> Literal {
        self.members[self.choices[choice as usize].first as usize + place]
    }

    /// A range of [`Self::memberships`].
    #[inline(always)]
    pub fn memberships_of(&self, variable: usize) -> Range<usize> {
        self.first_membership[variable] as usize..self.first_membership[variable + 1] as usize
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.levels.iter().map(|&time| self.assigned[time])
    }

    pub fn decide(&mut self, literal: Literal) {
        self.levels.push(self.len());
        self.assign(literal, Reason::Decision);
    }

    /// The variable must have no value yet.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        let (level, time) = (self.level() as u16, self.len() as u16);
        let variable = &mut self.variables[literal.variable()];
        (variable.reason, variable.level, variable.time) = (reason, level, time);
        self.truth[literal.index()] = true;
        self.assigned.push(literal);
        self.toggle(literal);
    }

    /// Takes back all that came after the decisions up to `level`.
    #[inline(always)]
    pub fn back_to(&mut self, level: usize, mut release: impl FnMut(Literal)) {
        let Some(&time) = self.levels.get(level) else { return };
        for time in time..self.len() {
            let literal = self.assigned[time];
            self.truth[literal.index()] = false;
            self.toggle(literal);
            release(literal);
        }
        self.assigned.truncate(time);
        self.levels.truncate(level);
    }

    /// Strikes a candidate from the marks and from its choices, or puts it back.
    #[inline(always)]
    fn toggle(&mut self, literal: Literal) {
        if !literal.is_placement() {
            let Variable { cell, digit, .. } = self.variables[literal.variable()];
            self.marks[usize::from(cell)] ^= 1 << digit;
            for &(choice, bit) in &self.memberships[self.memberships_of(literal.variable())] {
                self.choices[choice as usize].open ^= bit;
            }
        }
    }
}

/// Whether a mask has at most one bit.
#[inline(always)]
pub fn is_settled(mask: u32) -> bool {
    mask & mask.wrapping_sub(1) == 0
}
