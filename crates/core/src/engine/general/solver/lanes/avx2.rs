//! Sixteen lanes in one AVX2 register.
#![expect(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use bytemuck::{cast, cast_mut, cast_ref};

use super::{ForLanes, Lanes};

/// The only way in which other code can come by [`Avx2`].
pub fn if_present<Maker: ForLanes>() -> Option<Maker::Made> {
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    present.then(Maker::make::<Avx2>)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: only `if_present` names the type, and it has found the instructions.
        unsafe { $call }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $operator for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

operators! {
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Add add _mm256_add_epi16,
    Sub sub _mm256_sub_epi16,
    Mul mul _mm256_mullo_epi16,
}

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u32::MAX)
    }
}

/// For each value of four bits.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const SUMS_OF_1_TO_4: [u8; 16] = [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10];
const SUMS_OF_5_TO_8: [u8; 16] = [0, 5, 6, 11, 7, 12, 13, 18, 8, 13, 14, 19, 15, 20, 21, 26];
const MIRRORS: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

const SWAPPED_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];

impl Avx2 {
    /// Each byte's entry in a table, or 0 for a negative byte.
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(cast([table; 2]), self.0)))
    }

    /// The lower and the upper four bits of each byte.
    #[inline(always)]
    fn nibbles(self) -> (Self, Self) {
        (self & Self::splat(0x0f0f), self.down(4) & Self::splat(0x0f0f))
    }

    /// Each lane's two bytes, times their weights, added.
    #[inline(always)]
    fn add_bytes(self, low_weight: u32, high_weight: u32) -> Self {
        Self(avx2!(_mm256_maddubs_epi16(self.0, Self::splat(high_weight << 8 | low_weight).0)))
    }

    #[inline(always)]
    fn counts_of_bytes(self) -> Self {
        let (lower, upper) = self.nibbles();
        lower.look_up(COUNTS) + upper.look_up(COUNTS)
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 16;
    const BITS: u32 = 16;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        avx2!(enabled(work))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(avx2!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u32 {
        cast_ref::<_, [u16; 16]>(&self.0)[lane % 16].into()
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: u32) {
        cast_mut::<_, [u16; 16]>(&mut self.0)[lane % 16] = value as u16;
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpgt_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        let [low, high]: [__m128i; 2] = cast(self.0);
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u32
    }

    #[inline(always)]
    fn count(self) -> Self {
        self.counts_of_bytes().add_bytes(1, 1)
    }

    #[inline(always)]
    fn digit_sum(self) -> Self {
        let (lower, upper) = self.nibbles();
        let sums = lower.look_up(SUMS_OF_1_TO_4) + upper.look_up(SUMS_OF_5_TO_8);
        sums.add_bytes(1, 1) + self.counts_of_bytes().add_bytes(0, 8)
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        let (lower, upper) = self.nibbles();
        let bytes = lower.look_up(MIRRORS).up(4) | upper.look_up(MIRRORS);
        Self(avx2!(_mm256_shuffle_epi8(bytes.0, cast([SWAPPED_BYTES; 2]))))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        (self | (self - Self::splat(8)).up(8)).look_up(POWERS)
    }
}
