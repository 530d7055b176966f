//! Sixteen lanes to a vector.
#![expect(unsafe_code, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use crate::engine::classic::solver::lanes::Words;
use crate::engine::classic::solver::vector::{Task, Vector, operators};

/// Proof that the CPU has every feature that [`Avx512::run`] enables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
        fn enabled<T: Task>(task: T) -> T::Output {
            task.run::<Zmm>()
        }
        // SAFETY: `self` comes only from `detect`, which found these features.
        unsafe { enabled(task) }
    }
}

/// Private, and named only by [`Avx512::run`], so its methods run only on a CPU with AVX-512.
#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// Calls intrinsics that touch no memory.
macro_rules! avx512 {
    ($call:expr) => {
        // SAFETY: they need only AVX-512 F, BW and VL, which the CPU has wherever `Zmm` is used.
        unsafe { $call }
    };
}

operators! { Zmm:
    BitAnd::bitand |a, b: Self| avx512!(_mm512_and_si512(a.0, b.0));
    BitOr::bitor |a, b: Self| avx512!(_mm512_or_si512(a.0, b.0));
    BitXor::bitxor |a, b: Self| avx512!(_mm512_xor_si512(a.0, b.0));
    Add::add |a, b: Self| avx512!(_mm512_add_epi32(a.0, b.0));
    Sub::sub |a, b: Self| avx512!(_mm512_sub_epi32(a.0, b.0));
    Shl::shl |a, bits: u32| avx512!(_mm512_sllv_epi32(a.0, Self::splat(bits).0));
    Shr::shr |a, bits: u32| avx512!(_mm512_srlv_epi32(a.0, Self::splat(bits).0));
}

impl Vector for Zmm {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(avx512!(_mm512_set1_epi32(word.cast_signed())))
    }

    #[inline(always)]
    fn load(words: &Words, _first: usize) -> Self {
        Self(bytemuck::cast(words.0))
    }

    #[inline(always)]
    fn store(self, words: &mut Words, _first: usize) {
        words.0 = bytemuck::cast(self.0);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        avx512!(_mm512_cmpeq_epi32_mask(self.0, _mm512_setzero_si512())).into()
    }
}
