//! Sets of digits.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of the digits 1 to 25. Digit `d` is bit `d - 1`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Digits(pub u32);

impl Digits {
    pub const NONE: Self = Self(0);

    /// The digits 1 to `size`.
    pub const fn all(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    pub const fn only(digit: u8) -> Self {
        Self(1 << (digit - 1))
    }

    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digit, if there is just one.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8 + 1)
    }

    /// The digits, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        bits(self.0).map(|bit| bit as u8 + 1)
    }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            bit
        })
    })
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().map(Self::only).fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
