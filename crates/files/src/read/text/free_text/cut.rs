//! Decides where one board ends and the next begins, so that a bad one does not shift the others.
//!
//! Names and gaps decide where there are any. Where boards follow each other without a gap, the
//! rules of sudoku do: nine rows taken from two boards nearly always break them.

use ninefold_core::unstable::LineKind;

use super::hollow;
use super::window::{MOST_BOARDS, NAME, Window};

/// This many sound boards in a row show that the count of rows is in step.
const IN_STEP: usize = 3;

/// A board may have labels above and below it, or a row or two doubled. More are another board's.
const MOST_SPARE_ROWS: usize = 2;

/// What the first rows of the window are.
pub enum Cut {
    Boards(usize),
    /// So many rows stand for so many boards, which can't be read.
    Bad(usize, usize),
    /// Hollow rows, then a board.
    BoardAfter(usize),
    /// Hollow rows at both ends leave it open which nine of these are the board.
    Unclear(usize),
    /// This row is labels or a gap, and no row at all.
    Drop(usize),
}

/// `None` if that takes more rows.
pub fn next(window: &Window) -> Option<Cut> {
    let size = window.size();
    let waiting = window.rows.len();
    if waiting == 0 || waiting <= size + MOST_SPARE_ROWS && !window.is_closed {
        return None;
    }
    let end = window.run_end(0);
    let has_hollows =
        window.rows.range(..end.unwrap_or(waiting)).any(|it| it.kind == LineKind::Hollow);
    match end {
        _ if starts_with_labels(window, end) => Some(Cut::Drop(0)),
        None if has_hollows && waiting < MOST_BOARDS * size => None,
        _ if has_hollows => hollow::cut(window, end),
        Some(rows) if rows < size => short_run(window, rows),
        Some(rows) if rows == size + 1 && window.is(size, LineKind::Doubtful) => {
            Some(Cut::Boards(1))
        }
        _ => long_run(window, end),
    }
}

fn starts_with_labels(window: &Window, end: Option<usize>) -> bool {
    let size = window.size();
    let is_alone =
        |row, other| window.is(row, LineKind::Doubtful) && !window.is(other, LineKind::Doubtful);
    is_alone(0, 1)
        && match end {
            Some(rows) if rows == size => window.board(0).is_some_and(Result::is_err),
            Some(rows) if rows % size == 1 => true,
            _ => !window.is_sound(0) && window.is_sound(1) || is_alone(size + 1, size),
        }
}

/// Too few rows before a gap: a short board, or a board with a stray line in it.
fn short_run(window: &Window, rows: usize) -> Option<Cut> {
    let size = window.size();
    let Some(next) = window.rows.get(rows) else { return Some(Cut::Bad(rows, 1)) };
    if window.rows.len() < rows + 2 * size + 1 && !window.is_closed {
        return None;
    }
    let next_end = window.run_end(rows);
    let ends_at = |&end: &usize| {
        next_end == Some(end)
            || window.is(end, LineKind::Hollow) && next_end.is_none_or(|it| it > end)
    };
    let may_be_gapless = next_end.is_none_or(|end| end >= 2 * size && end % size == 0);
    let is_gapless = || may_be_gapless && window.may_be_solvable(0) && window.may_be_solvable(size);
    Some(match next.gap {
        NAME => Cut::Bad([size - 1, size].into_iter().find(ends_at).unwrap_or(rows), 1),
        _ if ends_at(&size) || is_gapless() => Cut::Boards(1),
        _ => Cut::Bad(rows, 1),
    })
}

/// Nine rows or more, up to `end` or beyond the window.
pub fn long_run(window: &Window, end: Option<usize>) -> Option<Cut> {
    let size = window.size();
    let rows = end.unwrap_or(window.rows.len());
    let is_in_step = |start| {
        start + size * IN_STEP <= rows && (0..IN_STEP).all(|it| window.is_sound(start + size * it))
    };
    if end.is_some_and(|end| end % size == 0) || is_in_step(size) {
        return Some(Cut::Boards(1));
    } else if end.is_none() && rows < MOST_BOARDS * size {
        return None;
    }
    let stumble = (0..rows).step_by(size).find(|&start| !window.is_sound(start)).unwrap_or(rows);
    let recovery = (stumble + 1..rows).find(|&start| is_in_step(start));
    Some(match recovery.map(|start| start + size * IN_STEP).or(end) {
        Some(end) if end % size != 0 => around_the_fault(window, end),
        _ => Cut::Boards(1),
    })
}

/// Of `rows` that are no multiple of nine, keeps the boards on which every likely reading agrees.
fn around_the_fault(window: &Window, rows: usize) -> Cut {
    let size = window.size();
    let (whole, over) = (rows / size, rows % size);
    let bounds = |is_good: fn(&Window, usize) -> bool| {
        let front = (0..whole).take_while(|board| is_good(window, size * board)).count();
        let back = (1..=whole).take_while(|board| is_good(window, rows - size * board)).count();
        let is_between_boards = front + back == whole && (whole > 1 || window.follows_board);
        // A row or two over is a long board, unless they stand alone; more is a short board.
        let good = whole.saturating_sub(usize::from(over <= MOST_SPARE_ROWS && !is_between_boards));
        (good.saturating_sub(back), front.min(good), good)
    };
    // The bad board has from `first` to `last` good ones before it.
    let (first, last, good) = Some(bounds(Window::may_be_solvable))
        .filter(|(first, last, _)| first <= last)
        .unwrap_or_else(|| bounds(Window::is_sound));
    let after = good - first.max(last);
    match first.min(last) {
        0 => Cut::Bad(rows - size * after, good + 1 - after),
        before => Cut::Boards(before),
    }
}
