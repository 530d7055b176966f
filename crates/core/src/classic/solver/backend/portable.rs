//! Four lanes to a vector: SSE2 on x86-64, NEON on ARM, and plain integers elsewhere.

use wide::{u8x16, u32x4};

use crate::classic::solver::lanes::Words;
use crate::classic::solver::vector::{Task, Vector, operators};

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

/// Each byte's bits, one to a byte, lowest first in little-endian order.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        spread[byte] = spread[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    spread
};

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

    #[inline(always)]
    fn bit_planes(bytes: &[u8; 32]) -> [u32; 4] {
        let mut planes = [0; 4];
        for (half, &bytes) in bytes.as_chunks::<16>().0.iter().enumerate() {
            // In either byte order, the shift brings each byte's own bit to its top.
            let words: u32x4 = bytemuck::cast(bytes);
            for (bit, plane) in (0u32..4).zip(&mut planes) {
                let tops: u8x16 = bytemuck::cast(words << (7 - bit));
                *plane |= tops.to_bitmask() << (16 * half);
            }
        }
        planes
    }

    #[inline(always)]
    fn from_bit_planes(planes: [u32; 4]) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (quarter, bytes) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let mut digits = 0;
            for plane in planes.into_iter().rev() {
                digits = digits * 2 + SPREAD[usize::from(plane.to_le_bytes()[quarter])];
            }
            *bytes = digits.to_le_bytes();
        }
        bytes
    }
}
