//! Boards that are stored a cell at a time, as the text that every other reader takes.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::{BitOr, Range};

use ninefold_core::unstable::Notation;

use super::array::{Array, Text, Values};

/// A cell's code is its number, or one of these two.
pub const MISSING: u8 = u8::MAX - 1;
pub const OTHER: u8 = u8::MAX;
/// No board has a larger digit.
const LARGEST: u8 = 25;
/// Up to this size, a board is written without separators.
const CLASSIC_CELLS: usize = 81;

pub fn of_integers<T: Copy + Default + BitOr<Output = T> + Into<i128>>(values: &[T]) -> Vec<u8> {
    // Both passes become vector code, which one that did both, or had branches, would not.
    if (0..16).contains(&values.iter().fold(T::default(), |bits, &value| bits | value).into()) {
        return values.iter().map(|&value| value.into() as u8).collect();
    }
    let code = |value: i128| u8::try_from(value).ok().filter(|&it| it <= LARGEST).unwrap_or(OTHER);
    values.iter().map(|&value| if value.into() == -1 { 0 } else { code(value.into()) }).collect()
}

pub fn of_floats(values: impl Iterator<Item = f64> + Clone) -> Vec<u8> {
    // Adding this leaves a small whole number in the sum's lowest bits, far sooner than `as` does.
    const SHIFTER: f64 = (1_u64 << 52) as f64;
    let small = |value: f64| (value + SHIFTER).to_bits() as u8 & 15;
    let is_small = |value: f64| f64::from(small(value)) == value;
    if values.clone().fold(true, |all, value| all & is_small(value)) {
        return values.map(small).collect();
    }
    let code = |value: f64| match value as u8 {
        whole @ ..=LARGEST if f64::from(whole) == value => whole,
        _ if value == -1.0 => 0,
        _ if value.is_nan() => MISSING,
        _ => OTHER,
    };
    values.map(code).collect()
}

/// The code of one value.
pub fn code(array: &Array, index: usize) -> u8 {
    if let (Values::Numbers(_, codes), false) = (&array.values, array.is_null(index)) {
        return codes[index];
    }
    // Longer than any way to write a cell.
    let mut text = Text::up_to(24);
    text.value(array, index);
    let word = str::from_utf8(&text.bytes).unwrap_or_default().trim();
    let number = || word.parse().ok().filter(|&number| number <= LARGEST);
    let code = || Notation::NINE.code_of_word(word).or_else(number).unwrap_or(OTHER);
    if word.is_empty() { MISSING } else { code() }
}

pub fn codes(array: &Array) -> Cow<'_, [u8]> {
    match &array.values {
        Values::Numbers(_, codes) if array.nulls.is_empty() => codes.into(),
        _ => (0..array.len).map(|index| code(array, index)).collect(),
    }
}

/// The cells of all the rows of one column.
pub struct Cells<'a> {
    codes: Cow<'a, [u8]>,
    /// The same as text, if each is one digit.
    digits: OnceCell<Option<Vec<u8>>>,
    /// Each row's cells, unless the row is null or its lists make no square.
    spans: Vec<Option<Range<usize>>>,
    /// Where the values are: cell `n` is in array `n % len`, at `n / len`.
    arrays: Vec<&'a Array>,
}

impl<'a> Cells<'a> {
    /// `None` unless the column is lists of numbers, lists of such lists, or one array a cell.
    pub fn of(arrays: &[&'a Array]) -> Option<Self> {
        let &[array] = arrays else { return Self::spread(arrays) };
        let (offsets, items) = array.lists()?;
        let numbers = items.lists().map_or(items, |(_, numbers)| numbers);
        let span = |row: usize| {
            let all = (!array.is_null(row)).then(|| offsets[row]..offsets[row + 1])?;
            let Some((inner, _)) = items.lists() else { return Some(all) };
            let fits = |at: usize| inner[at + 1] - inner[at] == all.len() && !items.is_null(at);
            all.clone().all(fits).then(|| inner[all.start]..inner[all.end])
        };
        matches!(numbers.values, Values::Numbers(..)).then(|| Self {
            codes: codes(numbers),
            digits: OnceCell::new(),
            spans: (0..array.len).map(span).collect(),
            arrays: vec![numbers],
        })
    }

    fn spread(arrays: &[&'a Array]) -> Option<Self> {
        let (width, rows) = (arrays.len(), arrays[0].len);
        if width < super::SIDES.start().pow(2) {
            return None;
        }
        let mut all = vec![0; width * rows];
        for (place, array) in arrays.iter().enumerate() {
            all.chunks_exact_mut(width).zip(&*codes(array)).for_each(|(row, &it)| row[place] = it);
        }
        let spans = (0..rows).map(|row| Some(row * width..(row + 1) * width)).collect();
        Some(Self { codes: all.into(), digits: OnceCell::new(), spans, arrays: arrays.to_vec() })
    }

    /// Whether a row has cells from 1 to 10, as HRM stores them: 1 for a blank, 10 for a 9. No
    /// slip in an ordinary board gives it two tens, or no blank and twice its share of ones.
    pub fn counts_from_one(&self, row: usize) -> bool {
        let codes = &self.codes[self.spans[row].clone().unwrap_or_default()];
        let count = |wanted| codes.iter().filter(|&&code| code == wanted).count();
        codes.len() == CLASSIC_CELLS
            && codes.iter().all(|code| (1..=10).contains(code))
            && (count(10) >= 2 || count(1) >= 18)
    }

    /// Writes a row's board, in which the number `blank` is a blank and the digits follow it.
    /// False if the row is no run of cells.
    #[inline]
    pub fn write(&self, row: usize, blank: u8, text: &mut Text) -> bool {
        let Some(span) = self.spans[row].clone() else { return false };
        let digits = self.digits.get_or_init(|| {
            let digits = self.codes.iter().map(|code| code.wrapping_sub(blank));
            (digits.clone().fold(0, u8::max) <= 9).then(|| digits.map(|it| b'0' + it).collect())
        });
        match digits {
            Some(digits) if span.len() <= CLASSIC_CELLS => text.bytes.extend(&digits[span]),
            _ if self.codes[span.clone()].iter().all(|&code| code == MISSING) => {}
            _ => self.write_any(span, blank, text),
        }
        true
    }

    fn write_any(&self, span: Range<usize>, blank: u8, text: &mut Text) {
        let digit = |cell: usize| match self.codes[cell] {
            MISSING => Some(0),
            OTHER => None,
            code => code.checked_sub(blank),
        };
        let is_small = |cell| digit(cell).is_some_and(|digit| digit <= 9);
        if span.len() <= CLASSIC_CELLS && span.clone().all(is_small) {
            return text.bytes.extend(span.filter_map(digit).map(|digit| b'0' + digit));
        }
        let width = self.arrays.len();
        text.each(span, b',', |text, cell| match digit(cell) {
            Some(digit) => text.push(itoa::Buffer::new().format(digit)),
            // Where cells count from 1, 0 pads a row and is not a blank.
            None if self.codes[cell] == 0 => text.push("padding"),
            None => text.value(self.arrays[cell % width], cell / width),
        });
    }
}
