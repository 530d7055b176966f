//! Canonical forms and shuffles of many boards.

use ninefold_core::unstable::Code;
use ninefold_core::{Board, ReadError, Shuffle, Terms};
use pyo3::prelude::*;

use crate::arguments::InputError;
use crate::rows::{Input, Rows, read_keywords};
use crate::threads::without_gil;
use crate::{Keywords, Object};

#[pyfunction]
pub fn canonical<'py>(input: Input<'py>, keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    map(&input, keywords, |_, board| ninefold_core::canonical(board))
}

/// Each row gets the shuffle of its index, so a puzzle and its solution get the same.
#[pyfunction]
pub fn shuffle<'py>(
    input: Input<'py>,
    seed: u64,
    keywords: &Keywords<'py>,
) -> PyResult<Object<'py>> {
    map(&input, keywords, |index, board| Shuffle::nth(seed, index as u64).apply(board))
}

/// With no status to put a bad row in, the first is an error. A missing one stays missing.
fn map<'py>(
    input: &Input<'py>,
    keywords: &Keywords<'py>,
    change: impl Fn(usize, &Board) -> Board + Sync,
) -> PyResult<Object<'py>> {
    let (_, settings) = read_keywords(keywords)?;
    let rows = Rows::read(input, &Terms::new())?;
    let in_row = |index, code: &'static str, detail: &str| {
        InputError::new_err((code, format!("at index {index}, {detail}")))
    };
    if let Some((index, code, detail)) =
        rows.notes().0.iter().find(|it| it.1 != Code::NoBoard.as_str())
    {
        return Err(in_row(*index, code, detail));
    }
    let changed = without_gil(keywords.py(), |pace| {
        pace.map(rows.len(), &settings, |indexes, _| {
            let change =
                |index| Some(rows.get(index)?.only_classic().map(|board| change(index, &board)));
            Ok(indexes.map(change).collect())
        })
    })?;
    let board = |(index, it): (_, Option<Result<Board, ReadError>>)| {
        it.transpose().map_err(|why| in_row(index, why.code, &why.detail))
    };
    let changed: Vec<_> = changed.into_iter().enumerate().map(board).collect::<PyResult<_>>()?;
    rows.write(keywords.py(), changed.into_iter().map(|board| board.map(Into::into)))
}
