//! One cell of several positions, side by side in a vector.
//!
//! The primitives are written once, over [`Lanes`]. All narrow kinds have sixteen lanes, so a
//! search takes the same steps on every machine.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::if_present as with_avx2;
pub use portable::{Narrow, Wide};

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

pub const NARROW_BITS: u32 = u16::BITS;

/// Makes something for a kind of lanes that is chosen as the program runs.
pub trait ForLanes {
    type Made;

    fn make<V: Lanes>() -> Self::Made;
}

/// A lane holds a mask of digits, a signed number, or a condition as all ones or all zeros.
/// Arithmetic wraps.
pub trait Lanes:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
    const COUNT: usize;
    const BITS: u32;

    /// Runs `work` with the instructions that these lanes need. It must be inlined.
    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn splat(value: u32) -> Self;
    fn get(&self, lane: usize) -> u32;
    fn set(&mut self, lane: usize, value: u32);
    fn equals(self, other: Self) -> Self;
    fn exceeds(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;

    /// A bit for each lane where a condition holds.
    fn to_bits(self) -> u32;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::zero())
    }

    /// Where `self` is a condition.
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::zero() - self)
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// The mask where it has one digit, and else none.
    #[inline(always)]
    fn single(self) -> Self {
        self & self.but_lowest().is_zero()
    }

    /// How many digits a mask has.
    #[inline(always)]
    fn count(self) -> Self {
        let mut counts = self;
        for step in 0..Self::BITS.ilog2() {
            let lower = Self::splat(LOWER_HALVES[step as usize]);
            counts = (counts & lower) + (counts.down(1 << step) & lower);
        }
        counts
    }

    /// What a mask's digits add up to.
    #[inline(always)]
    fn digit_sum(self) -> Self {
        let mut sum = self.count();
        for step in 0..Self::BITS.ilog2() {
            sum = sum + (self & Self::splat(!LOWER_HALVES[step as usize])).count().up(step);
        }
        sum
    }

    /// The mask with each digit `d` turned into `BITS + 1 - d`.
    #[inline(always)]
    fn mirrored(self) -> Self {
        let mut mask = self;
        for step in 0..Self::BITS.ilog2() {
            let lower = Self::splat(LOWER_HALVES[step as usize]);
            mask = (mask & lower).up(1 << step) | mask.down(1 << step) & lower;
        }
        mask
    }

    /// Two to the power of a number from 0 to `BITS - 1`.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        let mut power = Self::splat(1);
        for step in 0..Self::BITS.ilog2() {
            power = (self & Self::splat(1 << step)).is_zero().pick(power, power.up(1 << step));
        }
        power
    }
}

/// The lower half of each 2, 4, 8, 16 and 32 bits.
const LOWER_HALVES: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
