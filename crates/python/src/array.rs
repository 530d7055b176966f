//! Many boards as one array of numbers.

use ninefold_core::internals::reply::{Caller, Options};
use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Settings;
use crate::many::{self, Findings, Number};
use crate::threads::without_gil;

/// `cells` and `solutions` are flat arrays of one type and length, and `solutions` is new.
#[pyfunction]
pub fn answer_array(
    cells: &Bound<'_, PyAny>,
    solutions: &Bound<'_, PyAny>,
    rate: bool,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Findings> {
    let settings =
        Settings::split(keywords, Settings::MANY_THREADS, &mut Options::new(Caller::Local, &[]))?;
    macro_rules! first_that_fits {
        ($($type:ty)*) => {$(
            if let Ok(cells) = PyBuffer::<$type>::get(cells) {
                return answer(solutions.py(), &cells, &PyBuffer::get(solutions)?, rate, &settings);
            }
        )*};
    }
    first_that_fits!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);
    Err(PyBufferError::new_err("the array's type of number is not one of ours"))
}

#[expect(unsafe_code, reason = "a copy of each array would cost a fifth as much as solving it")]
fn answer<T: Number + Element>(
    py: Python<'_>,
    cells: &PyBuffer<T>,
    solutions: &PyBuffer<T>,
    rate: bool,
    settings: &Settings,
) -> PyResult<Findings> {
    let fits = !solutions.readonly() && solutions.item_count() == cells.item_count();
    let (Some(cells), Some(mut solutions), true) =
        (cells.as_slice_ptr(), solutions.as_slice_ptr(), fits)
    else {
        return Err(PyBufferError::new_err("the arrays must be contiguous and of one length"));
    };
    // SAFETY: the buffers keep both arrays alive and in place, and `PyBuffer` has checked their
    // type and alignment. `_many.py` has just made `solutions`, so nothing else refers to it. As
    // in NumPy's own functions, the caller must not write to `cells` meanwhile; even so, a row is
    // copied before it is checked, so the solver never gets a digit out of range.
    let (cells, solutions) = unsafe { (cells.as_ref(), solutions.as_mut()) };
    without_gil(py, |pace| many::answer(cells, solutions, rate, settings, pace))
}
