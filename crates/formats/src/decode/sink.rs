//! Where one call puts what it decodes, and how much it may still do.

use super::{DecodeOptions, DetectedFormat};
use crate::rows::Rows;

/// The most text that a reader takes in one bite.
pub const BITE: usize = 256 << 10;

/// A little over a bite, so that a whole bite does not leave the sink full.
const BYTES_PER_CALL: usize = BITE + (8 << 10);
const ROWS_PER_CALL: usize = 4096;
const FIELDS_PER_CALL: usize = 64 << 10;

pub struct Sink<'a> {
    pub rows: &'a mut Rows,
    pub reading: &'a mut DetectedFormat,
    pub options: &'a DecodeOptions,
    row_limit: usize,
    field_limit: usize,
    bytes_left: usize,
}

impl<'a> Sink<'a> {
    pub fn new(
        rows: &'a mut Rows,
        reading: &'a mut DetectedFormat,
        options: &'a DecodeOptions,
    ) -> Self {
        let row_limit = rows.len() + ROWS_PER_CALL;
        let field_limit = rows.field_count() + FIELDS_PER_CALL;
        Self { rows, reading, options, row_limit, field_limit, bytes_left: BYTES_PER_CALL }
    }

    /// Whether the call should return. A stage that stops for any other reason has nothing waiting.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes_left == 0
            || self.rows.len() >= self.row_limit
            || self.rows.field_count() >= self.field_limit
    }

    /// Counts work, in bytes of text.
    #[inline]
    pub fn spend(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
    }
}
