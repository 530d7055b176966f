//! Reads the puzzle of a question, and the game that a player has made of it.

use super::{Given, Options, Refusal};
use crate::classic::Board;
use crate::general::{AnyBoard, Digits, Sudoku, TERM_NAMES, Terms};
use crate::text::{ReadError, Side, Source};

/// A board in play.
pub struct Game {
    /// The digits so far, under the puzzle's rules.
    pub board: Sudoku,
    /// The puzzle that the player began from.
    pub givens: Option<Sudoku>,
    /// The player's pencil marks, which may be wrong.
    pub marks: Option<Vec<Digits>>,
}

impl Game {
    /// The marks as requests hold them.
    pub fn masks(&self) -> Option<Vec<u32>> {
        self.marks.as_ref().map(|marks| marks.iter().map(|digits| digits.0).collect())
    }
}

impl Options {
    /// What the options say of how to read a board.
    pub fn terms(&self) -> Result<Terms, Refusal> {
        let mut terms = Terms::new();
        for (name, given) in TERM_NAMES.into_iter().filter_map(|it| Some((it, self.get(it)?))) {
            // A body's `variant` is the puzzle's own word. A query's or a flag's is the caller's.
            let is_typed =
                name == "variant" && (!self.has_board || matches!(given, Given::Text(_)));
            let checked = if is_typed { Terms::check_variants(given.source()) } else { Ok(()) };
            checked.and_then(|()| terms.set(name, given.source())).map_err(
                |error| match error.code {
                    "bad_option" => given.refusal(error.code, error.detail),
                    _ => error.into(),
                },
            )?;
        }
        Ok(terms)
    }

    /// The board, of any size and rules.
    pub fn sudoku(&self) -> Result<Sudoku, Refusal> {
        Ok(self.terms()?.read_source(self.board.as_ref().map(Given::source))?)
    }

    /// The board, with the options `givens` and `candidates` as a player's.
    pub fn game(&self) -> Result<Game, Refusal> {
        let (terms, board) = (self.terms()?, self.board.as_ref().map(Given::source));
        let unmarked = terms.without_candidates();
        let in_givens = |given: &Given, error: ReadError| {
            let code = if matches!(given, Given::Text(_)) { "bad_option" } else { error.code };
            given.refusal(code, format!("in `givens`, {error}"))
        };
        // Either of the two boards may be a link or an object, and so bring the rules.
        let (board, givens) = match (self.get("givens"), board) {
            (Some(givens), Some(board)) if is_whole_puzzle(givens.source()) => {
                let read = unmarked.read_source(Some(givens.source()));
                let givens = read.map_err(|error| in_givens(givens, error))?;
                (another_board(&givens, board)?, Some(givens))
            }
            (givens, board) => {
                let board = match board {
                    Some(_) => unmarked.read_source(board)?,
                    None => unmarked.apply(terms.empty_board()?)?,
                };
                let read = |givens: &Given| {
                    another_board(&board, givens.source()).map_err(|error| in_givens(givens, error))
                };
                let givens = givens.map(read).transpose()?;
                (board, givens)
            }
        };
        let stated = terms.marks(&Side::new(board.size(), Some(*board.alphabet())))?;
        let marks = match (stated, board.candidates()) {
            (Some(stated), Some(own)) => {
                Some(stated.iter().zip(own).map(|(a, b)| *a & *b).collect())
            }
            (stated, own) => stated.or(own.map(Vec::from)),
        };
        Ok(Game { board: board.with_cells(board.digits(), None), givens, marks })
    }

    /// [`Self::game`] if there are `givens`, and otherwise [`Self::sudoku`], whose marks are rules.
    pub fn game_if_given(&self) -> Result<Game, Refusal> {
        match self.get("givens") {
            Some(_) => self.game(),
            None => Ok(Game { board: self.sudoku()?, givens: None, marks: None }),
        }
    }
}

/// For a route that has nothing to say of other sizes, rules or symbols.
pub fn classic(sudoku: &Sudoku) -> Result<Board, Refusal> {
    Ok(sudoku.only_classic()?)
}

fn is_whole_puzzle(board: Source<'_>) -> bool {
    matches!(board, Source::Json(value) if value.is_object())
        || board.text().is_some_and(|it| AnyBoard::is_described(it) || it.starts_with("{\""))
}

/// A board of the same size, symbols and rules as `puzzle`.
fn another_board(puzzle: &Sudoku, board: Source<'_>) -> Result<Sudoku, ReadError> {
    let read = match is_whole_puzzle(board) {
        true => Terms::new().size(puzzle.size()).read_source(Some(board))?,
        false => {
            let board = AnyBoard::read(board, &Side::of(&puzzle.grid()), "board")?;
            Terms::new().regions("none").apply(board)?
        }
    };
    if read.size() != puzzle.size() {
        return Err(Side::of(&puzzle.grid()).wrong_rows("board", read.size()));
    }
    Ok(puzzle.with_cells(read.digits(), read.candidates()))
}
