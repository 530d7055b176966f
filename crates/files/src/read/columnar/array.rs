//! The values of one column in a batch of rows, whatever file they came from, and their text.

use std::fmt::{Debug, Display};
use std::io::Write;
use std::ops::{BitOr, Deref, Range};

use super::cells;

pub struct Array {
    pub len: usize,
    /// Whether each value is null. It is empty if none is.
    pub nulls: Vec<bool>,
    pub values: Values,
    /// The same values with their type, for a Parquet answer.
    #[cfg(feature = "parquet")]
    pub typed: Option<arrow_array::ArrayRef>,
}

pub enum Values {
    /// With the code of each as a cell.
    Numbers(Show, Vec<u8>),
    /// Other values that JSON writes without quotes.
    Literals(Show),
    Strings(Show),
    /// The items of row `n` run from the `n`th offset to the next.
    Lists(Vec<usize>, Box<Array>),
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Arrow has them"))]
    Records(Vec<(String, Array)>),
}

/// Writes the value at an index, which is not null.
pub type Show = Box<dyn Fn(usize, &mut Text)>;

impl Array {
    pub fn new(len: usize, values: Values) -> Self {
        Self {
            len,
            nulls: Vec::new(),
            values,
            #[cfg(feature = "parquet")]
            typed: None,
        }
    }

    #[inline]
    pub fn is_null(&self, index: usize) -> bool {
        self.nulls.get(index) == Some(&true)
    }

    /// The offsets and the items, if the values are lists.
    pub fn lists(&self) -> Option<(&[usize], &Self)> {
        if let Values::Lists(offsets, items) = &self.values { Some((offsets, items)) } else { None }
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let Values::Records(fields) = &self.values { fields } else { &[] }
    }

    fn is_nested(&self) -> bool {
        matches!(self.values, Values::Lists(..) | Values::Records(_))
    }
}

impl Values {
    pub fn integers<T>(values: impl Deref<Target = [T]> + 'static) -> Self
    where
        T: Copy + Default + BitOr<Output = T> + Into<i128> + itoa::Integer,
    {
        let codes = cells::of_integers(&values);
        let show = move |at, text: &mut Text| text.push(itoa::Buffer::new().format(values[at]));
        Self::Numbers(Box::new(show), codes)
    }

    /// A data frame has NaN where a value is missing, so that is shown as nothing.
    pub fn floats<T: Copy + Into<f64> + Debug>(values: impl Deref<Target = [T]> + 'static) -> Self {
        let codes = cells::of_floats(values.iter().map(|&value| value.into()));
        let show = move |at: usize, text: &mut Text| {
            if !values[at].into().is_nan() {
                text.show(format_args!("{:?}", values[at]));
            }
        };
        Self::Numbers(Box::new(show), codes)
    }
}

/// Text that stops growing soon after its limit, however large a value is. It is always UTF-8.
#[derive(Default)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub limit: usize,
}

impl Text {
    pub fn up_to(limit: usize) -> Self {
        Self { bytes: Vec::new(), limit }
    }

    pub fn is_over(&self) -> bool {
        self.bytes.len() > self.limit
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        let room = self.limit.saturating_sub(self.bytes.len()).saturating_add(1);
        let end = if text.len() <= room { text.len() } else { text.ceil_char_boundary(room) };
        self.bytes.extend_from_slice(&text.as_bytes()[..end]);
    }

    pub fn show(&mut self, value: impl Display) {
        let _ = write!(self.bytes, "{value}");
    }

    /// As the text that it is, or else in hexadecimal.
    pub fn binary(&mut self, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(self.limit.saturating_add(1))];
        match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => self.push(text),
            _ => bytes.iter().for_each(|byte| self.show(format_args!("{byte:02x}"))),
        }
    }

    pub fn each(&mut self, all: Range<usize>, separator: u8, write: impl Fn(&mut Self, usize)) {
        for index in all.clone() {
            if self.is_over() {
                break;
            }
            self.bytes.extend((index > all.start).then_some(separator));
            write(self, index);
        }
    }

    /// Nothing for a null, and JSON for a list or a record.
    #[inline]
    pub fn value(&mut self, array: &Array, row: usize) {
        if array.is_nested() && !array.is_null(row) {
            self.json(array, row);
        } else {
            self.contents(array, row);
        }
    }

    /// The same, but a list or a record gives its values alone, with a line for each inner list.
    /// That is how a board is drawn, and how a chat reads.
    pub fn contents(&mut self, array: &Array, row: usize) {
        match &array.values {
            _ if array.is_null(row) => {}
            Values::Numbers(show, _) | Values::Literals(show) | Values::Strings(show) => {
                show(row, self);
            }
            Values::Lists(offsets, items) => {
                let separator = if items.is_nested() { b'\n' } else { b',' };
                let all = offsets[row]..offsets[row + 1];
                self.each(all, separator, |text, item| text.contents(items, item));
            }
            Values::Records(fields) => {
                self.each(0..fields.len(), b'\n', |text, at| text.contents(&fields[at].1, row));
            }
        }
    }

    fn json(&mut self, array: &Array, row: usize) {
        match &array.values {
            _ if array.is_null(row) => self.push("null"),
            Values::Lists(offsets, items) => {
                self.bytes.push(b'[');
                self.each(offsets[row]..offsets[row + 1], b',', |text, at| text.json(items, at));
                self.bytes.push(b']');
            }
            Values::Records(fields) => {
                self.bytes.push(b'{');
                self.each(0..fields.len(), b',', |text, at| {
                    let _ = serde_json::to_writer(&mut text.bytes, &fields[at].0);
                    text.bytes.push(b':');
                    text.json(&fields[at].1, row);
                });
                self.bytes.push(b'}');
            }
            scalars => {
                let start = self.bytes.len();
                self.contents(array, row);
                if matches!(scalars, Values::Strings(_)) || self.bytes[start..].ends_with(b"inf") {
                    let text = self.bytes.split_off(start);
                    let _ = serde_json::to_writer(&mut self.bytes, &String::from_utf8_lossy(&text));
                } else if self.bytes.len() == start {
                    self.push("null");
                }
            }
        }
    }
}
