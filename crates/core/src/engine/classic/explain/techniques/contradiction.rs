//! Nishio and dynamic forcing chains: suppose a candidate, fill in the singles that follow, and
//! reach a cell or a unit with no choice left. The rating grows with the part of that which the
//! contradiction needs.

use crate::engine::classic::explain::deduction::{Deduction, Effect, length_bonus};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Inference, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet, cell_at, homes, peers};
use crate::engine::classic::explain::words;
use crate::model::{Technique, Tenths};

/// A cell, which needs a digit, or a digit, which needs a place in a unit.
#[derive(Clone, Copy)]
enum Need {
    Cell(usize),
    Place { unit: usize, digit: usize },
}

impl Need {
    fn grounds(self) -> Grounds {
        match self {
            Self::Cell(cell) => Grounds::cells(CellSet::of(cell)),
            Self::Place { unit, digit } => Grounds::places(unit, digit),
        }
    }

    fn candidates(self, position: &Position) -> impl Iterator<Item = Candidate> {
        match self {
            Self::Cell(cell) => position.among(CellSet::of(cell), DigitSet::DIGITS),
            Self::Place { unit, digit } => {
                position.among(position.places_in(unit, digit), DigitSet::of(digit))
            }
        }
    }
}

/// The marks that are left under a supposition.
#[derive(Clone, Copy)]
struct Marks {
    options: [DigitSet; 81],
    places: [CellSet; 10],
    spots: [[DigitSet; 10]; 27],
    /// For each cell, the digits found to be forced.
    forced: [DigitSet; 81],
}

struct Trial<'a> {
    position: &'a Position,
    /// Whether to follow other digits than the one supposed.
    all_digits: bool,
    start: Marks,
    marks: Marks,
    /// The supposition, then what it forces, each with the need that only it could meet.
    forced: Vec<(Candidate, Option<Need>)>,
    /// For each candidate ruled out, the entry of `forced` that did it.
    culprit: [[u16; 10]; 81],
}

impl<'a> Trial<'a> {
    fn new(position: &'a Position, all_digits: bool) -> Self {
        let start = Marks {
            options: std::array::from_fn(|cell| position.options(cell)),
            places: std::array::from_fn(|digit| position.places(digit)),
            spots: std::array::from_fn(|unit| *position.spots(unit)),
            forced: [DigitSet::NONE; 81],
        };
        Self {
            position,
            all_digits,
            start,
            marks: start,
            forced: Vec::new(),
            culprit: [[0; 10]; 81],
        }
    }

    /// Fails with the need that can no longer be met. Breadth first, which keeps proofs short.
    fn suppose(&mut self, supposed: Candidate) -> Result<(), Need> {
        self.marks = self.start;
        self.forced.clear();
        self.force(supposed, None);
        let mut entry = 0;
        while let Some(&(Candidate { cell, digit }, _)) = self.forced.get(entry) {
            if self.all_digits {
                for digit in (self.marks.options[cell] - DigitSet::of(digit)).iter() {
                    self.rule_out(Candidate { cell, digit }, entry)?;
                }
            }
            for cell in (self.marks.places[digit] & peers(cell)).iter() {
                self.rule_out(Candidate { cell, digit }, entry)?;
            }
            entry += 1;
        }
        Ok(())
    }

    fn force(&mut self, candidate: Candidate, need: Option<Need>) {
        let forced = &mut self.marks.forced[candidate.cell];
        if !forced.has(candidate.digit) {
            *forced |= DigitSet::of(candidate.digit);
            self.forced.push((candidate, need));
        }
    }

    fn rule_out(&mut self, Candidate { cell, digit }: Candidate, entry: usize) -> Result<(), Need> {
        self.culprit[cell][digit] = entry as u16;
        self.marks.places[digit] = self.marks.places[digit] - CellSet::of(cell);
        if self.all_digits {
            let left = self.marks.options[cell] - DigitSet::of(digit);
            self.marks.options[cell] = left;
            match left.len() {
                0 => return Err(Need::Cell(cell)),
                1 => self.force(Candidate { cell, digit: left.first() }, Some(Need::Cell(cell))),
                _ => {}
            }
        }
        for (unit, place) in homes(cell) {
            let left = self.marks.spots[unit][digit] - DigitSet::of(place);
            self.marks.spots[unit][digit] = left;
            let need = Need::Place { unit, digit };
            match left.len() {
                0 => return Err(need),
                1 => self.force(Candidate { cell: cell_at(unit, left.first()), digit }, Some(need)),
                _ => {}
            }
        }
        Ok(())
    }

    /// The entries of `forced` that the failure of `unmet` rests on, and the number of statements
    /// in that proof.
    fn proof(&self, unmet: Need) -> (Vec<(Candidate, Option<Need>)>, usize) {
        let mut is_needed = vec![false; self.forced.len()];
        let mut counted = [DigitSet::NONE; 81];
        let mut statements = 0;
        let mut blame = |need: Need, spared: Option<Candidate>, is_needed: &mut [bool]| {
            need.candidates(self.position).filter(|&other| Some(other) != spared).for_each(
                |other| {
                    statements += usize::from(!counted[other.cell].has(other.digit));
                    counted[other.cell] |= DigitSet::of(other.digit);
                    is_needed[usize::from(self.culprit[other.cell][other.digit])] = true;
                },
            );
        };
        blame(unmet, None, &mut is_needed);
        let mut proof = Vec::new();
        for (entry, &(candidate, need)) in self.forced.iter().enumerate().rev() {
            if is_needed[entry] {
                proof.push((candidate, need));
                need.into_iter().for_each(|need| blame(need, Some(candidate), &mut is_needed));
            }
        }
        proof.reverse();
        statements += proof.len();
        (proof, statements)
    }

    /// The proof of the last supposition as links: from what is true to the choices that it takes
    /// from a need, and from those to the choice that is left.
    fn chain(&self, proof: &[(Candidate, Option<Need>)], unmet: Need) -> Vec<Inference> {
        let met = proof.iter().filter_map(|&(forced, need)| Some((need?, Some(forced))));
        let mut chain = Vec::new();
        for (need, forced) in met.chain([(unmet, None)]) {
            let others = need.candidates(self.position).filter(|&other| Some(other) != forced);
            let others: Vec<_> = others.collect();
            chain.extend(others.iter().map(|&other| {
                let (culprit, _) = self.forced[usize::from(self.culprit[other.cell][other.digit])];
                Inference::weak([culprit], [other])
            }));
            chain.extend(forced.map(|forced| Inference::strong(others, [forced])));
        }
        chain
    }
}

pub fn nishio(position: &Position, since: Moment) -> Option<Deduction> {
    let digits = position.digits_with_dead_places(since).collect();
    shortest(Trial::new(position, false), digits, Technique::Nishio, 75)
}

pub fn dynamic_chain(position: &Position, _: Moment) -> Option<Deduction> {
    shortest(Trial::new(position, true), DigitSet::DIGITS, Technique::DynamicForcingChain, 85)
}

fn shortest(
    mut trial: Trial,
    digits: DigitSet,
    technique: Technique,
    base: Tenths,
) -> Option<Deduction> {
    let position = trial.position;
    // What a harmless supposition forces is harmless too, and need not be tried.
    let mut harmless = [DigitSet::NONE; 81];
    let failures = position.among(position.open(), digits).filter_map(|supposed| {
        if harmless[supposed.cell].has(supposed.digit) {
            return None;
        }
        let Err(unmet) = trial.suppose(supposed) else {
            trial
                .forced
                .iter()
                .for_each(|(forced, _)| harmless[forced.cell] |= DigitSet::of(forced.digit));
            return None;
        };
        Some((supposed, unmet, trial.proof(unmet)))
    });
    let (supposed, unmet, (proof, statements)) = failures.min_by_key(|(.., proof)| proof.1)?;
    let cells = proof.iter().map(|(candidate, _)| candidate.cell).collect();
    let rating = base + length_bonus(statements + 1);
    // Later suppositions have overwritten this one's culprits.
    trial.suppose(supposed).err()?;
    let chain = trial.chain(&proof, unmet);
    Some(Deduction::new(technique, rating, cells, Effect::Eliminate(vec![supposed]), move || {
        let needs = proof.iter().filter_map(|&(_, need)| need).chain([unmet]);
        let grounds = needs.map(Need::grounds).collect();
        let mut text = format!("Suppose {} is {}.", words::cell(supposed.cell), supposed.digit);
        for (Candidate { cell, digit }, need) in proof {
            let cell = words::cell(cell);
            match need {
                Some(Need::Cell(_)) => text += &format!(" Then {cell} can only be {digit}."),
                Some(Need::Place { unit, .. }) => {
                    text += &format!(" Then the {digit} of {} is in {cell}.", words::unit(unit));
                }
                None => {}
            }
        }
        text += &match unmet {
            Need::Cell(cell) => format!(" That leaves no digit for {}.", words::cell(cell)),
            Need::Place { unit, digit } => {
                format!(" That leaves no place for {digit} in {}.", words::unit(unit))
            }
        };
        Reason::new(grounds, text).with_chain(chain)
    }))
}
