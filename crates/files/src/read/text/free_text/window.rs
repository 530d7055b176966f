//! The rows that wait to be cut into boards.

use std::cell::OnceCell;
use std::collections::VecDeque;

use ninefold_core::unstable::{AnyBoard, Blanks, GivenRef, LineKind, Unhurried};
use ninefold_core::{Answer, Solver};

use crate::read::table::BoardResult;

/// A cut is made, on whatever evidence there is, once the rows of this many boards wait.
pub const MOST_BOARDS: usize = 12;

/// The weight of a gap with a comment in it, and of one with a name. Others weigh one a line.
pub const COMMENT: u32 = u32::MAX - 1;
pub const NAME: u32 = u32::MAX;

/// Enough to refute nearly every board that is made of two boards' rows.
const GUESSES: u64 = 200;

#[derive(Clone)]
pub struct GridRow {
    pub line: u64,
    pub text: String,
    pub kind: LineKind,
    /// How firmly it is set apart from the row before.
    pub gap: u32,
    /// The text in that gap.
    pub name: Option<String>,
    /// The board that starts here, and whether it keeps the rules.
    pub board: (OnceCell<BoardResult>, OnceCell<bool>),
}

#[derive(Clone, Default)]
pub struct Window {
    pub rows: VecDeque<GridRow>,
    pub blanks: Blanks,
    /// No more rows will join these.
    pub is_closed: bool,
    /// Whether the first row follows a board with nothing between them.
    pub follows_board: bool,
    /// How many hollow rows stood between the last two boards.
    pub usual_hollows: Option<usize>,
    /// The numbers over the columns of an earlier board.
    pub labels: Option<String>,
}

impl Window {
    /// The rows of a board.
    pub fn size(&self) -> usize {
        self.blanks.notation().size()
    }

    /// Whether it holds just one readable board, which a `gap` wider than any inside it ends.
    pub fn is_ended_by(&self, gap: u32) -> bool {
        self.rows.len() == self.size()
            && self.rows.iter().skip(1).all(|row| row.gap < gap.min(COMMENT))
            && self.rows.iter().all(|row| row.kind != LineKind::Hollow)
            && self.board(0).is_some_and(Result::is_ok)
    }

    pub fn is(&self, index: usize, kind: LineKind) -> bool {
        self.rows.get(index).is_some_and(|row| row.kind == kind)
    }

    /// Where the rows from `start` on are ended by a gap wider than those between their bands.
    pub fn run_end(&self, start: usize) -> Option<usize> {
        let (mut widest, mut usual) = (0, 0);
        let inside = self.rows.iter().skip(start + 1).take(self.size() - 2);
        for row in inside.take_while(|row| row.gap < COMMENT) {
            usual = usual.max(row.gap.min(widest));
            widest = widest.max(row.gap);
        }
        let text = |index: usize| self.rows.get(index).map(|row| &row.text);
        let are_labels =
            |&index: &usize| self.labels.is_some() && self.labels.as_ref() == text(index);
        let labels = (start + self.size() - 1..=start + self.size() + 1).find(are_labels);
        let wider = self.rows.iter().skip(start + 1).position(|row| row.gap > usual);
        let end = wider.map(|place| start + 1 + place).into_iter().chain(labels).min();
        end.or(self.is_closed.then_some(self.rows.len()))
    }

    pub fn board(&self, start: usize) -> Option<&BoardResult> {
        self.rows.get(start + self.size() - 1)?;
        Some(self.rows[start].board.0.get_or_init(|| self.read(start)))
    }

    fn read(&self, start: usize) -> BoardResult {
        let (notation, line) = (self.blanks.notation(), |row: usize| &*self.rows[start + row].text);
        let text = || (0..self.size()).map(line).collect::<Vec<_>>().join("\n");
        let marks = || AnyBoard::beyond_cells(GivenRef::Text(&text()), notation);
        AnyBoard::of_rows(line, self.blanks).or_else(|error| marks().unwrap_or(Err(error)))
    }

    /// Whether the nine rows from `start` keep the rules, as rows of two boards seldom do.
    pub fn is_sound(&self, start: usize) -> bool {
        let Some(Ok(board)) = self.board(start) else { return false };
        *self.rows[start].board.1.get_or_init(|| board.is_lawful())
    }

    /// A sharper and dearer test than [`Self::is_sound`].
    pub fn may_be_solvable(&self, start: usize) -> bool {
        self.answer(start).is_some_and(|answer| answer != Answer::Unsolvable)
    }

    pub fn has_one_solution(&self, start: usize) -> bool {
        matches!(self.answer(start), Some(Answer::Unique(_)))
    }

    fn answer(&self, start: usize) -> Option<Answer> {
        let board = self.board(start).filter(|_| self.is_sound(start))?.as_ref().ok()?;
        // Another board's rules are not known yet.
        let Some(board) = board.classic() else { return Some(Answer::Undecided) };
        Solver::new().work_limit(GUESSES).solve_board(&board, &Unhurried).ok()
    }
}
