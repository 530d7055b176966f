//! Eight lanes to a vector.
#![expect(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;

use crate::classic::solver::lanes::Words;
use crate::classic::solver::vector::{Task, Vector, operators};

/// Proof that the CPU has every feature that [`Avx2::run`] enables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T: Task>(task: T) -> T::Output {
            task.run::<Ymm>()
        }
        // SAFETY: `self` comes only from `detect`, which found these features.
        unsafe { enabled(task) }
    }
}

/// Private, and named only by [`Avx2::run`], so its methods run only on a CPU with AVX2.
#[derive(Clone, Copy)]
struct Ymm(__m256i);

/// Calls intrinsics that touch no memory.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: they need only AVX2, which the CPU has wherever `Ymm` is used.
        unsafe { $call }
    };
}

operators! { Ymm:
    BitAnd::bitand |a, b: Self| avx2!(_mm256_and_si256(a.0, b.0));
    BitOr::bitor |a, b: Self| avx2!(_mm256_or_si256(a.0, b.0));
    BitXor::bitxor |a, b: Self| avx2!(_mm256_xor_si256(a.0, b.0));
    Add::add |a, b: Self| avx2!(_mm256_add_epi32(a.0, b.0));
    Sub::sub |a, b: Self| avx2!(_mm256_sub_epi32(a.0, b.0));
    Shl::shl |a, bits: u32| avx2!(_mm256_sllv_epi32(a.0, Self::splat(bits).0));
    Shr::shr |a, bits: u32| avx2!(_mm256_srlv_epi32(a.0, Self::splat(bits).0));
}

impl Vector for Ymm {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(avx2!(_mm256_set1_epi32(word.cast_signed())))
    }

    #[inline(always)]
    fn load(words: &Words, first: usize) -> Self {
        Self(bytemuck::cast(words.0.as_chunks::<8>().0[first / 8]))
    }

    #[inline(always)]
    fn store(self, words: &mut Words, first: usize) {
        words.0.as_chunks_mut::<8>().0[first / 8] = bytemuck::cast(self.0);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let zero = avx2!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(zero))).cast_unsigned()
    }

    #[inline(always)]
    fn bit_planes(bytes: &[u8; 32]) -> [u32; 4] {
        let bytes = Self(bytemuck::cast(*bytes));
        let mut planes = [0; 4];
        for (bit, plane) in (0..4).zip(&mut planes) {
            *plane = avx2!(_mm256_movemask_epi8((bytes << (7 - bit)).0)).cast_unsigned();
        }
        planes
    }

    #[inline(always)]
    fn from_bit_planes(planes: [u32; 4]) -> [u8; 32] {
        // Lane `i` collects bytes `i`, `8 + i`, `16 + i` and `24 + i`; two shuffles sort them.
        let lane_numbers = bytemuck::cast([0u32, 1, 2, 3, 4, 5, 6, 7]);
        let mut bytes = Self::splat(0);
        for plane in planes.into_iter().rev() {
            let bits = Self(avx2!(_mm256_srlv_epi32(Self::splat(plane).0, lane_numbers)));
            bytes = (bytes + bytes) | bits & Self::splat(0x0101_0101);
        }
        let in_halves =
            bytemuck::cast([[0u8, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]; 2]);
        let across_halves = bytemuck::cast([0u32, 4, 1, 5, 2, 6, 3, 7]);
        let grouped = avx2!(_mm256_shuffle_epi8(bytes.0, in_halves));
        bytemuck::cast(avx2!(_mm256_permutevar8x32_epi32(grouped, across_halves)))
    }
}
