//! Guesses at a board's size, for the readers to try.

#[cfg(feature = "serde")]
use serde_json::Value;

use super::GivenRef;
use super::cells::{LineCells, Notation, is_separator};
use crate::model::{MAX_SIZE, MIN_SIZE};

/// A 25×25 drawing with a line around every cell has 51 lines, and some for labels.
const MOST_LINES: usize = 64;

/// A few sizes, among which is the board's if it has one.
pub fn likely_sizes(source: GivenRef<'_>) -> Vec<usize> {
    let mut sizes = match source {
        GivenRef::Text(text) => in_text(text),
        #[cfg(feature = "serde")]
        GivenRef::Json(Value::Array(items)) => {
            let width = items.first().and_then(Value::as_array).map_or(0, Vec::len);
            vec![items.len(), items.len().isqrt(), width]
        }
        #[cfg(feature = "serde")]
        GivenRef::Json(value) => in_text(value.as_str().unwrap_or_default()),
    };
    sizes.retain(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

fn in_text(text: &str) -> Vec<usize> {
    let widest = Notation::new(MAX_SIZE, None);
    let is_row = |line: &&str| line.contains(char::is_alphanumeric) || line.contains('.');
    let rows = text.split(['\n', '\r']).filter(is_row).take(MOST_LINES);
    let widths: Vec<_> = rows.map(|row| LineCells::on(&widest, row).count).collect();
    let usual = widths.iter().max_by_key(|&it| widths.iter().filter(|&width| width == it).count());
    let usual = usual.copied().unwrap_or(0);
    // Rows may have a label at one end or both.
    let mut sizes = vec![widths.len(), usual, usual.saturating_sub(1), usual.saturating_sub(2)];

    let first_word = text.trim().split(is_separator).next().unwrap_or_default();
    let (longest, total) = (widths.iter().copied().max().unwrap_or(0), widths.iter().sum());
    for count in [longest, total, first_word.len(), text.trim_matches(['\n', '\r']).len()] {
        sizes.extend((MIN_SIZE..=MAX_SIZE).filter(|it| count == it.pow(2) || count == it.pow(3)));
    }
    sizes
}

impl Notation {
    /// Whether `source` has this notation's cells, or its rows give or take one, if not always with
    /// digits that fit.
    pub fn has_shape(&self, source: GivenRef<'_>) -> bool {
        match source {
            #[cfg(feature = "serde")]
            GivenRef::Json(Value::Array(items)) => {
                let is_row = |row: &Value| row.as_array().is_some_and(|it| it.len() == self.size());
                items.len() == self.cell_count()
                    || items.len().abs_diff(self.size()) <= 1 && items.iter().all(is_row)
            }
            _ => {
                let lines = source.text().unwrap_or_default().trim().lines();
                let rows = lines.map(|line| LineCells::on(self, line));
                let rows = rows.filter(|row| row.clues + row.marks > row.strays);
                let widths: Vec<_> = rows.take(MOST_LINES).map(|row| row.count).collect();
                widths == [self.cell_count()]
                    || widths.len().abs_diff(self.size()) <= 1
                        && widths.iter().all(|&it| it == self.size())
            }
        }
    }
}
