//! Arrays of numbers: their cells as digits, and the quick way to solve classic boards in place.

use std::fmt::Display;
use std::sync::Mutex;

use ninefold_core::unstable::Cancelled;
use ninefold_core::{Answer, Board, Cell};
use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::Object;
use crate::arguments::Settings;
use crate::ask::plain_board;
use crate::many::{ERROR, Findings};
use crate::threads::{Interruptible, heed_signals, without_gil};

/// The index, code and detail of each row that can't be read.
pub type Errors = Vec<(usize, &'static str, String)>;

/// A type of number in which an array holds its cells.
trait Number: Element + Display + Send + Sync {
    /// 0 for a blank, which is 0 or -1, and 255 for a number that no cell can hold.
    fn to_digit(self) -> u8;
    fn from_digit(digit: u8) -> Self;

    fn to_digits<'a>(numbers: &'a [Self], buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        buffer.extend(numbers.iter().map(|number| number.to_digit()));
        buffer
    }
}

impl Number for u8 {
    fn to_digit(self) -> u8 {
        self
    }

    fn from_digit(digit: u8) -> Self {
        digit
    }

    fn to_digits<'a>(numbers: &'a [u8], _: &'a mut Vec<u8>) -> &'a [u8] {
        numbers
    }
}

macro_rules! numbers {
    ($($type:ty: $is_minus_one:expr),*) => {
        $(impl Number for $type {
            #[inline(always)]
            fn to_digit(self) -> u8 {
                let digit = self as u8;
                if $is_minus_one(self) { 0 } else if digit as $type == self { digit } else { u8::MAX }
            }

            #[inline(always)]
            fn from_digit(digit: u8) -> Self {
                digit as $type
            }
        })*
    };
}

numbers!(
    u16: |_| false, u32: |_| false, u64: |_| false,
    i8: |it| it == -1, i16: |it| it == -1, i32: |it| it == -1, i64: |it| it == -1,
    f32: |it| it == -1.0, f64: |it| it == -1.0
);

/// Calls `$function` on the buffer of `$array`, with whichever type of number it has.
macro_rules! with_buffer {
    ($array:expr, $function:expr) => {
        with_buffer!($array, $function, u8 i8 u16 i16 u32 i32 u64 i64 f32 f64)
    };
    ($array:expr, $function:expr, $($type:ty)*) => {
        $(if let Ok(buffer) = PyBuffer::<$type>::get($array) { $function(buffer) } else)* {
            Err(PyBufferError::new_err("the array has no plain type of number"))
        }
    };
}

/// The array's memory, with no copy: one would cost a fifth as much as solving.
#[expect(unsafe_code)]
fn numbers_in<T: Number>(buffer: &PyBuffer<T>) -> PyResult<&[T]> {
    let numbers = buffer.as_slice_ptr().ok_or_else(not_flat)?;
    // SAFETY: the buffer keeps the array alive and in place, and has checked its type and
    // alignment. As with NumPy's own functions, the caller must not write to it during the call.
    Ok(unsafe { numbers.as_ref() })
}

fn not_flat() -> PyErr {
    PyBufferError::new_err("the arrays must be contiguous and of one length")
}

/// A copy of the cells of boards of that `size`. A row in the errors has a digit above it.
pub fn digits(array: &Object, size: usize) -> PyResult<(Vec<u8>, Errors)> {
    fn convert<T: Number>(numbers: &[T], size: usize) -> (Vec<u8>, Errors) {
        let errors =
            (0..).zip(numbers.chunks(size * size)).filter_map(|(at, row)| bad_cell(at, row));
        (numbers.iter().map(|number| number.to_digit()).collect(), errors.collect())
    }
    with_buffer!(array, |buffer| numbers_in(&buffer)
        .map(|it| array.py().detach(|| convert(it, size))))
}

fn bad_cell<T: Number>(index: usize, row: &[T]) -> Option<(usize, &'static str, String)> {
    let size = row.len().isqrt();
    let place = row.iter().position(|number| usize::from(number.to_digit()) > size)?;
    let cell = Cell { row: (place / size) as u8 + 1, col: (place % size) as u8 + 1 };
    let detail = format!("{} is no digit from 1 to {size} and no blank, at {cell}", row[place]);
    Some((index, "bad_character", detail))
}

/// Solves classic boards. Gives a new array like `array` of their solutions, and the statuses.
pub fn solve<'py>(array: &Object<'py>, settings: &Settings) -> PyResult<(Object<'py>, Findings)> {
    #[expect(unsafe_code)]
    fn run<T: Number>(
        cells: &PyBuffer<T>,
        new: &Object,
        settings: &Settings,
    ) -> PyResult<Findings> {
        let (cells, buffer) = (numbers_in(cells)?, PyBuffer::<T>::get(new)?);
        let solutions =
            buffer.as_slice_ptr().filter(|it| it.len() == cells.len() && !buffer.readonly());
        // SAFETY: as in `numbers_in`, and nothing else refers to the array that was just made.
        let solutions = unsafe { solutions.ok_or_else(not_flat)?.as_mut() };
        without_gil(new.py(), |pace| {
            solve_rows(cells.as_chunks().0, solutions.as_chunks_mut().0, settings, pace)
        })
    }
    // NumPy's allocator asks for huge pages.
    let numpy = array.py().import("numpy")?;
    let solutions = numpy.call_method1("empty", (array.len()?, array.getattr("dtype")?))?;
    let findings = with_buffer!(array, |buffer| run(&buffer, &solutions, settings))?;
    Ok((solutions, findings))
}

/// The same for a list, if it holds only strings of 81 digits and dots.
pub fn solve_texts<'py>(
    list: &Bound<'py, PyList>,
    settings: &Settings,
) -> PyResult<Option<(Object<'py>, Findings)>> {
    let py = list.py();
    let mut rows = Vec::with_capacity(list.len());
    for (index, item) in list.iter().enumerate() {
        heed_signals(py, index)?;
        let Some(board) = plain_board(&item) else { return Ok(None) };
        rows.push(*board.digits());
    }
    let mut solutions = vec![[0; 81]; rows.len()];
    let findings = without_gil(py, |pace| solve_rows(&rows, &mut solutions, settings, pace))?;
    let texts = solutions.iter().enumerate().map(|(index, digits)| {
        heed_signals(py, index)?;
        let text = || PyString::from_bytes(py, &digits.map(|digit| b'0' + digit));
        (digits[0] != 0).then(text).transpose()
    });
    Ok(Some((PyList::new(py, texts.collect::<PyResult<Vec<_>>>()?)?.into_any(), findings)))
}

fn solve_rows<T: Number>(
    rows: &[[T; 81]],
    solutions: &mut [[T; 81]],
    settings: &Settings,
    pace: &Interruptible,
) -> Result<Findings, Cancelled> {
    let (threads, length) = settings.share(rows.len());
    let (mut statuses, errors) = (vec![0; rows.len()], Mutex::new(Errors::new()));
    let outputs = solutions.chunks_mut(length).zip(statuses.chunks_mut(length));
    let pieces = (0..).step_by(length).zip(rows.chunks(length)).zip(outputs);
    pace.share(threads, pieces, |piece, (cells, readable, answers): &mut (_, Vec<_>, _), pace| {
        let ((first, rows), (solutions, statuses)) = piece;
        let cells = T::to_digits(rows.as_flattened(), cells).as_chunks().0;
        let boards = Board::cast_all(cells).unwrap_or_else(|| {
            readable.clear();
            for (place, &digits) in cells.iter().enumerate() {
                match Board::from_digits(digits) {
                    Ok(board) => readable.push(board),
                    Err(_) => statuses[place] = ERROR,
                }
            }
            crate::lock(&errors)
                .extend((first..).zip(rows).filter_map(|(at, row)| bad_cell(at, row)));
            readable
        });
        settings.solver.solve_boards(boards, answers, pace)?;

        let mut answers = answers.iter();
        for (status, solution) in statuses.iter_mut().zip(solutions) {
            let answer = if *status == ERROR { None } else { answers.next() };
            *status = answer.map_or(ERROR, |answer| answer.status() as u8);
            let board = answer.and_then(Answer::solution).unwrap_or(&Board::EMPTY);
            for (number, &digit) in solution.iter_mut().zip(board.digits()) {
                *number = T::from_digit(digit);
            }
        }
        Ok(())
    })?;
    let errors = std::mem::take(&mut *crate::lock(&errors));
    Ok(Findings { statuses, errors, ..Findings::default() })
}
