//! A board of any size, as answers give it.

use std::fmt;

use super::{Alphabet, Board, Cell};

/// The cells of a board of any size. It prints as one line, in the symbols that the puzzle came
/// in, with `.` for a blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    digits: Box<[u8]>,
    alphabet: Alphabet,
}

impl Grid {
    /// `digits` must fill a square, and none be above its side.
    #[doc(hidden)]
    pub fn new(digits: impl Into<Box<[u8]>>, alphabet: Alphabet) -> Self {
        Self { digits: digits.into(), alphabet }
    }

    #[doc(hidden)]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How many cells a row has.
    pub fn size(&self) -> usize {
        self.digits.len().isqrt()
    }

    /// The cells in reading order: a number from 1, or 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The cells, row by row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.digits.chunks(self.size())
    }

    /// How many cells are filled.
    pub fn clue_count(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// Whether there are no blanks.
    pub fn is_complete(&self) -> bool {
        !self.digits.contains(&0)
    }

    /// The same cells as a [`Board`], if they are 9×9.
    pub fn to_board(&self) -> Option<Board> {
        Some(Board::from_valid_digits((*self.digits).try_into().ok()?))
    }

    /// How many digits repeat an earlier one of their group. `group_of` takes a cell's row and
    /// column, and all three count from 0.
    #[doc(hidden)]
    pub fn repeats(&self, group_of: impl Fn(usize, usize) -> usize) -> usize {
        let (size, mut seen, mut repeats) = (self.size(), vec![0_u32; self.size()], 0);
        for (index, &digit) in self.digits.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            let group = &mut seen[group_of(index / size, index % size)];
            repeats += (*group >> digit & 1) as usize;
            *group |= 1 << digit;
        }
        repeats
    }

    /// The same for its rows and its columns, which every kind of sudoku has.
    #[doc(hidden)]
    pub fn repeats_in_lines(&self) -> usize {
        self.repeats(|row, _| row) + self.repeats(|_, column| column)
    }

    /// The regions that `labels` draw, numbered from 1, if they are a jigsaw's: each is in one
    /// piece and has a row's worth of cells.
    #[doc(hidden)]
    pub fn of_regions<Label: PartialEq>(size: usize, labels: &[Label]) -> Option<Self> {
        let mut regions = (labels.len() == size * size).then(|| vec![0; labels.len()])?;
        for region in 1..=size as u8 {
            let first = regions.iter().position(|&it| it == 0)?;
            let (mut edge, mut cells) = (vec![first], 0);
            while let Some(cell) = edge.pop() {
                if regions[cell] == 0 && labels[cell] == labels[first] {
                    (regions[cell], cells) = (region, cells + 1);
                    edge.extend(cell.checked_sub(size));
                    edge.extend(Some(cell + size).filter(|&below| below < labels.len()));
                    edge.extend((cell % size > 0).then(|| cell - 1));
                    edge.extend(Some(cell + 1).filter(|right| right % size > 0));
                }
            }
            let alike = || labels.iter().filter(|&label| *label == labels[first]).count();
            (cells == size && alike() == size).then_some(())?;
        }
        Some(Self::new(regions, Alphabet::FROM_ONE))
    }

    /// The cells that have a digit here, and do not have that digit in `other`.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Cell> {
        let pairs = self.digits.iter().zip(&other.digits).enumerate();
        let places = pairs.filter(|(_, (own, other))| **own != 0 && own != other);
        places.map(|(index, _)| self.cell(index)).collect()
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::on(self.size(), index)
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        Self::new(*board.digits(), Alphabet::FROM_ONE)
    }
}

impl PartialEq<Board> for Grid {
    fn eq(&self, board: &Board) -> bool {
        self.digits() == board.digits()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.alphabet.write(&self.digits, &mut text);
        formatter.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

#[cfg(feature = "schema")]
impl utoipa::PartialSchema for Grid {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::String)
            .description(Some(
                "The cells in reading order, with `.` for a blank: 81 of them, unless the puzzle \
                 has another size. Digits above 9 are in the caller's symbols, or else `A`, `B`…",
            ))
            .min_length(Some(16))
            .max_length(Some(625))
            .into()
    }
}

#[cfg(feature = "schema")]
impl utoipa::ToSchema for Grid {}
