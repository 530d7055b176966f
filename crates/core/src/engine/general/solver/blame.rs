//! Where to guess: where there are few possibilities, and failures have lately been frequent.

use super::lanes::Lanes;
use super::model::Model;
use super::positions::{Failure, Index, Positions};
use super::primitives::Constraint;
use crate::model::bits;

/// What a failure adds to the cell of the guess before it, in all to the cells where it showed, to
/// a digit that a house has no place for, and to each digit that a broken line turns on.
const FOR_GUESS: f32 = 1.0;
const FOR_CELLS: f32 = 4.0;
const FOR_MISSING_DIGIT: f32 = 12.0;
const FOR_KEY_DIGIT: f32 = 8.0;

/// Each failure counts this much more than the one before it.
const GROWTH: f32 = 1.001;

/// Blame is scaled down before it can overflow.
const MAX_BLAME: f32 = 1e20;

/// Higher than the cost of any real choice.
const NO_CHOICE: u32 = 0x7fff;

/// A house's digit is named by one number: the house's, times this, plus the digit's from 0.
const DIGIT_SLOTS: usize = 32;

#[derive(Default)]
pub struct Blame {
    cells: Vec<f32>,
    /// For each house: a mask of the digits that have any blame, and each digit's.
    houses: Vec<(u32, [f32; DIGIT_SLOTS])>,
    unit: f32,
}

/// For each lane, the best cell and the best digit of a house, with their costs.
pub struct Choices<V> {
    cell: Best<V>,
    digit: Best<V>,
}

struct Best<V> {
    name: V,
    cost: V,
}

impl Blame {
    pub fn start(&mut self, model: &Model) {
        self.cells.clear();
        self.cells.resize(model.allowed.len(), 1.0);
        self.houses.clear();
        self.houses.resize(model.houses.len(), Default::default());
        self.unit = 1.0;
    }

    /// Hears of a failure in one lane, whose last guess was in `guessed`.
    pub fn add<V: Lanes>(
        &mut self,
        failure: Failure,
        positions: &Positions<V>,
        lane: usize,
        guessed: Index,
    ) {
        let cells = failure.cells();
        let share = self.unit * FOR_CELLS / cells.len() as f32;
        cells.iter().for_each(|&cell| self.cells[usize::from(cell)] += share);
        self.cells[usize::from(guessed)] += self.unit * FOR_GUESS;
        match failure {
            Failure::Constraint(Constraint::House(house)) => {
                let strike = |missing, &cell: &Index| missing & !positions.get(cell).get(lane);
                let missing = cells.iter().fold((1 << cells.len()) - 1, strike);
                self.add_to_digits(house.number, missing, FOR_MISSING_DIGIT);
            }
            Failure::Constraint(Constraint::Line(line)) => {
                if let Some((house, digits)) = line.key_digits {
                    self.add_to_digits(house, digits, FOR_KEY_DIGIT);
                }
            }
            _ => {}
        }
        self.unit *= GROWTH;
        if self.unit > MAX_BLAME {
            let of_digits = self.houses.iter_mut().flat_map(|(_, digits)| digits);
            for blame in self.cells.iter_mut().chain(of_digits).chain([&mut self.unit]) {
                *blame = blame.max(1.0) / MAX_BLAME;
            }
        }
    }

    fn add_to_digits(&mut self, house: usize, digits: u32, weight: f32) {
        let (blamed, blames) = &mut self.houses[house];
        *blamed |= digits;
        bits(digits).for_each(|digit| blames[digit] += self.unit * weight);
    }

    /// Finds the most blame for the square of the possibilities, and gives the ticks that it took.
    #[inline(always)]
    pub fn choose<V: Lanes>(&self, model: &Model, positions: &Positions<V>) -> (Choices<V>, usize) {
        let none = || Best { name: V::zero(), cost: V::splat(NO_CHOICE) };
        let (mut cell, mut digit, mut ticks) = (none(), none(), 2 * self.cells.len());
        for (name, (&digits, &blame)) in positions.cells.iter().zip(&self.cells).enumerate() {
            cell.consider(name, digits.count(), blame);
        }
        for (house, (cells, (blamed, blames))) in model.houses.iter().zip(&self.houses).enumerate()
        {
            if *blamed == 0 {
                continue;
            }
            // The digits with more than 0, 1, 2, 3 and 4 places.
            let mut more_than = [V::zero(); 5];
            for &cell in cells {
                let digits = positions.get(cell);
                for count in (1..more_than.len()).rev() {
                    more_than[count] = more_than[count] | more_than[count - 1] & digits;
                }
                more_than[0] = more_than[0] | digits;
            }
            for bit in bits(*blamed) {
                let (only, mut places) = (V::splat(1 << bit), V::splat(1));
                for &digits in &more_than[1..] {
                    places = places - (digits & only).equals(only);
                }
                digit.consider(house * DIGIT_SLOTS + bit, places, blames[bit]);
            }
            ticks += cells.len() + 3 * blamed.count_ones() as usize;
        }
        (Choices { cell, digit }, ticks)
    }

    /// The cell to guess in, and the digits that the guess should be one of. Nothing if all is
    /// settled.
    #[inline(always)]
    pub fn guess<V: Lanes>(
        &self,
        choices: &Choices<V>,
        model: &Model,
        positions: &Positions<V>,
        lane: usize,
    ) -> Option<(Index, u32)> {
        let Choices { cell, digit } = choices;
        if digit.cost.get(lane) < cell.cost.get(lane) {
            let name = digit.name.get(lane) as usize;
            let bit = 1 << (name % DIGIT_SLOTS);
            let is_open_place = |&&cell: &&Index| {
                let digits = positions.get(cell).get(lane);
                digits & bit != 0 && digits != bit
            };
            let places = model.houses[name / DIGIT_SLOTS].iter().filter(is_open_place);
            if let Some(&cell) = places.max_by_key(|&&cell| self.cells[usize::from(cell)].to_bits())
            {
                return Some((cell, bit));
            }
        }
        (cell.cost.get(lane) != NO_CHOICE).then(|| (cell.name.get(lane) as Index, u32::MAX))
    }
}

impl<V: Lanes> Best<V> {
    /// A cost is the logarithm of `count² / blame`, with 32 to a doubling. The upper bits of a
    /// float are its logarithm, and three straight lines are near enough to the count's.
    #[inline(always)]
    fn consider(&mut self, name: usize, count: V, blame: f32) {
        let of_count = count.up(5).min(count.up(4) + V::splat(64)).min(count.up(3) + V::splat(128));
        let is_settled = V::splat(2).exceeds(count);
        let cost = (of_count + V::splat(!blame.to_bits() >> 18)) | is_settled & V::splat(NO_CHOICE);
        self.name = self.cost.exceeds(cost).pick(V::splat(name as u32), self.name);
        self.cost = self.cost.min(cost);
    }
}
