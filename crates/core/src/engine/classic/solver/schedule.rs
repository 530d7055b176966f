//! Shares out a long search between two ways of guessing, neither of which suits every puzzle.
//!
//! Any fixed branching rule meets boards on which it wanders for millions of guesses, far from the
//! few cells that contradict each other. A *careful* search, which matches digits to cells and
//! learns where the dead ends come from, settles those in a few dozen. Yet on puzzles that are
//! hard all over, as pencil marks can be, it is hundreds of times slower than the *quick* one.
//! So once solutions stop coming the two take turns, each twice as long as its last.

/// Guesses before the first careful turn. Few proper puzzles need as many.
const PATIENCE: u64 = 1_000;

/// Guesses in the first careful turn: several times what any known board needs.
const FIRST_CAREFUL_TURN: u64 = 2_000;

/// Quick guesses for each careful one in the turn before, which leaves them most of the time.
const QUICK_SHARE: u64 = 100;

/// A careful guess takes as long as this many quick ones, or longer.
const QUICK_GUESSES_PER_UNIT: u64 = 16;

/// Whose turn it is, since the start or the last solution.
pub struct Schedule {
    careful: bool,
    /// Careful turns begun.
    turns: u32,
    guesses_left: u64,
}

impl Schedule {
    pub const QUICK: Self = Self { careful: false, turns: 0, guesses_left: PATIENCE };
    pub const ALWAYS_CAREFUL: Self = Self { careful: true, turns: 1, guesses_left: u64::MAX };

    #[inline(always)]
    pub fn is_careful(&self) -> bool {
        self.careful
    }

    /// Counts a guess, and returns what it costs of the work limit. That allows about the same time
    /// for either kind, save that the first guesses count in full.
    #[inline(always)]
    pub fn guess(&mut self) -> u64 {
        self.guesses_left = self.guesses_left.saturating_sub(1);
        let in_full = self.careful || self.turns == 0;
        u64::from(in_full || self.guesses_left % QUICK_GUESSES_PER_UNIT == 1)
    }

    /// Starts the next turn if this one is over, and says whether it did.
    #[inline(always)]
    pub fn changes_turn(&mut self) -> bool {
        if self.guesses_left > 0 {
            return false;
        }
        self.careful = !self.careful;
        self.turns += u32::from(self.careful);
        let share = if self.careful { 1 } else { QUICK_SHARE };
        self.guesses_left =
            (FIRST_CAREFUL_TURN * share).saturating_mul(2u64.saturating_pow(self.turns - 1));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_alternate_and_grow_and_quick_guesses_become_cheap() {
        let mut schedule = Schedule::QUICK;
        let turns = [(); 5].map(|()| {
            let (careful, mut guesses, mut work) = (schedule.is_careful(), 0, 0);
            while !schedule.changes_turn() {
                guesses += 1;
                work += schedule.guess();
            }
            (careful, guesses, work)
        });
        let expected = [
            (false, 1_000, 1_000),
            (true, 2_000, 2_000),
            (false, 200_000, 12_500),
            (true, 4_000, 4_000),
            (false, 400_000, 25_000),
        ];
        assert_eq!(turns, expected);
    }
}
