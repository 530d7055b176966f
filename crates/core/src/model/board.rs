//! The 81 cells of a board.

use std::fmt;
use std::sync::LazyLock;

use wide::u8x16;

use super::{Cell, Code, ReadError, cell_of_byte};

/// A board in reading order. A cell holds 1 to 9, or 0 for a blank; it may break the rules.
///
/// It parses from 81 characters or from nine lines, bare, spaced or boxed, and prints as 81
/// characters with `.` for a blank.
///
/// ```
/// use ninefold_core::Board;
///
/// let board: Board = "53__7____\n6__195___\n_98____6_\n8___6___3\n4__8_3__1\n\
///     7___2___6\n_6____28_\n___419__5\n____8__79".parse()?;
/// assert_eq!(board.digit(1, 5), Some(7));
/// assert!(board.with_digit(1, 3, 4)?.to_string().starts_with("534.7...."));
/// assert_eq!("53..7".parse::<Board>().unwrap_err().code, "wrong_length");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Board([u8; 81]);

impl Board {
    /// A board of 81 blanks.
    pub const EMPTY: Self = Self([0; 81]);

    /// A board from its cells in reading order. A value over 9 is an error.
    #[inline]
    pub fn from_digits(digits: [u8; 81]) -> Result<Self, ReadError> {
        // With no early exit, the compiler compares many cells at once.
        if digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9 {
            return Ok(Self(digits));
        }
        let place = digits.iter().position(|&digit| digit > 9).unwrap_or_default();
        Err(ReadError::not_a_digit(&digits[place].to_string(), 9, Cell::at(place)))
    }

    /// The rows as boards, with no copy, unless one has a value over 9.
    #[doc(hidden)]
    #[expect(unsafe_code)]
    pub fn cast_all(rows: &[[u8; 81]]) -> Option<&[Self]> {
        let are_digits = rows.as_flattened().iter().fold(0, |most, &digit| digit.max(most)) <= 9;
        // SAFETY: a board is a transparent wrapper of such a row.
        are_digits.then(|| unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) })
    }

    /// Every value must be 0 to 9.
    #[inline]
    pub(crate) fn from_valid_digits(digits: [u8; 81]) -> Self {
        debug_assert!(digits.iter().all(|&digit| digit <= 9));
        Self(digits)
    }

    /// Reads the commonest form, digits with `0` or `.` for a blank, without a branch per cell.
    #[doc(hidden)]
    #[inline]
    pub fn from_plain_text(text: &[u8; 81]) -> Option<Self> {
        let mut board = Self::EMPTY;
        board.set_plain_text(text).then_some(board)
    }

    /// Reads 81 cells with any ASCII blank but a space.
    #[inline]
    pub fn from_text(text: &[u8; 81]) -> Option<Self> {
        let mut board = Self::EMPTY;
        board.set_text(text).then_some(board)
    }

    /// [`Self::from_text`] in place, which saves copying. After `false` the board is empty.
    #[doc(hidden)]
    #[inline(always)]
    pub fn set_text(&mut self, text: &[u8; 81]) -> bool {
        self.set_plain_text(text) || self.set_unusual_text(text)
    }

    #[inline(always)]
    fn set_plain_text(&mut self, text: &[u8; 81]) -> bool {
        let mut excess = u8x16::ZERO;
        map_cells(text, &mut self.0, |bytes| {
            let digits = (bytes - u8x16::splat(b'0')) & !bytes.simd_eq(u8x16::splat(b'.'));
            excess |= digits.saturating_sub(u8x16::splat(9));
            digits
        });
        excess == u8x16::ZERO
    }

    #[inline(never)]
    fn set_unusual_text(&mut self, text: &[u8; 81]) -> bool {
        // A table, so that the blanks cost no mispredicted branches.
        static CELLS: LazyLock<[u8; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| cell_of_byte(byte as u8).unwrap_or(u8::MAX))
        });
        let cells = &*CELLS;
        let digits = text.map(|byte| cells[usize::from(byte)]);
        let is_board = !digits.contains(&u8::MAX);
        self.0 = if is_board { digits } else { [0; 81] };
        is_board
    }

    /// The cells in reading order.
    #[inline]
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// What stands at `row` and `col`, which count from 1, if they are on the board.
    pub fn digit(&self, row: u8, col: u8) -> Option<u8> {
        [row, col].iter().all(|line| (1..=9).contains(line)).then(|| self.get(Cell { row, col }))
    }

    /// The board with `digit`, or 0 for a blank, at `row` and `col`, which count from 1.
    pub fn with_digit(mut self, row: u8, col: u8, digit: u8) -> Result<Self, ReadError> {
        let cell = Cell { row, col };
        if self.digit(row, col).is_none() {
            return Err(ReadError::new(Code::BadCell, format!("{cell} is off the board")));
        }
        self.0[cell.index()] = digit;
        Self::from_digits(self.0)
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> u8 {
        self.0[cell.index()]
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, digit: u8) {
        debug_assert!(digit <= 9);
        self.0[cell.index()] = digit;
    }

    /// How many cells are filled.
    pub fn clue_count(&self) -> usize {
        self.0.iter().filter(|&&digit| digit != 0).count()
    }

    /// Whether there are no blanks.
    pub fn is_complete(&self) -> bool {
        !self.0.contains(&0)
    }

    /// Whether every clue of `puzzle` stands unchanged on this board.
    #[inline]
    pub fn keeps_clues_of(&self, puzzle: &Board) -> bool {
        let cells = self.0.iter().zip(&puzzle.0);
        cells.fold(true, |kept, (&digit, &clue)| kept & ((clue == 0) | (clue == digit)))
    }

    /// The form used in answers: 81 characters with `.` for a blank.
    #[inline(always)]
    pub fn to_text(self) -> [u8; 81] {
        let mut text = [0; 81];
        map_cells(&self.0, &mut text, |digits| {
            digits + u8x16::splat(b'0') - (digits.simd_eq(u8x16::ZERO) & u8x16::splat(b'0' - b'.'))
        });
        text
    }

    /// The cells as nine rows of nine.
    pub fn to_rows(self) -> [[u8; 9]; 9] {
        std::array::from_fn(|row| std::array::from_fn(|col| self.0[row * 9 + col]))
    }
}

/// Converts 16 cells at a time. Left to itself, the compiler makes poor vector code for 81.
#[inline(always)]
fn map_cells(cells: &[u8; 81], converted: &mut [u8; 81], mut convert: impl FnMut(u8x16) -> u8x16) {
    for (target, source) in converted.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
        *target = convert(u8x16::from_array(*source)).to_array();
    }
    converted[80] = convert(u8x16::splat(cells[80])).to_array()[0];
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(str::from_utf8(&self.to_text()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_str(str::from_utf8(&self.to_text()).map_err(serde::ser::Error::custom)?)
    }
}

#[cfg(feature = "schema")]
impl utoipa::PartialSchema for Board {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::String)
            .description(Some("81 cells in reading order, with `.` for a blank."))
            .pattern(Some("^[1-9.]{81}$"))
            .into()
    }
}

#[cfg(feature = "schema")]
impl utoipa::ToSchema for Board {}

#[cfg(test)]
impl Board {
    /// A board from 81 plain characters, for tests.
    pub(crate) fn of(text: &str) -> Self {
        Self::from_plain_text(text.as_bytes().try_into().unwrap()).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_in_every_cell_is_read_or_refused_and_written_back() {
        for (place, byte) in (0..81).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            let mut text = [b'7'; 81];
            text[place] = byte;
            let board = Board::from_plain_text(&text);
            text[place] = if byte == b'0' { b'.' } else { byte };
            let is_cell = byte == b'.' || byte.is_ascii_digit();
            assert_eq!(board.map(Board::to_text), is_cell.then_some(text));
        }
    }
}
