//! Sixteen lanes in plain integers. It states what each operation means, and lets tests run the
//! searches at the width of AVX-512 on any machine.

use crate::engine::classic::solver::lanes::{LANES, Words};
use crate::engine::classic::solver::vector::{Vector, operators};

#[derive(Clone, Copy)]
pub struct Plain([u32; LANES]);

impl Plain {
    fn zip(mut self, other: Self, operation: fn(u32, u32) -> u32) -> [u32; LANES] {
        // Iterators would make an unoptimised build several times slower.
        let mut lane = 0;
        while lane < LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self.0
    }
}

operators! { Plain:
    BitAnd::bitand |a, b: Self| a.zip(b, |a, b| a & b);
    BitOr::bitor |a, b: Self| a.zip(b, |a, b| a | b);
    BitXor::bitxor |a, b: Self| a.zip(b, |a, b| a ^ b);
    Add::add |a, b: Self| a.zip(b, u32::wrapping_add);
    Sub::sub |a, b: Self| a.zip(b, u32::wrapping_sub);
    Shl::shl |a, bits: u32| a.zip(Self::splat(bits), |a, bits| a << bits);
    Shr::shr |a, bits: u32| a.zip(Self::splat(bits), |a, bits| a >> bits);
}

impl Vector for Plain {
    const WIDTH: usize = LANES;

    fn splat(word: u32) -> Self {
        Self([word; LANES])
    }

    fn load(words: &Words, _first: usize) -> Self {
        Self(words.0)
    }

    fn store(self, words: &mut Words, _first: usize) {
        words.0 = self.0;
    }

    fn zero_lanes(self) -> u32 {
        (0..LANES).map(|lane| u32::from(self.0[lane] == 0) << lane).sum()
    }
}
