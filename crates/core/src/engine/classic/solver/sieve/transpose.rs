//! Turns boards into one bit of many vectors, and back.

use crate::engine::classic::solver::lanes::{LANES, Words};
use crate::engine::classic::solver::vector::Vector;
use crate::model::Board;

/// Eight cells make a word.
pub const OCTETS: usize = 81usize.div_ceil(8);

/// Boards at four bits to a cell. Board `n` has lane `n % WIDTH` of vector `n / WIDTH`, and
/// transposing 32 vectors gives it bit `n / WIDTH` of that lane in each.
pub struct Nibbles {
    /// By octet, then by board. The spare row keeps the octets out of each other's cache sets.
    words: [[Words; 33]; OCTETS],
}

impl Default for Nibbles {
    fn default() -> Self {
        Self { words: [[Words::default(); _]; _] }
    }
}

/// Where the four bits of a cell start in its octet's word.
#[inline(always)]
pub const fn first_bit(cell: usize) -> usize {
    cell % 4 * 8 + cell % 8 / 4 * 4
}

impl Nibbles {
    /// The places that `boards` leaves over get the empty board.
    #[inline(always)]
    pub fn put<V: Vector>(&mut self, boards: &[Board]) {
        for index in 0..32 * V::WIDTH {
            let (octets, last) = boards.get(index).unwrap_or(&Board::EMPTY).digits().as_chunks();
            for (words, &octet) in self.words.iter_mut().zip(octets) {
                let bytes = u64::from_le_bytes(octet);
                words[index / LANES].0[index % LANES] = (bytes | bytes >> 28) as u32;
            }
            self.words[OCTETS - 1][index / LANES].0[index % LANES] = last[0].into();
        }
    }

    #[inline(always)]
    pub fn take(&self, index: usize) -> Board {
        let mut digits = [0; 81];
        for (octet, words) in digits.as_chunks_mut().0.iter_mut().zip(&self.words) {
            let word = u64::from(words[index / LANES].0[index % LANES]);
            *octet = ((word | word << 28) & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes();
        }
        digits[80] = self.words[OCTETS - 1][index / LANES].0[index % LANES] as u8 & 0x0f;
        Board::from_valid_digits(digits)
    }

    /// A vector for each bit of an octet's word.
    #[inline(always)]
    pub fn read<V: Vector>(&self, octet: usize, bits: &mut [V; 32]) {
        for (row, vector) in bits.iter_mut().enumerate() {
            *vector = V::load(&self.words[octet][row * V::WIDTH / LANES], row * V::WIDTH % LANES);
        }
        transpose(bits);
    }

    /// The reverse of [`Self::read`], which spoils `bits`.
    #[inline(always)]
    pub fn write<V: Vector>(&mut self, octet: usize, bits: &mut [V; 32]) {
        transpose(bits);
        for (row, vector) in bits.iter().enumerate() {
            vector.store(&mut self.words[octet][row * V::WIDTH / LANES], row * V::WIDTH % LANES);
        }
    }
}

/// In each lane, exchanges bit `i` of row `j` with bit `j` of row `i`.
#[inline(always)]
fn transpose<V: Vector>(rows: &mut [V; 32]) {
    exchange_corners::<V, 16>(rows);
    exchange_corners::<V, 8>(rows);
    exchange_corners::<V, 4>(rows);
    exchange_corners::<V, 2>(rows);
    exchange_corners::<V, 1>(rows);
}

/// In each square of twice `SIDE`, exchanges the two quarters that are off its diagonal.
#[inline(always)]
fn exchange_corners<V: Vector, const SIDE: usize>(rows: &mut [V; 32]) {
    let low_halves = V::splat(u32::MAX / ((1 << SIDE) + 1));
    for pair in 0..16 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let difference = (rows[upper] >> SIDE as u32 ^ rows[upper + SIDE]) & low_halves;
        rows[upper] = rows[upper] ^ difference << SIDE as u32;
        rows[upper + SIDE] = rows[upper + SIDE] ^ difference;
    }
}
