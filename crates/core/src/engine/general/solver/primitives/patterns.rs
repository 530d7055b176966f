//! The rules that are automata, each as one step from state to state.

use crate::model::Pattern;

/// Up to this size a state remembers which digits a sum has used. Beyond, there are too many sets.
const REMEMBERING_SIZE: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// What is left of the rule's value.
    left: u32,
    /// 0 at the start. After that, each pattern has its own use for it.
    note: u32,
    used: u32,
}

impl State {
    /// The rule holds, whatever follows.
    pub const DONE: Self = Self { left: 0, note: u32::MAX, used: 0 };

    pub fn start(value: u32) -> Self {
        Self { left: value, note: 0, used: 0 }
    }

    /// Counts a digit towards the sum.
    fn add(self, digit: u32, size: u32) -> Option<Self> {
        let bit = u32::from(size <= REMEMBERING_SIZE) << digit;
        let left = self.left.checked_sub(digit).filter(|_| self.used & bit == 0)?;
        // A digit above what is left cannot come again anyway, so such states are one.
        Some(Self { left, used: (self.used | bit) & u32::MAX >> (31 - left.min(31)), ..self })
    }
}

impl Pattern {
    /// Whether a line may end in this state.
    pub fn accepts(self, state: State) -> bool {
        if let Self::Count(_) = self { state.left & 1 == 1 } else { state == State::DONE }
    }

    /// The digits whose places in the line matter most.
    pub fn key_digits(self, size: usize) -> u32 {
        match self {
            Self::Sandwich => 1 | 1 << (size - 1),
            Self::Skyscraper => 1 << (size - 1),
            Self::Between | Self::Lockout | Self::XSum | Self::Count(_) => 0,
        }
    }

    /// Nothing if the digit breaks the rule.
    pub fn step(self, state: State, digit: u32, size: u32) -> Option<State> {
        let State { left, note, .. } = state;
        if state == State::DONE {
            return Some(state);
        }
        match self {
            // The note is the last digit, and `left` says whether the line rises (1) or falls (2).
            Self::Between if note == 0 => Some(State { note: digit, ..state }),
            Self::Between if digit == note => None,
            Self::Between => {
                let direction = if digit > note { 1 } else { 2 };
                match left {
                    0 => Some(State { left: direction, note: digit, ..state }),
                    _ => (left == direction).then_some(State::DONE),
                }
            }
            // The note is the first end, and `left` the second.
            Self::Lockout if note == 0 => Some(State { note: digit, ..state }),
            Self::Lockout if left == 0 => Some(State { left: digit, ..state }),
            Self::Lockout => {
                (digit < note.min(left) || digit > note.max(left)).then_some(State::DONE)
            }
            // `left` has a bit for each number of further digits that would do.
            Self::Count(digits) if digits >> (digit - 1) & 1 == 0 => Some(state),
            Self::Count(_) => {
                let left = (left.cast_signed() >> 1).cast_unsigned();
                (left != 0).then_some(State { left, ..state })
            }
            // The note is the crust that is still to come.
            Self::Sandwich => match (note, digit == 1 || digit == size) {
                (0, false) => Some(state),
                (0, true) => Some(State { note: size + 1 - digit, ..state }),
                (_, false) => state.add(digit, size),
                (_, true) => (digit == note && left == 0).then_some(State::DONE),
            },
            // The note is the highest so far.
            Self::Skyscraper if digit <= note => (digit < note).then_some(state),
            Self::Skyscraper if digit == size => (left == 1).then_some(State::DONE),
            Self::Skyscraper => Some(State { left: left.checked_sub(1)?, note: digit, ..state }),
            // The note is how many digits are still to be added.
            Self::XSum => {
                let note = if note == 0 { digit } else { note } - 1;
                let state = State { note, ..state.add(digit, size)? };
                if note > 0 { Some(state) } else { (state.left == 0).then_some(State::DONE) }
            }
        }
    }
}
