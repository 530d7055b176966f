//! The search for boards of up to 64 cells whose only rule is that some cells differ.
//!
//! Files of 4×4 and 6×6 puzzles have millions of rows, most of which need no guess. Here a digit's
//! places are one word, so placing it is one mask, and a position is a few registers.

use super::findings::Findings;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::primitives::Constraint;
use crate::model::Digits;

const MAX_SIZE: usize = 8;

/// A puzzle that needs more positions than this, since its last solution, is hard enough for the
/// searches that choose with care.
const PATIENCE: u32 = 200;

pub struct Bitboard {
    size: usize,
    peers: [u64; 64],
    houses: Vec<u64>,
    allowed: [u64; MAX_SIZE],
}

#[derive(Clone, Copy)]
struct Position<const SIZE: usize> {
    places: [u64; SIZE],
    open: u64,
}

/// The search ended before its last branch.
enum Halt {
    Enough,
    Stalled,
    Stop(Stop),
}

impl Bitboard {
    /// Nothing if the model is not of this kind.
    pub fn new(model: &Model) -> Option<Self> {
        if model.size > MAX_SIZE {
            return None;
        }
        let word = |cells: &[u16]| cells.iter().fold(0, |word, cell| word | 1 << cell);
        let mut peers = [0; 64];
        for constraint in &model.constraints {
            let others = match constraint {
                Constraint::House(house) => word(&house.cells),
                Constraint::Peers(_, others) => word(others),
                _ => return None,
            };
            constraint
                .cells()
                .iter()
                .for_each(|&cell| peers[usize::from(cell)] |= others & !(1 << cell));
        }
        Some(Self {
            size: model.size,
            peers,
            houses: model.houses.iter().map(|house| word(house)).collect(),
            allowed: places_of(model.allowed.iter().copied()),
        })
    }

    /// False if it gave up.
    pub fn run(
        &self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let run = match self.size {
            4 => Self::run_at::<4>,
            5 => Self::run_at::<5>,
            6 => Self::run_at::<6>,
            7 => Self::run_at::<7>,
            _ => Self::run_at::<8>,
        };
        match run(self, clues, candidates, findings, meter) {
            Ok(()) | Err(Halt::Enough) => Ok(true),
            Err(Halt::Stalled) => Ok(false),
            Err(Halt::Stop(stop)) => Err(stop),
        }
    }

    fn run_at<const SIZE: usize>(
        &self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        // By digit, with the blanks at 0: where it is a clue, and the cells that see such a clue.
        let (mut given, mut seeing) = ([0_u64; 16], [0_u64; 16]);
        for (cell, &clue) in clues[..SIZE * SIZE].iter().enumerate() {
            given[usize::from(clue % 16)] |= 1 << cell;
            seeing[usize::from(clue % 16)] |= self.peers[cell];
        }
        let open = given[0];
        let mut places: [u64; SIZE] = std::array::from_fn(|digit| {
            self.allowed[digit] & (open | given[digit + 1]) & !seeing[digit + 1]
        });
        if let Some(candidates) = candidates {
            let marked = places_of(candidates.iter().map(|digits| digits.0));
            places = std::array::from_fn(|digit| places[digit] & marked[digit]);
        }
        self.search(Position { places, open }, &mut 0, findings, meter)
    }

    fn search<const SIZE: usize>(
        &self,
        mut position: Position<SIZE>,
        positions: &mut u32,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        loop {
            meter.spend(SIZE * self.houses.len() * 2).map_err(Halt::Stop)?;
            *positions += 1;
            if *positions > PATIENCE {
                return Err(Halt::Stalled);
            }
            let Some(best_cells) = self.place_singles(&mut position) else { return Ok(()) };
            if position.open == 0 {
                *positions = 0;
                findings.add_with(|kept| position.write(kept));
                return if findings.are_enough() { Err(Halt::Enough) } else { Ok(()) };
            }
            let cell = best_cells & best_cells.wrapping_neg();
            let digit = position.places.iter().position(|places| places & cell != 0);
            let digit = digit.expect("an open cell has digits");
            let mut guess = position;
            guess.confine(digit, cell);
            self.search(guess, positions, findings, meter)?;
            position.places[digit] &= !cell;
        }
    }

    /// Gives the best cells to guess in, or nothing after a contradiction.
    #[inline(always)]
    fn place_singles<const SIZE: usize>(&self, position: &mut Position<SIZE>) -> Option<u64> {
        loop {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for places in position.places {
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            if once != u64::MAX >> (64 - SIZE * SIZE) {
                return None;
            }
            let singles = position.open & !twice;
            if singles != 0 {
                position.open &= twice;
                let mut seeing = [0; SIZE];
                let mut rest = singles;
                while rest != 0 {
                    let cell = rest.trailing_zeros() as usize;
                    rest &= rest - 1;
                    for (seeing, places) in seeing.iter_mut().zip(position.places) {
                        *seeing |= self.peers[cell] & (places >> cell & 1).wrapping_neg();
                    }
                }
                position.places =
                    std::array::from_fn(|digit| position.places[digit] & !seeing[digit]);
            } else if position.open == 0 || !self.find_hidden_singles(position)? {
                let pairs = position.open & !thrice;
                return Some(if pairs != 0 { pairs } else { position.open });
            }
        }
    }

    /// Whether there were any, or nothing if a house has no place for a digit.
    #[inline(always)]
    fn find_hidden_singles<const SIZE: usize>(
        &self,
        position: &mut Position<SIZE>,
    ) -> Option<bool> {
        let (mut alone, mut is_missing) = ([0; SIZE], false);
        for &house in &self.houses {
            for (alone, places) in alone.iter_mut().zip(position.places) {
                let here = places & house;
                is_missing |= here == 0;
                *alone |= if here & here.wrapping_sub(1) == 0 { here } else { 0 };
            }
        }
        let alone = alone.map(|cells| cells & position.open);
        (0..SIZE).for_each(|digit| position.confine(digit, alone[digit]));
        (!is_missing).then_some(alone != [0; SIZE])
    }
}

impl<const SIZE: usize> Position<SIZE> {
    /// Strikes all other digits from `cells`.
    #[inline(always)]
    fn confine(&mut self, digit: usize, cells: u64) {
        let kept = self.places[digit];
        self.places = self.places.map(|places| places & !cells);
        self.places[digit] = kept;
    }

    /// Writes a full grid, eight cells at a time.
    #[inline(always)]
    fn write(&self, grid: &mut Vec<u8>) {
        const ONES: u64 = u64::MAX / 255;
        let byte_for_each_bit = |bits: u64| {
            ((((bits & 0xff) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
        };
        let end = grid.len() + SIZE * SIZE;
        for first in (0..SIZE * SIZE).step_by(8) {
            let digits =
                (1..).zip(self.places).map(|(d, places)| d * byte_for_each_bit(places >> first));
            grid.extend_from_slice(&digits.sum::<u64>().to_le_bytes());
        }
        grid.truncate(end);
    }
}

fn places_of(masks: impl Iterator<Item = u32>) -> [u64; MAX_SIZE] {
    masks.enumerate().fold([0; MAX_SIZE], |places, (cell, mask)| {
        std::array::from_fn(|digit| places[digit] | u64::from(mask >> digit & 1) << cell)
    })
}
