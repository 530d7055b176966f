//! The first rows of a rearranged board, and the ways to add one more.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::view::{Row, View};

/// A row's labels, four bits each with the first highest, so that rows compare as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowKey(u64);

impl RowKey {
    pub const MAX: Self = Self((1 << 36) - 1);

    /// A first row with these numbers of different digits at the ends of its stacks.
    pub fn of_counts(counts: [u8; 3]) -> Self {
        let (mut key, mut used) = (0, 0);
        for count in counts {
            let ones = 0x111 >> (12 - 4 * count);
            key = key << 12 | ((0x123 >> (12 - 4 * count)) + used * ones);
            used += u64::from(count);
        }
        Self(key)
    }

    pub fn label(self, column: usize) -> u8 {
        (self.0 >> (32 - 4 * column)) as u8 & 15
    }

    /// The labels up to the end of a stack.
    fn through(self, stack: usize) -> u64 {
        self.0 >> (24 - 12 * stack)
    }
}

/// Bit 0 says that the first of three things is tied with the second; bit 1, the second with the
/// third.
type Ties = u8;

/// Three of the board's columns in their new order, a byte each, and then their ties. As one
/// number it stays in a register.
#[derive(Clone, Copy)]
struct Stack(u32);

impl Stack {
    fn new([first, second, third]: [u8; 3], ties: Ties) -> Self {
        Self(u32::from_le_bytes([first, second, third, ties]))
    }

    fn column(self, at: usize) -> u8 {
        (self.0 >> (8 * at)) as u8
    }

    fn ties(self) -> Ties {
        self.column(3)
    }

    /// The stack's digits in a row, a byte each.
    fn digits(self, row: &Row) -> u32 {
        (0..3)
            .fold(0, |all, at| all | u32::from(row[usize::from(self.column(at) & 15)]) << (8 * at))
    }
}

/// Four bits for each digit: its label, or 0 until it is seen. The next label is above them.
#[derive(Clone, Copy)]
struct Labels(u64);

impl Labels {
    const NEXT: u32 = 60;

    /// Appends the labels of three digits to `key`. A blank's is 0.
    #[inline(always)]
    fn extend(&mut self, key: u64, digits: [u8; 3]) -> u64 {
        digits.into_iter().fold(key, |key, digit| {
            let shift = 4 * u32::from(digit);
            let is_new = (self.0 >> shift & 15 == 0) & (digit != 0);
            let labelled = self.0 + (self.0 >> Self::NEXT << shift) + (1 << Self::NEXT);
            self.0 = select_unpredictable(is_new, labelled, self.0);
            key << 4 | self.0 >> shift & 15
        })
    }
}

#[derive(Clone, Copy)]
pub struct Arrangement {
    stacks: [Stack; 3],
    stack_ties: Ties,
    labels: Labels,
    /// A bit for each of the board's rows that is not yet placed.
    rows_left: u16,
    view: u8,
}

/// The start of a row that is being added.
#[derive(Clone, Copy)]
struct Begun {
    key: u64,
    labels: Labels,
    last: Stack,
    stack_ties: Ties,
}

impl Arrangement {
    /// No rows yet, and so everything is tied.
    pub fn of_view(view: u8) -> Self {
        let stacks = [0, 3, 6].map(|first| Stack::new([first, first + 1, first + 2], 0b11));
        let labels = Labels(1 << Labels::NEXT);
        Self { stacks, stack_ties: 0b11, labels, rows_left: 0x1ff, view }
    }

    pub fn view(&self) -> usize {
        usize::from(self.view)
    }

    /// A bit for each row that may come next: the rest of the band that is begun, or else any.
    pub fn next_rows(&self, view: &View) -> u16 {
        let left = self.rows_left;
        let begun = |band: u16| if left & band == band { 0 } else { left & band };
        let band_rest = begun(0o007) | begun(0o070) | begun(0o700);
        let rows = if band_rest == 0 { left } else { band_rest };
        rows & !view.repeats_among(left)
    }

    /// Calls `keep` with each way to add `row` that is no greater than `least`, and tells it when
    /// that lowers `least`.
    #[inline(always)]
    pub fn add_row(
        &self,
        row: usize,
        view: &View,
        least: &Cell<RowKey>,
        mut keep: impl FnMut(Self, bool),
    ) {
        let (digits, rows_left) = (&view.rows[row], self.rows_left ^ 1 << row);
        let start = Begun {
            key: 0,
            labels: self.labels,
            last: self.stacks[0],
            stack_ties: self.stack_ties,
        };
        let is_blank = |place: usize| usize::from(self.stacks[place].digits(digits) == 0) << place;
        let blank_stacks = is_blank(0) | is_blank(1) | is_blank(2);
        for order in orders(WORTH_TRYING[usize::from(self.stack_ties & 3)][blank_stacks]) {
            let stack = |place: usize| self.stacks[order[place]];
            start.add_stack(0, stack(0), digits, least, |one| {
                one.add_stack(1, stack(1), digits, least, |two| {
                    two.add_stack(
                        2,
                        stack(2),
                        digits,
                        least,
                        |Begun { key, labels, last, stack_ties }| {
                            let stacks = [one.last, two.last, last];
                            let longer = Self { stacks, stack_ties, labels, rows_left, ..*self };
                            keep(longer, RowKey(key) < least.replace(RowKey(key)));
                        },
                    );
                });
            });
        }
    }
}

impl Begun {
    /// Goes on with each order of the stack's columns with which the row can still be least.
    #[inline(always)]
    fn add_stack(
        self,
        place: usize,
        stack: Stack,
        row: &Row,
        least: &Cell<RowKey>,
        mut go_on: impl FnMut(Self),
    ) {
        let digits = stack.digits(row);
        let digit = |at: usize| (digits >> (8 * at)) as u8;
        let blanks = (0..3).fold(0, |blanks, at| blanks | usize::from(digit(at) == 0) << at);
        for &[first, second, third] in orders(WORTH_TRYING[usize::from(stack.ties() & 3)][blanks]) {
            let mut next = self;
            let [a, b, c] = [digit(first), digit(second), digit(third)];
            next.key = next.labels.extend(self.key, [a, b, c]);
            if next.key > least.get().through(place) {
                continue;
            }
            let ties = stack.ties() & (u8::from(a == b) | u8::from(b == c) << 1);
            let columns = [stack.column(first), stack.column(second), stack.column(third)];
            next.last = Stack::new(columns, ties);
            // Any order of tied things stands for all, so only the board's own is kept.
            let mut is_repeat =
                ties & (u8::from(first > second) | u8::from(second > third) << 1) != 0;
            if place > 0 {
                next.stack_ties &= !(u8::from(next.key & 0xfff != self.key & 0xfff) << (place - 1));
                let is_tied = next.stack_ties >> (place - 1) & 1 == 1;
                is_repeat |= is_tied & (self.last.column(0) > columns[0]);
            }
            if !is_repeat {
                go_on(next);
            }
        }
    }
}

/// Those of [`ORDERS`] that have a bit in `set`.
#[inline(always)]
fn orders(mut set: u8) -> impl Iterator<Item = &'static [usize; 3]> {
    std::iter::from_fn(move || {
        let order = ORDERS.get(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        order
    })
}

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// For a stack's ties and its blanks, a bit for each of [`ORDERS`] that moves only tied columns,
/// and puts their blanks first.
const WORTH_TRYING: [[u8; 8]; 4] = {
    let mut table = [[0; 8]; 4];
    let mut case = 0;
    while case < 4 * 8 * 6 {
        let (ties, blanks, index) = (case / 48, case / 6 % 8, case % 6);
        let [first, second, third] = ORDERS[index];
        let front = if ties & 1 == 0 { first == 0 } else { may_precede(first, second, blanks) };
        let back = if ties & 2 == 0 { third == 2 } else { may_precede(second, third, blanks) };
        table[ties][blanks] |= ((front && back) as u8) << index;
        case += 1;
    }
    table
};

const fn may_precede(left: usize, right: usize, blanks: usize) -> bool {
    blanks >> right & 1 == 0 || blanks >> left & 1 == 1 && left < right
}
