//! A board's rows, or its columns taken as rows.

use super::arrangement::RowKey;

/// Nine digits, padded so that any four bits index it.
pub type Row = [u8; 16];

pub struct View {
    pub rows: [Row; 9],
    /// Bits for the rows that equal the row one above, and two above, in their band.
    repeats: [u16; 2],
}

impl View {
    pub fn new(rows: [Row; 9]) -> Self {
        let repeats = [1, 2].map(|above| {
            let repeats = |row: usize| row % 3 >= above && rows[row] == rows[row - above];
            (0..9).fold(0, |bits, row| bits | u16::from(repeats(row)) << row)
        });
        Self { rows, repeats }
    }

    /// Those of `rows` that only repeat an earlier one of them, and so need no trying.
    pub fn repeats_among(&self, rows: u16) -> u16 {
        self.repeats[0] & rows << 1 | self.repeats[1] & rows << 2
    }

    /// The least that a row can be in first place. `None` if it has a digit twice, since it then
    /// takes a search to tell.
    pub fn least_as_first(&self, row: usize) -> Option<RowKey> {
        let digits = &self.rows[row];
        let count =
            |stack: usize| digits[3 * stack..][..3].iter().filter(|&&d| d != 0).count() as u8;
        let [a, b, c] = [count(0), count(1), count(2)];
        let (fewest, most) = (a.min(b).min(c), a.max(b).max(c));
        let kinds = digits[..9].iter().fold(0u16, |kinds, digit| kinds | 1 << digit) >> 1;
        (kinds.count_ones() == u32::from(a + b + c))
            .then(|| RowKey::of_counts([fewest, a + b + c - fewest - most, most]))
    }
}
