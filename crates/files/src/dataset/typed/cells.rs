//! Boards that are stored a cell at a time, as the text that every other reader takes.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use ninefold_core::unstable::cell_of_word;

use super::display::Text;
use super::lists::List;

/// A cell's code is its number, or one of these two.
pub const MISSING: u8 = u8::MAX - 1;
pub const OTHER: u8 = u8::MAX;
/// No board has a larger digit.
const LARGEST: u8 = 25;
/// Up to this size, a board is written without separators.
const CLASSIC_CELLS: usize = 81;

/// The code of each of an array's values.
pub fn codes(array: &dyn Array) -> Vec<u8> {
    let mut codes = match array.data_type() {
        DataType::Int8 => of_integers::<Int8Type>(array, i64::from),
        DataType::Int16 => of_integers::<Int16Type>(array, i64::from),
        DataType::Int32 => of_integers::<Int32Type>(array, i64::from),
        DataType::Int64 => of_integers::<Int64Type>(array, i64::from),
        DataType::UInt8 => of_integers::<UInt8Type>(array, i64::from),
        DataType::UInt16 => of_integers::<UInt16Type>(array, i64::from),
        DataType::UInt32 => of_integers::<UInt32Type>(array, i64::from),
        DataType::UInt64 => of_integers::<UInt64Type>(array, u64::cast_signed),
        DataType::Float16 => of_floats::<Float16Type>(array, f64::from),
        DataType::Float32 => of_floats::<Float32Type>(array, f64::from),
        DataType::Float64 => of_floats::<Float64Type>(array, f64::from),
        _ => return (0..array.len()).map(|row| of_word(array, row)).collect(),
    };
    if let Some(nulls) = array.nulls().filter(|nulls| nulls.null_count() > 0) {
        codes
            .iter_mut()
            .zip(nulls)
            .filter(|(_, is_valid)| !is_valid)
            .for_each(|it| *it.0 = MISSING);
    }
    codes
}

fn of_integers<T: ArrowPrimitiveType>(
    array: &dyn Array,
    wide: impl Fn(T::Native) -> i64,
) -> Vec<u8> {
    let values = array.as_primitive::<T>().values().iter().map(|&value| wide(value));
    // Both passes become vector code, which one that did both, or had branches, would not.
    if (0..16).contains(&values.clone().fold(0, |bits, value| bits | value)) {
        return values.map(|value| value as u8).collect();
    }
    let code = |value: i64| u8::try_from(value).ok().filter(|&it| it <= LARGEST).unwrap_or(OTHER);
    values.map(|value| if value == -1 { 0 } else { code(value) }).collect()
}

fn of_floats<T: ArrowPrimitiveType>(array: &dyn Array, wide: impl Fn(T::Native) -> f64) -> Vec<u8> {
    // Adding this leaves a small whole number in the sum's lowest bits, far sooner than `as` does.
    const SHIFTER: f64 = (1_u64 << 52) as f64;
    let values = array.as_primitive::<T>().values().iter().map(|&value| wide(value));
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

fn of_word(array: &dyn Array, row: usize) -> u8 {
    // Longer than any way to write a cell.
    let mut text = Text { bytes: Vec::new(), limit: 24 };
    text.value(array, row);
    let word = str::from_utf8(&text.bytes).unwrap_or_default().trim();
    let number = || word.parse().ok().filter(|&number| number <= LARGEST);
    if word.is_empty() { MISSING } else { cell_of_word(word).or_else(number).unwrap_or(OTHER) }
}

/// Whether any number in a column of lists is over `digit`.
pub fn has_cell_over(column: &dyn Array, digit: u8) -> bool {
    match List::of(column) {
        Some(list) => has_cell_over(list.items, digit),
        None => codes(column).iter().any(|&code| code > digit && code != MISSING),
    }
}

/// The cells of some rows of one column.
pub struct Cells<'a> {
    codes: Vec<u8>,
    /// The number, among the column's cells, of the first code.
    first: usize,
    layout: Layout<'a>,
}

enum Layout<'a> {
    Spread(&'a [ArrayRef]),
    Flat(&'a dyn Array, List<'a>),
    Square(&'a dyn Array, List<'a>, List<'a>),
}

impl<'a> Cells<'a> {
    /// `None` unless the column is lists of numbers, lists of such lists, or one array a cell.
    pub fn of(arrays: &'a [ArrayRef], rows: Range<usize>) -> Option<Self> {
        let [array] = arrays else { return Self::spread(arrays, rows) };
        let outer = List::of(array)?;
        let items = outer.span(rows);
        let (numbers, span, layout) = match List::of(outer.items) {
            Some(inner) => (inner.items, inner.span(items), Layout::Square(array, outer, inner)),
            None => (outer.items, items, Layout::Flat(array, outer)),
        };
        let is_numbers = numbers.data_type().is_numeric();
        let codes = is_numbers.then(|| codes(&numbers.slice(span.start, span.len())))?;
        Some(Self { codes, first: span.start, layout })
    }

    fn spread(arrays: &'a [ArrayRef], rows: Range<usize>) -> Option<Self> {
        if arrays.len() < super::SIDES.start().pow(2) {
            return None;
        }
        let mut all = vec![0; arrays.len() * rows.len()];
        for (place, array) in arrays.iter().enumerate() {
            let column = codes(&array.slice(rows.start, rows.len()));
            all.chunks_exact_mut(arrays.len()).zip(column).for_each(|(row, it)| row[place] = it);
        }
        Some(Self { codes: all, first: rows.start * arrays.len(), layout: Layout::Spread(arrays) })
    }

    /// The numbers of a row's cells, unless the row is null or its lists make no square.
    #[inline]
    fn span(&self, row: usize) -> Option<Range<usize>> {
        match &self.layout {
            Layout::Spread(arrays) => Some(row * arrays.len()..(row + 1) * arrays.len()),
            Layout::Flat(array, list) => array.is_valid(row).then(|| list.row(row)),
            Layout::Square(array, outer, inner) => {
                let lists = outer.row(row);
                let is_square = lists.clone().all(|list| inner.row(list).len() == lists.len());
                let has_null = outer.items.null_count() > 0
                    && lists.clone().any(|list| outer.items.is_null(list));
                (array.is_valid(row) && is_square && !has_null).then(|| inner.span(lists))
            }
        }
    }

    fn codes(&self, span: &Range<usize>) -> &[u8] {
        &self.codes[span.start - self.first..span.end - self.first]
    }

    /// Whether a row has cells from 1 to 10, as HRM stores them: 1 for a blank, 10 for a 9. No
    /// slip in an ordinary board gives it two tens, or no blank and twice its share of ones.
    pub fn counts_from_one(&self, row: usize) -> bool {
        let Some(span) = self.span(row).filter(|it| it.len() == CLASSIC_CELLS) else {
            return false;
        };
        let codes = self.codes(&span);
        let count = |wanted| codes.iter().filter(|&&code| code == wanted).count();
        codes.iter().all(|code| (1..=10).contains(code)) && (count(10) >= 2 || count(1) >= 18)
    }

    /// All the cells as digits, where `blank` stands for a blank and the digits follow it. `None` if
    /// any is something else.
    pub fn digits(&self, blank: u8) -> Option<String> {
        let digits = self.codes.iter().map(|code| code.wrapping_sub(blank));
        let text =
            (digits.clone().fold(0, u8::max) <= 9).then(|| digits.map(|it| b'0' + it).collect());
        String::from_utf8(text?).ok()
    }

    /// A row's board among the [`Self::digits`], if it is written without separators.
    #[inline]
    pub fn board_in<'t>(&self, digits: &'t str, row: usize) -> Option<&'t str> {
        let span = self.span(row).filter(|span| span.len() <= CLASSIC_CELLS)?;
        digits.get(span.start - self.first..span.end - self.first)
    }

    /// Writes a row's board. False if the row is no run of cells.
    pub fn write(&self, row: usize, blank: u8, text: &mut Text) -> bool {
        let Some(span) = self.span(row) else { return false };
        if self.codes(&span).iter().any(|&code| code != MISSING) {
            self.write_cells(span, blank, text);
        }
        true
    }

    fn write_cells(&self, span: Range<usize>, blank: u8, text: &mut Text) {
        let digit = |code: u8| match code {
            MISSING => Some(0),
            OTHER => None,
            _ => code.checked_sub(blank),
        };
        let codes = self.codes(&span);
        let is_compact = codes.len() <= CLASSIC_CELLS
            && codes.iter().all(|&it| digit(it).is_some_and(|it| it <= 9));
        if is_compact {
            return text.bytes.extend(codes.iter().map(|&it| b'0' + digit(it).unwrap_or_default()));
        }
        for (cell, &code) in span.clone().zip(codes) {
            if text.is_over() {
                break;
            }
            text.bytes.extend((cell > span.start).then_some(b','));
            match (digit(code), &self.layout) {
                (Some(digit), _) => text.push(itoa::Buffer::new().format(digit)),
                // Where cells count from 1, 0 pads a row and is not a blank.
                (None, _) if code == 0 => text.push("padding"),
                (None, Layout::Spread(all)) => text.value(&all[cell % all.len()], cell / all.len()),
                (None, Layout::Flat(_, list) | Layout::Square(_, _, list)) => {
                    text.value(list.items, cell);
                }
            }
        }
    }
}
