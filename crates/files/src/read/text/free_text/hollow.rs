//! Where a blank is written as nothing, an empty row and a gap between boards look the same.

use ninefold_core::unstable::LineKind;

use super::cut::{Cut, long_run};
use super::window::Window;

/// Cuts rows of which some are hollow. They go up to `end`, or fill the window.
pub fn cut(window: &Window, end: Option<usize>) -> Option<Cut> {
    let size = window.size();
    let rows = end.unwrap_or(window.rows.len());
    let is_hollow: Vec<_> = (0..rows).map(|index| window.is(index, LineKind::Hollow)).collect();
    let leading = is_hollow.iter().take_while(|&&it| it).count();
    // At most all but one row of a board, and of the next, are hollow.
    if leading == rows || leading > 2 * (size - 1) {
        return Some(Cut::Drop(0));
    }
    let stretches = || is_hollow.split(|&it| it).map(<[bool]>::len);
    let long = stretches().filter(|&it| it > size + 1).count();
    let single = stretches().filter(|&it| it == size).count();
    if long >= single.max(1) || window.usual_hollows == Some(0) && single <= 1 {
        return without_gaps(window, end, &is_hollow);
    }

    let between = window.usual_hollows.unwrap_or(1);
    let fewest = if window.follows_board { between.min(leading) } else { 0 };
    let hollows_after =
        |start: usize| is_hollow[start + size..].iter().take_while(|&&it| it).count();
    let has_gap = |&it: &usize| {
        it + size <= rows && hollows_after(it) >= between.max(1).min(rows - it - size)
    };
    let earliest = fewest.max(leading.saturating_sub(size - 1));
    let mut starts: Vec<_> = (earliest..=leading).filter(has_gap).collect();
    // A short last board would take the empty row after it for its own.
    let is_last = starts.len() == 1 && starts[0] + size == rows && is_hollow[rows - 1];
    if is_last && window.follows_board && !window.has_one_solution(starts[0]) {
        return Some(Cut::Drop(rows - 1));
    }
    let has_even_gaps = |start| window.follows_board && hollows_after(start) == start;
    for is_likely in [&|start| window.may_be_solvable(start), &has_even_gaps as &dyn Fn(_) -> _] {
        if starts.len() > 1 && starts.iter().any(|&start| is_likely(start)) {
            starts.retain(|&start| is_likely(start));
        }
    }
    let has_habit =
        window.follows_board && window.usual_hollows.is_some() || window.rows[0].line == 1;
    Some(match starts[..] {
        [] => Cut::Drop(is_hollow.iter().position(|&it| it)?),
        [start] => Cut::BoardAfter(start),
        [start, ..] if has_habit && start == fewest => Cut::BoardAfter(start),
        [start, ..] => Cut::Unclear(start + size),
    })
}

/// Hollow rows are rows of the boards, except at the two ends.
fn without_gaps(window: &Window, end: Option<usize>, is_hollow: &[bool]) -> Option<Cut> {
    let size = window.size();
    let starts_boards =
        window.may_be_solvable(0) && (end == Some(size) || window.may_be_solvable(size));
    if is_hollow[0] && !starts_boards && !(window.follows_board && window.is_sound(0)) {
        return Some(Cut::Drop(0));
    }
    let end = end.map(|end| {
        let used = end - is_hollow.iter().rev().take_while(|&&it| it).count();
        let whole = used.next_multiple_of(size);
        if whole <= end && window.may_be_solvable(whole - size) { whole } else { used }
    });
    long_run(window, end)
}
