//! New puzzles, as the route's answer or as arrays.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold_core::unstable::{Code, Series};
use ninefold_core::{GenerateRequest, ReadError, Variant};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::Keywords;
use crate::arguments::{Settings, read, refuse};
use crate::ask::json;
use crate::threads::without_gil;

#[pyfunction]
pub fn generate(keywords: &Keywords) -> PyResult<String> {
    let py = keywords.py();
    let (request, settings) =
        read::<GenerateRequest>(py.None().bind(py), keywords, Settings::MANY_THREADS)?;
    let series = Series::new(&request).map_err(refuse)?;
    let threads = settings.threads(series.pieces().size_hint().0);
    let has_failed = AtomicBool::new(false);
    let pieces = series.pieces().take_while(|_| !has_failed.load(Relaxed));
    let made = without_gil(py, |pace| {
        pace.gather(threads, pieces, |indexes, pace| {
            let made = series.puzzles(indexes, settings.solver, pace)?;
            Ok(made.inspect_err(|_| has_failed.store(true, Relaxed)))
        })
    })?;
    let made: Vec<_> = made.into_iter().collect::<Result<_, _>>().map_err(refuse)?;
    json(&series.reply(made.into_iter().flatten().collect()))
}

/// The seed, the size, and one buffer: the cells of all the puzzles, those of all the solutions,
/// and with `rate` two bytes for each puzzle, its rating in tenths and its level.
#[pyfunction]
pub fn generate_many<'py>(
    rate: bool,
    keywords: &Keywords<'py>,
) -> PyResult<(u64, usize, Bound<'py, PyByteArray>)> {
    let py = keywords.py();
    let (request, settings) =
        read::<GenerateRequest>(py.None().bind(py), keywords, Settings::MANY_THREADS)?;
    if matches!(request.variant, Some(Variant::Killer | Variant::Jigsaw)) {
        let detail = "an array can't hold each puzzle's cages or regions; use `generate`";
        return Err(refuse(ReadError::new(Code::BadOption, detail)));
    }
    let series = Series::new(&request).map_err(refuse)?;
    let (size, count) = (request.size.unwrap_or(9), series.count as usize);
    let (cells, grade) = (size * size, if rate { 2 } else { 0 });
    let length = count.checked_mul(2 * cells + grade).filter(|&it| isize::try_from(it).is_ok());
    let length = length.ok_or_else(|| PyMemoryError::new_err("`count` is too great"))?;
    let buffer = PyByteArray::new_with(py, length, |buffer| {
        let (mut puzzles, rest) = buffer.split_at_mut(count * cells);
        let (mut solutions, mut grades) = rest.split_at_mut(count * cells);
        let failure = OnceLock::new();
        let pieces = series.pieces().take_while(|_| failure.get().is_none()).map_while(|indexes| {
            let rows = (indexes.end - indexes.start) as usize;
            let puzzles = puzzles.split_off_mut(..rows * cells)?;
            let solutions = solutions.split_off_mut(..rows * cells)?;
            Some((indexes, puzzles, solutions, grades.split_off_mut(..rows * grade)?))
        });
        let threads = settings.threads(series.pieces().size_hint().0);
        without_gil(py, |pace| {
            pace.share(threads, pieces, |(indexes, puzzles, solutions, grades), (), pace| {
                let mut rows = puzzles.chunks_mut(cells).zip(solutions.chunks_mut(cells));
                let take = &mut |puzzle: &[u8], solution: &[u8]| {
                    if let Some(row) = rows.next() {
                        row.0.copy_from_slice(puzzle);
                        row.1.copy_from_slice(solution);
                    }
                };
                let made = match rate {
                    false => series.unrated(indexes, settings.solver, pace, take)?,
                    true => series.puzzles(indexes, settings.solver, pace)?.map(|all| {
                        for (made, grade) in all.iter().zip(grades.chunks_mut(2)) {
                            take(made.puzzle.digits(), made.solution.digits());
                            let tenths = (10.0 * made.rating.unwrap_or_default()).round();
                            grade.copy_from_slice(&[tenths as u8, made.level as u8]);
                        }
                    }),
                };
                if let Err(refusal) = made {
                    failure.get_or_init(|| refusal);
                }
                Ok(())
            })
        })?;
        failure.into_inner().map_or(Ok(()), |refusal| Err(refuse(refusal)))
    })?;
    Ok((series.seed(), size, buffer))
}
