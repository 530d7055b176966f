//! Lets the primitives narrow the marks until none can.

use super::marks::{Index, Marks, is_settled};
use super::meter::{Meter, Stop};
use super::model::Model;
use super::primitives::Scratch;

/// Where a contradiction showed.
#[derive(Clone, Copy)]
pub enum Failure {
    Cell(Index),
    Constraint(usize),
}

pub struct Propagator {
    pub marks: Box<Marks>,
    /// A bit for each constraint with a cell that has changed since it last ran.
    stale: Vec<u64>,
    scratch: Scratch,
}

impl Propagator {
    pub fn new() -> Self {
        Self { marks: Marks::new(), stale: Vec::new(), scratch: Scratch::default() }
    }

    pub fn start(&mut self, model: &Model, masks: impl Iterator<Item = u32>) {
        self.stale.clear();
        self.stale.resize(model.constraints.len().div_ceil(64), 0);
        self.marks.start(masks.zip(&model.allowed).map(|(mask, allowed)| mask & allowed));
    }

    /// After a failure the marks mean nothing until they are restored.
    #[inline(always)]
    pub fn run(&mut self, model: &Model, meter: &mut Meter) -> Result<Option<Failure>, Stop> {
        let Self { marks, stale, scratch } = self;
        let failure = 'narrowing: loop {
            while let Some(cell) = marks.take_changed() {
                let (mask, ties) = (marks.get(cell), &model.cells[usize::from(cell)]);
                if is_settled(mask) {
                    if mask == 0 {
                        break 'narrowing Failure::Cell(cell);
                    }
                    marks.keep_in_all(&ties.peers, !mask);
                    scratch.ticks += 2 * ties.peers.len();
                }
                for (table, others) in &ties.partners {
                    marks.keep_in_all(others, model.tables[*table].partners(mask));
                    meter.spend(model.size + 2 * others.len())?;
                }
                for &(word, bits) in &ties.watchers {
                    stale[word] |= bits;
                }
                scratch.ticks += 6 + ties.watchers.len();
            }
            meter.spend(std::mem::take(&mut scratch.ticks))?;
            let Some(word) = stale.iter().position(|&bits| bits != 0) else { return Ok(None) };
            let number = 64 * word + stale[word].trailing_zeros() as usize;
            stale[word] &= stale[word] - 1;
            scratch.ticks += word;
            if !model.constraints[number].narrow(marks, &model.peers, scratch) {
                break Failure::Constraint(number);
            }
        };
        marks.forget_changes();
        stale.fill(0);
        meter.spend(std::mem::take(&mut scratch.ticks))?;
        Ok(Some(failure))
    }
}
