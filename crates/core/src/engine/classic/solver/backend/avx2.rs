//! Eight lanes to a vector.
#![expect(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;

use crate::engine::classic::solver::lanes::Words;
use crate::engine::classic::solver::vector::{Task, Vector, operators};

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
}
