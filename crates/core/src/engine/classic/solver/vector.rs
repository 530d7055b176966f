//! The few operations that the solver asks of a back end.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::lanes::{LaneSet, Words};

/// Some lanes of 32 bits. Sums and differences wrap, and shifts fill with zeros.
///
/// Code that is generic over this trait must be `#[inline(always)]` and keep vectors out of
/// closures: what is not inlined into a back end is compiled without its CPU features.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// 4, 8 or 16.
    const WIDTH: usize;

    fn splat(word: u32) -> Self;

    /// Reads the lanes from `first` on.
    fn load(words: &Words, first: usize) -> Self;

    /// Writes the lanes from `first` on.
    fn store(self, words: &mut Words, first: usize);

    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u32;

    /// The first lane of each vector that holds any of `lanes`.
    #[inline(always)]
    fn covering(lanes: LaneSet) -> LaneSet {
        let (mut any, mut span) = (lanes.0, 1);
        while span < Self::WIDTH {
            any |= any >> span;
            span *= 2;
        }
        LaneSet(any & (LaneSet::ALL.0 / ((1 << Self::WIDTH) - 1)))
    }
}

/// Work that is written once and compiled for each back end.
pub trait Task {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Implements the operators of [`Vector`] for a tuple struct, from expressions on its field.
macro_rules! operators {
    ($vector:ident: $($operator:ident::$method:ident |$left:ident, $right:tt: $kind:ty| $body:expr;)*) => {
        $(impl std::ops::$operator<$kind> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $kind) -> Self {
                let $left = self;
                Self($body)
            }
        })*

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u32::MAX)
            }
        }
    };
}
pub(super) use operators;
