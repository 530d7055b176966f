//! Lanes for any machine.

use bytemuck::{cast, cast_mut, cast_ref};
use wide::{i16x16, i32x4, u16x16, u32x4};

use super::Lanes;

/// For sizes up to 16.
pub type Narrow = u16x16;

/// For larger boards and larger sums.
pub type Wide = u32x4;

macro_rules! lanes {
    ($vector:ty, $signed:ty, [$word:ty; $count:literal]) => {
        impl Lanes for $vector {
            const COUNT: usize = $count;
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn splat(value: u32) -> Self {
                cast([value as $word; $count])
            }

            #[inline(always)]
            fn get(&self, lane: usize) -> u32 {
                cast_ref::<_, [$word; $count]>(self)[lane % $count].into()
            }

            #[inline(always)]
            fn set(&mut self, lane: usize, value: u32) {
                cast_mut::<_, [$word; $count]>(self)[lane % $count] = value as $word;
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                self.simd_eq(other)
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                cast(cast::<_, $signed>(self).simd_gt(cast::<_, $signed>(other)))
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                cast(cast::<_, $signed>(self).min(cast(other)))
            }

            #[inline(always)]
            fn up(self, bits: u32) -> Self {
                self << bits
            }

            #[inline(always)]
            fn down(self, bits: u32) -> Self {
                self >> bits
            }

            #[inline(always)]
            fn to_bits(self) -> u32 {
                cast::<_, $signed>(self).to_bitmask()
            }
        }
    };
}

lanes!(Narrow, i16x16, [u16; 16]);
lanes!(Wide, i32x4, [u32; 4]);
