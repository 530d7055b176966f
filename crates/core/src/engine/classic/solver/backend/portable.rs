//! Four lanes to a vector: SSE2 on x86-64, NEON on ARM, and plain integers elsewhere.

use wide::u32x4;

use crate::engine::classic::solver::lanes::Words;
use crate::engine::classic::solver::vector::{Task, Vector, operators};

pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Quad>()
}

#[derive(Clone, Copy)]
struct Quad(u32x4);

operators! { Quad:
    BitAnd::bitand |a, b: Self| a.0 & b.0;
    BitOr::bitor |a, b: Self| a.0 | b.0;
    BitXor::bitxor |a, b: Self| a.0 ^ b.0;
    Add::add |a, b: Self| a.0 + b.0;
    Sub::sub |a, b: Self| a.0 - b.0;
    Shl::shl |a, bits: u32| a.0 << bits;
    Shr::shr |a, bits: u32| a.0 >> bits;
}

impl Vector for Quad {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(u32x4::splat(word))
    }

    #[inline(always)]
    fn load(words: &Words, first: usize) -> Self {
        Self(u32x4::from_array(words.0.as_chunks().0[first / 4]))
    }

    #[inline(always)]
    fn store(self, words: &mut Words, first: usize) {
        words.0.as_chunks_mut().0[first / 4] = self.0.to_array();
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.simd_eq(u32x4::splat(0)).to_bitmask()
    }
}
